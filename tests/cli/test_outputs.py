"""No command writes over a model, and each can write over its own last table."""

import numpy as np
import pytest
from prints import save_scene
from workshop import block, bracket, mesh_of, save

from shapeseek import ShapeError, read_shape
from shapeseek.geometry.sampling import sample_points

COMMANDS = {
    "duplicates": ["duplicates", "--near"],
    "search": ["search", "bracket.stl"],
    "search each": ["search", "--each", "bracket.stl", "copy.stl"],
    "find": ["find", "bracket"],
    "check": ["check", "copy.stl"],
    "used": ["used", "bracket.stl"],
    "parts": ["parts", "blocks.glb"],
}
POINTS = sample_points(mesh_of(bracket()), 300)
ROWS = "".join(f"{x},{y},{z}\n" for x, y, z in POINTS)
MODELS = {
    "bare": ROWS.encode(),
    "with a header": f"x,y,z\n{ROWS}".encode("utf-8-sig"),
    "UTF-16": ROWS.replace(",", ";").encode("utf-16"),
    "whole numbers, which only a query reads": b"1,2,3\n4,5,9\n7,1,2\n0,3,8\n",
    "damaged further on": f"{ROWS * 20}4,five,6\n{ROWS}".encode(),
    "a PLY by its content": b"ply\nformat ascii 1.0\n",
}


@pytest.fixture(scope="module")
def folder(shapeseek, tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    for name in ("bracket.stl", "copy.stl"):
        save(folder / name, bracket())
    blocks = [
        (f"block {n}", mesh_of(block(n, 2 * n, 9, (30 * n, 0, 0))), [np.eye(4)])
        for n in range(2, 8)
    ]
    save_scene(folder / "blocks.glb", blocks)
    (folder / "scan.csv").write_text(ROWS)
    assert shapeseek("index", folder, "--library", folder / "library").status == 0
    return folder


@pytest.fixture
def write_to(shapeseek, folder, monkeypatch):
    monkeypatch.chdir(folder)
    return lambda path, command: shapeseek(
        *COMMANDS[command], "--csv", path, "--library", "library"
    )


@pytest.mark.parametrize("command", COMMANDS)
def test_an_indexed_list_of_points_is_kept_and_our_own_table_is_replaced(
    write_to, folder, tmp_path, command
):
    refused = write_to("scan.csv", command)
    assert (refused.status, "holds a 3D model" in refused.err) == (1, True)
    assert (folder / "scan.csv").read_text() == ROWS
    assert [write_to(tmp_path / "out.csv", command).status for _ in range(2)] == [0, 0]
    with pytest.raises(ShapeError, match="no geometry"):
        read_shape(tmp_path / "out.csv")


@pytest.mark.parametrize("form", MODELS)
def test_a_model_that_is_not_indexed_is_kept_too(write_to, tmp_path, form):
    (path := tmp_path / "scan.CSV").write_bytes(MODELS[form])
    assert (write_to(path, "duplicates").status, path.read_bytes()) == (1, MODELS[form])
