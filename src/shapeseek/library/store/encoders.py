"""Which model made a library's vectors, and what happens when it changes."""

from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from shapeseek.encoders import Model
from shapeseek.errors import LibraryError
from shapeseek.library.store import files, rows

SHAPE_ROLE, WORDS_ROLE = "shape", "words"  # what an encoder searches by


@dataclass(frozen=True)
class Encoder:
    id: int
    fingerprint: str
    name: str
    folder: Path | None  # None for the default model


def current(db: Connection, role: str = SHAPE_ROLE) -> Encoder | None:
    """None until something is added in that role."""
    return next(rows.select(db, Encoder, "encoders WHERE role = ?", (role,)), None)


def in_use(db: Connection) -> Encoder | None:
    """The encoder, unless no file depends on it, and any other may take its place."""
    return current(db) if files.any_but_failures(db) else None


def refuse_other_model(db: Connection, model: Model, folder: Path | None) -> None:
    """A model may move, or be replaced where it lies. Any other model needs another library."""
    before = in_use(db)
    if before and before.fingerprint != model.fingerprint and before.folder != folder:
        old, new = (
            f"the model in {f}" if f else "the default model" for f in (before.folder, folder)
        )
        raise LibraryError(
            f"this library was indexed with {old}, and its vectors cannot be mixed with those of "
            f"{new}: use another library for that model"
        )


def adopt(db: Connection, model: Model, folder: Path | None) -> int:
    """Record the model and return its id. If it is a new one, every file becomes stale."""
    refuse_other_model(db, model, folder)
    before = current(db)
    if before and before.fingerprint == model.fingerprint:
        # A copy of the default model is still the default.
        if before.folder in (None, folder):
            return before.id
    elif before:
        files.make_all_stale(db)
        db.execute("DELETE FROM encoders WHERE id = ?", (before.id,))
    return _record(db, model, folder, SHAPE_ROLE)


def adopt_for_words(db: Connection, model: Model) -> int:
    """Likewise, but a new one costs only the meanings."""
    query = "DELETE FROM encoders WHERE role = ? AND fingerprint != ?"
    db.execute(query, (WORDS_ROLE, model.fingerprint))
    return id_of(db, model, WORDS_ROLE) or _record(db, model, None, WORDS_ROLE)


def _record(db: Connection, model: Model, folder: Path | None, role: str) -> int:
    row = rows.to_row(Encoder(0, model.fingerprint, model.card.name, folder))
    del row["id"]
    return rows.upsert(db, "encoders", "role", row | {"role": role})


def id_of(db: Connection, model: Model, role: str = SHAPE_ROLE) -> int | None:
    """The id under which this model's vectors are stored, if it is the library's."""
    recorded = current(db, role)
    return recorded.id if recorded and recorded.fingerprint == model.fingerprint else None


def exists(db: Connection, id: int) -> bool:
    return bool(rows.scalar(db, "SELECT 1 FROM encoders WHERE id = ?", (id,)))


def changed() -> LibraryError:
    """Vectors of two encoders are never compared."""
    return LibraryError(
        "the model has changed since this library was indexed: index again to encode it anew"
    )
