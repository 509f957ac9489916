import pytest

from shapeseek.readers import load

from .writers import box, iges

QUADS = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]


@pytest.mark.parametrize(("flag", "unit", "millimetres"), [(2, "mm", 1), (1, "in", 25.4)])
def test_lengths_become_millimetres_before_and_after_a_step(forms, save, flag, unit, millimetres):
    for _ in range(2):
        whole = load(save("a.igs", iges(box()[0], QUADS, flag))).whole()
        assert (whole.shape.area, whole.stated_units) == (pytest.approx(22 * millimetres**2), unit)
        assert load(forms / "mesh/step_solid_mm.step").parse().extents[0] == pytest.approx(60)


@pytest.mark.parametrize("ending", [b"\r\n", b"\r", b""])
def test_any_line_ending_or_none(read, ending):
    assert read("a.IGES", iges(box()[0], QUADS).replace(b"\n", ending)).area == pytest.approx(22)


def test_refusals(refusal):
    text = iges(box()[0], QUADS)
    assert "cut short" in refusal("a.igs", text[:-500])
    assert "records of section P" in refusal("a.igs", text[:-324] + text[-81:])
    assert "other files" in refusal("a.igs", text.replace(b"     128", b"     416", 2))
    assert "not an IGES file" in refusal("a.igs", "Dear customer,\n")
