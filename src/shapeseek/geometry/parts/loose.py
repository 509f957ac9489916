"""The parts of a mesh that names none: which of its bodies are one thing, and which are several."""

import numpy as np

from shapeseek.geometry.bodies import Bodies, linked, members
from shapeseek.geometry.parts.islands import islands
from shapeseek.geometry.parts.solids import Closure, closure, overlaps

# Shares of an island's area.
_SOLID = 0.95  # that is closed, in anything that is made of parts
_STANDING = 0.4  # that stands on the bed, on a plate; the rest may be cavities
_DRILLED = 0.4  # that has several holes, in an assembly
_SUNK = 0.1  # that may lie inside its other parts, as threads do
_CRUMB = 5e-4  # below which a body is a fault of the export
_FEWEST_IN_AN_ASSEMBLY = 3
_LEVEL = 1e-3  # of the diagonal: how evenly things stand on a bed


def group_bodies(bodies: Bodies) -> list[np.ndarray]:
    """The numbers of the bodies of each thing. Things lie apart, or are packed as parts are."""
    groups = members(islands(bodies.boxes))
    shells = closure(bodies)
    things = [thing for group in groups for thing in _unpacked(bodies, shells, group)]
    areas = np.array([bodies.areas[thing].sum() for thing in things])
    is_solid = [_share(bodies, thing, shells.is_solid) >= _SOLID for thing in things]
    return [things[n] for n in np.flatnonzero(are_things(areas, np.array(is_solid)))]


def are_things(areas: np.ndarray, is_solid: np.ndarray, least_open: float = 0.05) -> np.ndarray:
    """(T,) bool. Only large things count where surfaces are open, as an artist's scraps are."""
    least_solid = 1e-5 if is_solid[areas.argmax()] else 0.01
    return areas > np.where(is_solid, least_solid, least_open) * areas.max()


def _unpacked(bodies: Bodies, shells: Closure, group: np.ndarray) -> list[np.ndarray]:
    """An island's parts, if it is a plate or an assembly. Otherwise it is one thing."""
    if len(group) == 1 or _share(bodies, group, shells.is_solid) < _SOLID:
        return [group]
    boxes, areas = bodies.boxes[group], bodies.areas[group]
    level = _LEVEL * np.linalg.norm(boxes[:, 1].max(0) - boxes[:, 0].min(0))
    is_standing = boxes[:, 0] < boxes[:, 0].min(0) + level
    up = 1 + (areas @ is_standing)[1:].argmax()  # Y or Z
    standing = areas[is_standing[:, up]]
    is_plate = len(standing) > 1 and standing.sum() >= _STANDING * areas.sum()
    is_drilled = _share(bodies, group, shells.holes > 1) >= _DRILLED
    if not is_plate and not is_drilled:
        return [group]

    chosen = np.zeros(len(bodies), bool)
    chosen[group] = shells.is_solid[group]
    sunk, touching = overlaps(bodies, chosen)
    is_enclosed = sunk.shares == 1  # a cavity, or something that was left inside
    crumbs = group[~shells.is_solid[group] | (areas < _CRUMB * areas.max())]
    hosted = np.stack([crumbs, _hosts(bodies, crumbs, np.setdiff1d(group, crumbs))])

    def joined_by(*links: np.ndarray) -> list[np.ndarray]:
        """The places in the group of each part, given (2, L) pairs of bodies that are one."""
        first, second = np.searchsorted(group, np.concatenate([hosted, *links], axis=1))
        return members(linked(len(group), first, second))

    if is_plate:  # what touches is printed in one piece
        parts = joined_by(np.stack(sunk[:2]), np.stack(touching[:2]))
        if len(parts) > 1 and all(is_standing[part, up].any() for part in parts):
            return [group[part] for part in parts]
    if (
        is_drilled
        and bodies.areas[sunk.inner] @ (sunk.shares * ~is_enclosed) <= _SUNK * areas.sum()
    ):
        parts = joined_by(np.stack(sunk[:2])[:, is_enclosed])
        if len(parts) >= _FEWEST_IN_AN_ASSEMBLY:
            return [group[part] for part in parts]
    return [group]


def _hosts(bodies: Bodies, crumbs: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each crumb, the smallest of the others whose box holds it, or else itself."""
    hosts = crumbs.copy()
    centres = bodies.boxes[crumbs].mean(1)
    for other in others[np.argsort(-bodies.areas[others])]:
        low, high = bodies.boxes[other]
        hosts[((centres >= low) & (centres <= high)).all(1)] = other
    return hosts


def _share(bodies: Bodies, group: np.ndarray, marks: np.ndarray) -> float:
    return float(bodies.areas[group] @ marks[group] / (bodies.areas[group].sum() or 1))
