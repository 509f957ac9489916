import re

import numpy as np
import pytest
from step_assemblies import StepWriter, shift

from shapeseek import ShapeError, read_shape
from shapeseek.readers import load

EXTENTS = np.array([60, 40, 30])


@pytest.fixture
def bracket(forms):
    return (forms / "mesh/step_solid_mm.step").read_text()


def with_entities(text, entities):
    return text.replace("ENDSEC;\nEND-ISO", f"{entities}\nENDSEC;\nEND-ISO")


def in_inches(text):
    inch = "( CONVERSION_BASED_UNIT('INCH',#901) LENGTH_UNIT() NAMED_UNIT(#903) );"
    more = (
        f"#298 = {inch}\n#901 = LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#902);\n"
        "#903 = DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.);"
    )
    return with_entities(text.replace("#298 =", "#902 ="), more)


def ball(bracket, radius):
    sphere = (
        "#901 = MANIFOLD_SOLID_BREP('',#902);\n#902 = CLOSED_SHELL('',(#903));\n"
        "#903 = ADVANCED_FACE('',(#904),#908,.T.);\n#904 = FACE_BOUND('',#905,.T.);\n"
        "#905 = VERTEX_LOOP('',#906);\n#906 = VERTEX_POINT('',#907);\n"
        f"#907 = CARTESIAN_POINT('',(0.,0.,{-radius}));\n#908 = SPHERICAL_SURFACE('',#11,{radius});"
    )
    text = re.sub(r"#1[56] = [^;]*;", "", bracket).replace("(#11,#15)", "(#11,#901)")
    return with_entities(text, sphere)


def test_lengths_become_millimetres(read, bracket):
    assert read("m.stp", bracket.replace(".MILLI.", "$")).extents == pytest.approx(EXTENTS * 1000)
    assert read("in.stp", in_inches(bracket)).extents == pytest.approx(EXTENTS * 25.4)


def test_the_unit_that_the_file_states_is_kept(save, bracket):
    texts = {"mm": bracket, "m": bracket.replace(".MILLI.", "$"), "in": in_inches(bracket)}
    assert [load(save("a.stp", text)).whole().stated_units for text in texts.values()] == [*texts]


@pytest.mark.parametrize("radius", [0.05, 2.5, 4000.0])
def test_curved_faces_are_fine_at_any_size(read, bracket, radius):
    mesh = read("ball.step", ball(bracket, radius))
    assert mesh.area == pytest.approx(4 * np.pi * radius**2, rel=0.004)
    assert mesh.extents == pytest.approx([2 * radius] * 3, rel=0.003)
    assert len(mesh.faces) < (10_000 if radius < 100 else 50_000)


@pytest.mark.parametrize(("convert", "unit"), [(str, 1), (in_inches, 25.4)])
def test_a_part_far_from_the_origin_keeps_its_shape_and_place(read, bracket, convert, unit):
    offset = np.array([5e7, -4e8, 1e3])

    def move(match):
        return match[1] + ",".join(
            f"{x:.6f}" for x in np.array(match[2].split(","), float) + offset
        )

    points = r"(?<!#12 = )(CARTESIAN_POINT\('',\()([^)]*)"  # all but the origin of its own axes
    mesh = read("far.step", convert(re.sub(points, move, bracket)))
    assert mesh.area == pytest.approx(6980.5 * unit**2, rel=1e-5)
    assert mesh.vertices.min(axis=0) == pytest.approx(offset * unit, rel=1e-6)


def test_odd_names_and_loose_ends_in_styles_are_harmless_and_silent(read, bracket, capfd):
    text = bracket.replace("PLANE('',", "PLANE('Bob's Träger (#9999; ',")
    text = with_entities(text, "/* #9998 ( */ #900 = CURVE_STYLE('',#9997,,$);")
    assert read("a.step", b"\xef\xbb\xbf" + text.encode("latin-1")).area == pytest.approx(6980.5)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", ["ADVANCED_FACE", "PLANE", "EDGE_LOOP", "CARTESIAN_POINT"])
def test_a_lost_or_garbled_entity_never_gives_part_of_a_shape(refusal, bracket, kind):
    entity = re.findall(rf"#\d+ = {kind}\([^;]*;", bracket)[3]
    for garbled in ("", entity.replace(");", ";"), entity.replace(kind, "MYSTERY")):
        assert refusal("a.step", bracket.replace(entity, garbled)).startswith("damaged: an entity")


def test_a_run_of_zero_bytes_is_refused(refusal, bracket):
    assert "binary data" in refusal("a.step", bracket.replace("(60.,8.,0.)", "(60\0\0\0\0\0\0)"))


def test_parts_in_other_files_are_not_opened(refusal, bracket):
    text = with_entities(bracket, "#900 = DOCUMENT_FILE('../bolt.stp','',$,#2,'',$);")
    assert "other files, such as '../bolt.stp'" in refusal("a.step", text)


def test_no_garbled_entity_ends_the_caller(save, bracket):
    outcomes = []
    for kind in sorted(set(re.findall(r"= ([A-Z_3]+)\(", bracket))):
        try:
            read_shape(save("a.step", bracket.replace(f"= {kind}(", "= GARBLED(", 1)))
        except ShapeError as error:
            outcomes.append(error.reason)
    assert any("its reader crashed" in reason for reason in outcomes)


def nested(levels):
    """Each level holds the one below ten times."""
    writer = StepWriter()
    product = writer.box("brick", (1, 2, 3))
    for level in range(levels):
        places = [shift(x=2 * n * 10**level) for n in range(10)]
        product = writer.assembly(f"level {level}", [(product, place) for place in places])
    return writer.text()


def test_a_part_that_is_placed_many_times_is_one_component(save):
    (brick,) = load(save("wall.step", nested(2))).scene().components
    assert (brick.name, len(brick.transforms)) == ("brick", 100)


def test_ten_million_parts_are_refused_before_any_is_placed(refusal):
    assert "placed parts" in refusal("wall.step", nested(7))
