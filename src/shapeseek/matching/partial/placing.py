"""Where a scan lies on one given model. With no others to try, it can be thorough."""

from dataclasses import dataclass

import numpy as np

from shapeseek.geometry import Mesh, Shape
from shapeseek.geometry.surfels import Surfels, surfels_of
from shapeseek.matching.partial.attempts import OTHER_UNITS, USUAL_UNITS, Attempt, unit_near
from shapeseek.matching.partial.proxy import Proxy, proxy_of
from shapeseek.matching.partial.registration import register, scales_of
from shapeseek.matching.partial.results import Registration
from shapeseek.matching.partial.scan import Scan, matrix_of

_RATIOS = (0.05, 1.3)  # the scan's diameter over the model's
_SEEDS, _POSES = 8, 8


@dataclass(frozen=True, eq=False)
class Placement:
    proxy: Proxy  # of the scan
    object: int  # 0 for all of it, or which of its objects, from 1
    fit: Registration
    is_to_scale: bool  # the scale is that of a unit
    matrices: list[np.ndarray]  # (4, 4) each, from the scan to the model: poses that seem to fit


def place(scan: Shape, model: Mesh) -> Placement | None:
    """None if no pose comes near."""
    proxy, whole = proxy_of(scan), surfels_of(model)
    if not proxy or not whole:
        return None
    units, regions = (*USUAL_UNITS, *OTHER_UNITS), proxy.regions
    best = []
    for number, region in enumerate(regions):
        ratio = region.diameter / whole.diameter
        factors = [unit for unit in units if _RATIOS[0] < unit * ratio < _RATIOS[1]]
        attempts = [Attempt(whole, factor) for factor in (*factors, None)]
        inner = regions[1] if proxy.objects and not number else None
        best += [(number, fit) for fit in register(region, attempts, inner)[:1]]
    if not best:
        return None
    number, fit = min(
        best,
        key=lambda one: (
            not (one[1].is_close and not one[0]),
            not one[1].is_plausible,
            one[1].cost,
        ),
    )
    unit = unit_near(fit.scale)
    matrices = _poses(regions[number], Attempt(whole, unit))
    if unit is None or fit.is_to_scale:
        matrices.insert(0, fit.matrix)
    return Placement(proxy, number, fit, unit is not None, matrices) if matrices else None


def _poses(region: Surfels, attempt: Attempt) -> list[np.ndarray]:
    """The best few that differ, from many starts."""
    model, scales, found = attempt.model, scales_of(region, attempt), []
    for seed in range(_SEEDS):
        scan = Scan(region, seed)
        for start in scan.roughly(model, scales).poses:
            pose = scan.finely(model, start[None], scales)
            found.append((np.abs(scan.measure(model, pose)[0]).clip(max=0.02).mean(), pose))
    kept: list[np.ndarray] = []
    for _, pose in sorted(found, key=lambda one: one[0]):
        if all(np.abs(pose - other).max() > 0.03 for other in kept):
            kept.append(pose)
    back = np.linalg.inv(region.matrix)
    return [model.matrix @ matrix_of(pose) @ back for pose in kept[:_POSES]]
