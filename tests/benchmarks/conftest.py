"""A few generated shapes, in the folders that the benchmarks expect of their real data."""

import json
import shutil

import cad
import numpy as np
import prints
import pytest
import trimesh
import workshop
from PIL import Image, ImageDraw

from shapeseek import Library
from shapeseek.demo import make_parts
from shapeseek.demo.scans import depth_view
from shapeseek.render import portrait
from shapeseek.render.cameras import orbit

CLASSES = {
    "gears": ["gear-16-teeth", "gear-20-teeth"],
    "mugs": ["mug-classic", "mug-latte"],
    "tables": ["table-coffee", "table-dining"],
}


def made(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def write_obj(path, mesh):
    trimesh.Trimesh(mesh.vertices, mesh.faces).export(made(path))


def write_pictures(folder, mug):
    for number, camera in enumerate(orbit([20, 100, 200], 25)):
        shot = portrait(mug, 300, camera=camera)
        screenshot = Image.alpha_composite(Image.new("RGBA", shot.size, "white"), shot)
        screenshot.convert("RGB").save(made(folder / f"pictures/mugs/mug-latte_{number}.jpg"))
    desk = Image.fromarray(np.random.default_rng(0).integers(90, 160, (300, 300), np.uint8))
    Image.alpha_composite(desk.convert("RGBA"), shot).save(made(folder / "photos/mugs/0.png"))
    pen = ImageDraw.Draw(sketch := Image.new("RGB", (300, 300), "white"))
    pen.rectangle((60, 70, 190, 240), outline="black", width=3)
    pen.arc((140, 110, 245, 200), -90, 90, "black", 3)
    sketch.save(made(folder / "words/sketches/mugs/0.png"))


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder, parts = tmp_path_factory.mktemp("data").resolve(), make_parts()
    for kind, names in CLASSES.items():
        for name in names:
            write_obj(folder / f"library/{kind}/{name}.obj", parts[f"{kind}/{name}"])
    write_pictures(folder, parts["mugs/mug-latte"])
    phrases = {"gears": "a cogwheel", "mugs": "a coffee cup", "tables": "a table"}
    (folder / "words/phrases.json").write_text(json.dumps(phrases))

    plate = cad.cut(cad.box(60, 30, 5), cad.cylinder(4, 9, (15, 12, -1)))
    for suffix in ("step", "stl"):
        cad.save(made(folder / f"parts/plate.{suffix}"), plate)
    workshop.save(folder / "assemblies/shelf/parts/bracket.stl", workshop.bracket())
    write_obj(folder / "objects/models/figure.obj", prints.figure())
    frame = depth_view(prints.figure(), np.random.default_rng(0), noise=0.002)
    np.save(made(folder / "objects/frames/figure__0.npy"), frame.points / 1000)
    return folder


@pytest.fixture(scope="session")
def modelnet(tmp_path_factory, data):
    """Each class has the same two shapes to train on and to test."""
    folder = tmp_path_factory.mktemp("modelnet").resolve()
    for kind in ("gears", "tables"):
        for split in ("train", "test"):
            shutil.copytree(data / "library" / kind, folder / kind / split)
    return folder


@pytest.fixture(scope="session")
def indexed(tmp_path_factory, data):
    with Library(tmp_path_factory.mktemp("indexed") / "library") as library:
        library.add(data / "library")
    return library.path


@pytest.fixture
def library(indexed, tmp_path):
    """A copy of DATA/library's index, where a benchmark whose SCRATCH is `tmp_path` looks."""
    return shutil.copy(indexed, tmp_path / "library")
