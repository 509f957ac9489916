"""Scalar-quantised copies of a large library's points, which pick the candidates worth ranking."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from shapeseek.machine import core_count
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.projection import Projection

DIMENSIONS = 192
CODE = np.dtype([("shape", "<i8"), ("size", "<f8"), ("step", "<f4"), ("code", "i1", DIMENSIONS)])


@dataclass(frozen=True, eq=False)
class Codebook:
    """The ranking's own projection drifts as shapes come and go, so the codes keep theirs."""

    projection: Projection
    basis: np.ndarray  # (d, DIMENSIONS): the leading principal components of its points

    @classmethod
    def fit(cls, sample: Gallery) -> "Codebook":
        leading = np.linalg.svd(sample.points, full_matrices=False)[2][:DIMENSIONS].T
        return cls(sample.projection, np.pad(leading, [(0, 0), (0, DIMENSIONS - leading.shape[1])]))

    def encode(self, gallery: Gallery, shapes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """(N,) of CODE, for a gallery in our projection. Its ids and sizes ride along."""
        points = gallery.points @ self.basis
        codes = np.zeros(len(points), CODE)
        codes["shape"], codes["size"] = shapes, sizes
        codes["step"] = np.abs(points).max(1).clip(1e-12) / 127
        codes["code"] = np.rint(points / codes["step"][:, None])
        return codes


class Codes:
    """Blocks of CODE, N rows in all. They are not joined, since most outlive a change."""

    def __init__(self, codebook: Codebook, blocks: Sequence[np.ndarray]) -> None:
        self.codebook, self._blocks = codebook, blocks
        self._starts = np.cumsum([0, *map(len, blocks)])
        self.shapes, self.sizes = (
            np.concatenate([block[name] for block in blocks]) for name in ("shape", "size")
        )
        self._threads = min(core_count(), 4)  # more than these only wait for memory

    def scores(self, probes: np.ndarray) -> np.ndarray:
        """(Q, N) for probes (Q, d) of the codebook's projection, each on a scale of its own."""
        from shapeseek.ranking.dots import dots  # Numba is slow to import

        probes = probes @ self.codebook.basis
        whole = np.rint(probes / np.abs(probes).max(1, keepdims=True).clip(1e-30) * 2**14)
        whole = whole.astype(np.int16, order="C")
        scores = np.empty((len(probes), len(self.shapes)), np.float32)

        def scan(numbers: np.ndarray) -> None:
            for n in numbers:
                dots(self._blocks[n], whole, scores, self._starts[n])

        with ThreadPoolExecutor(self._threads) as threads:
            list(threads.map(scan, np.array_split(np.arange(len(self._blocks)), self._threads)))
        return scores


def top_k(scores: np.ndarray, k: int) -> np.ndarray:
    """The places of the highest finite scores, in any order."""
    # The best of every 32nd score are a floor for the best of all, and far quicker to find.
    thinned = scores[::32]
    floor = np.partition(thinned, -k)[-k] if len(thinned) > k else -np.inf
    places = np.flatnonzero(scores >= max(floor, np.finfo(np.float32).min))
    return places[np.argpartition(scores[places], -k)[-k:]] if len(places) > k else places
