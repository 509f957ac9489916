"""What a scan's residuals amount to: how likely a fit is, and whether it is close.

Lengths are shares of the scan's diameter.
"""

from typing import NamedTuple

import numpy as np

from shapeseek.matching.partial.residuals import Residuals

_FAR = 0.04  # a point that is farther off costs no more
# What a fit costs beside its distances: normals that disagree, and the model's unseen area. A
# larger model has more places where anything fits.
_NORMALS, _AREA = 1.5, 0.35
_BENEATH = 0.6  # of the full cost, for a point inside the model, which may be a broken face's
_MOST_ERROR = 0.01  # a noisier scan lies on anything of its size
_LEAST_COVERAGE, ONE_SIDE, _ALL = 0.15, 1 / 3, 0.98


class Judgement(NamedTuple):
    inliers: np.ndarray  # (N,) bool
    is_whole: bool  # it shows all of the model
    is_close: bool
    is_plausible: bool


def cost(found: Residuals) -> float:
    width = np.hypot(found.noise, 0.003)  # Cauchy's loss, about as wide as the errors of discs
    most = np.log1p((_FAR / width) ** 2) * np.where(found.heights < 0, _BENEATH, 1)
    distances = np.minimum(np.log1p((found.gaps / width) ** 2), most).mean()
    normals = np.minimum(1 - found.cosines**2, 0.5).mean()
    return float(distances + _NORMALS * normals - _AREA * np.log(min(found.coverage, 1)))


def judge(found: Residuals, is_to_scale: bool) -> Judgement:
    # A sensor's errors are a few times its noise, but have no long tail. Another part's fit is
    # mostly better than that, and far worse in places.
    of_discs = max(0.0012, 0.04 * found.spacing)
    noise, usual = np.hypot(found.noise, of_discs), float(np.median(found.gaps))
    inliers = found.gaps < max(4.5 * usual, 0.006)
    is_close = usual < min(np.hypot(2.8 * found.noise, 1.5 * of_discs), _MOST_ERROR)
    is_close = is_close and inliers.mean() > 0.94
    # What fits both ways needs no more. Twigs and thin walls give a scan poor normals and area.
    if is_close and found.reached > _ALL:
        return Judgement(inliers, True, True, True)
    is_close = is_close and (found.cosines > 0.8).mean() > 0.6
    if not is_close:
        inliers = found.gaps < 5 * noise
        is_close = _is_broken(found, inliers, noise)
    if found.coverage < ONE_SIDE:  # a face fits any larger one, but not its outline
        is_close = is_close and found.outline_filled > (0.6 if is_to_scale else 0.9)
    is_enough = found.coverage > _LEAST_COVERAGE
    is_plausible = is_close or (found.gaps < 0.025).mean() > 0.65
    return Judgement(inliers, False, bool(is_enough and is_close), bool(is_enough and is_plausible))


def lies_on(found: Residuals, is_whole: bool) -> bool:
    """Roughly, for a thing that is small beside the table that was fitted."""
    reach = max(0.02, 4 * found.noise, 0.004 / found.scale)
    return bool((found.gaps < reach).mean() > 0.8 and (is_whole or np.median(found.cosines) > 0.85))


def _is_broken(found: Residuals, inliers: np.ndarray, noise: float) -> bool:
    """A broken face cuts across the surface. What runs beside it is another size of wall."""
    return bool(
        found.coverage > ONE_SIDE
        and inliers.mean() > 0.6
        and (inliers | (found.heights < 0)).mean() > 0.98
        and np.median(found.gaps[inliers]) < 1.1 * noise
        and (found.cosines[~inliers] > 0.95).sum() <= 0.15 * (~inliers).sum()
    )
