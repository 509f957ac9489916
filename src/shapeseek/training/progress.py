"""How a run says what it is doing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Silent. Subclass it to show a run."""

    @contextmanager
    def task(self, label: str, unit: str) -> Iterator[Callable[[int, int], None]]:
        """Yield a function that is told how many of the task's units are done, and of how many."""
        yield lambda done, total: None

    def note(self, line: str, /) -> None:
        """Take one line worth keeping: an epoch's scores, or a file that was left out."""
