"""Recognisable parts in a few sizes each, made from simple solids. Z is up."""

import numpy as np

from shapeseek.geometry import Mesh
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, circle, extrude, moved, revolve, tube

_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def _polygon(sides: int, apothem: float, points: int = 48) -> np.ndarray:
    """(points, 2) along a regular polygon, in step with those of `circle`."""
    angles = np.arange(points) * (2 * np.pi / points)
    wedge = 2 * np.pi / sides
    return circle(apothem / np.cos((angles + wedge / 2) % wedge - wedge / 2), points)


def gear(teeth: int, thickness: float) -> Mesh:
    """A spur gear of module 2 with a hub."""
    radii = teeth + np.tile([-2.5, -2.5, -2.5, 0.6, 2, 2, 2, 0.6], teeth)
    wheel = extrude(circle(radii, len(radii)), thickness, circle(teeth / 4, len(radii)))
    hub = extrude(circle(teeth / 2.3, 48), 5, circle(teeth / 4, 48))
    return joined(wheel, moved(hub, (0, 0, thickness)))


def bracket(foot: int, back: int, width: int = 1) -> Mesh:
    """An angle bracket, `foot` by `back` holes long and `width` holes wide."""
    plate = extrude(_polygon(4, 10), 3, circle(4, 48))
    plates = [box(3, 20 * width, 3)]
    for y in 20 * (np.arange(width) - (width - 1) / 2):
        plates += [moved(plate, (11.5 + 20 * n, y, -1.5)) for n in range(foot)]
        plates += [moved(plate, (-1.5, y, 11.5 + 20 * n), (0, 90, 0)) for n in range(back)]
    return joined(*plates)


def bolt(diameter: float, length: float) -> Mesh:
    """A hexagon bolt, lying down."""
    radius, pitch = diameter / 2, diameter / 5
    heights = np.arange(0, 0.7 * length, pitch / 2)
    thread = [(radius * (0.8 if n % 2 == 0 else 1), z) for n, z in enumerate(heights)]
    shank = revolve([(0, 0), *thread, (radius, length), (0, length)])
    head = moved(extrude(_polygon(6, 0.8 * diameter), 0.65 * diameter), (0, 0, length))
    return moved(joined(shank, head), turn=(0, -90, 0))


def nut(diameter: float, height: float, clearance: float = 0) -> Mesh:
    return extrude(_polygon(6, 0.8 * diameter), height, circle((diameter + clearance) / 2, 48))


def spring(coils: int, radius: float, pitch: float) -> Mesh:
    angles = np.linspace(0, 2 * np.pi * coils, 32 * coils)
    path = np.c_[radius * np.cos(angles), radius * np.sin(angles), angles * pitch / (2 * np.pi)]
    return tube(path, radius / 8)


def mug(foot: float, rim: float, height: float) -> Mesh:
    """A mug with these radii at its foot and rim."""
    wall = [(0, 0), (foot, 0), (rim, height), (rim - 4, height), (foot - 4, 5), (0, 5)]
    angles = np.linspace(-np.pi / 2, np.pi / 2, 24)
    z = height * (0.52 + 0.29 * np.sin(angles))
    x = foot + (rim - foot) * z / height - 2 + 30 * np.cos(angles)
    return joined(revolve(wall, 64), tube(np.c_[x, np.zeros_like(x), z], 5.5, 16))


def vase(*radii: float, height: float) -> Mesh:
    """A vase whose wall follows the smooth curve that `radii` steer, from foot to lip."""
    along = np.linspace(0, 1, 32)
    curve = np.tile(np.array(radii, float)[:, None], len(along))
    while len(curve) > 1:  # de Casteljau's steps
        curve = curve[:-1] * (1 - along) + curve[1:] * along
    outside = np.c_[curve[0], along * height]
    inside = outside[:0:-1] - (3, 0)
    return revolve([(0, 0), *outside, *inside, (0, inside[-1, 1])], 48)


def table(length: float, depth: float, height: float, leg: float = 60) -> Mesh:
    legs = [
        moved(box(leg, leg, height), (x * (length - leg) / 2, y * (depth - leg) / 2, height / 2))
        for x, y in _CORNERS
    ]
    return joined(*legs, moved(box(length + 20, depth + 20, 36), (0, 0, height + 18)))


def chair(back: float, slats: int, arms: bool = False) -> Mesh:
    seat = 450
    pieces = [table(420, 420, seat - 36, leg=42)]
    for x in (-189, 189):
        pieces.append(moved(box(42, 42, back), (x, 189, seat + back / 2)))
        if arms:
            pieces.append(moved(box(36, 36, 200), (x, -170, seat + 100)))
            pieces.append(moved(box(52, 380, 28), (x, -20, seat + 214)))
    slat = box(336, 20, 0.45 * back / slats)
    pieces += [moved(slat, (0, 189, seat + back * (n + 0.75) / slats)) for n in range(slats)]
    return joined(*pieces)


def make_parts() -> dict[str, Mesh]:
    """The demo's parts, by "family/name"."""
    parts = {}
    for teeth, thickness in ((12, 6), (16, 6), (20, 8), (26, 8), (34, 10)):
        parts[f"gears/gear-{teeth}-teeth"] = gear(teeth, thickness)
    for foot, back, width in ((1, 1, 1), (2, 1, 1), (2, 2, 1), (3, 2, 1), (2, 2, 2)):
        parts[f"brackets/bracket-{foot}x{back}x{width}"] = bracket(foot, back, width)
    for diameter, length in ((6, 20), (6, 35), (8, 30), (10, 25), (10, 45)):
        parts[f"bolts/bolt-M{diameter}x{length}"] = bolt(diameter, length)
    for diameter, height in ((6, 5), (8, 4), (10, 12)):
        parts[f"nuts/nut-M{diameter}x{height}"] = nut(diameter, height)
    for coils, radius, pitch in ((4, 10, 7), (5, 8, 6), (7, 8, 5), (9, 6, 4)):
        parts[f"springs/spring-{coils}-coils"] = spring(coils, radius, pitch)
    return parts | {
        "mugs/mug-classic": mug(41, 41, 95),
        "mugs/mug-tall": mug(37, 37, 125),
        "mugs/mug-latte": mug(30, 45, 115),
        "mugs/mug-soup": mug(44, 54, 78),
        "mugs/mug-camping": mug(45, 45, 80),
        "vases/vase-amphora": vase(35, 110, 90, -10, 40, height=240),
        "vases/vase-bud": vase(35, 90, 0, 10, 20, height=220),
        "vases/vase-round": vase(45, 130, 120, 20, 45, height=170),
        "vases/vase-trumpet": vase(45, 20, 25, 35, 70, height=260),
        "tables/table-dining": table(1600, 900, 720),
        "tables/table-coffee": table(1100, 600, 400),
        "tables/table-square": table(850, 850, 720),
        "tables/table-console": table(1200, 380, 780),
        "chairs/chair-ladder": chair(560, 4),
        "chairs/chair-kitchen": chair(420, 2),
        "chairs/chair-low": chair(300, 1),
        "chairs/chair-dining": chair(500, 3),
        "chairs/chair-arms": chair(480, 2, arms=True),
    }
