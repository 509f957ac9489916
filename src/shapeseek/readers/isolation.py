"""A process apart, for a caller who is not a worker and must outlive a reader's crash."""

import atexit
import math
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from shapeseek.workers import Limits, Workers

Result = TypeVar("Result")


def run_apart(task: Callable[[str], Result], path: Path) -> Result:
    """`task(path)` in a worker, which stays for the next file."""
    return _workers(os.getpid()).run(task, path)


@cache
def _workers(owner: int) -> Workers:
    """A forked child starts its own, and leaves its parent's alone."""
    workers = Workers(limits=Limits(seconds=math.inf, memory=sys.maxsize))

    @atexit.register
    def close() -> None:
        if os.getpid() == owner:
            workers.close()

    return workers
