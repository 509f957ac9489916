"""Long work on a thread of its own, which requests can start, watch and stop."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from shapeseek.errors import ShapeseekError
from shapeseek.library import Progress

Result = TypeVar("Result")
Tell = Callable[[str, int, int], None]  # phase, done, total

_log = logging.getLogger(__name__)


def as_progress(tell: Tell) -> Callable[[Progress], None]:
    return lambda now: tell(now.stage.capitalize(), now.done, now.total)


class _Stopped(Exception):
    """Raised in the work's progress callback, which is how the library is told to stop."""


class Job(Generic[Result]):
    """One run at a time of one kind of work, and the outcome of the last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._status: dict[str, Any] = {"state": "idle"}
        self._result: Result | None = None
        self._started = self._phase_started = 0.0
        self._runs = 0

    def start(self, work: Callable[[Tell], Result]) -> bool:
        """Run `work(tell)`, unless a run is under way. Returns whether it was started."""
        with self._lock:
            if self._status["state"] == "running":
                return False
            self._stopping.clear()
            self._status, self._result = {"state": "running", "phase": "Starting"}, None
            self._runs += 1
            self._started = time.monotonic()
            thread = threading.Thread(target=self._run, args=(work,), daemon=True)
            thread.start()
            self._thread = thread
            return True

    def stop(self, wait: float = 0) -> None:
        self._stopping.set()
        self.wait(wait)

    def wait(self, seconds: float | None = None) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def look(self) -> tuple[dict[str, Any], Result | None]:
        """The fields of `schemas.Job`, and the result if the last run was finished."""
        with self._lock:
            status = dict(self._status, run=self._runs)
            if status["state"] == "running":
                status["seconds"] = time.monotonic() - self._started
            return status, self._result

    def _tell(self, phase: str, done: int, total: int) -> None:
        if self._stopping.is_set():
            raise _Stopped
        with self._lock:
            if phase != self._status["phase"]:
                self._phase_started = time.monotonic()
            spent = time.monotonic() - self._phase_started
            left = spent * (total - done) / done if 0 < done <= total and spent > 2 else None
            self._status.update(phase=phase, done=done, total=total, seconds_left=left)

    def _run(self, work: Callable[[Tell], Result]) -> None:
        result, ending = None, {"state": "done"}
        try:
            result = work(self._tell)
        except _Stopped:
            ending = {"state": "stopped"}
        except Exception as error:
            if not isinstance(error, ShapeseekError):
                _log.exception("a background job failed")
            ending = {"state": "failed", "error": str(error) or type(error).__name__}
        with self._lock:
            self._status.update(ending, seconds=time.monotonic() - self._started, seconds_left=None)
            self._result = result
