"""Between equal shapes, the nearer size comes first.

The same shape at another scale or tessellation scores almost, but not exactly, the same. So does
an unrelated one by chance, which is why equal shapes must agree in their proportions too.
"""

import numpy as np

_SCORE_GAP = 0.02
_PROPORTION_GAP = 0.02  # as a share, like the next
_SIZE_GAP = 0.015
_ROUNDING = 2e-5  # proportions this near are those of one mesh, saved twice
_FAR_OFF = np.log(2)
_SCORE_NOISE = 0.001
_DEPTH = 128  # ranks that are looked at, or all that tie with the first, up to the next
_MOST = 1024


def proportions(spread: np.ndarray, area: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From spreads (N, 3) and areas (N,): logs of the scale (N,) and of ratios (N, 3)."""
    scale = np.linalg.norm(spread, axis=1).clip(1e-150)
    ratios = np.c_[spread[:, 1:], np.sqrt(area)] / scale[:, None]
    return np.log(scale), np.log(ratios + 1e-3)


def nearer_size_first(
    rows: np.ndarray,
    scores: np.ndarray,
    scales: np.ndarray,
    ratios: np.ndarray,
    same_count: np.ndarray,
) -> np.ndarray:
    """The ranked rows, where equal shapes have traded places by their nearness to the query's size.

    `scales` (N,) and `ratios` (N, 3) are the `proportions` of all rows less those of the query.
    `same_count` (N,) tells which have as many faces as the query.
    """
    depth = min(max(_DEPTH, int((scores >= scores[0] - _SCORE_GAP).sum())), _MOST)
    head, top = rows[:depth], scores[:depth]
    equal = np.abs(top[:, None] - top) <= _SCORE_GAP
    for ratio in ratios[head].T:
        equal &= np.abs(ratio[:, None] - ratio) <= _PROPORTION_GAP
    distance, misfit = np.abs(scales[head]), np.abs(ratios[head]).max(1)
    misfit[~same_count[head]] = np.inf
    result, free = rows.copy(), np.ones(len(head), bool)
    for leader in np.flatnonzero(equal.sum(1) > 1):
        if free[leader]:
            places = np.flatnonzero(equal[leader] & free)
            free[places] = False
            result[places] = head[places[_order(distance[places], misfit[places], top[places])]]
    return result


def _order(distance: np.ndarray, misfit: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Equal shapes by distance from the query's size; those too close to tell keep their places."""
    steps, step = np.empty_like(distance), -np.inf
    for n in np.argsort(distance):
        if distance[n] > step + _SIZE_GAP:
            step = distance[n]
        steps[n] = step
    # Where scores differ by noise alone, proportions are the finer measure.
    fine = np.where(scores > scores[0] - _SCORE_NOISE, misfit.clip(max=_ROUNDING), _ROUNDING)
    # When every size is far off, the query's very mesh says more than a size that is less wrong.
    lookalike = (misfit > _ROUNDING) & (distance.min() > _FAR_OFF)
    return np.lexsort((fine, steps, lookalike))
