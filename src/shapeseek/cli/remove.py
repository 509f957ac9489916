"""`shapeseek remove`: forget folders. The files themselves stay."""

from pathlib import Path
from typing import Annotated

import typer

from shapeseek.cli.options import LibraryOption
from shapeseek.cli.output import say
from shapeseek.errors import LibraryError
from shapeseek.text import counted


def remove(
    folders: Annotated[
        list[Path], typer.Argument(metavar="FOLDER", help="Folders or files to forget.")
    ],
    library: LibraryOption = None,
) -> None:
    """Forget a folder. Its files are not touched."""
    from shapeseek.library import Library

    with Library(library, create=False) as opened:
        for folder in folders:
            before = opened.info()
            count = opened.remove(folder)
            if not count and opened.info() == before:
                raise LibraryError(f"the library holds nothing from {folder}; see `shapeseek info`")
            say(f"Forgot {counted(count, 'file')} under {folder}")
