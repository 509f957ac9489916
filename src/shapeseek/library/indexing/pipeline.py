"""Read and encode on this machine, with every core at work."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from queue import Queue

from shapeseek.encoders import Model
from shapeseek.library.indexing.known import KnownOrTaken, KnownToStore
from shapeseek.library.indexing.planning import Outcome, Pending
from shapeseek.library.indexing.reading import Reader
from shapeseek.library.store import Store
from shapeseek.machine import core_count
from shapeseek.workers import Workers


class Pipeline(ABC):
    """Turns pending files into outcomes in the background. An exception among them ends the run."""

    def __init__(self, workers: Workers) -> None:
        self.results: Queue[Outcome | BaseException] = Queue()
        self._workers = workers
        self._threads: list[threading.Thread] = []

    @abstractmethod
    def start(self, pending: Sequence[Pending]) -> None:
        """It may be called again once all these have their outcomes."""

    def stop(self) -> None:
        self._workers.close()
        for thread in self._threads:
            thread.join()

    def _in_background(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except BaseException as error:
                self.results.put(error)

        self._threads.append(threading.Thread(target=guarded, name="shapeseek-index"))
        self._threads[-1].start()


class LocalPipeline(Pipeline):
    """Each thread waits for a reader process and then runs the network, so it keeps one core busy.

    A spare thread covers the moments when another waits for the disk.
    """

    def __init__(self, workers: Workers, model: Model, store: Store, encoder: int) -> None:
        super().__init__(workers)
        self._model, self._stored = model, KnownToStore(store, encoder)

    def start(self, pending: Sequence[Pending]) -> None:
        waiting, known = iter(pending), KnownOrTaken(self._stored)
        reader = Reader(self._workers, self._model, known)

        def work() -> None:
            for file in waiting:
                self.results.put(Outcome(file, reader.read(file.path)))

        for _ in range(min(core_count() + 1, len(pending))):
            self._in_background(work)
