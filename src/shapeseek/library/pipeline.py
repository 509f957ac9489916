"""Read and encode on this machine, with every core at work."""

import threading
from collections.abc import Callable, Sequence
from queue import Queue
from typing import Any, Protocol

from shapeseek.encoders import Model
from shapeseek.errors import ShapeError
from shapeseek.library import contents, tasks
from shapeseek.library.records import Job, Outcome, Reading
from shapeseek.machine import core_count
from shapeseek.workers import Workers

Results = Queue[Outcome | BaseException]


class Pipeline(Protocol):
    """Turns jobs into outcomes in the background. An exception among the results ends the run."""

    def start(self, jobs: Sequence[Job], results: Results) -> None: ...

    def stop(self) -> None: ...


class LocalPipeline:
    """Each thread waits for a reader process and then runs the network, so it keeps one core busy.

    A spare thread covers the moments when another waits for the disk.
    """

    def __init__(self, workers: Workers, model: Model, is_known: Callable[[str], bool]) -> None:
        self._workers = workers
        self._is_known = is_known
        self._reader = Reader(workers, model, self._is_known_or_taken)
        self._taken: set[str] = set()  # contents that some thread has set about
        self._taking = threading.Lock()
        self._threads: list[threading.Thread] = []

    def start(self, jobs: Sequence[Job], results: Results) -> None:
        waiting = iter(jobs)
        self._taken.clear()

        def work() -> None:
            try:
                for job in waiting:
                    reading = self._reader.read(job.path)
                    if reading.error and reading.digest:
                        self._taken.discard(reading.digest)
                    results.put(Outcome(job, reading))
            except BaseException as error:
                results.put(error)

        for _ in range(min(core_count() + 1, len(jobs))):
            self._threads.append(threading.Thread(target=work, name="shapeseek-index"))
            self._threads[-1].start()

    def stop(self) -> None:
        self._workers.close()
        for thread in self._threads:
            thread.join()

    def _is_known_or_taken(self, digest: str) -> bool:
        """Copies often lie side by side, and so are read at the same moment."""
        with self._taking:
            if digest in self._taken or self._is_known(digest):
                return True
            self._taken.add(digest)
            return False


class Reader:
    """Reads a model in a worker, and encodes it unless its content is known."""

    def __init__(self, workers: Workers, model: Model, is_known: Callable[[str], bool]) -> None:
        self._workers, self._model, self._is_known = workers, model, is_known
        self._card = model.card.to_json()
        self._network = threading.Semaphore(core_count())

    def read(self, path: str) -> Reading:
        reading = Reading()

        def is_wanted(loaded: dict[str, Any]) -> bool:
            reading.digest, reading.sidecars = loaded["digest"], loaded["sidecars"]
            return not self._is_known(loaded["digest"])

        try:
            description = self._workers.converse(
                tasks.read_model, path, self._card, answer=is_wanted
            )
        except ShapeError as error:
            reading.error = error
            return reading
        if description and reading.digest:
            with self._network:
                reading.content = contents.encode(reading.digest, description, self._model)
        return reading
