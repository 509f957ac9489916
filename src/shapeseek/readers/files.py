"""Reading files from disk, and keeping a model's references inside its own folder tree."""

import posixpath
import re
import stat
from pathlib import Path
from urllib.parse import unquote

from shapeseek.readers import limits
from shapeseek.readers.refusal import Refusal, quoted


def check_plain_file(path: Path) -> int:
    """The file's size. Opening a pipe or a device could wait for ever, so they are refused."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Refusal(
            "a folder, not a file" if stat.S_ISDIR(status.st_mode) else "not a plain file"
        )
    return status.st_size


def read_file(path: Path) -> bytes:
    limits.FILE_BYTES.check(check_plain_file(path))
    return path.read_bytes()


def relative_name(uri: str) -> str:
    """A reference in a model, as a path that stays below the model's folder."""
    name = posixpath.normpath(unquote(uri).replace("\\", "/"))
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]+:|//", name):
        raise Refusal(f"it refers to a URL, which is never fetched: {quoted(uri)}")
    if re.match(r"/|[A-Za-z]:|\.\.(/|$)", name):
        raise Refusal(f"it refers to a file outside its own folder: {quoted(uri)}")
    return name


def read_beside(model: Path, name: str) -> bytes | None:
    """A side file of `model`, or None if it is missing."""
    target = (model.parent / name).resolve()
    if not target.is_relative_to(model.parent.resolve()):
        raise Refusal(f"it refers to a link that leads outside its own folder: {quoted(name)}")
    try:
        return read_file(target)
    except (FileNotFoundError, NotADirectoryError):
        return None
