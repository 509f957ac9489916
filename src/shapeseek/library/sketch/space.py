"""The space that the sketch's codes live in.

The ranking's own space is fitted on a sample that drifts as shapes come and go, and the codes
cannot follow each drift. So the codes' space is pinned by an anchor: some shapes, and where they
lie in it. Least squares on those shapes then translates between the two spaces.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Connection

import numpy as np

from shapeseek.library.contents import SINGLE
from shapeseek.library.entries import AMONG
from shapeseek.library.galleries import Shapes, load_sample, load_shapes
from shapeseek.library.ranking import Fit

DIMENSIONS = 192
_ANCHOR_SHAPES = 2048


@dataclass(frozen=True, eq=False)
class Space:
    anchor: int
    fit: Fit
    shapes: np.ndarray  # (S,) the ids of the anchor's shapes that still exist
    fine: np.ndarray  # (S, d) those shapes in the ranking's space
    coarse: np.ndarray  # (S, DIMENSIONS) and in ours

    def points(self, shapes: Shapes) -> np.ndarray:
        """(N, DIMENSIONS)"""
        return shapes.projected(self.fit) @ self._to_coarse

    def probes(self, probes: np.ndarray) -> np.ndarray:
        """From the ranking's probes (Q, d), those (Q, DIMENSIONS) that score most nearly alike."""
        return probes @ self._probe_map

    def error(self) -> float:
        """The share of our space that the ranking's no longer explains."""
        missed = self.fine @ self._to_coarse - self.coarse
        return float(np.square(missed).sum() / np.square(self.coarse).sum().clip(1e-30))

    @cached_property
    def _to_coarse(self) -> np.ndarray:
        return np.linalg.lstsq(self.fine, self.coarse, rcond=1e-4)[0]

    @cached_property
    def _probe_map(self) -> np.ndarray:
        inverse = np.linalg.pinv(self.coarse.T @ self.coarse, rcond=1e-6, hermitian=True)
        return self.fine.T @ self.coarse @ inverse


def new_anchor(db: Connection, fit: Fit) -> int:
    """Pin the leading principal components of a sample."""
    sample = load_sample(db, _ANCHOR_SHAPES)
    assert sample
    u, lengths, _ = np.linalg.svd(sample.projected(fit), full_matrices=False)
    leading = (u * lengths)[:, :DIMENSIONS]
    coarse = np.pad(leading, [(0, 0), (0, DIMENSIONS - leading.shape[1])])
    anchor = db.execute(
        "INSERT INTO anchors SELECT NULL, encoder, 0, ?, ? FROM state",
        (json.dumps(sample.ids.tolist()), coarse.astype(SINGLE).tobytes()),
    ).lastrowid
    assert anchor is not None
    return anchor


def load_space(db: Connection, anchor: int, fit: Fit) -> Space | None:
    """None if most of the anchor's shapes have been deleted."""
    listed, blob = db.execute(
        "SELECT shapes, points FROM anchors WHERE id = ?", (anchor,)
    ).fetchone()
    places = {shape: place for place, shape in enumerate(json.loads(listed))}
    shapes = load_shapes(db, f"id {AMONG}", listed)
    if shapes is None or 2 * len(shapes.ids) < len(places):
        return None
    coarse = np.frombuffer(blob, SINGLE).reshape(-1, DIMENSIONS)
    rows = [places[shape] for shape in shapes.ids.tolist()]
    return Space(anchor, fit, shapes.ids, shapes.projected(fit), coarse[rows])
