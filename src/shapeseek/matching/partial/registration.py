"""Which of some models a scan lies on, where, and how well."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from shapeseek.geometry.surfels import Surfels
from shapeseek.machine import core_count
from shapeseek.matching.partial import criteria
from shapeseek.matching.partial.attempts import Attempt
from shapeseek.matching.partial.residuals import Residuals
from shapeseek.matching.partial.results import Registration
from shapeseek.matching.partial.scan import Rough, Scales, Scan
from shapeseek.workers.blas import one_blas_thread

_ANY_SCALE = Scales(0.33, 1.1)
_RETRIED = 3
_FINISHED = 10  # of the rough fits: so many on models, and as many again on other scans


def register(
    surfels: Surfels, attempts: Sequence[Attempt], inner: Surfels | None = None
) -> list[Registration]:
    """The best few fits, the likeliest first. All are tried roughly, and those are finished.

    `inner` stands on the scan's table. It has to fit too, however small it is beside that.
    """

    def begin(scan: Scan, attempt: Attempt) -> Rough:
        return scan.roughly(attempt.model, scales_of(surfels, attempt))

    def finish(number: int) -> Registration:
        attempt = attempts[number]
        pose = scan.finely(attempt.model, rough[number].poses, scales_of(surfels, attempt))
        fit = _judged(scan, attempt, number, pose)
        # No table happens to be a whole side of a plate, at its true size.
        is_plate = fit.is_close and fit.is_to_scale and fit.coverage > criteria.ONE_SIDE
        if part and not is_plate and not _lies_on(part, attempt.model, fit):
            return replace(fit, is_whole=False, is_close=False, is_plausible=False)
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


def _is_settled(fit: Registration) -> bool:
    return fit.is_close and (
        fit.is_to_scale or fit.is_whole or fit.coverage > 2 * criteria.ONE_SIDE
    )


def scales_of(scan: Surfels, attempt: Attempt) -> Scales:
    if attempt.factor is None:
        return _ANY_SCALE
    ratio = attempt.factor * scan.diameter / attempt.model.diameter
    return Scales(ratio, ratio)


def _judged(scan: Scan, attempt: Attempt, number: int, pose: np.ndarray) -> Registration:
    found, is_to_scale = Residuals(scan, attempt.model, pose), attempt.factor is not None
    inliers, is_whole, is_close, is_plausible = criteria.judge(found, is_to_scale)
    error = np.sqrt(np.mean(found.gaps[inliers | ~inliers.any()] ** 2))
    return Registration(
        model=number,
        matrix=attempt.model.matrix @ found.matrix @ np.linalg.inv(scan.surfels.matrix),
        is_to_scale=is_to_scale,
        share=float(inliers.mean()),
        error=float(error * found.scale * attempt.model.diameter),
        coverage=min(found.coverage, 1),
        cost=criteria.cost(found) + attempt.doubt,
        is_whole=is_whole,
        is_close=is_close,
        is_plausible=is_plausible,
    )


def _lies_on(part: Scan, model: Surfels, fit: Registration) -> bool:
    local = np.linalg.inv(model.matrix) @ fit.matrix @ part.surfels.matrix
    scale = np.linalg.norm(local[:3, 0])
    pose = np.r_[local[:3, :3].ravel() / scale, local[:3, 3], scale].astype(np.float32)
    return criteria.lies_on(Residuals(part, model, pose), fit.is_whole)


def _is_mostly_flat(surfels: Surfels) -> bool:
    return bool((np.abs(surfels.normals[:64] @ surfels.normals.T) > 0.9).mean(1).max() > 0.45)
