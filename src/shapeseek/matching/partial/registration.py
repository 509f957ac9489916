"""Which of some models a scan lies on, where, and how well."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from shapeseek.geometry.surfels import Surfels
from shapeseek.machine import core_count
from shapeseek.matching.partial.attempts import Attempt
from shapeseek.matching.partial.results import PartialFit
from shapeseek.matching.partial.scan import Rough, Scales, Scan, matrix_of
from shapeseek.matching.registration import transform_points
from shapeseek.workers.blas import one_blas_thread

_ANY_SCALE = Scales(0.33, 1.1)
_RETRIED = 3
_FINISHED = 10  # of the rough fits: so many on models, and as many again on other scans
_FAR = 0.04  # of the scan's diameter: a point that is farther off costs no more
# What a fit costs beside its distances: normals that disagree, and the model's unseen area. A
# larger model has more places where anything fits.
_NORMALS, _AREA = 1.5, 0.35
_BENEATH = 0.6  # of the full cost, for a point inside the model, which may be a broken face's
_LEAST_COVERAGE, _ONE_SIDE = 0.15, 1 / 3
_TILTS = 0.5 * np.r_[np.zeros((1, 3)), np.eye(3), -np.eye(3)]
_MOST_ERROR = 0.01  # of the scan's diameter: a noisier one lies on anything of its size


def register(
    surfels: Surfels, attempts: Sequence[Attempt], inner: Surfels | None = None
) -> list[PartialFit]:
    """The best few fits, the likeliest first. All are tried roughly, and those are finished.

    `inner` stands on the scan's table. It has to fit too, however small it is beside that.
    """

    def begin(scan: Scan, attempt: Attempt) -> Rough:
        return scan.roughly(attempt.model, scales_of(surfels, attempt))

    def finish(number: int) -> PartialFit:
        attempt = attempts[number]
        pose = scan.finely(attempt.model, rough[number].poses, scales_of(surfels, attempt))
        fit = _judged(scan, attempt, number, pose)
        # No table happens to be a whole side of a plate, at its true size.
        is_plate = fit.is_close and fit.is_to_scale and fit.coverage > _ONE_SIDE
        if part and not is_plate and not _lies_on(part, attempt.model, fit.matrix):
            return replace(fit, is_close=False, is_plausible=False)
        return fit

    with one_blas_thread(), ThreadPoolExecutor(core_count()) as threads:
        scan, part = Scan(surfels), Scan(inner) if inner and _is_mostly_flat(surfels) else None
        rough = list(threads.map(partial(begin, scan), attempts))
        losses = np.array([one.loss for one in rough])
        order = [n for n in np.argsort(losses).tolist() if losses[n] < 2 * losses.min() + 0.1]
        # Scans of one object all fit each other, and would leave its model no place.
        models = [n for n in order if not attempts[n].is_scan][:_FINISHED]
        scans = [n for n in order if attempts[n].is_scan][:_FINISHED]
        fits = list(threads.map(finish, models + scans))
        # Only its outline places a flat part or scales a corner, and few pairs touch that.
        likeliest = sorted(fits, key=lambda fit: fit.cost)[:_RETRIED]
        if again := [fit.model for fit in likeliest if fit.is_plausible and not _is_settled(fit)]:
            for other in (Scan(surfels, seed) for seed in (1, 2)):
                for n in again:
                    rough[n] = begin(other, attempts[n])
                fits += threads.map(finish, [n for n in again if len(rough[n].poses)])
    best = {fit.model: fit for fit in sorted(fits, key=lambda fit: -fit.cost)}
    return sorted(best.values(), key=lambda fit: fit.cost)


def _is_settled(fit: PartialFit) -> bool:
    return fit.is_close and (fit.is_to_scale or fit.coverage > 2 * _ONE_SIDE)


def scales_of(scan: Surfels, attempt: Attempt) -> Scales:
    if attempt.factor is None:
        return _ANY_SCALE
    ratio = attempt.factor * scan.diameter / attempt.model.diameter
    return Scales(ratio, ratio)


def _judged(scan: Scan, attempt: Attempt, number: int, pose: np.ndarray) -> PartialFit:
    own, model, matrix = scan.surfels, attempt.model, matrix_of(pose)
    heights, cosines = scan.measure(model, pose)
    gaps, coverage = np.abs(heights), own.area * float(pose[12]) ** 2 / model.area

    width = np.hypot(own.noise, 0.003)  # Cauchy's loss, about as wide as the errors of discs
    most = np.log1p((_FAR / width) ** 2) * np.where(heights < 0, _BENEATH, 1)
    cost = np.minimum(np.log1p((gaps / width) ** 2), most).mean()
    cost += _NORMALS * np.minimum(1 - cosines**2, 0.5).mean() - _AREA * np.log(min(coverage, 1))

    # A sensor's errors are a few times its noise, but have no long tail. Another part's fit is
    # mostly better than that, and far worse in places.
    of_discs = max(0.0012, 0.04 * model.spacing / pose[12])
    noise, usual = np.hypot(own.noise, of_discs), float(np.median(gaps))
    on = gaps < max(4.5 * usual, 0.006)
    is_noise = usual < min(np.hypot(2.8 * own.noise, 1.5 * of_discs), _MOST_ERROR)
    is_noise = is_noise and on.mean() > 0.94 and (cosines > 0.8).mean() > 0.6
    if not is_noise:
        on = gaps < 5 * noise
    is_broken = on.mean() > 0.6 and (on | (heights < 0)).mean() > 0.98
    is_broken = is_broken and np.median(gaps[on]) < 1.1 * noise and coverage > _ONE_SIDE
    # A broken face cuts across the surface. What runs beside it is another size of wall.
    is_broken = is_broken and (cosines[~on] > 0.95).sum() <= 0.15 * (~on).sum()
    is_close = (is_noise or is_broken) and coverage > _LEAST_COVERAGE
    if is_close and coverage < _ONE_SIDE:  # a face fits any larger one, but not its outline
        is_close = _side_covered(own, model, matrix) > (0.9 if attempt.factor is None else 0.6)
    is_plausible = (gaps < 0.025).mean() > 0.65 and coverage > _LEAST_COVERAGE
    return PartialFit(
        model=number,
        matrix=model.matrix @ matrix @ np.linalg.inv(own.matrix),
        is_to_scale=attempt.factor is not None,
        share=float(on.mean()),
        error=float(
            np.sqrt(np.mean(gaps[on if on.any() else ~on] ** 2)) * pose[12] * model.diameter
        ),
        coverage=min(coverage, 1),
        cost=float(cost + attempt.doubt),
        is_close=bool(is_close),
        is_plausible=bool(is_close or is_plausible),
    )


def _side_covered(scan: Surfels, model: Surfels, matrix: np.ndarray) -> float:
    """The share of the model's picture, from the side that the scan lies on, that it covers."""
    placed = transform_points(scan.points[:512], matrix).astype(np.float32)
    points, scale = model.points, np.linalg.norm(matrix[:3, 0])
    squares = np.vecdot(placed, placed)[:, None] + np.vecdot(points, points) - 2 * placed @ points.T
    is_covered = squares.min(0) < ((0.02 + 1.5 * scan.spacing) * scale) ** 2
    mean = model.normals[squares.argmin(1)].mean(0) + 1e-6
    shares = []
    for eye in mean / np.linalg.norm(mean) + _TILTS:  # the scanner stood somewhere near
        axes = np.linalg.svd(eye[None])[2]
        cells = ((points @ axes[1:].T + 1) / (1.5 * model.spacing)).astype(int) @ [1, 2**20]
        order = np.argsort(-points @ eye)
        shares.append(is_covered[order[np.unique(cells[order], return_index=True)[1]]].mean())
    return float(max(shares))


def _lies_on(part: Scan, model: Surfels, matrix: np.ndarray) -> bool:
    """With the (4, 4) matrix from its own coordinates to the model's."""
    local = np.linalg.inv(model.matrix) @ matrix @ part.surfels.matrix
    scale = np.linalg.norm(local[:3, 0])
    pose = np.r_[local[:3, :3].ravel() / scale, local[:3, 3], scale].astype(np.float32)
    heights, cosines = part.measure(model, pose)
    reach = max(0.02, 4 * part.surfels.noise, 0.004 / scale)
    return bool((np.abs(heights) < reach).mean() > 0.8 and np.median(cosines) > 0.85)


def _is_mostly_flat(surfels: Surfels) -> bool:
    return bool((np.abs(surfels.normals[:64] @ surfels.normals.T) > 0.9).mean(1).max() > 0.45)
