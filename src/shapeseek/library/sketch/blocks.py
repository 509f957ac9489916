"""The codes, in blocks of neighbouring ids. Triggers delete a block when its shapes change."""

from collections.abc import Callable
from sqlite3 import Connection

import numpy as np

from shapeseek.encoders import ModelCard
from shapeseek.library.galleries import load_sample, load_shapes
from shapeseek.library.ranking import Fit
from shapeseek.library.schema import BLOCK
from shapeseek.library.sketch.space import DIMENSIONS, Space, load_space, new_anchor
from shapeseek.library.store import Store

# Up to this many shapes, all are ranked and there is no sketch.
EXACT_UP_TO = 20_000

ROW = np.dtype([("id", "<i8"), ("size", "<f8"), ("step", "<f4"), ("code", "i1", DIMENSIONS)])


def block_count(db: Connection) -> int:
    return db.execute("SELECT coalesce(max(id), 0) FROM shapes").fetchone()[0] // BLOCK + 1


def make_block(db: Connection, space: Space, block: int) -> np.ndarray:
    """(N,) of ROW. Unused shapes are in it too, since they keep their ids if they come back."""
    condition = "id >= ? AND id < ? AND encoder = (SELECT encoder FROM state)"
    shapes = load_shapes(db, condition, block * BLOCK, (block + 1) * BLOCK)
    if shapes is None:
        return np.zeros(0, ROW)
    points = space.points(shapes)
    rows = np.zeros(len(points), ROW)
    rows["id"], rows["size"] = shapes.ids, shapes.sizes
    rows["step"] = np.abs(points).max(1).clip(1e-12) / 127
    rows["code"] = np.rint(points / rows["step"][:, None])
    return rows


def keep_up(store: Store, card: ModelCard, tick: Callable[[], object] = lambda: None) -> None:
    """Store the blocks that are missing, each in a transaction of its own.

    When the library has about doubled, a new anchor and all its blocks are made beside the old,
    which serve searches until then.
    """
    with store.writing() as db:
        space = _current_space(db, card)
        if space is None:
            return
        query = "SELECT block FROM sketches WHERE anchor = ?"
        stored = {block for (block,) in db.execute(query, (space.anchor,))}
        missing = [block for block in range(block_count(db)) if block not in stored]
    for block in missing:
        tick()
        with store.writing() as db:
            if _newest_anchor(db) != space.anchor:
                return  # another process has taken over
            data = make_block(db, space, block).tobytes()
            db.execute("REPLACE INTO sketches VALUES (NULL, ?, ?, ?)", (block, space.anchor, data))
    with store.writing() as db:
        query = "UPDATE anchors SET ready = 1 WHERE id = ? AND NOT ready"
        if db.execute(query, (space.anchor,)).rowcount:
            db.execute("DELETE FROM anchors WHERE id < ?", (space.anchor,))
            db.execute("UPDATE state SET revision = revision + 1")


def _newest_anchor(db: Connection) -> int | None:
    return db.execute(
        "SELECT max(id) FROM anchors WHERE encoder = (SELECT encoder FROM state)"
    ).fetchone()[0]


def _current_space(db: Connection, card: ModelCard) -> Space | None:
    query = "SELECT 1 FROM shapes WHERE unused_since IS NULL LIMIT 1 OFFSET ?"
    sample = db.execute(query, (EXACT_UP_TO,)).fetchone() and load_sample(db)
    if not sample:
        db.execute("DELETE FROM anchors WHERE id")
        return None
    fit = Fit(sample.gallery, card)
    anchor = _newest_anchor(db)
    space = load_space(db, anchor, fit) if anchor else None
    if space and np.isin(sample.ids, space.shapes).mean() > 0.5 and space.error() < 0.15:
        return space
    return load_space(db, new_anchor(db, fit), fit)
