"""Leader clustering: each row joins the first nearby leader that it matches, or becomes one."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from shapeseek.matching.results import Verdict

_AHEAD = 64  # rows that may wait for a thread


class Link(NamedTuple):
    leader: int
    verdict: Verdict


def cluster(
    neighbours: Iterable[list[int]],
    join: Callable[[int, Iterator[int]], Link | None],
    threads: int,
) -> Iterator[Link]:
    """Each row's link, in order. `neighbours` has some earlier rows for each, likeliest first.

    `join(row, leaders)` is offered the leaders of those. The threads do not sway the outcome.
    """
    links: list[Future[Link]] = []

    def leaders(earlier: list[int]) -> Iterator[int]:
        offered: set[int] = set()
        for other in earlier:
            leader = links[other].result().leader  # it was started before this one
            if leader not in offered:
                offered.add(leader)
                yield leader

    def link(row: int, earlier: list[int]) -> Link:
        return join(row, leaders(earlier)) or Link(row, Verdict())

    executor = ThreadPoolExecutor(threads)
    try:
        for row, earlier in enumerate(neighbours):
            links.append(executor.submit(link, row, earlier))
            if row >= _AHEAD:
                yield links[row - _AHEAD].result()
        yield from (future.result() for future in links[-_AHEAD:])
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
