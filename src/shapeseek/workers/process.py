"""One worker process, as its parent sees it."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

import shapeseek
from shapeseek.errors import LibraryError
from shapeseek.workers import channel

_THREAD_SETTINGS = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
]


class Reaper:
    """The process that kills our workers if we die first."""

    def __init__(self) -> None:
        script = Path(__file__).with_name("reaper.py")
        self._process = _start(["-I", "-S", str(script)], output=subprocess.DEVNULL)

    def tell(self, line: str) -> None:
        with suppress(OSError, ValueError):
            self._process.stdin.write(f"{line}\n".encode())
            self._process.stdin.flush()

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class Worker:
    """A fresh interpreter that imports some `modules`, and then runs one task at a time."""

    def __init__(self, reaper: Reaper, modules: Sequence[str] = ()) -> None:
        self._reaper = reaper
        self._child = _start(["-P", "-m", "shapeseek.workers", *modules], output=subprocess.PIPE)
        self._process: psutil.Process | None = None
        self.seconds_left = 0.0
        self.killed_for: str | None = None

    def wait_until_ready(self) -> None:
        if self._process:
            return
        said = b""
        for line in self._child.stdout:
            if line.startswith(channel.GREETING):
                # On Windows a virtual environment's python is only the launcher of the real one.
                pid = int(line.removeprefix(channel.GREETING))
                self._process = psutil.Process(pid)
                self._reaper.tell(f"+{pid}")
                return
            said = line.strip() or said
        if self._child.wait() > 0 and not self.killed_for:
            raise LibraryError(f"cannot start a reader process: {said.decode(errors='replace')}")
        raise EOFError

    def exchange(self, message: Any) -> Any:
        """Send a message and wait for the reply. Raises EOFError if the process ends first."""
        try:
            channel.send(self._child.stdin, message)
        except OSError:
            raise EOFError from None
        return channel.receive(self._child.stdout)

    @property
    def alive(self) -> bool:
        return not self.killed_for and self._child.poll() is None

    def memory(self) -> int:
        try:
            return self._process.memory_info().rss if self._process else 0
        except psutil.Error:
            return 0

    def kill(self, cause: str) -> None:
        self.killed_for = self.killed_for or cause
        self._child.kill()

    def ending(self) -> str:
        """How the process ended, such as "SIGSEGV"."""
        status = self._child.wait()
        try:
            return signal.Signals(-status).name
        except ValueError:
            return f"exit status {status}"

    def close(self) -> None:
        self._child.kill()
        if self._process:
            self._reaper.tell(f"-{self._process.pid}")
        self._child.wait()
        self._child.stdout.close()
        with suppress(OSError):
            self._child.stdin.close()


def _start(arguments: list[str], output: int) -> Any:
    """Start Python out of reach of the terminal's Ctrl-C, which is the parent's to handle."""
    environment = os.environ | dict.fromkeys(_THREAD_SETTINGS, "1")
    environment["PYTHONPATH"] = os.pathsep.join(_import_path())
    try:
        return subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise LibraryError(f"cannot start a reader process: {error.strerror}") from None


def _import_path() -> list[str]:
    """Our own import path, less the folders where a downloaded `numpy.py` could lie in wait."""
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    unsafe = {Path(script).resolve().parent} if script else set()
    with suppress(OSError):
        unsafe.add(Path.cwd())
    unsafe.discard(Path(shapeseek.__file__).resolve().parents[1])
    folders = [Path(entry) for entry in sys.path]
    return [str(f) for f in folders if f.is_absolute() and f.resolve() not in unsafe]
