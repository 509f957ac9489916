"""Which encoder and readers made a library's vectors, and what happens when they change."""

import os
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from shapeseek.encoders import Model
from shapeseek.errors import LibraryError
from shapeseek.readers import READER_VERSION

# Raise this when `tasks.describe` would store other facts about the same shape.
_FACTS_VERSION = 1


class Version(NamedTuple):
    encoder: str
    reader: str

    @classmethod
    def of(cls, model: Model) -> "Version":
        return cls(model.fingerprint[:24], f"{READER_VERSION}.{_FACTS_VERSION}")


class Recorded(NamedTuple):
    """What a library says of its model. All is None until something is added."""

    version: Version
    name: str | None
    folder: Path | None  # None for the default model
    in_use: bool


def recorded(db: Connection) -> Recorded:
    encoder, reader, name, folder, in_use = db.execute(
        """SELECT encoder, reader, model_name, model_folder,
            EXISTS (SELECT 1 FROM files WHERE shape IS NOT NULL)
            OR EXISTS (SELECT 1 FROM files WHERE shape IS NULL AND error IS NULL)
        FROM state"""
    ).fetchone()
    return Recorded(Version(encoder, reader), name, folder and Path(os.fsdecode(folder)), in_use)


def refuse_other_model(db: Connection, model: Model, folder: Path | None) -> None:
    """A model may move, or be replaced where it lies. Any other model needs another library."""
    before = recorded(db)
    same = before.version.encoder == Version.of(model).encoder or before.folder == folder
    if before.in_use and not same:
        old, new = (
            f"the model in {f}" if f else "the default model" for f in (before.folder, folder)
        )
        raise LibraryError(
            f"this library was indexed with {old}, and its vectors cannot be mixed with those of "
            f"{new}: use another library for that model"
        )


def adopt(db: Connection, model: Model, folder: Path | None) -> None:
    """Record the model, and mark for reading again whatever an earlier version made."""
    refuse_other_model(db, model, folder)
    before, version = recorded(db), Version.of(model)
    if before.version.encoder != version.encoder:
        db.execute("UPDATE files SET shape = NULL, stamp = ''")
    else:
        folder = before.folder and folder  # a copy of the default model is still the default
    if before.version.reader != version.reader:
        db.execute("UPDATE files SET stamp = ''")
        db.execute("DELETE FROM archives")
    if (before.version, before.folder) != (version, folder):
        db.execute(
            "UPDATE state SET encoder = ?, reader = ?, model_name = ?, model_folder = ?",
            (*version, model.card.name, folder and os.fsencode(folder)),
        )


def require(db: Connection, version: Version) -> None:
    """Vectors of two encoders are never compared, nor stored side by side as current."""
    before = recorded(db)
    if before.in_use and before.version.encoder != version.encoder:
        raise LibraryError(
            "the model has changed since this library was indexed: index again to encode it anew"
        )
