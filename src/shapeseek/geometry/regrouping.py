"""Other ways to divide what stands on a table: things touch, and one thing may show in pieces."""

from collections.abc import Sequence

import numpy as np

from shapeseek.geometry.surfels import Surfels, evenly

_POINTS = 700
_NECK = 0.02  # the most conductance of a cut between two things
_LEAST_HALF = 0.2
_NEAR = 0.3  # of the diameter: a piece that lies farther off belongs to something else


def halves(surfels: Surfels) -> list[Surfels]:
    """The two sides of its narrowest neck or crease, by a normalised cut; or none."""
    points, normals = surfels.points[:_POINTS], surfels.normals[:_POINTS]
    squares = ((points[:, None] - points) ** 2).sum(2) * len(points) / surfels.area
    links = np.exp(-squares / 2) * (normals @ normals.T) ** 8 + 1e-7
    np.fill_diagonal(links, 0)
    degrees = links.sum(1)
    # Strays would be cut off first, but for the part of the mean degree that each is lent.
    scale = (degrees + 0.05 * degrees.mean()) ** -0.5
    fiedler = np.linalg.eigh(links * scale * scale[:, None])[1][:, -2] * scale
    order = np.argsort(fiedler)
    inside = 2 * np.tril(links[order][:, order]).sum(1).cumsum()
    volume = degrees[order].cumsum()
    lesser = np.minimum(volume, volume[-1] - volume)
    conductance = np.where(
        lesser > _LEAST_HALF * volume[-1], (volume - inside) / lesser.clip(1e-9), 1
    )
    if conductance.min() > _NECK:
        return []
    nearest = ((surfels.points[:, None] - points) ** 2).sum(2).argmin(1)
    is_first = fiedler[nearest] <= fiedler[order[conductance.argmin()]]
    return [_joined([surfels], rows) for rows in (is_first, ~is_first)]


def unions(objects: Sequence[Surfels]) -> list[Surfels]:
    """The first with the nearest other, and with all that are near."""
    first, *others = objects
    own = first.placed[:256, None]
    gaps = [np.linalg.norm(own - other.placed[:256], axis=2).min() for other in others]
    near = [others[n] for n in np.argsort(gaps) if gaps[n] < _NEAR * first.diameter]
    return [_joined([first, *near[:count]]) for count in sorted({1, len(near)}) if near]


def _joined(some: Sequence[Surfels], rows: np.ndarray | slice = slice(None)) -> Surfels:
    points = np.concatenate([one.placed for one in some])[rows]
    normals = np.concatenate([one.normals @ one.matrix[:3, :3].T / one.diameter for one in some])
    return evenly(points, normals[rows], noise=some[0].noise * some[0].diameter)
