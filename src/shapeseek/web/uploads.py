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
    list_members,
    suffix_of,
)
from shapeseek.workers import Workers

_MAX_FILES, _MAX_BATCH = 100, 1000
_COMPANIONS = {".bin", ".mtl"}
_MODEL_SUFFIXES = SHAPE_SUFFIXES | ARCHIVE_SUFFIXES
# A glTF finds its buffers by name, so theirs are kept. No other name of the client's is used.
_BUFFER_NAME = re.compile(r'(?i)(?!(con|prn|aux|nul|com\d|lpt\d) *\.)[^\0-\x1f<>:"|?*]+\.bin')


class SeveralModels(HTTPException):
    def __init__(self, problem: str) -> None:
        super().__init__(422, f"{problem} /api/check takes several.")


@dataclass(frozen=True)
class Upload:
    paths: list[Path]
    names: list[str]  # as the client calls them

    def shown(self, path: Path) -> Path:
        """The client's name for one of the paths, or for a model inside one."""
        pairs = zip(self.paths, self.names, strict=True)
        own = (name / path.relative_to(file) for file, name in pairs if path.is_relative_to(file))
        return next(own, path)


@contextmanager
def stored(files: list[UploadFile], workers: Workers) -> Iterator[Upload]:
    """Write one query to disk and remove it afterwards. Errors name the client's own files."""
    query = _choose_query(files)
    _check_count(files, _MAX_FILES)
    with _written(query, files) as upload:
        if _suffix(query[0]) in ARCHIVE_SUFFIXES:
            count = len(workers.run(list_members, upload.paths[0]))
            if count > 1:
                raise SeveralModels(f"{upload.names[0]} holds {count:,} models.")
        yield upload


@contextmanager
def stored_batch(files: list[UploadFile]) -> Iterator[Upload]:
    """Likewise for files that each stand for themselves, but for buffers and materials."""
    _check_count(files, _MAX_BATCH)
    with _written([file for file in files if _suffix(file) not in _COMPANIONS], files) as upload:
        yield upload


def _check_count(files: list[UploadFile], most: int) -> None:
    if len(files) > most:
        raise HTTPException(422, f"Send at most {most} files.")


@contextmanager
def _written(chosen: list[UploadFile], files: list[UploadFile]) -> Iterator[Upload]:
    # Windows cannot remove a file that a killed reader has not let go of yet.
    with tempfile.TemporaryDirectory(prefix="shapeseek-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        paths = [folder / f"{n}{_safe_suffix(file)}" for n, file in enumerate(chosen)]
        upload = Upload(paths, list(map(_name, chosen)))
        for path, file in zip(paths, chosen, strict=True):
            _write(file, path)
        for file in files:
            if _BUFFER_NAME.fullmatch(_name(file)) and len(_name(file).encode()) < 256:
                _write(file, folder / _name(file))
        try:
            yield upload
        except ShapeError as error:
            if Path(error.path).is_relative_to(folder):
                shown = upload.shown(Path(error.path))
                raise HTTPException(422, f"{shown}: {error.reason}") from None
            raise


def _choose_query(files: list[UploadFile]) -> list[UploadFile]:
    """A model often comes with its materials and textures, so it wins over pictures."""
    models = [file for file in files if _suffix(file) in _MODEL_SUFFIXES]
    # Text beside a model or a picture is a read-me.
    if not models and not any(_suffix(file) in PICTURE_SUFFIXES for file in files):
        models = [file for file in files if _suffix(file) in TABLE_SUFFIXES]
    if len(models) > 1:
        raise SeveralModels("Search for one model at a time, or for pictures of one object.")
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


def _safe_suffix(file: UploadFile) -> str:
    return _suffix(file) if re.fullmatch(r"[.\w]{1,20}", _suffix(file), re.ASCII) else ""


def _write(file: UploadFile, path: Path) -> None:
    with path.open("wb") as stream:
        shutil.copyfileobj(file.file, stream)
