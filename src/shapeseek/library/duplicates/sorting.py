"""Sort contents into groups, comparing each with a bounded number of references."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import numpy as np

from shapeseek.errors import ShapeError
from shapeseek.library.duplicates import candidates
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.verdicts import ITSELF, Verdicts
from shapeseek.library.results import Failure, Progress
from shapeseek.matching.results import Verdict
from shapeseek.workers import in_threads

_WAVE = 48  # contents compared at once; fixed, so that the groups do not depend on the machine
_SAVE_EVERY = 2  # seconds


class Sorter:
    """Takes contents in order: each joins the nearest reference that it matches, or becomes one."""

    def __init__(
        self,
        sources: list[Source],
        points: np.ndarray,
        radii: np.ndarray,
        verdicts: Verdicts,
        variants: bool,
    ) -> None:
        self._sources, self._points, self._radii = sources, points, radii
        self._verdicts, self._variants = verdicts, variants
        self._references = candidates.References(points)
        self._groups: dict[int, list[tuple[int, Verdict]]] = {}
        self.unchecked: dict[str, Failure] = {}

    def sort(
        self, given: int, grow: bool, threads: int, progress: Callable[[Progress], object] | None
    ) -> dict[int, list[tuple[int, Verdict]]]:
        """Rows and their verdicts by reference. The first `given` rows are references already."""
        for row in range(given):
            self._lead(row)
        waiting = deque(range(given, len(self._sources)))
        total, done, saved = len(waiting), 0, monotonic()
        while waiting:
            wave = [waiting.popleft() for _ in range(min(_WAVE, len(waiting)))]
            jobs = [(row, self._references.near(row, self._radii[row])) for row in wave]
            unmatched = []
            for row, match in zip(wave, in_threads(self._match, jobs, threads), strict=True):
                if isinstance(match, tuple):
                    self._groups[match[0]].append((row, match[1]))
                elif grow:
                    unmatched.append(row)
                if progress:
                    progress(Progress("comparing", done, total, len(self.unchecked)))
            waiting.extendleft(reversed(self._promote(unmatched)))
            done = total - len(waiting)
            if monotonic() > saved + _SAVE_EVERY:
                self._verdicts.save()
                saved = monotonic()
        if progress:
            progress(Progress("comparing", total, total, len(self.unchecked)))
        return self._groups

    def _lead(self, row: int) -> None:
        self._references.add(row)
        self._groups[row] = [(row, ITSELF)]

    def _promote(self, rows: list[int]) -> list[int]:
        """Make references of rows, and return those that must first be compared with them."""
        led: list[int] = []
        again = []
        for row in rows:
            gaps = np.abs(self._points[led] - self._points[row]).max(1)
            if (gaps <= self._radii[row]).any():
                again.append(row)
            else:
                led.append(row)
                self._lead(row)
        return again

    def _match(self, job: tuple[int, list[int]]) -> tuple[int, Verdict] | None:
        row, references = job
        source = self._sources[row]
        for reference in references:
            first = self._sources[reference]
            unreadable = first.path in self.unchecked or source.path in self.unchecked
            if unreadable and not self._verdicts.is_known(first, source):
                continue
            try:
                verdict = self._verdicts.get(first, source)
            except ShapeError as error:
                self.unchecked[error.path] = Failure(
                    Path(error.path), error.reason, error.transient
                )
                continue
            if verdict and (self._variants or verdict.relation == "same"):
                return reference, verdict
        return None
