"""Index the folders that `serve` was given, and keep them up to date."""

import queue
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from shapeseek.errors import LibraryError
from shapeseek.library import Report
from shapeseek.web.context import Context
from shapeseek.web.jobs import Tell, as_progress
from shapeseek.web.watching import watch

_POLLED_FILES_A_SECOND = 1000
_LEAST_POLL_SECONDS = 2


class Follower:
    """Its runs are the context's indexing job, so the page shows them like any other."""

    def __init__(self, context: Context, folders: Sequence[Path]) -> None:
        self._context, self._folders = context, folders
        self._changes: queue.SimpleQueue[set[Path]] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        targets = [self._index] if self._folders else []
        for folder in self._folders:
            files = self._context.library.count(under=folder)
            pause = max(_LEAST_POLL_SECONDS, files / _POLLED_FILES_A_SECOND)
            targets.append(partial(watch, folder, pause, self._changes.put, self._stop))
        self._threads = [threading.Thread(target=target, daemon=True) for target in targets]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._changes.put(set())
        for thread in self._threads:
            thread.join(2)

    def _index(self) -> None:
        waiting: set[Path] = set()
        while not self._stop.is_set():
            waiting |= self._changes.get()
            self._context.indexing.wait()
            while not self._changes.empty():
                waiting |= self._changes.get()
            work = partial(self._update, waiting)
            if self._stop.is_set() or not self._matters(waiting) or self._context.index(work):
                waiting = set()
            else:  # the page started a run just now
                self._changes.put(set())

    def _matters(self, changed: set[Path]) -> bool:
        """Most changes are to other files, such as the library's own."""
        with suppress(LibraryError):  # which the run will meet too, and report
            return self._context.library.follows(*changed) or bool(changed & set(self._folders))
        return True

    def _update(self, changed: set[Path], tell: Tell) -> Report:
        library, progress = self._context.library, as_progress(tell)
        new = [path for path in self._folders if path in changed and not library.follows(path)]
        if not new:
            return library.update(*changed, progress=progress)
        self._changes.put(changed.difference(new))
        return library.add(*new, progress=progress)
