"""Saves the demo's parts, and makes its queries from three of them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from shapeseek.demo.parts import make_parts, nut
from shapeseek.demo.scans import depth_view
from shapeseek.geometry import Mesh
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import moved, revolve
from shapeseek.readers.formats import stl
from shapeseek.render import portrait
from shapeseek.render.cameras import orbit


@dataclass(frozen=True)
class Query:
    """A file to search with, and the part that it was made from."""

    path: Path
    description: str
    source: str


def write_stl(path: Path, mesh: Mesh) -> None:
    """Save a mesh as binary STL, making its folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(stl.encode(mesh))


def write_parts(folder: Path) -> None:
    """Save every part as `folder/FAMILY/NAME.stl`, which `evaluate` can read as a labelled set."""
    for name, mesh in make_parts().items():
        write_stl(folder / f"{name}.stl", mesh)


def write_plate(folder: Path) -> Query:
    """Save a print plate of two gears, a spring and four nuts. Its source is the nut."""
    parts = make_parts()
    plate = Query(folder / "plate.stl", "a plate", "nuts/nut-M8x4")
    placed = [moved(parts[plate.source], (18 * n, -38, 0), (0, 0, 25 * n)) for n in range(4)]
    placed += [moved(parts["gears/gear-16-teeth"], (x, 0, 0), (0, 0, x)) for x in (0, 48)]
    placed.append(moved(parts["springs/spring-5-coils"], (85, -15, 1)))
    write_stl(plate.path, joined(*placed))
    return plate


def write_queries(folder: Path) -> list[Query]:
    """Save a turned mesh, a scan on a floor and a picture. The library holds none of them."""
    parts = make_parts()
    turned = Query(folder / "turned.stl", "a turned mesh", "gears/gear-20-teeth")
    write_stl(turned.path, moved(parts[turned.source], (120, -40, 75), turn=(70, 20, 10)))

    scan = Query(folder / "scan.xyz", "a one-sided scan", "chairs/chair-dining")
    seen = depth_view(parts[scan.source], np.random.default_rng(0), table=True)
    np.savetxt(scan.path, seen.points / 1000, "%.5f")  # in metres, as such cameras write

    picture = Query(folder / "picture.jpg", "a picture", "mugs/mug-latte")
    mug = parts[picture.source]
    glaze = np.tile([235, 120, 70], (len(mug.vertices), 1))
    shot = portrait(mug, 360, glaze, camera=orbit([165], [20])[0])
    backdrop = Image.new("RGB", (440, 440), "#f6ecd9")
    backdrop.paste(shot, (40, 40), shot)
    backdrop.save(picture.path, quality=90)
    return [turned, scan, picture]


def write_incoming(folder: Path) -> Path:
    """Save a copy of a gear, a nut with a little more clearance, and a part that is new."""
    incoming = {
        "sprocket": make_parts()["gears/gear-20-teeth"],
        "nut-rev-B": nut(10, 12, clearance=0.2),
        "spacer": revolve([(5, 0), (14, 0), (14, 3), (8, 3), (8, 22), (5, 22), (5, 0)]),
    }
    for name, mesh in incoming.items():
        write_stl(folder / f"{name}.stl", moved(mesh, turn=(40, 10, 70)))
    return folder
