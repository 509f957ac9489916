"""`shapeseek remove`: forget folders. The files themselves stay."""

from pathlib import Path
from typing import Annotated

import typer

from shapeseek.cli.options import LibraryOption
from shapeseek.cli.output import say
from shapeseek.text import counted


def remove(
    folders: Annotated[
        list[Path], typer.Argument(metavar="FOLDER...", help="Folders or files to forget.")
    ],
    library: LibraryOption = None,
) -> None:
    """Forget a folder. Its files are not touched."""
    from shapeseek.library import Library

    with Library(library, create=False) as opened:
        for folder in folders:
            say(f"Forgot {counted(opened.remove(folder), 'file')} under {folder}")
