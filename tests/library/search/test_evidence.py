"""Each match stands where its own evidence puts it, and says so."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from workshop import block, bracket, mesh_of, pebble, placed, plate, rod, run, save, screw

from shapeseek import Library
from shapeseek.demo.scans import depth_view
from shapeseek.library.duplicates.finder import NOTHING
from shapeseek.library.duplicates.holders import Holders
from shapeseek.library.search import copies

SEEDS = range(6)


def lever(length=60, bore=6, sides=32):
    arm = block(length, 14, 8) + block(10, 14, 20, (5 - length / 2, 0, 6))
    return arm - rod(bore, 99, (length / 2 - 12, 2, 0), sides)


DESIGNS = {"lever": lever(), "bracket": bracket(), "screw": screw(6, 30), "pebble": pebble(1, 24)}
FILES = DESIGNS | {
    "lever coarse": placed(lever(sides=16), 1),
    "lever large": placed(lever(), 2, scale=3),
    "lever left": placed(lever(), 3, mirrored=True),
    "lever wide bore": lever(bore=6.6),
    "lever long": lever(110),
    "lever on a tray": lever() + screw(3, 12).translate((90, 0, 8)),
    "bracket right": placed(bracket(), 4, mirrored=True),
    "screw long": screw(6, 50),
    "screw large": placed(screw(6, 30), 5, scale=25.4),
    "other pebble": pebble(2, 24),
    "plate": plate(50),
    "brick": block(60, 14, 20),
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evidence").resolve() / "cad"
    for name, shape in FILES.items():
        save(folder / f"{name}.stl", shape)
    with Library(folder.parent / "library") as library:
        library.add(folder)
        yield library, folder


def random_query(library, seed):
    """One of the designs in any pose, at its size or at another, and in either hand."""
    rng = np.random.default_rng(seed)
    name, scale = list(DESIGNS)[seed % 4], rng.choice([1, rng.uniform(0.1, 30)])
    return name, library.read_query(placed(DESIGNS[name], seed + 10, scale, rng.random() < 0.3))


def standings(matches):
    return [
        (m.path.stem, m.evidence, m.is_close, pytest.approx(m.score, abs=1e-6)) for m in matches
    ]


def test_each_kind_of_evidence_has_its_place_and_its_words(shop):
    library, folder = shop
    matches = library.search(folder / "lever.stl", k=7)
    assert [(m.path.stem, m.evidence, m.copy, m.difference) for m in matches] == [
        ("lever", "copy", "identical", None),
        ("lever coarse", "copy", "same", None),
        ("lever large", "copy", "scaled", None),
        ("lever left", "copy", "mirrored", None),
        ("lever on a tray", "part", None, None),
        ("lever wide bore", "near", None, "bore 0.6 wider"),
        ("lever long", "length", None, "50 longer"),
    ]
    assert [f"{m.score:.2f}" for m in matches[3:]] == ["1.00", "0.99", "0.98", "0.97"]
    assert {m.evidence for m in library.find("lever")} == {"name"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_proved_copy_precedes_all_that_is_unproved(shop, seed):
    name, query = random_query(shop[0], seed)
    matches = shop[0].search(query, k=99)
    proved = [bool(match.copy) for match in matches]
    assert proved == sorted(proved, reverse=True) == [m.evidence == "copy" for m in matches]
    assert name in [match.path.stem for match in matches if match.copy]
    for values in ([m.score for m in matches], [m.is_close for m in matches]):
        assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_score_depends_neither_on_k_nor_on_the_evidence_of_others(shop, seed):
    library, folder = shop
    query = random_query(library, seed)[1]
    everything = library.search(query, k=99)
    for k in (1, 3, 8):
        assert library.search(query, k=k) == everything[:k]
    for match in everything[:8]:  # alone, no other file is compared
        assert standings(library.search(query, under=match.path)) == standings([match])
    unproved = {match.id: match for match in library.search(query, k=99, prove=False)}
    by_looks = [match for match in everything if match.evidence == "looks"]
    assert standings(unproved[match.id] for match in by_looks) == standings(by_looks)
    assert not any(match.is_close for match in by_looks if match.path.stem == "plate")
    assert folder / "plate.stl" in [match.path for match in by_looks]


def test_the_order_of_indexing_does_not_matter(shop, tmp_path):
    library, folder = shop
    with Library(tmp_path / "library") as other:
        other.add(*np.random.default_rng(0).permutation(sorted(folder.iterdir()))[:9])
        other.add(folder)
        for seed in SEEDS:
            query = random_query(library, seed)[1]
            assert standings(other.search(query, k=99)) == standings(library.search(query, k=99))


def test_a_plain_part_is_not_close_to_a_plain_thing_of_another_size(library, tmp_path):
    door = block(2100, 900, 60) - block(1500, 600, 20, (0, 0, 30))
    library.add(save(tmp_path / "cad/door.stl", door))
    card = block(32, 24, 2.1) - block(4, 4, 9, (16, 12, 0))
    assert not library.search(mesh_of(card))[0].is_close


def test_what_a_search_had_no_time_to_compare_is_reported_and_stays_high(shop, monkeypatch):
    monkeypatch.setattr(copies, "QUICK", copies.QUICK._replace(files=1))
    matches = shop[0].search(placed(lever(sides=40), 7), k=5)
    untried = {failure.path for failure in matches.unchecked}
    assert [match.evidence for match in matches].count("copy") == 1
    assert all(m.path in untried and m.is_close for m in matches if m.evidence == "looks")
    assert {failure.reason for failure in matches.unchecked} == {"there was too much to compare"}


def test_nothing_is_new_or_unused_that_was_not_compared(shop, monkeypatch):
    library, _ = shop
    monkeypatch.setattr(Holders.__init__, "__defaults__", (0.03, None, None, NOTHING))
    (finding,) = library.check(mesh_of(lever(sides=40)))
    assert finding.verdict == "failed" and "too much to compare" in finding.reason
    assert library.where_used(mesh_of(lever(sides=40))).unchecked


def test_thirty_tags_that_differ_by_a_number_each_find_their_own(tmp_path):
    zipfile.ZipFile(Path(__file__).with_name("cases") / "tags.zip").extractall(tmp_path)
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "vault")
        findings = library.check(tmp_path / "incoming", pictures=False)
        assert [(one.verdict, one.match.path.stem, one.copy_of) for one in findings] == [
            ("copy", str(number), None) for number in range(100, 130)
        ]
        last = tmp_path / "incoming/114-coarse.stl"  # twenty others have nearer measures
        assert [use.path.stem for use in library.where_used(last)] == ["114"]
        assert [m.path.stem for m in library.search(last) if m.copy] == ["114"]


def test_check_names_a_part_of_the_same_size_beside_a_near_one_of_another(library, tmp_path):
    save(tmp_path / "cad/M10x35.stl", screw(10, 35))
    save(tmp_path / "cad/M10x30.stl", screw(10, 30) - rod(7, 20, (0, 0, -12)))
    library.add(tmp_path / "cad")
    incoming = save(tmp_path / "new.stl", screw(10, 30))
    (finding,) = library.check(incoming)
    assert (finding.match.path.stem, finding.lookalike.path.stem) == ("M10x35", "M10x30")
    assert [m.path.stem for m in library.search(incoming)] == ["M10x30", "M10x35"]
    assert "M10x30.stl looks like it" in run("check", incoming, "--library", library.path)[1]


@pytest.mark.parametrize("table", [False, True])
def test_same_size_keeps_the_model_of_a_scan_in_metres(shop, table):
    points = depth_view(mesh_of(bracket()), np.random.default_rng(0), table=table).points
    matches = shop[0].search(points / 1000, same_size=True)
    assert (matches[0].path.stem, matches[0].fit.scale) == ("bracket", 1000)
    assert all(abs((match.part or match).size / 60 - 1) < 0.05 for match in matches)
    assert not any(m.fit for m in shop[0].search(points * 0.37, same_size=True) if m.is_close)


def test_an_assumed_slip_of_the_unit_is_said(library, tmp_path):
    shutil.copy(Path(__file__).with_name("cases") / "plate_of_copies_a.3mf", tmp_path)
    library.add(tmp_path / "plate_of_copies_a.3mf")
    size = library.entries()[0].size
    assert library.search(mesh_of(block(size, 1, 1)), same_size=True)[0].assumed_scale is None
    query = save(tmp_path / "inches.stl", block(size / 25.4, 1, 1))
    options = query, "--same-size", "--library", library.path
    assert "only if the query is scaled x25.4 (inches to millimetres)" in run("search", *options)[1]
    out = run("search", *options, "--json", "--csv", tmp_path / "out.csv")[1]
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["evidence"], row["assumed_scale"]) == ("looks", "25.4")
    assert json.loads(out)["matches"][0]["assumed_scale"] == 25.4
