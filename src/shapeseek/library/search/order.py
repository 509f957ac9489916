"""The one rule for the order of matches. docs/search-quality.md has it as a table.

A candidate's evidence puts it in a band of scores, and its residual places it in that band. So its
score, and whether it is close, depend on no other match.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from shapeseek.library.search.evidence import (
    Candidate,
    Copy,
    Fits,
    Length,
    Measures,
    Name,
    Near,
    Shares,
)

CLOSE = 0.7  # the least score of a close match
_FAR_OFF = np.log(2)
_SAME_DESIGN = 0.85  # the least similarity
SAME_SIZE, _NEAR_SIZE = 0.03, 0.6  # the most that their `size_gaps` may be


class Band(NamedTuple):
    evidence: str
    top: float
    bottom: float

    def at(self, residual: float) -> "Standing":
        """For a residual from 0 up. It never reaches the bottom, which is the next band's top."""
        share = 0.99 * (1 - 1 / (1 + residual))
        return Standing(self.evidence, self.top - (self.top - self.bottom) * share)


class Standing(NamedTuple):
    evidence: str
    score: float


_NAME = Band("name", 1, 0.95)
_SAME = Band("copy", 1, 1)
_SCALED = Band("copy", 0.999, 0.997)
_MIRRORED = Band("copy", 0.997, 0.995)
_HOLDS = Band("part", 0.994, 0.99)
_NEAR = Band("near", 0.984, 0.98)
_MEASURES = Band("looks", 0.98, 0.979)
_AS_LARGE = Band("looks", 0.979, 0.977)
_FITS = Band("fit", 0.977, 0.972)
_FITS_A_SCAN = Band("fit", 0.972, 0.97)
_LENGTH = Band("length", 0.97, 0.96)
_SHARES = Band("part", 0.96, 0.95)
_OTHER_SIZE = Band("looks", 0.95, 0.85)
_GUESS = Band("fit", 0.699, 0.69)


def standing(one: Candidate) -> Standing:
    """What a candidate's own evidence earns it."""
    match one.evidence:
        case Copy(verdict, share):
            band = _MIRRORED if verdict.mirrored else _SAME if verdict.scale == 1 else _SCALED
            # Among sizes that are far off, the query's very mesh leads.
            scale = _rounded(min(abs(np.log(verdict.scale)), _FAR_OFF))
            if one.holding.part or one.query_part:
                return _HOLDS.at(verdict.mirrored + scale)
            return band.at(scale + share)
        case Near(_, share):
            return _NEAR.at(share + bool(one.holding.part))
        case Measures(gap):
            return _MEASURES.at(gap + one.size_gap)
        case Fits(fit, cost, is_close, is_scan):  # the things on a table, from the central one
            band = _GUESS if not is_close else _FITS_A_SCAN if is_scan else _FITS
            return band.at((fit.object if fit else 0) + cost / (1 + cost))
        case Length(_, share):
            return _LENGTH.at(_rounded(share))
        case Shares(share):
            return _SHARES.at(1 - share)
        case Name(tier):
            return _NAME.at(tier)
    return Standing("looks", float(score_by_looks(one.similarity, one.is_alike, one.size_gap)))


def score_by_looks(similarity: ArrayLike, is_alike: ArrayLike, size_gap: ArrayLike) -> np.ndarray:
    """Of one shape that has no evidence, or of (N,) at once."""
    similarity = np.asarray(similarity, float)
    size_gap = np.where(similarity < _SAME_DESIGN, np.inf, size_gap)
    close = np.select(
        [size_gap < most for most in (SAME_SIZE, _NEAR_SIZE)],
        [band.at(size_gap + 1 - similarity).score for band in (_AS_LARGE, _OTHER_SIZE)],
        CLOSE + (_OTHER_SIZE.bottom - CLOSE) * similarity,
    )
    return np.where(is_alike, close, np.interp(similarity, (0, 0.5, 1), (0, 0.5, _GUESS.bottom)))


def in_order(
    candidates: Iterable[Candidate], own_id: int | None = None, own_digest: str | None = None
) -> list[tuple[Candidate, Standing]]:
    """Each file once, by its best. Among equals, the query's own file and its bytes lead."""
    candidates = sorted(candidates, key=lambda one: one.holding.entry.path, reverse=True)
    firsts = {one.holding.entry.digest: one.holding.entry.path for one in candidates}

    def key(placed: tuple[Candidate, Standing]) -> tuple[object, ...]:
        one, entry = placed[0], placed[0].holding.entry
        own = entry.id != own_id, entry.digest != own_digest
        nearness = bool(one.holding.part), one.size_gap, -one.similarity
        files = one.holding.key, firsts[entry.digest], entry.path  # the same bytes stand together
        return -placed[1].score, *own, *nearness, *files

    best: dict[int, tuple[Candidate, Standing]] = {}
    for placed in sorted(((one, standing(one)) for one in candidates), key=key):
        best.setdefault(placed[0].holding.entry.id, placed)
    return list(best.values())


def _rounded(residual: float) -> float:
    """Two exports of one part differ in the last digits, and should tie."""
    return float(f"{residual:.2g}")
