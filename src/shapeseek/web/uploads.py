"""Uploaded files, on disk in a private folder for as long as one request needs them."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from fastapi import HTTPException, UploadFile

from shapeseek.errors import ShapeError
from shapeseek.readers import (
    ADVICE,
    ARCHIVE_SUFFIXES,
    PICTURE_SUFFIXES,
    SHAPE_SUFFIXES,
    TABLE_SUFFIXES,
    suffix_of,
)

_MAX_FILES = 100
_MODEL_SUFFIXES = SHAPE_SUFFIXES | ARCHIVE_SUFFIXES
# A glTF finds its buffers by name, so theirs are kept. No other name of the client's is used.
_BUFFER_NAME = re.compile(r'(?i)(?!(con|prn|aux|nul|com\d|lpt\d) *\.)[^\0-\x1f<>:"|?*]+\.bin')


@dataclass(frozen=True)
class Upload:
    """One model, or some pictures."""

    paths: list[Path]
    names: list[str]  # as the client calls them


@contextmanager
def stored(files: list[UploadFile]) -> Iterator[Upload]:
    """Write the query to disk and remove it afterwards. Errors name the client's own files."""
    if len(files) > _MAX_FILES:
        raise HTTPException(422, f"Send at most {_MAX_FILES} files.")
    query = _choose_query(files)
    # Windows cannot remove a file that a killed reader has not let go of yet.
    with tempfile.TemporaryDirectory(prefix="shapeseek-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        names = {folder / f"{n}{_suffix(file)}": _name(file) for n, file in enumerate(query)}
        for path, file in zip(names, query, strict=True):
            _write(file, path)
        for file in files:
            if _BUFFER_NAME.fullmatch(_name(file)) and len(_name(file).encode()) < 256:
                _write(file, folder / _name(file))
        try:
            yield Upload(list(names), list(names.values()))
        except ShapeError as error:
            for path, shown in names.items():
                if Path(error.path).is_relative_to(path):
                    raise HTTPException(422, f"{shown}: {error.reason}") from None
            raise


def _choose_query(files: list[UploadFile]) -> list[UploadFile]:
    """A model often comes with its materials and textures, so it wins over pictures."""
    models = [file for file in files if _suffix(file) in _MODEL_SUFFIXES]
    # Text beside a model or a picture is a read-me.
    if not models and not any(_suffix(file) in PICTURE_SUFFIXES for file in files):
        models = [file for file in files if _suffix(file) in TABLE_SUFFIXES]
    if len(models) > 1:
        raise HTTPException(422, "Search for one model at a time, or for pictures of one object.")
    if models:
        return models
    for file in files:
        if _suffix(file) not in PICTURE_SUFFIXES:
            known = ", ".join(sorted(suffix[1:] for suffix in _MODEL_SUFFIXES | TABLE_SUFFIXES))
            reason = f"neither a picture nor a 3D format that shapeseek reads ({known})"
            raise HTTPException(422, f"{_name(file)}: {ADVICE.get(_suffix(file), reason)}")
    return files


def _name(file: UploadFile) -> str:
    return re.split(r"[/\\]", file.filename or "")[-1]


def _suffix(file: UploadFile) -> str:
    return suffix_of(_name(file))


def _write(file: UploadFile, path: Path) -> None:
    with path.open("wb") as stream:
        shutil.copyfileobj(file.file, stream)
