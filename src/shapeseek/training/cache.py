"""What a network reads for each shape, computed once and kept on disk, a file for each shape."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Self

import numpy as np

from shapeseek.disk import write_whole
from shapeseek.encoders.model import DRAWING_VERSION
from shapeseek.encoders.runtime import compile_graph
from shapeseek.errors import ShapeError
from shapeseek.evaluation import Sample
from shapeseek.readers import PICTURE_SUFFIXES, READER_VERSION
from shapeseek.render import Look
from shapeseek.training import drawing
from shapeseek.workers import Workers, in_threads

Entry = Path | ShapeError  # a shape's .npy file, or why it has none
Counter = Callable[[int, int], None]  # takes how many are done, and of how many


def digest(*parts: object) -> str:
    """A short name for some JSON values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


class Cache:
    """Draws shapes in reader processes and, given a frozen `trunk` graph, encodes the views.

    An entry is named after everything that it depends on, so any runs can share one folder.
    """

    def __init__(self, folder: Path, look: Look, trunk: bytes | None) -> None:
        self.folder = folder
        self._look = asdict(look)
        self._trunk_name = trunk and hashlib.sha256(trunk).hexdigest()
        self._trunk = trunk and cache(partial(compile_graph, trunk, parallel=True))
        self._compiling = threading.Lock()
        self._workers = Workers()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workers.close()

    def views(
        self,
        samples: Sequence[Sample],
        fixed: int = 12,
        around: int = 0,
        anywhere: int = 0,
        count: Counter | None = None,
    ) -> list[Entry]:
        """Each sample's views (V, S, S) uint8, or the trunk's features of them (V, ...) float16."""

        def draw(path: Path) -> np.ndarray:
            if path.suffix.lower() in PICTURE_SUFFIXES:
                return self._workers.run(drawing.draw_picture, path, self._look)
            return self._workers.run(drawing.draw_shape, path, self._look, fixed, around, anywhere)

        def compute(sample: Sample) -> np.ndarray:
            views = np.concatenate([draw(path) for path in sample.paths])
            if not self._trunk:
                return views
            with self._compiling:
                trunk = self._trunk()
            return trunk(views).astype(np.float16)

        settings = ["views", self._trunk_name, fixed, around, anywhere]
        return self._fill(settings, samples, compute, count)

    def points(
        self, samples: Sequence[Sample], points: int, count: Counter | None = None
    ) -> list[Entry]:
        """Each sample's cloud (points, 3) float32."""

        def compute(sample: Sample) -> np.ndarray:
            return self._workers.run(drawing.draw_points, sample.paths[0], self._look, points)

        return self._fill(["points", points], samples, compute, count)

    def _fill(
        self,
        settings: object,
        samples: Sequence[Sample],
        compute: Callable[[Sample], np.ndarray],
        count: Counter | None,
    ) -> list[Entry]:
        folder = self.folder / digest(settings, self._look, DRAWING_VERSION, READER_VERSION)
        folder.mkdir(parents=True, exist_ok=True)

        def entry(sample: Sample) -> Path:
            path = folder / f"{digest([_version(path) for path in sample.paths])}.npy"
            if not path.exists():
                write_whole(path, partial(np.save, arr=compute(sample)))
            return path

        entries: list[Entry] = []
        # Twice the readers, so that one shape is drawn while another is encoded.
        for result in in_threads(entry, samples, 2 * self._workers.count):
            entries.append(result)
            if count:
                count(len(entries), len(samples))
        return entries


def _version(path: Path) -> tuple[str, int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise ShapeError(path, error.strerror or "cannot be read") from None
    return str(path.resolve()), status.st_size, status.st_mtime_ns
