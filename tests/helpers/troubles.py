"""Tasks that misbehave as native readers do, for worker processes to import."""

import os
import re
import sys
import time
from pathlib import Path


def echo(path, value=None):
    return value


def whereabouts(path):
    threads = os.environ["OPENBLAS_NUM_THREADS"]
    return {"pid": os.getpid(), "path": path, "sys.path": sys.path, "threads": threads}


def chatter(path):
    print("from Python")
    os.write(1, b"\xff" * 200_000)
    os.write(2, b"\xff" * 200_000)
    return os.read(0, 10)


def haggle(path):
    return (yield 20) + (yield 1)


def hang(path):
    """Never lets go of the interpreter's lock, so no Python code in the process can run."""
    Path(path).write_text(str(os.getpid()))
    re.match("(a+)+$", "a" * 80 + "b")


def crash(path):
    os.abort()  # on Windows, ctypes would turn a bad address into an exception


def divide_by_zero(path):
    return 1 / 0


def hold(path, megabytes, seconds):
    held = [os.urandom(16) * 2**16 for _ in range(megabytes)]
    time.sleep(seconds)
    return len(held)
