"""Random edits of generated CAD parts are never copies, and their exports always are."""

import cad
import numpy as np
import pytest
from workshop import copy_verdict

from shapeseek.matching.surface import Surface
from shapeseek.readers import load


def bracket(rng):
    """`build(**edits)` makes a plate with a boss, a countersunk bore, a groove and a wavy pad."""
    k, thick = rng.uniform(0.5, 3), rng.uniform(4, 9)
    boss, tall, bore, tube = (
        k * rng.uniform(7, 11),
        k * rng.uniform(8, 15),
        k * rng.uniform(2, 4),
        k * rng.uniform(1, 1.5),
    )
    heights, pole = (
        k * rng.uniform(-1, 1, (7, 7)) * rng.choice([0, 0.3, 1]),
        tuple(rng.integers(2, 5, 2)),
    )

    def build(
        plane=0,
        pocket=0,
        cylinder=0,
        shift=0,
        flat=0,
        cone=0,
        torus=0,
        free_form=0,
        crown=0,
        dimple=0,
    ):
        x, y, top = 16 * k, 20 * k, thick + tall
        post = (
            cad.barrel(boss, tall, crown, (x, y, thick))
            if crown
            else cad.cylinder(boss, tall, (x, y, thick))
        )
        if flat:
            post = cad.cut(post, cad.box(9, 99, 99, (x + boss - abs(flat), y - 50, 0)))
        # A cubic's pole moves the surface by four ninths as much at most.
        waves = heights + 2.5 * free_form * (pole == np.indices(heights.shape).T).all(2)
        pad = cad.extruded(
            cad.sheet(22 * k, 22 * k, waves, (35 * k, 3 * k, thick + 3 * k)), (0, 0, -99)
        )
        pad = cad.common(pad, cad.box(20 * k, 20 * k, 99, (36 * k, 4 * k, thick / 2)))
        part = cad.fused(cad.box(60 * k + plane, 40 * k, thick), post, pad)
        tools = [
            cad.cylinder(bore + cylinder, 999, (x, y, -9)),
            cad.cone(0.9 * bore, 1.5 * bore + 1.5 * cone, 0.6 * bore, (x, y, top - 0.6 * bore)),
            cad.cylinder(1.5 * k, 999, (52 * k + shift, 33 * k, -9)),
            cad.torus(8 * k, tube + torus, (42 * k, 16 * k, 0)),
        ]
        if pocket:
            tools.append(cad.box(3 * k, 2 * k, 9, (33 * k, 30 * k, thick - abs(pocket))))
        if dimple:
            tools.append(cad.ball(30 * k, (12 * k, 8 * k, abs(dimple) - 30 * k)))
        return cad.cut(part, *tools)

    return build


def roller(rng):
    """A turned part, which is the same all the way round."""
    radius, length = 10 ** rng.uniform(0.7, 2.2), 10 ** rng.uniform(1.3, 3)
    bore, tube = radius * rng.uniform(0.15, 0.3), min(radius, length) * rng.uniform(0.05, 0.1)

    def build(plane=0, cylinder=0, flat=0, cone=0, torus=0, crown=0):
        body = cad.barrel(radius, length, crown) if crown else cad.cylinder(radius, length + plane)
        tools = [
            cad.cylinder(bore + cylinder, 9999, (0, 0, -9)),
            cad.cone(bore + 3 * tube + 1.5 * cone, 0.9 * bore, 3 * tube),
            cad.torus(0.75 * radius, tube + torus),
        ]
        if flat:
            tools.append(cad.box(9, 999, 9999, (radius - abs(flat), -500, -9)))
        return cad.cut(body, *tools)

    return build


EDITS = [(roller, edit) for edit in ("plane", "cylinder", "flat", "cone", "torus", "crown")] + [
    (bracket, edit)
    for edit in (
        "plane",
        "pocket",
        "cylinder",
        "shift",
        "flat",
        "cone",
        "torus",
        "free_form",
        "crown",
        "dimple",
    )
]


def relations(make, edit, seed, folder):
    """By pairs of files, what each is called. The STLs' facets are half as deep as the edit."""
    rng = np.random.default_rng([seed, EDITS.index((make, edit))])
    build, size = make(rng), rng.choice([0.05, rng.uniform(0.05, 0.5)])
    shapes = {"plain": build(), "edited": build(**{edit: size * rng.choice([-1, 1])})}
    angle = rng.uniform(0.2, 0.7)
    files = {
        name + suffix: load(
            cad.save(folder / f"{name}{suffix}", cad.anywhere(shape, rng), size / 2, angle)
        )
        for name, shape in shapes.items()
        for suffix in (".step", ".stl")
    }
    files["again.step"] = load(cad.save(folder / "again.step", cad.anywhere(shapes["edited"], rng)))
    surfaces = {name: Surface(file.whole().shape) for name, file in files.items()}
    verdicts = {
        pair: copy_verdict(*(surfaces[name] for name in rng.permutation(pair)), None)
        for pair in EXPECTED
    }
    return {pair: verdict and verdict.relation for pair, verdict in verdicts.items()}


EXPECTED = {
    ("plain.step", "edited.step"): None,
    ("plain.step", "edited.stl"): None,
    ("edited.step", "plain.stl"): None,
    ("plain.step", "plain.stl"): "same",
    ("edited.step", "edited.stl"): "same",
    ("edited.step", "again.step"): "same",
}


def test_a_stray_vertex_is_excused_and_a_bore_that_moved_by_less_is_not(tmp_path):
    def ring(bore):
        return cad.cut(cad.cylinder(40, 10), cad.cylinder(bore, 10))

    exact = Surface(load(cad.save(tmp_path / "a.step", ring(20))).whole().shape)
    plain, wider = (
        load(cad.save(tmp_path / "a.stl", ring(bore), 0.1)).whole().shape for bore in (20, 20.03)
    )
    is_stray = (plain.vertices == plain.vertices[np.hypot(*plain.vertices.T[:2]).argmax()]).all(1)
    plain.vertices[is_stray, :2] *= 1 - 0.04 / 40
    assert copy_verdict(exact, Surface(plain), None).relation == "same"
    assert copy_verdict(exact, Surface(wider), None) is None


@pytest.mark.parametrize(("make", "edit"), EDITS)
def test_an_edit_is_never_a_copy_and_an_export_always_is(make, edit, tmp_path):
    assert relations(make, edit, 0, tmp_path) == EXPECTED
