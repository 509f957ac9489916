"""Which files are collections, and of what."""

import numpy as np
import pytest
import trimesh
from prints import (
    at,
    bolted,
    figure,
    flange,
    flat,
    fused,
    lifted,
    pin,
    pose,
    save,
    save_scene,
    supports_under,
)
from step_assemblies import StepWriter, shift

from shapeseek import ShapeError
from shapeseek.demo.parts import make_parts
from shapeseek.geometry import Mesh
from shapeseek.geometry.bodies import bodies_of
from shapeseek.geometry.measures import measure
from shapeseek.geometry.parts import finding
from shapeseek.geometry.parts.islands import islands
from shapeseek.geometry.parts.solids import closure, overlaps
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, moved
from shapeseek.readers import load, whole
from shapeseek.readers.limits import Limit


@pytest.fixture
def contents(tmp_path):
    def contents(*meshes):
        save(tmp_path / "a.stl", joined(*meshes))
        return load(tmp_path / "a.stl").whole().contents

    return contents


def listed(found):
    return [(part.count, round(part.shape.area)) for part in found.parts]


FLANGE, PIN = round(flange().area), round(pin().area)


@pytest.mark.parametrize("suffix", ["glb", "3mf", "obj", "stl", "ply"])
def test_an_assembly_in_any_format(tmp_path, suffix):
    found = load(save_scene(tmp_path / f"a.{suffix}", bolted())).whole().contents
    assert listed(found) == [(1, FLANGE), (4, PIN)]
    if suffix in ("glb", "3mf"):
        assert [part.names for part in found.parts] == [["flange"], ["pin"]]


def test_in_step_every_product_is_a_part_however_plain(tmp_path):
    writer = StepWriter()
    brick, twin = writer.box("brick", (2, 4, 1)), writer.box("spare brick", (2, 4, 1))
    row = writer.assembly("row", [(brick, shift(x=2 * n)) for n in range(10)])
    placed = [(row, shift(z=n)) for n in range(3)]
    writer.assembly(
        "wall", [*placed, (twin, shift(z=3)), (writer.box("cap", (9, 4, 1)), shift(z=4))]
    )
    (tmp_path / "a.step").write_text(writer.text())
    parts = load(tmp_path / "a.step").whole().contents.parts
    assert [(p.names, p.count) for p in parts] == [(["cap"], 1), (["brick", "spare brick"], 31)]


def test_copies_count_in_any_pose_but_not_mirrored_scaled_or_edited(contents, tmp_path):
    matrices = [pose(150 * n, 70, 300, (40 * n, 17 * n, n)) for n in range(5)]
    others = [pose(0, 300) @ np.diag([-1, 1, 1, 1]), pose(0, 600) @ np.diag([1.01, 1.01, 1.01, 1])]
    things = [("a", flange(), matrices + others), ("b", flange(bore=5.25), [pose(0, 900)])]
    for found in (
        contents(flat(things)),
        load(save_scene(tmp_path / "a.glb", things)).whole().contents,
    ):
        assert sorted(part.count for part in found.parts) == [1, 1, 1, 5]


def test_on_a_plate_parts_nest_and_one_may_be_several_bodies(contents):
    frame = fused(
        *(moved(box(*s), p) for s, p in [((90, 4, 8), (0, -30, 4)), ((4, 70, 8), (-40, 0, 4))])
    )
    cavity = moved(box(5, 5, 5), (0, 0, 5), scale=-1)
    hollow = joined(moved(box(10, 10, 10), (0, 0, 5)), cavity)
    cross = joined(moved(box(20, 4, 4), (25, 10, 2)), moved(box(4, 20, 5), (26, 11, 2.5)))
    areas = [round(mesh.area) for mesh in (frame, cross, hollow)]
    assert listed(contents(frame, hollow, cross)) == [(1, area) for area in areas]


def test_one_object_has_no_parts(contents, tmp_path):
    for name, mesh in make_parts().items():
        assert not contents(mesh).parts, name
    shelves = [moved(box(58, 20, 2), (0, 0.5, z)) for z in (10, 30, 50)]
    sides = [moved(box(2, 21, 70), (x, 1, 35)) for x in (-30, 30)]
    assert not contents(*shelves, *sides).parts
    assert not contents(box(9, 9, 9), moved(box(4, 4, 4), (1, 0, 0), scale=-1)).parts
    assert not contents(flange(), Mesh(np.eye(3) + 500, np.array([[0, 1, 2]]))).parts


def wicker_chair(x=0):
    """Two hundred sticks, each a little unlike the others."""
    rng = np.random.default_rng(0)
    seat = [box(40, 0.7, 1 + rng.random()) for _ in range(100)]
    back = [box(0.7, 1 + rng.random(), 90) for _ in range(100)]
    things = [("slat", one, [pose(x, n * 0.4, 45)]) for n, one in enumerate(seat)]
    things += [("rod", one, [pose(x + n * 0.4 - 20, 40, 45)]) for n, one in enumerate(back)]
    return [(f"{name} {n} {x}", *rest) for n, (name, *rest) in enumerate(things)]


@pytest.mark.parametrize("suffix", ["glb", "obj", "stl"])
def test_a_chair_of_scraps_is_one_thing_alone_or_in_a_row(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    assert not load(save_scene(path, wicker_chair())).whole().contents.parts
    (chair,) = load(save_scene(path, wicker_chair() + wicker_chair(80))).whole().contents.parts
    assert chair.count == 2


def test_a_stack_of_many_kinds_of_brick_is_a_kit(tmp_path):
    rows = [[pose(4 * n, 0, z) for z in range(5)] for n in range(10)]
    things = [(f"brick {n}", box(4, 2 + n, 1), places) for n, places in enumerate(rows)]
    parts = load(save_scene(tmp_path / "a.glb", things)).whole().contents.parts
    assert [part.count for part in parts] == [5] * 10


def test_hollow_things_close_together_on_a_plate(contents):
    hollow = joined(box(20, 20, 20), moved(box(18, 18, 18), scale=-1))
    assert listed(contents(hollow, moved(hollow, (20.5, 0, 0)))) == [(2, round(hollow.area))]


@pytest.mark.parametrize("options", [{}, {"raft": False}, {"jointed": True}], ids=str)
def test_a_figure_of_several_shells_comes_off_its_supports(contents, options):
    horn = moved(box(1, 1, 14), (3, 2, 12))
    held = lifted(joined(figure(), horn, moved(figure(), (16, 0, 4), scale=0.4)))
    supports = supports_under(held, **options)
    for found in contents(held, *supports), contents(held, fused(*supports)):
        assert (found.is_supported, listed(found)) == (True, [(1, round(held.area))])


def test_two_figures_on_one_raft(contents):
    pair = lifted(joined(figure(), moved(figure(), (0, 45, 0))), (0, 20, 0))
    assert listed(contents(pair, *supports_under(pair))) == [(2, round(figure().area))]


def test_supports_that_are_fused_leave_nearly_the_figure(contents):
    held = lifted(figure())
    (part,) = contents(fused(held, *supports_under(held))).parts
    assert np.abs(measure(part.shape) - measure(held)).max() < 0.01


def test_a_table_with_eight_thin_legs_is_not_supported(contents):
    legs = [moved(box(3, 3, 70), (x, y, 35)) for x in (-90, -30, 30, 90) for y in (-40, 40)]
    assert not contents(*legs, moved(box(200, 90, 4), (0, 0, 71))).parts


def test_the_smallest_parts_are_left_out_beyond_the_most(contents, monkeypatch):
    monkeypatch.setattr(finding, "MOST_PARTS", 3)
    found = contents(*(moved(box(n, n, n), (20 * n, 0, 0)) for n in range(1, 6)))
    assert (listed(found), found.left_out) == ([(1, 150), (1, 96), (1, 54)], 2)


def test_a_scene_of_very_many_copies_is_measured_without_placing_it(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    places = [pose(*rng.uniform(0, 2000, 3), rng.uniform(0, 360, 3)) for _ in range(120)]
    path = save_scene(
        tmp_path / "a.glb", [("a", figure(), places[:90]), ("b", flange(), places[90:])]
    )
    exact = load(path).whole()
    monkeypatch.setattr(whole, "_MOST_COPIED_FACES", 1000)
    monkeypatch.setattr(whole, "_STAND_IN_FACES", 5000)
    monkeypatch.setattr("shapeseek.readers.limits.FACES", Limit(20_000, "faces"))
    rough = load(path).whole(simplify=True)
    assert len(rough.shape.faces) < 6000
    assert (rough.face_count, rough.shape.area) == (
        exact.face_count,
        pytest.approx(exact.shape.area),
    )
    assert rough.extents == pytest.approx(exact.shape.extents)
    assert measure(rough.shape) == pytest.approx(measure(exact.shape), abs=2e-3)
    assert sorted(part.count for part in rough.contents.parts) == [30, 90]
    with pytest.raises(ShapeError, match="20,000 faces"):
        load(path).parse()


@pytest.mark.parametrize("seed", range(5))
def test_islands_are_those_that_merging_pair_by_pair_gives(seed):
    rng = np.random.default_rng(seed)
    lows = rng.uniform(0, 100, (80, 3))
    boxes = np.stack([lows, lows + rng.uniform(1, 16, (80, 3))], 1)
    reach = 0.02 * np.linalg.norm(boxes[:, 1] - boxes[:, 0], axis=1)[:, None]
    slow = [
        ({n}, low, high)
        for n, (low, high) in enumerate(zip(boxes[:, 0] - reach, boxes[:, 1] + reach, strict=True))
    ]
    while pair := next(
        (
            (a, b)
            for n, a in enumerate(slow)
            for b in slow[:n]
            if all(a[1] <= b[2]) and all(b[1] <= a[2])
        ),
        None,
    ):
        a, b = pair
        slow = [one for one in slow if one is not a and one is not b]
        slow.append((a[0] | b[0], np.minimum(a[1], b[1]), np.maximum(a[2], b[2])))
    labels = islands(boxes)
    assert {frozenset(np.flatnonzero(labels == n)) for n in labels} == {
        frozenset(s[0]) for s in slow
    }


def test_closure_and_overlaps_of_known_solids():
    lid_off = Mesh(box(9, 9, 9).vertices + 200, box(9, 9, 9).faces[:-4])
    inside, against = moved(box(2, 2, 2), (30, 20, 3)), moved(box(9, 9, 9), (30, 25, 10.5))
    bodies = bodies_of(joined(flange(), at(pin(), pose(99)), lid_off, inside, against))
    shells = closure(bodies)
    assert shells.is_solid.tolist() == [True, True, False, True, True]
    slow = [1 - trimesh.Trimesh(m.vertices, m.faces).euler_number // 2 for m in (flange(), pin())]
    assert shells.holes.tolist() == [*slow, 0, 0, 0]
    sunk, touching = overlaps(bodies, shells.is_solid)
    assert [tuple(pair) for pair in np.transpose(sunk)] == [(3, 0, 1)]
    assert (4, 0) in zip(touching.inner, touching.outer, strict=True)
