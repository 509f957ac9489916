"""One bracket, saved in many awkward ways."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from shapeseek import Mesh, PointCloud, ShapeError, read_shape

EXPECTED = json.loads((Path(__file__).parent / "forms/expected.json").read_text(encoding="utf-8"))
UNITS = {".step": "mm", ".3mf": "mm", ".glb": "m", ".gltf": "m"}
UNITS |= {".stpz": "mm", ".kmz": "mm", ".e57": "m", ".igs": "mm", ".brep": "mm", ".ptx": "m"}
CAUSES = {
    "broken/empty.stl": "empty",
    "broken/truncated_binary.stl": "cut short",
    "broken/html_page.stl": "a web page",
    "broken/all_nan.stl": "NaN",
    "broken/index_out_of_range.obj": "vertex 99 of 16",
    "broken/two_billion_triangles.stl": "cut short",
    "broken/truncated_ascii.ply": "cut short",
    "broken/truncated.step": "cut short",
    "broken/missing_bin.gltf": "buffer file .* is missing",
    "broken/._bracket.stl": "resource fork",
    # Whole, as it happens, but just like a file that was cut between two facets.
    "mesh/stl_ascii_no_endsolid.stl": "endsolid",
    "mesh/fbx5_text.fbx": "FBX 5.8, which is too old",
}


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - CAUSES.keys()))
def test_valid_form_gives_the_bracket_silently(forms, name, capfd):
    expected = EXPECTED[name]
    shape = read_shape(forms / name)
    sides = np.sort(shape.extents)[::-1] if "cone" in name else shape.extents  # which lies along X
    assert sides == pytest.approx(expected["extents"], rel=0.002)
    if expected["kind"] == "mesh":
        assert isinstance(shape, Mesh)
        assert shape.area == pytest.approx(expected["area"], rel=0.002)
        assert set(shape.faces.ravel()) == set(range(len(shape.vertices)))
    else:
        assert isinstance(shape, PointCloud)
        assert len(shape.points) == expected["count"]
    assert shape.units == UNITS.get(Path(name).suffix.lower())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", CAUSES)
def test_broken_form_is_refused_with_its_cause(forms, name):
    with pytest.raises(ShapeError) as caught:
        read_shape(forms / name)
    assert caught.match(rf"{Path(name).name}: .*{CAUSES[name]}")
    assert not caught.value.transient


def test_importing_the_readers_loads_no_heavy_library():
    code = "import sys, shapeseek.readers; print({'numpy', 'numba', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
