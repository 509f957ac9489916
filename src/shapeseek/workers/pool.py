"""A pool of worker processes, each held to a time and a memory limit."""

import math
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar

from shapeseek import errors, machine
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.workers.process import Reaper, Worker

Result = TypeVar("Result")
Question = TypeVar("Question")
Answer = TypeVar("Answer")

_TICK = 0.04  # seconds between looks at the busy workers
_USUAL_MEMORY = 400 * 2**20  # a worker with the readers loaded and an ordinary file stays below
_CAD_CODE = 400 * 2**20  # Open CASCADE adds less than this, most of which all workers share


@dataclass(frozen=True)
class Limits:
    """What one file may cost before its reader is killed."""

    seconds: float = 120
    seconds_per_megabyte: float = 2  # of the file, on top
    memory: int = 8 * 2**30  # bytes

    def seconds_for(self, path: Path) -> float:
        # A model in an archive is given the archive's time.
        for file in chain([path], path.parents):
            with suppress(OSError, ValueError):
                return self.seconds + self.seconds_per_megabyte * min(
                    file.stat().st_size / 1e6, 2e3
                )
        return self.seconds


class _Crowded(Exception):
    """A worker was killed to make room for the others."""


class Workers:
    """Runs functions in other processes. Any number of threads may call `run` at once.

    Processes start when first needed: at most `count`, by default one per core that memory allows.
    """

    def __init__(self, count: int | None = None, limits: Limits | None = None) -> None:
        fitting = machine.spare_memory() // (2 * _USUAL_MEMORY)
        self.count = count or max(1, min(machine.core_count(), fitting))
        self.limits = limits or Limits()
        self._changed = threading.Condition()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._alone = 0  # tasks that have, or wait for, the machine to themselves
        self._reaper: Reaper | None = None
        self._watching = False
        self._closed = False

    def run(self, task: Callable[..., Result], path: str | Path, *arguments: Any) -> Result:
        """Return `task(path, *arguments)`, with `path` as an absolute string.

        `task` is a module-level function, whose arguments and result suit `channel.send`.
        Raises ShapeError for `path` if the task fails, crashes or passes a limit.
        """
        return self._call(task, path, arguments, None)

    def converse(
        self,
        task: Callable[..., Generator[Question, Answer, Result]],
        path: str | Path,
        *arguments: Any,
        answer: Callable[[Question], Answer],
    ) -> Result:
        """`run` for a generator. What it yields is put to `answer`, here, and the reply sent in."""
        return self._call(task, path, arguments, answer)

    def start_early(self, *modules: str) -> None:
        """Start a process now, and have it import modules while the caller is busy with its own."""
        with self._changed:
            self._reaper = self._reaper or Reaper()
            self._idle.append(Worker(self._reaper, modules))

    def close(self) -> None:
        """End every process. Calls of `run` that are under way raise LibraryError."""
        with self._changed:
            self._closed = True
            for worker in self._busy:
                worker.kill("closed")
            self._dismiss_idle()
            if self._reaper:
                self._reaper.close()
                self._reaper = None
            self._changed.notify_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _call(self, task: Any, path: str | Path, arguments: tuple[Any, ...], answer: Any) -> Any:
        path = Path(path).absolute()
        request = [task.__module__, task.__name__, str(path), *arguments]
        try:
            return self._attempt(request, path, answer, alone=False)
        except _Crowded:
            return self._attempt(request, path, answer, alone=True)

    def _attempt(self, request: list[Any], path: Path, answer: Any, alone: bool) -> Any:
        seconds = self.limits.seconds_for(path)
        with self._borrow(alone) as worker:
            try:
                worker.wait_until_ready()
                worker.seconds_left = seconds
                kind, *values = worker.exchange(request)
                while kind == "question":
                    # Our own time is not the file's, and each step that is done earns a little.
                    left, worker.seconds_left = worker.seconds_left, math.inf
                    reply = answer(*values)
                    worker.seconds_left = left + seconds / 100
                    kind, *values = worker.exchange(reply)
            except EOFError:
                raise self._explain(worker, path, seconds, alone) from None
        if kind != "result":
            raise getattr(errors, kind, errors.ShapeseekError)(*values)
        return values[0]

    def _explain(self, worker: Worker, path: Path, seconds: float, alone: bool) -> Exception:
        """The error for a worker that ended in the middle of a task."""
        match worker.killed_for:
            case "closed":
                return LibraryError("the work was stopped")
            case "time":
                return ShapeError(path, f"reading it took over {seconds:.0f} s, the limit", True)
            case "memory":
                limit = f"{self.limits.memory / 2**30:.2g} GB"
                return ShapeError(path, f"reading it took over {limit} of memory, the limit")
            case "crowding" if not alone and self.count > 1:
                return _Crowded()
            case "crowding":
                return ShapeError(path, "reading it needs more memory than is free", True)
        ending = worker.ending()
        if ending in ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP", "SIGBUS"):
            return ShapeError(path, f"its reader was stopped from outside ({ending})", True)
        # An illegal instruction is code built for another processor, whatever the file holds.
        return ShapeError(path, f"its reader crashed ({ending})", ending == "SIGILL")

    @contextmanager
    def _borrow(self, alone: bool) -> Iterator[Worker]:
        def has_room() -> bool:
            if self._closed or alone:
                return self._closed or not self._busy
            return not self._alone and len(self._busy) < self.count

        worker = None
        try:
            with self._changed:
                self._alone += alone
                self._changed.wait_for(has_room)
                if self._closed:
                    raise LibraryError("the work was stopped")
                if alone:
                    self._dismiss_idle()
                worker = self._take()
            yield worker
        except BaseException:
            if worker:
                worker.kill("abandoned")  # it may be half-way through a message
            raise
        finally:
            with self._changed:
                self._alone -= alone
                if worker:
                    self._give_back(worker)
                self._changed.notify_all()

    def _take(self) -> Worker:
        while self._idle and not self._idle[-1].alive:
            self._idle.pop().close()
        self._reaper = self._reaper or Reaper()
        worker = self._idle.pop() if self._idle else Worker(self._reaper)
        worker.seconds_left = Limits.seconds  # to start in
        self._busy.add(worker)
        if not self._watching:
            self._watching = True
            threading.Thread(target=self._watch, name="shapeseek-limits", daemon=True).start()
        return worker

    def _give_back(self, worker: Worker) -> None:
        self._busy.remove(worker)
        # Native readers seldom hand memory back, so a worker that has grown is replaced.
        if worker.alive and worker.memory() < _USUAL_MEMORY + _CAD_CODE:
            self._idle.append(worker)
        else:
            worker.close()

    def _dismiss_idle(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _watch(self) -> None:
        """Enforce the limits for as long as any worker is busy."""
        while True:
            before = time.monotonic()
            time.sleep(_TICK)
            # A long gap means that the machine slept, which is not the file's fault.
            elapsed = min(time.monotonic() - before, 1)
            with self._changed:
                if not self._busy:
                    self._watching = False
                    return
                self._enforce(elapsed)

    def _enforce(self, elapsed: float) -> None:
        memory = {worker: worker.memory() for worker in self._busy}
        for worker in self._busy:
            worker.seconds_left -= elapsed
            if memory[worker] > self.limits.memory:
                worker.kill("memory")
            elif worker.seconds_left < 0:
                worker.kill("time")
        largest = max(memory, key=memory.__getitem__)
        dying = any(worker.killed_for for worker in self._busy)
        if memory[largest] > _USUAL_MEMORY and not dying and machine.spare_memory() < 0:
            largest.kill("crowding")
