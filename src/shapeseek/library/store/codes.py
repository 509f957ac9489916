"""A large library's codes, in blocks of neighbouring shape ids.

They are a cache. Triggers delete a block when its vectors change, and it is worked out again.
"""

from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from shapeseek.library.store import encoders, shapes, vectors
from shapeseek.library.store.rows import pack_arrays, scalar, unpack_arrays
from shapeseek.library.store.schema import BLOCK
from shapeseek.ranking import Projection
from shapeseek.ranking.codes import CODE, Codebook

EXACT_UP_TO = 20_000  # shapes: a library of no more has no codes, and is ranked whole
_BASIS_SAMPLE = 2048


@dataclass(frozen=True, eq=False)
class StoredCodebook:
    id: int
    encoder: int
    codebook: Codebook
    sample: np.ndarray  # the ids of the shapes that its projection was fitted on


def newest(db: Connection, encoder: int, ready: bool = False) -> StoredCodebook | None:
    """A codebook is `ready` once all its blocks have been made."""
    query = "SELECT id, arrays FROM codebooks WHERE encoder = ? AND ready >= ? ORDER BY id DESC"
    row = db.execute(query, (encoder, ready)).fetchone()
    if row is None:
        return None
    arrays = unpack_arrays(row["arrays"])
    sample = arrays["sample"]
    projection = Projection(len(sample), arrays.get("matrix"), arrays.get("signature_mean"))
    return StoredCodebook(row["id"], encoder, Codebook(projection, arrays["basis"]), sample)


def update_step(db: Connection) -> bool:
    """Do the next small piece of what the codes need. False if that was the last.

    When the library has about doubled, a new codebook and all its blocks are made beside the old,
    which serve searches until then.
    """
    if shapes.count(db) <= EXACT_UP_TO:
        db.execute("DELETE FROM codebooks WHERE id")  # without a condition, even none is a write
        return False
    roles = (encoders.SHAPE_ROLE, encoders.WORDS_ROLE)
    return any(_update_step(db, one) for role in roles if (one := encoders.current(db, role)))


def _update_step(db: Connection, encoder: encoders.Encoder) -> bool:
    stored, sample = newest(db, encoder.id), vectors.encoded(db, encoder.id, vectors.sample_ids(db))
    if not sample:
        return False
    if stored is None or np.isin(sample, stored.sample).mean() <= 0.5:
        _add_codebook(db, encoder.id, sample)
    elif None in (ids := block_ids(db, stored)):
        db.execute(
            "INSERT INTO code_blocks (block, codebook, codes) VALUES (?, ?, ?)",
            (ids.index(None), stored.id, make_block(db, stored, ids.index(None))),
        )
    else:
        query = "UPDATE codebooks SET ready = 1 WHERE id = ? AND NOT ready"
        if db.execute(query, (stored.id,)).rowcount:
            db.execute(
                "DELETE FROM codebooks WHERE id < ? AND encoder = ?", (stored.id, encoder.id)
            )
            db.execute("UPDATE state SET revision = revision + 1")
        return False
    return True


def block_ids(db: Connection, stored: StoredCodebook) -> list[int | None]:
    """For each block, the id of its row, which changes when the block does. None if it has none."""
    query = "SELECT block, id FROM code_blocks WHERE codebook = ?"
    ids = {row["block"]: row["id"] for row in db.execute(query, (stored.id,))}
    last_shape = scalar(db, "SELECT coalesce(max(id), 0) FROM shapes")
    return [ids.get(block) for block in range(last_shape // BLOCK + 1)]


def load_block(db: Connection, id: int) -> np.ndarray:
    return np.frombuffer(scalar(db, "SELECT codes FROM code_blocks WHERE id = ?", (id,)), CODE)


def make_block(db: Connection, stored: StoredCodebook, block: int) -> bytes:
    held = vectors.in_range(db, stored.encoder, range(block * BLOCK, (block + 1) * BLOCK))
    if held is None:
        return b""
    gallery = held.gallery(stored.codebook.projection)
    return stored.codebook.encode(gallery, held.ids, held.sizes).tobytes()


def _add_codebook(db: Connection, encoder: int, sample: list[int]) -> None:
    projection = vectors.fit_projection(db, encoder, sample)
    larger = vectors.picked(db, encoder, vectors.sample_ids(db, _BASIS_SAMPLE))
    assert larger
    arrays = {
        "matrix": projection.matrix,
        "signature_mean": projection.signature_mean,
        "basis": Codebook.fit(larger.gallery(projection)).basis,
        "sample": np.array(sample),
    }
    query = "INSERT INTO codebooks (encoder, arrays) VALUES (?, ?)"
    db.execute(query, (encoder, pack_arrays(arrays)))
