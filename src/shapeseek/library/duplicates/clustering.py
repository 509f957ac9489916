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
    judge: Callable[[int, int], Verdict | None],
    most: int,
    threads: int,
) -> Iterator[Link]:
    """Each row's link, in order. `neighbours` has some earlier rows for each, likeliest first.

    A row is put to `judge(leader, row)` with the leaders of those, and with `most` at most. So the
    work is linear in the rows, and its outcome does not depend on the threads.
    """
    links: list[Future[Link]] = []

    def link(row: int, earlier: list[int]) -> Link:
        tried: set[int] = set()
        for other in earlier:
            leader = links[other].result().leader  # it was started before this one
            if leader not in tried and len(tried) < most:
                tried.add(leader)
                if verdict := judge(leader, row):
                    return Link(leader, verdict)
        return Link(row, Verdict())

    executor = ThreadPoolExecutor(threads)
    try:
        for row, earlier in enumerate(neighbours):
            links.append(executor.submit(link, row, earlier))
            if row >= _AHEAD:
                yield links[row - _AHEAD].result()
        yield from (future.result() for future in links[-_AHEAD:])
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
