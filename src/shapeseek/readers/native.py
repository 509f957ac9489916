"""Using compiled libraries, which a machine may lack and which may write to the terminal."""

import importlib
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import ModuleType

from shapeseek.readers.refusal import Refusal

_LOCK = threading.Lock()


def optional_module(name: str, needed_for: str, instead: str) -> ModuleType:
    """For a package that is installed only where it has a wheel."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        reason = f"{needed_for} need the package {name}, which is not installed here"
        raise Refusal(f"{reason}: save it as {instead}") from None


@contextmanager
def silenced() -> Iterator[None]:
    """Send the process's standard output and error nowhere, below the level of `sys.stdout`."""
    with _LOCK, Path(os.devnull).open("wb") as nowhere, ExitStack() as restore:
        for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
            # A windowed program has neither stream.
            with suppress(OSError, AttributeError, ValueError):
                stream.flush()
            with suppress(OSError):
                original = os.dup(descriptor)
                restore.callback(os.close, original)
                restore.callback(os.dup2, original, descriptor)
                os.dup2(nowhere.fileno(), descriptor)
        yield
