"""What a CAD file holds: its true surface, its names, and only what it shows."""

import io
import re

import cad
import numpy as np
import pytest
from OCP.BinTools import BinTools
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeVertex, BRepBuilderAPI_NurbsConvert
from OCP.BRepExtrema import BRepExtrema_DistShapeShape
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.gp import gp_Pnt
from OCP.Interface import Interface_Static
from OCP.STEPControl import STEPControl_Controller
from step_assemblies import StepWriter, shift

from shapeseek import compare, read_shape
from shapeseek.geometry import CadMesh, Component
from shapeseek.geometry.fingerprint import fingerprint
from shapeseek.geometry.hashing import geometry_key
from shapeseek.matching.bvh import closest_points
from shapeseek.matching.surface import Surface
from shapeseek.readers import load
from shapeseek.readers.cad.topology import compound, faces_of

WAVES = np.random.default_rng(0).uniform(-2, 2, (7, 7))
SHAPES = {
    "drilled ball": lambda: cad.cut(cad.ball(40), cad.cylinder(9, 99, (0, 20, -50))),
    "huge ball": lambda: cad.ball(1500),
    "ring": lambda: cad.torus(30, 8),
    "pointed cone": lambda: cad.cone(20, 0, 30),
    "barrel as NURBS": lambda: BRepBuilderAPI_NurbsConvert(cad.barrel(50, 30, 0.3)).Shape(),
    "barrel with a slight crown": lambda: cad.barrel(52, 156, 0.05),
    "wavy sheet": lambda: cad.sheet(40, 40, WAVES),
    # Its straight lower edges wind over the surfaces of its sides.
    "wavy pad": lambda: cad.common(
        cad.extruded(cad.sheet(40, 40, WAVES), (0, 0, -20)), cad.box(99, 99, 99, (-9, -9, -6))
    ),
}


def distances(mesh, points):
    surface = Surface(mesh)
    return closest_points(surface.bvh, surface.to_file.inverse(points)).distances * surface.size


@pytest.mark.parametrize("name", SHAPES)
def test_distances_to_the_patches_are_those_to_the_exact_faces(name, tmp_path):
    shape, rng = SHAPES[name](), np.random.default_rng(0)
    mesh = load(cad.save(tmp_path / "a.step", shape)).whole().shape
    surface = Surface(mesh)
    on_it = surface.to_file(surface.probes[:24])
    points = np.r_[on_it, on_it + rng.normal(0, 0.3, on_it.shape)]
    faces = compound(faces_of(shape))
    slow = [
        BRepExtrema_DistShapeShape(BRepBuilderAPI_MakeVertex(gp_Pnt(*p)).Vertex(), faces).Value()
        for p in points
    ]
    assert distances(mesh, points) == pytest.approx(slow, abs=min(1e-5 * surface.size, 0.003))
    assert (surface.volume is None) == (name == "wavy sheet")  # halving has left no cracks


def test_the_patches_follow_a_mirrored_placement(tmp_path):
    mesh = load(cad.save(tmp_path / "a.step", cad.torus(30, 8))).whole().shape
    mirrored = Component(mesh, transforms=np.diag([1.0, 1, -1, 1])[None]).placed()
    surface = Surface(mirrored)
    x, y, z = surface.to_file(surface.probes).T
    assert np.hypot(np.hypot(x, y) - 30, z) == pytest.approx(8, abs=1e-3)


def test_a_bump_between_the_meshers_nodes_is_found(tmp_path):
    heights = np.zeros((40, 40))
    heights[13, 27] = 0.05 * 9 / 4
    plain, bumped = (
        load(cad.save(tmp_path / "a.step", cad.sheet(200, 200, h))).whole().shape
        for h in (0 * heights, heights)
    )
    surface = Surface(bumped)
    assert surface.dimensions(np.eye(3)).min() * surface.size == pytest.approx(0.05, abs=0.003)
    assert geometry_key(plain) != geometry_key(bumped)


def test_equal_triangles_over_other_surfaces_are_other_shapes(tmp_path):
    mesh = load(cad.save(tmp_path / "a.step", cad.cylinder(50, 30))).whole().shape
    prism = CadMesh(mesh.vertices, mesh.faces, patches=np.zeros_like(mesh.patches))
    assert geometry_key(mesh) != geometry_key(prism)
    assert not fingerprint(mesh).matches(fingerprint(prism))


@pytest.mark.parametrize("suffix", [".igs", ".brep"])
def test_a_part_in_another_cad_format_is_a_copy_and_its_edit_is_not(suffix, tmp_path):
    plain = cad.save(tmp_path / "a.step", cad.cylinder(50, 30))
    assert (
        compare(plain, cad.save(tmp_path / f"b{suffix}", cad.cylinder(50, 30))).relation == "same"
    )
    crowned = compare(plain, cad.save(tmp_path / f"c{suffix}", cad.barrel(50, 30, 0.05)))
    assert (crowned.relation, crowned.deviation) == (None, pytest.approx(0.05, abs=1e-3))


def test_a_perfect_scan_of_a_large_drum_agrees(tmp_path):
    rng = np.random.default_rng(0)
    angles, heights = rng.uniform(0, 2 * np.pi, 12_000), rng.uniform(0, 200, 12_000)
    radii = np.r_[np.full(8000, 150), 150 * rng.random(4000) ** 0.5]
    heights[8000:] = 200 * rng.integers(2, size=4000)
    scan = np.c_[radii * np.cos(angles), radii * np.sin(angles), heights]
    found = compare(cad.save(tmp_path / "drum.step", cad.cylinder(150, 200)), scan)
    assert found.describe().startswith("the scan agrees")
    assert found.deviation < 0.005
    assert sorted(found.first.dimensions) == pytest.approx([200, 300, 300], abs=0.005)


def test_brep_as_binary_with_other_line_endings_and_cut_short(read, refusal, forms):
    text = (forms / "mesh/brep_part.brep").read_bytes()
    assert read("a.BRP", text.replace(b"\n", b"\r\n")).area == pytest.approx(8700.6, rel=1e-4)
    assert "cut short" in refusal("a.brep", text[:-900])
    assert "not a BREP file" in refusal("a.brep", "Dear customer,")
    BinTools.Write_s(cad.box(1, 2, 3), stream := io.BytesIO())
    assert read("b.brep", stream.getvalue()).area == pytest.approx(22)


def test_a_step_file_of_mere_triangles_is_a_mesh(tmp_path):
    BRepMesh_IncrementalMesh(shape := cad.cylinder(10, 30), 0.1)
    STEPControl_Controller.Init_s()
    settings = {
        "write.step.schema": ("AP242DIS", "AP214IS"),
        "write.step.tessellated": ("On", "OnNoBRep"),
    }
    for name, (value, _) in settings.items():
        Interface_Static.SetCVal_s(name, value)
    text = cad.save(tmp_path / "both.step", shape).read_text()
    for name, (_, value) in settings.items():
        Interface_Static.SetCVal_s(name, value)
    assert "TRIANGULATED" in text
    both = load(tmp_path / "both.step").whole().shape
    assert (type(both), both.area) == (CadMesh, pytest.approx(800 * np.pi, rel=0.002))


def parts_of(path):
    return {part.names[0]: part.count for part in load(path).whole().contents.parts}


def test_parts_have_the_names_of_their_products_or_bodies(forms):
    assert parts_of(forms / "../faults/step_names_with_curves.step") == {"housing": 1, "dowel": 2}
    assert parts_of(forms / "../faults/step_body_names.step") == {"housing": 1, "cover": 1}


PLATE, PIN = cad.box(60, 20, 4), cad.cylinder(2, 10)
UNIT = [("Träger 支架", PLATE, (0, 0, 0)), *(("pin", PIN, (10 * n, 10, 4)) for n in (1, 2, 3))]


def test_one_hidden_use_of_a_part_leaves_the_others(tmp_path):
    assert parts_of(cad.save_assembly(tmp_path / "a.step", UNIT, [2])) == {
        "Träger 支架": 1,
        "pin": 2,
    }
    assert read_shape(cad.save_assembly(tmp_path / "a.step", UNIT, [1, 2, 3])).extents[2] == 4


def test_if_everything_is_hidden_it_is_read_after_all(tmp_path, forms, read):
    assert sum(parts_of(cad.save_assembly(tmp_path / "a.step", UNIT, range(4))).values()) == 4
    text = (forms / "mesh/iges_blanked.igs").read_text()
    blanked = re.sub(r"(?m)^(.{64})00(\d{6}D)", r"\g<1>01\2", text)
    assert read("a.igs", blanked).area > read("b.igs", text).area


def test_an_assembly_of_other_files_is_refused(tmp_path, refusal):
    text = cad.save_assembly(tmp_path / "a.step", UNIT, apart=True).read_text()
    assert len(list(tmp_path.iterdir())) == 3
    assert "parts are in other files, such as 'part " in refusal("a.step", text)


def test_an_assembly_that_holds_itself_is_refused(refusal):
    writer = StepWriter()
    inner = writer.assembly("inner", [(brick := writer.box("brick", (1, 2, 3)), shift())])
    outer = writer.assembly("outer", [(inner, shift(x=5))])
    writer.assembly("top", [(outer, shift(x=5))])
    text = writer.text().replace(f"{inner[0]},{brick[0]},$", f"{inner[0]},{outer[0]},$")
    assert "contains itself" in refusal("a.step", text)


def test_a_face_that_no_mending_builds_costs_the_file_however_many_others_there_are(refusal, forms):
    text = (forms / "mesh/step_cone_dropped.step").read_text()
    assert "damaged" in refusal(
        "a.step", re.sub(r"(CONICAL_SURFACE\('',#\d+,)[^)]*", r"\g<1>-1.,0.", text)
    )


def test_a_face_that_comes_out_as_its_own_holes_is_noticed(tmp_path, refusal):
    drilled = cad.cut(cad.ball(40), cad.cylinder(9, 99, (20, 0, -50)))  # through its seam
    assert "right way round" in refusal(
        "a.step", cad.save(tmp_path / "a.step", drilled).read_text()
    )


def test_an_iges_face_that_cannot_be_built_is_noticed(tmp_path, refusal):
    text = cad.save(tmp_path / "a.igs", cad.box(1, 2, 3)).read_text()
    assert "damaged" in refusal(
        "a.igs", text.replace("     108", "     999", 2).replace("\n108,", "\n999,", 1)
    )
