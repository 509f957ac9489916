"""Keep several workers busy from one loop."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from shapeseek.errors import ShapeError

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result | ShapeError]:
    """`function(item)`, or the ShapeError that it raised, for each item in order.

    Only a few results per thread wait in memory, however many items there are.
    """

    def attempt(item: Item) -> Result | ShapeError:
        try:
            return function(item)
        except ShapeError as error:
            return error

    executor = ThreadPoolExecutor(threads)
    waiting: deque[Future[Result | ShapeError]] = deque()
    try:
        for item in items:
            waiting.append(executor.submit(attempt, item))
            if len(waiting) > 16 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        # Calls under way end when their owner closes the workers.
        executor.shutdown(wait=False, cancel_futures=True)
