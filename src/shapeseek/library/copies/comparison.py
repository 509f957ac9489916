"""Two shapes laid on each other: how they relate, and where they differ."""

from dataclasses import dataclass, fields
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from shapeseek.geometry import Mesh, PointCloud, Shape
from shapeseek.library.copies.results import Verdict, relation_text
from shapeseek.library.copies.verdicts import checked_tolerance
from shapeseek.library.paths import StrPath
from shapeseek.workers import Workers

if TYPE_CHECKING:
    from PIL import Image

    from shapeseek.geometry.surface import Pose, Surface

# From no gap to the full scale: steel, yellow, red.
COLOUR_RAMP = np.array([(168, 190, 218), (250, 204, 21), (220, 38, 38)])
_NEAR = 0.01  # of the diameter, for the similarity


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two shapes."""

    # In the first file's coordinates, with its faces cut small enough to colour.
    shape: Shape
    deviations: np.ndarray  # (N,) from each of its vertices or points to the other shape
    # The rest is in the file's own units. Dimensions go along the same axes on both sides.
    dimensions: tuple[float, float, float]
    units: str | None
    area: float | None
    volume: float | None  # None unless the mesh is closed


@dataclass(frozen=True, eq=False)
class Comparison:
    """The second shape, measured against the first. Lengths are in the first's units."""

    first: Side
    second: Side
    relation: str | None  # "same", "scaled", "mirrored", "scaled and mirrored", or None
    similarity: float  # the lesser share of either surface within 1% of the diameter of the other
    scale: float  # the second's size over the first's; 1 if they were compared at their own
    mirrored: bool  # the second was mirrored to fit
    deviation: float  # the largest distance between the surfaces, either way
    tolerance: float
    transform: np.ndarray  # (4, 4) from the second file's coordinates to the first's
    place: np.ndarray | None  # (3,) in the first's coordinates: a spot where they differ

    def describe(self) -> str:
        return relation_text(self.scale, self.mirrored) if self.relation else "different shapes"

    @property
    def full_scale(self) -> float:
        """The gap that is coloured red."""
        return max(self.deviation, self.tolerance)

    def colours(self, side: Side) -> np.ndarray:
        """(N, 3) uint8: a colour from COLOUR_RAMP for each of a side's deviations."""
        stops = np.linspace(0, self.full_scale, len(COLOUR_RAMP))
        channels = [np.interp(side.deviations, stops, channel) for channel in COLOUR_RAMP.T]
        return np.stack(channels, 1).round().astype(np.uint8)

    def picture(self, names: tuple[str, str] = ("first", "second")) -> "Image.Image":
        """Both shapes from two sides, with their differences in colour."""
        from shapeseek.library.copies.picture import draw_comparison

        return draw_comparison(self, names)

    def as_dict(self) -> dict[str, Any]:
        """The figures, without the meshes, as JSON values."""
        figures = _fields(self)
        for name in ("first", "second"):
            figures[name] = _fields(figures[name], "shape", "deviations")
        place = None if self.place is None else self.place.tolist()
        return figures | {"transform": self.transform.tolist(), "place": place}


def compare(first: StrPath, second: StrPath, tolerance: float | None = None) -> Comparison:
    """Align the shapes in two files and measure them. It needs no library and no model.

    `tolerance` is a length in the first's units that replaces the default rule.
    """
    tolerance = checked_tolerance(tolerance)
    paths = [Path(path).expanduser().absolute() for path in (first, second)]
    with Workers(1) as workers:
        packed = workers.run(_compare_files, *paths, tolerance)
    for name in ("first", "second"):
        side = packed[name]
        shape = (Mesh if len(side["shape"]) == 2 else PointCloud)(*side["shape"])
        packed[name] = Side(**side | {"shape": shape, "dimensions": tuple(side["dimensions"])})
    return Comparison(**packed)


def _compare_files(first: str, second: str, tolerance: float | None) -> dict[str, Any]:
    from shapeseek.readers import read_shape

    packed = _fields(compare_shapes(read_shape(first), read_shape(second), tolerance))
    for name in ("first", "second"):
        shape = packed[name].shape
        arrays = [shape.vertices, shape.faces] if isinstance(shape, Mesh) else [shape.points]
        packed[name] = _fields(packed[name]) | {"shape": arrays}
    return packed


def _fields(record: Any, *but: str) -> dict[str, Any]:
    return {f.name: getattr(record, f.name) for f in fields(record) if f.name not in but}


def compare_shapes(first: Shape, second: Shape, tolerance: float | None = None) -> Comparison:
    """`compare` for shapes that are read already, in this process."""
    from shapeseek.geometry.congruence import best_fit
    from shapeseek.geometry.surface import Pose, Surface

    one, other = Surface(first), Surface(second)
    fit = best_fit(one, other, checked_tolerance(tolerance))
    axes = _snuggest(one, [one.to_file.turn, np.eye(3)])
    sides = (
        _side(first, one, Pose(np.eye(3), 1.0, np.zeros(3)), other, fit.pose.inverse, one, axes),
        _side(second, other, fit.pose, one, fit.pose, one, axes),
    )
    whole = other.to_file.inverse.then(fit.pose).then(one.to_file)
    transform = np.eye(4)
    transform[:3] = np.c_[whole.turn * whole.scale, whole.shift]
    verdict = Verdict(fit.scale, fit.mirrored, fit.deviation, fit.tolerance)
    return Comparison(
        *sides,
        relation=verdict.relation if fit.place is None else None,
        similarity=min(_share_within(side, _NEAR * one.size) for side in sides),
        transform=transform,
        place=None if fit.place is None else one.to_file(fit.place),
        **verdict._asdict(),
    )


def _side(
    shape: Shape,
    own: "Surface",
    to_first: "Pose",
    other: "Surface",
    to_other: "Pose",
    first: "Surface",
    axes: np.ndarray,
) -> Side:
    from shapeseek.geometry.nearest import feet
    from shapeseek.geometry.subdivision import with_short_edges

    fine = with_short_edges(Mesh(own.vertices, own.faces)) if own.is_mesh else None
    points = fine.vertices if fine else own.vertices
    placed = first.to_file(to_first(points))
    unit = first.size * to_first.scale / to_other.scale
    shared = axes @ to_first.turn
    snug = _snuggest(own, [own.to_file.turn, shared, np.eye(3)])
    order = max(permutations(range(3)), key=lambda rows: np.abs(snug[[*rows]] @ shared.T).trace())
    x, y, z = (np.ptp(own.vertices @ snug[[*order]].T, axis=0) * own.size).tolist()
    return Side(
        shape=Mesh(placed, fine.faces) if fine else PointCloud(placed),
        deviations=feet(other.tree, to_other(points)).distances * unit,
        dimensions=(x, y, z),
        units=shape.units,
        area=shape.area if isinstance(shape, Mesh) else None,
        volume=own.volume * own.size**3 if own.volume else None,
    )


def _snuggest(surface: "Surface", frames: list[np.ndarray]) -> np.ndarray:
    """Of some (3, 3) axes, the first whose box around the surface is about the smallest."""
    volumes = [np.prod(np.ptp(surface.vertices @ axes.T, axis=0) + 1e-4) for axes in frames]
    return frames[int(np.argmax(np.array(volumes) < 1.02 * min(volumes)))]


def _share_within(side: Side, distance: float) -> float:
    near = side.deviations <= distance
    if isinstance(side.shape, Mesh) and side.shape.area:
        return float(np.average(near[side.shape.faces].mean(1), weights=side.shape.face_areas))
    return float(near.mean())
