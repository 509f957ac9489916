"""The pass that gives each shape its meaning, after the shapes themselves are indexed."""

import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from shapeseek.disk import is_placeholder
from shapeseek.encoders.siglip.inputs import shape_views
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.errors import ShapeError
from shapeseek.library.indexing.saving import BEAT, CODES_EVERY, update_codes
from shapeseek.library.indexing.tasks import load_unchanged, reader_version
from shapeseek.library.results import Progress
from shapeseek.library.store import Store, encoders, meanings, paths
from shapeseek.library.store.meanings import Lacking
from shapeseek.machine import core_count
from shapeseek.workers import Limits, Workers, in_threads


@dataclass(frozen=True, eq=False)
class Meant:
    """What came of one file. It has no vectors if it is out of reach, or has changed."""

    file: Lacking
    vectors: list[np.ndarray]


Keep = Callable[[Meant], None]


def draw_file(path: str, file: Lacking) -> Generator[list[np.ndarray], None, None]:
    """In a worker: the views of each of the wanted shapes."""
    whole = load_unchanged(path, file.digest).whole(simplify=True)
    for number in file.numbers:
        shape = whole.contents.parts[number - 1].shape if number else whole.subject
        yield shape_views(shape, whole.up)


def meanings_of(file: Lacking, workers: Workers, model: Siglip) -> Meant:
    vectors: list[np.ndarray] = []
    try:
        workers.converse(
            draw_file, file.path, file, answer=lambda views: vectors.append(model.of_views(views))
        )
    except ShapeError:
        return Meant(file, [])
    return Meant(file, vectors)


def meanings_here(limits: Limits, model: Siglip, lacking: Sequence[Lacking], keep: Keep) -> None:
    model.build()
    with Workers(limits=limits) as workers:
        for meant in in_threads(lambda f: meanings_of(f, workers, model), lacking, core_count()):
            assert isinstance(meant, Meant)
            keep(meant)


def _is_online(path: str) -> bool:
    try:
        return is_placeholder(Path(paths.split_archive(path)[0]).stat())
    except OSError:
        return False


class MeaningPass:
    """The only writer. It works on the thread that called `add`."""

    def __init__(self, store: Store, encoder: int, progress: Callable[[Progress], object]) -> None:
        self._store, self._encoder, self._progress = store, encoder, progress
        self._batch: list[Meant] = []
        self._failed: set[str] = set()
        self._done = self._total = 0
        self._due, self._coded = 0.0, time.monotonic()

    def run(self, encode: Callable[[Sequence[Lacking], Keep], None], fetch: bool) -> None:
        """If a file fails, another that holds the same shape is tried."""
        while True:
            with self._store.reading() as db:
                lacking = meanings.lacking(db, self._encoder, reader_version(), self._failed)
            if online := [file.path for file in lacking if not fetch and _is_online(file.path)]:
                self._failed.update(online)
                continue
            if not lacking:
                return
            self._total += sum(len(file.keys) for file in lacking)
            self._progress(Progress("words", self._done, self._total))
            try:
                encode(lacking, self._keep)
            finally:
                self._commit()  # after Ctrl-C too

    def _keep(self, meant: Meant) -> None:
        self._batch.append(meant)
        self._done += len(meant.file.keys)
        if not meant.vectors:
            self._failed.add(meant.file.path)
        if time.monotonic() > self._due or self._done == self._total:
            self._commit()
            path, self._due = Path(meant.file.path), time.monotonic() + BEAT
            self._progress(Progress("words", self._done, self._total, len(self._failed), path))
        if time.monotonic() > self._coded + CODES_EVERY:
            update_codes(self._store)
            self._coded = time.monotonic()

    def _commit(self) -> None:
        with self._store.writing() as db:
            if not encoders.exists(db, self._encoder):
                raise encoders.changed()
            for meant in self._batch:
                meanings.save(db, self._encoder, meant.file.keys, meant.vectors)
        self._batch = []
