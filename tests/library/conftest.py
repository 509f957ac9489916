"""A few small parts, and libraries that have their vectors already, to keep the tests quick."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper, save_model

from shapeseek import Library
from shapeseek.demo.files import write_stl
from shapeseek.demo.parts import bolt, bracket, gear, mug, spring
from shapeseek.encoders import ModelCard
from shapeseek.geometry.solids import box
from shapeseek.render import Look


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    """A folder of six different parts."""
    folder = tmp_path_factory.mktemp("stock")
    parts = {
        "bolt": bolt(8, 40),
        "bracket": bracket(3, 2),
        "brick": box(30, 20, 10),
        "gear": gear(12, 8),
        "mug": mug(30, 40, 90),
        "spring": spring(4, 10, 6),
    }
    for name, mesh in parts.items():
        write_stl(folder / f"{name}.stl", mesh)
    return folder


@pytest.fixture(scope="session")
def primed(stock, tmp_path_factory):
    """A library without files that still has the stock's vectors, as after they were deleted."""
    path = tmp_path_factory.mktemp("primed") / "library"
    with Library(path) as library:
        assert library.add(stock).encoded == 6
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        db.executescript("DELETE FROM files; DELETE FROM roots; DELETE FROM folders;")
    return path


@pytest.fixture
def library(primed, tmp_path):
    with Library(shutil.copy(primed, tmp_path / "library")) as library:
        yield library


@pytest.fixture
def cad(stock, tmp_path):
    """A folder with bolt and gear at the top, and bracket and mug in `sub`."""
    folder = tmp_path.resolve() / "cad"
    (folder / "sub").mkdir(parents=True)
    for name in ("bolt", "gear", "sub/bracket", "sub/mug"):
        shutil.copy(stock / f"{Path(name).name}.stl", folder / f"{name}.stl")
    return folder


@pytest.fixture(scope="session")
def make_model():
    """Writes a real but tiny model: a random projection of the pixels, with two classes."""

    def save(path, nodes, given, weights):
        made = helper.make_tensor_value_info("y", TensorProto.FLOAT, None)
        constant = numpy_helper.from_array(weights.astype(np.float32), "w")
        graph = helper.make_graph(nodes, path.stem, [given], [made], [constant])
        opsets = [helper.make_opsetid("", 17)]
        save_model(helper.make_model(graph, opset_imports=opsets, ir_version=9), path)

    def make(folder, seed=0):
        folder.mkdir(exist_ok=True)
        rng, node = np.random.default_rng(seed), helper.make_node
        ModelCard("tiny", Look(size=32), classes=("left", "right")).write(folder)
        nodes = [
            node("Cast", ["x"], ["pixels"], to=TensorProto.FLOAT),
            node("Flatten", ["pixels"], ["rows"]),
            node("MatMul", ["rows", "w"], ["y"]),
        ]
        views = helper.make_tensor_value_info("x", TensorProto.UINT8, ["V", 32, 32])
        weights = rng.normal(size=(32 * 32, 24))
        save(folder / "view.onnx", nodes, views, weights - weights.mean(0))
        vector = helper.make_tensor_value_info("x", TensorProto.FLOAT, [24])
        classifier = [node("MatMul", ["x", "w"], ["y"])]
        save(folder / "classes.onnx", classifier, vector, rng.normal(size=(24, 2)))
        return folder

    return make


@pytest.fixture(scope="session")
def with_own_mounts():
    """The start of a command that may mount drives which no other process sees."""
    command = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*command, "true"]).returncode:
        pytest.skip("needs Linux's mount namespaces")
    return command
