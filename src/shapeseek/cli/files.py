"""The files that commands write, and the guard that keeps them off the user's own files."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from shapeseek.errors import ShapeseekError
from shapeseek.text import csv_bytes

if TYPE_CHECKING:
    from PIL import Image

_SIGNATURE = ("Software", "shapeseek")


def check_output(path: Path | None, suffix: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before the work starts, an output that cannot be written or would destroy a file.

    An existing file is replaced only by one of its own kind (`suffix`), never when it is one of
    the command's `inputs` or a model, and a picture only when shapeseek drew it: `--sheet *.png`
    makes the shell hand us one of the user's pictures as the output.
    """
    if path is None:
        return
    if path.is_dir():
        raise ShapeseekError(f"{path} is a folder; name a {suffix} file")
    if not path.parent.is_dir():
        raise ShapeseekError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ShapeseekError(f"cannot write {path}: permission denied")
    if path.is_file() and path.stat().st_size:
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise ShapeseekError(f"will not overwrite {path}: it is an input of this command")
        if path.resolve().suffix.lower() != suffix:
            raise ShapeseekError(f"will not overwrite {path}: it is not a {suffix} file")
        if suffix == ".png" and not _drawn_by_us(path):
            raise ShapeseekError(f"will not overwrite {path}: shapeseek did not draw it")
        if suffix == ".csv" and _is_a_model(path):
            raise ShapeseekError(f"will not overwrite {path}: it holds a 3D model")
    if suffix == ".png" and path.suffix.lower() != suffix:
        raise ShapeseekError(f"{path}: the picture is a PNG, so its name must end in .png")


def _drawn_by_us(path: Path) -> bool:
    # A PNG text chunk is its key, a zero byte and its value; ours comes before the pixels.
    with path.open("rb") as file:
        return "\0".join(_SIGNATURE).encode() in file.read(1024)


def _is_a_model(path: Path) -> bool:
    from shapeseek.readers.formats.table import may_be_a_model
    from shapeseek.readers.point_layout import SAMPLE_BYTES

    with path.open("rb") as file:
        return may_be_a_model(file.read(SAMPLE_BYTES))


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table for a spreadsheet. Call `check_output(path, ".csv", inputs)` first."""
    write_bytes(path, csv_bytes(header, rows))


def write_picture(path: Path, picture: "Image.Image") -> None:
    """Write a PNG that a later run may replace. Call `check_output(path, ".png", inputs)` first."""
    import io

    from PIL.PngImagePlugin import PngInfo

    info = PngInfo()
    info.add_text(*_SIGNATURE)
    content = io.BytesIO()
    picture.save(content, "PNG", pnginfo=info)
    write_bytes(path, content.getvalue())


def write_bytes(path: Path, content: bytes) -> None:
    """Write a file; a failure such as a full disk names it."""
    try:
        path.write_bytes(content)
    except OSError as error:
        raise ShapeseekError(f"cannot write {path}: {error.strerror}") from error


def make_folder(path: Path) -> None:
    """Make a folder for outputs, unless it is there."""
    if path.exists() and not path.is_dir():
        raise ShapeseekError(f"{path} is a file; name a folder")
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ShapeseekError(f"cannot make the folder {path}: {error.strerror}") from error
