"""What counts as one shape, and what must be told apart."""

from functools import partial

import numpy as np
import pytest
from manifold3d import Manifold
from workshop import (
    block,
    bracket,
    decimated,
    flange,
    is_same,
    mesh_of,
    pebble,
    placed,
    plate,
    proof,
    rod,
    screw,
    solid_of,
    stretched,
    subdivided,
)

from shapeseek.demo.parts import gear, spring
from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import moved


def pip(*at):
    return Manifold.sphere(1.5, 12).translate(at)


SHAPES = {
    "bracket": bracket(),
    "cube": block(20, 20, 20),
    "die": block(20, 20, 20) - pip(10, 3, 5) - pip(-4, 10, 1),
    "ball": Manifold.sphere(20, 32),
    "dimpled ball": Manifold.sphere(20, 32) - pip(12, 16, 0) - pip(0, 0, 20),
    "tetrahedron": Manifold.tetrahedron(),
    "rod": rod(10, 80),
    "squat rod": rod(20, 17.3),  # its three spreads tie
    "screw": screw(8, 30),
    "flange": flange(),
    "gear": gear(37, 8),
    "spring": spring(4, 10, 6),
    "pebble": pebble(),
    "sheet": Mesh(np.array([(0, 0, 0), (9, 0, 0), (2, 5, 0.0)]), np.array([(0, 1, 2)])),
}
SHAPES = {name: mesh_of(shape) for name, shape in SHAPES.items()}


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("seed", range(2))
def test_a_turned_copy_is_the_same_however_symmetric(name, seed):
    fit = proof(placed(SHAPES[name], seed + 10), placed(SHAPES[name], seed))
    assert (fit.scale, fit.mirrored) == (1, False)
    assert fit.deviation < 1e-5 * SHAPES[name].extents.max() < fit.tolerance


@pytest.mark.parametrize("name", ["bracket", "cube", "flange", "pebble"])
@pytest.mark.parametrize("scale", [25.4, 0.001, 1.005])
def test_a_scaled_copy_tells_its_scale(name, scale):
    fit = proof(SHAPES[name], placed(SHAPES[name], scale=scale))
    assert fit.scale == pytest.approx(scale, rel=1e-5)
    assert not fit.mirrored


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("name", ["bracket", "die", "spring", "pebble"])
def test_the_other_hand_is_mirrored(name, scale):
    fit = proof(SHAPES[name], placed(SHAPES[name], scale=scale, mirrored=True))
    assert fit.mirrored
    assert fit.scale == pytest.approx(scale, rel=1e-5)


def test_one_small_pocket_gives_a_large_plate_a_hand():
    left = block(400, 300, 5) - rod(2, 2, (120, 70, 2.5))
    assert proof(left, placed(left, mirrored=True)).mirrored


@pytest.mark.parametrize("name", ["screw", "flange", "cube"])
def test_the_mirror_image_of_a_symmetric_part_is_the_same(name):
    assert is_same(SHAPES[name], placed(SHAPES[name], mirrored=True))


@pytest.mark.parametrize("sides", [(64, 13), (48, 16), (32, 24), (19, 16)])
@pytest.mark.parametrize(
    "make",
    [
        lambda sides: plate(sides=sides),
        lambda sides: screw(8, 30, sides),
        lambda sides: flange(sides=sides, angle=7 * sides),
        lambda sides: rod(30, 2, sides=sides) - rod(12, 9, sides=sides),
        lambda sides: Manifold.sphere(10, sides + 8),
    ],
    ids=["plate", "screw", "flange", "washer", "ball"],
)
def test_a_coarser_export_is_the_same(make, sides):
    fine, coarse = make(sides[0]), placed(make(sides[1]))
    assert is_same(fine, coarse)
    assert is_same(coarse, fine)


@pytest.mark.parametrize("shape", [mesh_of(plate(sides=64)), pebble()], ids=["plate", "pebble"])
def test_a_subdivided_copy_is_the_same(shape):
    assert is_same(shape, placed(subdivided(shape)))


@pytest.mark.parametrize("name", ["bracket", "pebble"])
@pytest.mark.parametrize("turned", [False, True])
def test_a_copy_with_rounded_coordinates_is_the_same(name, turned):
    mesh = placed(SHAPES[name]) if turned else SHAPES[name]
    step = mesh.extents.max() / (2**12 if turned else 2**14 - 1)
    assert is_same(SHAPES[name], Mesh((mesh.vertices / step).round() * step, mesh.faces))


def test_float32_far_from_the_origin_is_the_same():
    mesh = placed(bracket())
    far = (mesh.vertices + 2e5).astype(np.float32).astype(float)
    assert is_same(bracket(), Mesh(far, mesh.faces))


@pytest.mark.parametrize("sides", [(32, 32), (64, 16), (16, 64), (16, 16), (12, 12), (24, 25)])
@pytest.mark.parametrize("length", [40, 800])
def test_a_wider_bore_differs(length, sides):
    narrow = plate(length, 5.0, sides=sides[0])
    wide = placed(plate(length, 5.2, sides=sides[1], phase=0.5 * (sides[1] > 12)))
    assert proof(narrow, wide) is None


@pytest.mark.parametrize("sides", [(32, 32), (64, 24), (24, 64)])
def test_a_wider_bore_differs_beside_facets_ten_times_as_deep(sides):
    assert proof(flange(5.0, sides[0]), placed(flange(5.2, sides[1]))) is None


EDITS = {
    "a small hole": lambda part: part - rod(1, 99, (-70, 40, 0)),
    "a pinhole": lambda part: part - rod(0.3, 99, (-70, 40, 0), 64),
    "a square hole": lambda part: part - block(1, 1, 99, (-70, 40, 0)),
    "a hidden cavity": lambda part: part - block(1, 1, 1, (-70, 40, 0)),
    "a hidden bubble": lambda part: part - Manifold.sphere(0.5, 16).translate((-70, 40, 0)),
    "a shallow pocket": lambda part: part - block(20, 10, 0.2, (-70, 40, 2)),
    "a raised label": lambda part: part + block(20, 10, 0.2, (-70, 40, 2)),
    "a skimmed face": lambda part: part - block(999, 999, 0.2, (0, 0, 2)),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize(
    ("make", "sides"),
    [(plate, (32, 32)), (plate, (48, 24)), (partial(flange, angle=0, thickness=4), (24, 40))],
    ids=["plate", "coarser plate", "finer disc"],
)
def test_a_small_edit_of_a_large_part_differs(make, sides, edit):
    plain, edited = make(sides=sides[0]), placed(EDITS[edit](make(sides=sides[1])))
    assert proof(plain, edited) is None


def test_a_revision_with_many_small_edits_is_no_decimation():
    def part(changes):
        solid = block(300, 200, 8)
        for n, change in enumerate(changes):
            solid -= rod(4 + n + change, 99, (30 * n - 120, 10 * n - 40, 0), 32 - bool(change) * n)
        return solid

    assert proof(part(np.zeros(8)), placed(part(-0.1 * 1.4 ** np.arange(8)))) is None


def test_a_chamfer_and_a_fillet_differ_from_each_other_and_from_a_sharp_edge():
    sharp, corner = block(100, 60, 20), block(2, 2, 99, (49, 29, 0))
    chamfered = sharp - corner + rod(4, 20, (48, 28, 0), 4)
    filleted = sharp - corner + rod(4, 20, (48, 28, 0))
    assert proof(sharp, chamfered) is None
    assert proof(sharp, filleted) is None
    assert proof(chamfered, filleted) is None


@pytest.mark.parametrize("other", [(8, 31), (8.2, 30), (10, 30), (8, 30.1)])
def test_neighbouring_screws_differ(other):
    assert proof(screw(8, 30, 48), placed(screw(*other, 24))) is None


def test_a_drilled_sculpture_differs_even_when_decimated():
    drilled = solid_of(pebble()) - rod(1.5, 99, (5, 3, 0))
    assert proof(pebble(), drilled) is None
    assert proof(decimated(pebble()), drilled) is None


def test_a_hole_in_an_open_sheet_differs():
    solid = mesh_of(plate() - rod(1, 99, (-70, 40, 0)))
    tops = [
        Mesh(mesh.vertices, mesh.faces[(mesh.triangles[..., 2] > 0).all(1)])
        for mesh in (mesh_of(plate()), solid)
    ]
    assert is_same(tops[0], placed(tops[0]))
    assert proof(*tops) is None


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize(
    "shape", [mesh_of(block(500, 400, 0.05)), pebble()], ids=["foil", "pebble"]
)
def test_a_stretch_of_a_tenth_differs(shape, axis):
    assert proof(shape, placed(stretched(shape, 1 + np.eye(3)[axis] / 10))) is None


def test_a_given_tolerance_is_a_plain_length():
    narrow, wide = plate(bore=5.0), placed(plate(bore=5.2))
    fit = proof(narrow, wide, tolerance=0.11)
    assert fit.deviation == pytest.approx(0.1, rel=0.03)
    assert fit.tolerance == pytest.approx(0.11)
    assert proof(narrow, wide, tolerance=0.09) is None
    assert proof(plate(sides=64), plate(sides=16), tolerance=0.01) is None


def test_a_tolerance_larger_than_the_parts_does_not_make_them_alike():
    assert proof(block(1, 1, 1), rod(1, 1), tolerance=5) is None


def test_clouds_match_only_the_same_points():
    cloud = PointCloud(sample_points(pebble(), 3000))
    turned = placed(Mesh(cloud.points, np.arange(3000).reshape(-1, 3))).vertices
    assert is_same(cloud, PointCloud(turned[::-1]))
    assert proof(cloud, PointCloud(sample_points(pebble(), 3000, seed=1))) is None
    assert proof(cloud, pebble()) is None


def test_remodelled_pieces_of_a_sculpture_are_no_decimation():
    def with_knobs(seed, sides):
        knobs = [pebble(seed + n, sides) for n in range(6)]
        knobs = [moved(k, (5 * n - 15, 0, 19), scale=0.01 * (n + 2)) for n, k in enumerate(knobs)]
        return joined(pebble(), *knobs)

    assert proof(with_knobs(1, 20), with_knobs(9, 16)) is None


@pytest.mark.parametrize("split", [False, True])
def test_with_the_same_facets_a_dent_shallower_than_they_are_differs(split):
    plain = pebble(sides=16)
    near = np.linalg.norm(plain.vertices - plain.vertices[40], axis=1) < 6
    dented = Mesh(plain.vertices * np.where(near, 0.995, 1)[:, None], plain.faces)
    if split:
        (a, b, c), middle = plain.faces[0], len(plain.vertices)
        thirds = [(a, b, middle), (b, c, middle), (c, a, middle)]
        vertices = np.r_[dented.vertices, dented.triangles[:1].mean(1)]
        dented = Mesh(vertices, np.r_[plain.faces[1:], thirds])
    assert proof(plain, placed(dented)) is None


def lid(bore, sides):
    return rod(bore // 1 + 8, 20, sides=sides) - rod(bore, 20, (0, 0, 2), sides)


@pytest.mark.parametrize("sides", [(24, 24), (24, 30), (48, 24), (32, 64)])
@pytest.mark.parametrize("bore", [20, 120])
def test_a_tenth_more_clearance_differs_and_other_facets_do_not(bore, sides):
    assert proof(lid(bore, sides[0]), placed(lid(bore + 0.1, sides[1]))) is None
    assert is_same(lid(bore, sides[0]), placed(lid(bore, sides[1])))


def test_a_flat_on_a_coarse_shaft_may_not_move():
    def shaft(flat, sides):
        return rod(40, 60, sides=sides) - block(10, 99, 99, (flat + 5, 0, 0))

    assert is_same(shaft(17, 64), placed(shaft(17, 30)))
    for flat, seed in [(15, 0), (17, 0), (17, 3), (17, 5)]:
        assert not is_same(shaft(flat, 24), placed(shaft(flat + 0.1, 40), seed))


@pytest.mark.parametrize("length", [99, 20], ids=["all along", "at one end"])
@pytest.mark.parametrize(("depth", "sides"), [(0.2, (24, 24)), (0.2, (48, 32)), (0.05, (64, 96))])
def test_a_face_much_wider_than_its_neighbours_is_a_flat(depth, sides, length):
    def shaft(depth, sides):
        return rod(8, 60, sides=sides) - block(8, 99, length, (8 - depth, 0, 30 * (length < 60)))

    flat = placed(shaft(depth, sides[0]))
    assert is_same(flat, placed(shaft(depth, sides[1]), 1))
    for other in (0, depth + 0.1):
        assert proof(flat, placed(shaft(other, sides[1]), 2)) is None


@pytest.mark.parametrize("bore", [5.0, 5.2])
def test_the_verdict_does_not_depend_on_pose_face_order_or_which_comes_first(bore):
    def part(bore, sides):
        return bracket() + Manifold.sphere(9, sides) - rod(bore, 99, (15, -10, 0), sides)

    one, other = part(5.0, 64), part(bore, 24)
    verdicts = [
        proof(*[placed(one, seed), placed(other, seed + 9)][:: (-1) ** seed]) for seed in range(4)
    ]
    if bore != 5:
        assert verdicts == [None] * 4
    else:
        figures = np.array([(verdict.deviation, verdict.tolerance) for verdict in verdicts])
        assert figures == pytest.approx(figures[[0, 0, 0, 0]], rel=0.05)


@pytest.mark.parametrize("name", ["cube", "rod", "screw", "bracket"])
def test_a_copy_that_was_only_shifted_is_not_turned(name):
    assert not proof(SHAPES[name], moved(SHAPES[name], (7, 8, 9))).turned
    assert proof(SHAPES[name], moved(SHAPES[name], turn=(20, 0, 0))).turned


@pytest.mark.parametrize("seed", range(12))
def test_a_flat_a_few_facets_deep_is_never_lost_between_two_meshes(seed):
    rng = np.random.default_rng(seed)
    diameter, sides = rng.uniform(5, 60), rng.choice([24, 32, 48, 64, 96], 2, replace=False)
    length, facet = diameter * rng.uniform(0.5, 6), diameter / 2 * (1 - np.cos(np.pi / sides.min()))
    reach = rng.choice([0.3, 3]) * length  # along a part of the shaft, or all of it
    cut = block(diameter, diameter, reach, (diameter - rng.uniform(2.2, 3) * facet, 0, length / 2))
    flatted, plain = (rod(diameter, length, sides=n, phase=rng.random()) for n in sides)
    assert not is_same(placed(flatted - cut, seed), placed(plain, seed + 1))
