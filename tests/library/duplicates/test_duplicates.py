"""Groups in a real library, and the command that lists them."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from workshop import block, bracket, placed, plate, rod, run, save

from shapeseek import Library, LibraryError, ShapeseekError
from shapeseek.library.duplicates import grouping

BRACKETS = {
    "old/bracket.stl",
    "new/=bracket.stl",
    "new/kit.zip/bracket.stl",
    "new/bracket turned.stl",
}
PLATES = {"old/plate.stl", "new/plate coarse.stl"}
PEBBLES = {"old/pebble.stl", "new/pebble fine.stl"}


def names(groups, folder):
    return [{path.relative_to(folder).as_posix() for path in group.paths} for group in groups]


def count_proofs(library, monkeypatch):
    """A list that grows by one for each task that the workers are given."""
    calls, work = [], library.workers.run
    monkeypatch.setattr(library.workers, "run", lambda *a, **k: calls.append(a) or work(*a, **k))
    return calls


@pytest.fixture
def pair(tmp_path):
    """A library of two copies, a/one.stl and b/two.stl, that has found them once."""
    one, two = (
        save(tmp_path / "a/one.stl", bracket()),
        save(tmp_path / "b/two.stl", placed(bracket())),
    )
    save(tmp_path / "b/other.stl", block(1, 2, 3))
    with Library(tmp_path / "library") as library:
        library.add(one.parent, two.parent)
        assert len(library.duplicates()) == 1
        yield library, two


def test_a_group_is_one_shape_size_and_hand(indexed):
    folder, library = indexed
    groups = library.duplicates()
    assert names(groups, folder) == [BRACKETS, PEBBLES, PLATES]
    assert [group.reference.path.parent.name for group in groups] == ["old"] * 3
    assert [m.relation for m in groups[0].members] == [
        "reference",
        "identical",
        "identical",
        "same",
    ]
    assert 0.03 < groups[2].copies[0].deviation < 0.09  # the sag of 16 sides on an 8 mm hole
    assert all(m.deviation <= m.tolerance for group in groups for m in group.members)
    assert not groups.unchecked


def test_only_identical_loose_files_count_as_space(indexed):
    folder, library = indexed
    size = (folder / "old/bracket.stl").stat().st_size
    assert [group.freeable_bytes for group in library.duplicates()] == [size, 0, 0]


def test_variants_join_when_asked_and_say_how(indexed):
    folder, library = indexed
    group = library.duplicates(variants=True)[0]
    assert group.reference.path == folder / "old/bracket.stl"
    assert len(group.copies) == 3
    assert {m.path.name: m.describe() for m in group.variants} == {
        "bracket inches.stl": "scaled x1/25.4 (millimetres to inches)",
        "bracket right.stl": "mirrored",
    }


def test_a_tolerance_replaces_the_default_rule(indexed):
    folder, library = indexed
    assert PLATES | {"new/plate wide bore.stl"} in names(library.duplicates(tolerance=0.2), folder)
    assert names(library.duplicates(tolerance=0.001), folder) == [BRACKETS, PEBBLES]
    for wrong in (0, -1, float("nan"), float("inf")):
        with pytest.raises(ShapeseekError, match="a length above 0"):
            library.duplicates(tolerance=wrong)


def test_one_folder_alone_or_against_another(indexed):
    folder, library = indexed
    assert library.duplicates(under=folder / "old") == []
    for against in (folder / "new", folder):
        groups = library.duplicates(under=folder / "old", against=against)
        sides = [[path.relative_to(folder).parts[0] for path in group.paths] for group in groups]
        assert sides == [["new", "old"]] * 3
    assert names(library.duplicates(against=folder / "old"), folder) == [BRACKETS, PEBBLES, PLATES]
    with pytest.raises(LibraryError, match="holds nothing from"):
        library.duplicates(against=folder / "typo")


def test_search_marks_verified_copies_and_no_near_miss(indexed, tmp_path):
    _, library = indexed
    marks = {m.path.name: m.copy for m in library.search(save(tmp_path / "q.stl", plate()), k=20)}
    assert {name for name in marks if marks[name]} == {"plate.stl", "plate coarse.stl"}
    query = save(tmp_path / "q.stl", placed(bracket(), seed=5))
    marks = {match.path.name: match.copy for match in library.search(query, k=20)}
    hands = ("bracket.stl", "bracket inches.stl", "bracket right.stl")
    assert [marks[name] for name in hands] == ["same", "scaled", "mirrored"]


def test_groups_do_not_chain(tmp_path):
    for step in range(4):
        save(tmp_path / f"cad/{step}.stl", plate(bore=5 + 0.2 * step))
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "cad")
        groups = library.duplicates(tolerance=0.12)
    assert groups
    for group in groups:
        assert all(
            abs(int(m.path.stem) - int(group.reference.path.stem)) == 1 for m in group.copies
        )


def test_a_large_family_takes_one_proof_a_file(tmp_path, monkeypatch):
    count = 24
    for seed in range(count):
        save(tmp_path / f"cad/{seed}.stl", placed(block(10, 10, 10), seed))
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "cad")
        proofs = count_proofs(library, monkeypatch)
        assert [len(group.paths) for group in library.duplicates()] == [count]
    assert len(proofs) == count - 1


def test_near_sizes_that_pass_the_budget_are_reported_and_a_later_run_goes_on(
    tmp_path, monkeypatch
):
    count = 24
    for n in range(count):
        save(tmp_path / f"cad/{n}.stl", block(30 + 0.01 * n, 20, 10))
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "cad")
        proofs = count_proofs(library, monkeypatch)
        monkeypatch.setattr(grouping, "_BUDGET", grouping.THOROUGH._replace(files=20))
        first, second = library.duplicates(), library.duplicates()
        assert (first, len(first.unchecked), second, second.unchecked) == ([], 3, [], [])
        assert len(proofs) == count * (count - 1) // 2
        proofs.clear()
        (group,) = library.duplicates(near=True)
    assert (len(group.near), group.copies, len(proofs)) == (count - 1, [], count - 1)


def test_a_near_copy_brings_its_own_copies_along(tmp_path):
    save(tmp_path / "cad/fine.stl", plate(sides=64))
    wide = save(tmp_path / "cad/wide.stl", plate(bore=5.2))
    save(tmp_path / "cad/wide turned.stl", placed(plate(bore=5.2, sides=24)))
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "cad")
        (group,) = library.duplicates(near=True)
    assert [(m.relation, m.difference, m.copy_of) for m in group.members[1:]] == [
        ("near", "bore 0.2 wider", None),
        ("near", "bore 0.2 wider", wide),
    ]
    status, out, _ = run("duplicates", "--near", "--library", library.path)
    assert status == 0 and "0 copies and 2 near copies in 1 group" in out
    assert out.index("not proved the same") < out.index("a verified copy of wide.stl")


def test_a_verified_copy_comes_before_other_sizes_and_says_that_it_is_turned(tmp_path):
    def nut(size, sides):
        return rod(1.8 * size, 0.8 * size, sides=6) - rod(size, 99, sides=sides)

    for size in (5, 8, 12):
        save(tmp_path / f"cad/M{size}.stl", nut(size, 64))
    save(tmp_path / "cad/M10.stl", placed(nut(10, 12)))
    query = save(tmp_path / "query.stl", nut(10, 64))
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "cad")
        best, *others = library.search(query)
        assert library.search(query, k=1) == [best]
    assert (best.path.name, best.copy, best.turned) == ("M10.stl", "same", True)
    assert best.score >= others[0].score
    assert "verified copy, turned" in run("search", query, "--library", library.path)[1]


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: save(path, block(1, 2, 4))])
def test_a_search_does_not_vouch_for_a_file_that_is_not_as_indexed(pair, tmp_path, spoil):
    library, two = pair
    one = tmp_path / "a/one.stl"
    twin = shutil.copy(one, tmp_path / "a/twin.stl")
    library.refresh()
    marks = [(match.copy, match.identical_to) for match in library.search(one, k=3)]
    assert marks == [("identical", None), ("identical", one), ("same", None)]
    spoil(twin)
    spoil(two)
    marks = [(match.copy, match.identical_to) for match in library.search(one, k=3)]
    assert marks == [("identical", None), (None, None), (None, None)]
    out = run("search", one, "--library", library.path)[1]
    assert "same bytes" not in out and "verified" not in out
    (gone,) = library.entries(name="two")
    assert [match.copy for match in library.search_by_id(gone.id)] == [None] * 4


def test_a_drive_unplugged_inside_a_folder_is_away_and_not_gone(tmp_path):
    save(tmp_path / "cad/one.stl", bracket())
    save(tmp_path / "cad/drive/two.stl", placed(bracket()))
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "cad")
        library.duplicates()
        (tmp_path / "cad/drive").rename(tmp_path / "away")
        (tmp_path / "cad/drive").mkdir()  # its bare mount point
        groups = library.duplicates()
    assert [member.reachable for member in groups[0].members] == [True, False]
    assert groups.unchecked == []


def test_verdicts_are_stored_until_a_file_changes(pair, monkeypatch):
    library, two = pair
    with Library(library.path) as again:
        proofs = count_proofs(again, monkeypatch)
        assert len(again.duplicates()) == 1
        assert not proofs

    save(two, bracket() - block(1, 1, 99, (-10, 10, 0)))
    groups = library.duplicates()
    assert groups == []
    assert [(f.path.name, "changed" in f.reason) for f in groups.unchecked] == [("two.stl", True)]
    library.refresh()
    assert library.duplicates() == library.duplicates().unchecked == []


def test_a_deleted_file_is_no_copy_but_an_absent_drive_is_flagged(pair, tmp_path):
    library, two = pair
    shutil.move(two.parent, tmp_path / "unplugged")
    (group,) = library.duplicates()
    assert {m.path.name: m.reachable for m in group.members} == {"one.stl": True, "two.stl": False}
    with Library(library.path) as again:
        unproved = again.duplicates(tolerance=0.1)
    assert (unproved, [failure.path.name for failure in unproved.unchecked]) == ([], ["two.stl"])

    shutil.move(tmp_path / "unplugged", two.parent)
    two.unlink()
    assert library.duplicates() == []


def test_an_empty_library_has_no_groups(tmp_path):
    with Library(tmp_path / "library") as library:
        assert library.duplicates() == []


def test_the_command_gives_the_evidence_in_each_form(indexed, tmp_path):
    folder, library = indexed
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    common = ("duplicates", "--library", library.path)
    status, out, _ = run(*common, "--variants", "--csv", tmp_path / "report.csv")
    assert status == 0
    assert "5 copies and 2 variants in 3 groups" in out
    assert out.index("bracket turned") < out.index("not spare copies") < out.index("bracket right")
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        rows = {row["path"]: row for row in csv.DictReader(file)}
    assert len(rows) == 10
    assert float(rows[str(folder / "new/bracket inches.stl")]["scale"]) == pytest.approx(
        1 / 25.4, 1e-4
    )

    report = json.loads(run(*common, "--json")[1])
    assert [g["paths"] for g in report["groups"]] == [
        list(map(str, group.paths)) for group in library.duplicates()
    ]
    assert run(*common, folder / "old")[1].startswith("No copies.")
    assert before == {path: path.read_bytes() for path in folder.rglob("*.*")}
