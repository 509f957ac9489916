"""Small pairs of files that must be told apart, or must be found to be copies."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import trimesh
from workshop import placed, save, subdivided

from shapeseek import Library, compare, read_shape
from shapeseek.matching import comparison as matching

CASES = Path(__file__).parent.resolve() / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("cases") / "library") as library:
        library.add(CASES)
        yield library


def names(entries):
    return {entry.path.name for entry in entries}


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["ask"])
def test_every_way_of_asking_agrees(library, case):
    ask, other, is_copy = CASES / case["ask"], CASES / case["with"], case["must"] == "copy"
    assert any({ask, other} <= set(group.paths) for group in library.duplicates()) == is_copy
    assert (compare(other, ask).relation == "same") == is_copy
    marks = {match.path: match.copy for match in library.search(ask, k=len(library))}
    assert (marks[other] == "same") == is_copy


def test_near_copies_join_apart_from_the_copies_and_say_how_they_differ(library):
    groups, plain = library.duplicates(near=True), library.duplicates()
    found = {
        frozenset([group.reference.path.name, member.path.name]): member.describe()
        for group in groups
        for member in group.near
    }
    assert found.pop(frozenset(["lid_80.0.stl", "lid_80.2.stl"])).startswith("bore 0.2 ")
    assert found.pop(frozenset(["block_22.0.stl", "block_22.2.stl"])).startswith("bore 0.2 ")
    assert not found.keys() & {frozenset(["ball_solid.stl", "ball_hollow.stl"])}
    assert [group.copies for group in groups if group.copies] == [group.copies for group in plain]
    assert not any(group.freeable_bytes for group in groups)


def test_sizes_and_filters_are_in_millimetres(library):
    sizes = {
        entry.path.name: (entry.size, entry.units) for entry in library.entries(name="bracket")
    }
    assert sizes == {
        "bracket.3mf": (100, "mm"),
        "bracket.glb": (100, "mm"),
        "bracket_2540mm.dae": (2540, "mm"),
    }
    assert names(library.entries(min_size=2000, name="bracket")) == {"bracket_2540mm.dae"}
    same = names(library.search(CASES / "bracket.3mf", same_size=True))
    assert "bracket.glb" in same and "bracket_2540mm.dae" not in same


def test_a_transform_is_between_the_numbers_of_the_two_files():
    first, second = (read_shape(CASES / name) for name in ("bracket.3mf", "bracket.glb"))
    transform = compare(CASES / "bracket.3mf", CASES / "bracket.glb").transform
    placed = second.vertices @ transform[:3, :3].T + transform[:3, 3]
    assert np.ptp(placed, axis=0) == pytest.approx(first.extents, rel=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_neither_the_order_nor_the_pose_changes_a_round_parts_difference(seed):
    lids = [read_shape(CASES / f"lid_{bore}.stl") for bore in ("80.0", "80.2")]
    lids = [placed(lid, seed + n) for n, lid in enumerate(lids)] if seed else lids
    for first, second in (lids, lids[::-1]):
        found = matching.compare(first, second)
        assert found.deviation == pytest.approx(0.1, abs=0.003)
        points = found.first.shape.vertices - found.first.shape.vertices.mean(0)
        axis = np.linalg.svd(points, full_matrices=False)[2][2]
        radii = np.linalg.norm(np.cross(points, axis), axis=1)
        assert found.first.deviations[radii > radii.max() - 0.5].max() < 0.005  # the outer wall


def test_two_cad_files_are_not_joined_by_a_coarse_mesh_that_is_a_copy_of_both(tmp_path):
    for name in ("pole_round.step", "pole_12_sided.step"):
        shutil.copy(CASES / name, tmp_path)
    twelve = read_shape(CASES / "pole_12_sided.step")
    fine = subdivided(subdivided(twelve))
    trimesh.Trimesh(fine.vertices / 1000, fine.faces).export(tmp_path / "pole.glb")
    with Library(tmp_path / "library") as library:
        library.add(tmp_path)
        assert [names(group.members) for group in library.duplicates()] == [
            {"pole_12_sided.step", "pole.glb"}
        ]


def test_faces_stored_both_ways_count_once():
    result = compare(CASES / "part_a.stl", CASES / "two_sided_a.dae")
    assert result.second.area == pytest.approx(result.first.area, rel=1e-4)
    assert result.second.volume == pytest.approx(result.first.volume, rel=1e-4)


def test_a_thin_shell_is_named_as_one():
    result = compare(CASES / "ball_solid.stl", CASES / "ball_hollow.stl")
    assert result.difference.startswith("hollow, with walls of 1.")


def test_a_file_without_a_unit_matches_either_reading_but_joins_no_two_sizes(tmp_path):
    for name in ("bracket.3mf", "bracket_2540mm.dae"):
        shutil.copy(CASES / name, tmp_path)
    plain = save(tmp_path / "plain/bracket.stl", read_shape(CASES / "bracket.3mf"))
    assert compare(plain, tmp_path / "bracket_2540mm.dae").relation == "same"
    with Library(tmp_path / "library") as library:
        library.add(tmp_path)
        for options in ({}, {"near": True}, {"against": plain.parent}):
            (group,) = library.duplicates(**options)
            assert names(group.members) == {"bracket.stl", "bracket.3mf"}
        library.remove(tmp_path / "bracket.3mf")
        (group,) = library.duplicates()
        assert names(group.members) == {"bracket.stl", "bracket_2540mm.dae"}
        assert len(library.search(plain, same_size=True)) == 2
