"""Keeping compiled libraries from writing to the terminal."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_LOCK = threading.Lock()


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
