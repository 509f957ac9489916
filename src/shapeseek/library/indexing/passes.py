"""The one way to add derived data to stored shapes: a pass over those that lack it.

It runs after the files are indexed, reads each at most once, and can be stopped at any time.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shapeseek.disk import is_placeholder
from shapeseek.errors import ShapeError
from shapeseek.geometry import Shape
from shapeseek.library.indexing.saving import BEAT, CODES_EVERY, update_codes
from shapeseek.library.indexing.tasks import load_unchanged, reader_version
from shapeseek.library.results import Progress
from shapeseek.library.store import Connection, Store, paths
from shapeseek.library.store.lacking import Lack, Lacking, lacking
from shapeseek.machine import core_count
from shapeseek.workers import Limits, Workers, in_threads

if TYPE_CHECKING:
    from shapeseek.readers.whole import Whole


@dataclass(frozen=True, eq=False)
class Derived:
    """A value for each of a file's lacking shapes; none if it is out of reach, or has changed."""

    file: Lacking
    values: list[Any]


Keep = Callable[[Derived], None]


def shapes_in(path: str, file: Lacking) -> Iterator[tuple["Whole", Shape | None]]:
    """In a worker, for each lacking shape: the file's whole, and the shape if it is a part."""
    whole = load_unchanged(path, file.digest).whole(simplify=True)
    for number in file.numbers:
        yield whole, whole.contents.parts[number - 1].shape if number else None


def derive(
    file: Lacking, workers: Workers, task: Callable[..., Any], finish: Callable[[Any], Any]
) -> Derived:
    """The task yields something for each shape, which is finished in this process."""
    values: list[Any] = []
    try:
        workers.converse(task, file.path, file, answer=lambda made: values.append(finish(made)))
    except ShapeError:
        return Derived(file, [])
    return Derived(file, values)


def on_this_machine(
    limits: Limits,
    each: Callable[[Lacking, Workers], Derived],
    files: Sequence[Lacking],
    keep: Keep,
) -> None:
    with Workers(limits=limits) as workers:
        for derived in in_threads(lambda file: each(file, workers), files, core_count()):
            assert isinstance(derived, Derived)
            keep(derived)


def _is_online(path: str) -> bool:
    try:
        return is_placeholder(Path(paths.split_archive(path)[0]).stat())
    except OSError:
        return False


class ShapePass:
    """The only writer. It works on the thread that called `add`."""

    def __init__(
        self,
        store: Store,
        stage: str,
        lack: Lack,
        save: Callable[[Connection, Derived], None],
        progress: Callable[[Progress], object],
    ) -> None:
        self._store, self._stage, self._lack = store, stage, lack
        self._save, self._progress = save, progress
        self._batch: list[Derived] = []
        self._failed: set[str] = set()
        self._done = self._total = 0
        self._due, self._coded = 0.0, time.monotonic()

    def run(self, work: Callable[[Sequence[Lacking], Keep], None], fetch: bool) -> None:
        """If a file fails, another that holds the same shape is tried."""
        while True:
            with self._store.reading() as db:
                files = lacking(db, self._lack, reader_version(), self._failed)
            if online := [file.path for file in files if not fetch and _is_online(file.path)]:
                self._failed.update(online)
                continue
            if not files:
                return
            self._total += sum(len(file.keys) for file in files)
            self._progress(Progress(self._stage, self._done, self._total))
            try:
                work(files, self._keep)
            finally:
                self._commit()  # after Ctrl-C too

    def _keep(self, derived: Derived) -> None:
        self._batch.append(derived)
        self._done += len(derived.file.keys)
        if not derived.values:
            self._failed.add(derived.file.path)
        if time.monotonic() > self._due or self._done == self._total:
            self._commit()
            path, self._due = Path(derived.file.path), time.monotonic() + BEAT
            self._progress(Progress(self._stage, self._done, self._total, len(self._failed), path))
        if time.monotonic() > self._coded + CODES_EVERY:
            update_codes(self._store)
            self._coded = time.monotonic()

    def _commit(self) -> None:
        with self._store.writing() as db:
            for derived in self._batch:
                self._save(db, derived)
        self._batch = []
