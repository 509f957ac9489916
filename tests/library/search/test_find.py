"""Searching by words: names, and meaning."""

import csv
import json
import shutil
import zipfile

import numpy as np
import pytest
import trimesh
from PIL import Image, ImageDraw
from workshop import placed, run, save, screw

from shapeseek import Library, LibraryError
from shapeseek.demo.parts import make_parts
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import moved
from shapeseek.library.indexing.saving import update_codes
from shapeseek.library.store import codes
from shapeseek.render import portrait

NAMES = [
    "ISO4032_Hex_Nut_M6.stl",
    "HexNutM60.stl",
    "Fasteners/nuts/wing-m6.stl",
    "Träger 支架 v1.2.stl",
    "boxes/M2.5x8.stl",
    "near 'OR' (not)!.stl",
]


@pytest.fixture
def named(library, stock, tmp_path):
    for name in NAMES:
        (tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(stock / "brick.stl", tmp_path / "vault" / name)
    library.add(tmp_path / "vault")
    return library


def test_names_match_in_any_order_case_and_spelling(named, tmp_path):
    for words, wanted in {
        "nut hex": [1, 0],
        "HEX-NUT m6": [0],
        "hexnut": [1, 0],
        "HexNut": [1, 0],
        "iso4032": [0],
        "ISO 4032": [0],
        "m6": [2, 0],
        "m6 nuts": [0, 2],
        "fastener wing": [2],
        "trager": [3],
        "tra\N{COMBINING DIAERESIS}ger": [3],
        "支架": [3],
        "架支": [],
        "box m2.5": [4],
        "m2": [],
        'NEAR "OR" (not)*': [5],
        "own: nut": [],
        "nu": [],
        tmp_path.name: [],
    }.items():
        found = named.find(words)
        paths = [match.path.relative_to(tmp_path.resolve() / "vault") for match in found]
        assert sorted(NAMES.index(path.as_posix()) for path in paths) == sorted(wanted), words
        assert all(match.found_by == "name" and match.is_close for match in found)


def test_a_files_own_name_comes_before_its_folders_and_filters_hold(named, tmp_path):
    assert [m.path.name for m in named.find("nut")][-1] == "wing-m6.stl"
    assert len(named.find("vault", k=4)) == 4
    assert len(named.find("nut", under=tmp_path / "vault" / "Fasteners")) == 1
    assert named.find("nut", min_size=31) == named.find("nut", format="obj") == []


def test_names_follow_the_files_and_are_erased_with_them(named, tmp_path):
    (tmp_path / "vault" / NAMES[1]).rename(tmp_path / "vault" / "zebra.stl")
    named.refresh()
    assert (len(named.find("m60")), len(named.find("zebra"))) == (0, 1)
    named.remove(tmp_path / "vault")
    assert b"zebra" not in named.path.read_bytes()


def test_parts_and_archives_have_names_too(library, stock, tmp_path):
    scene = trimesh.Scene()
    for n, (name, file) in enumerate([("SpurGear", "gear"), ("cap_screw", "bolt")]):
        mesh = trimesh.load(stock / f"{file}.stl").apply_translation((99 * n, 0, 0))
        scene.add_geometry(mesh, node_name=name, geom_name=name)
    with zipfile.ZipFile(tmp_path / "kit.zip", "w") as archive:
        archive.writestr("inner/winch.glb", scene.export(file_type="glb"))
    library.add(tmp_path / "kit.zip")
    assert [match.part.name for match in library.find("gear spur")] == ["SpurGear"]
    assert [match.part.name for match in library.find("winch screw")] == ["cap_screw"]
    assert [match.part for match in library.find("kit inner winch")] == [None]


@pytest.mark.parametrize(("words", "cause"), [(" -_ ", "one word"), ("a" * 999, "at most 300")])
def test_no_words_and_too_many_are_refused(library, words, cause):
    with pytest.raises(LibraryError, match=cause):
        library.find(words)


def test_the_commands_point_the_way(named, tmp_path):
    here = "--library", named.path
    outputs = "--csv", tmp_path / "f.csv", "--sheet", tmp_path / "f.png"
    status, out, err = run("find", "iso", "nut", *here, *outputs)
    assert (status, "by name" in out, NAMES[0] in out) == (0, True, True)
    assert "index --words" in err and "813 MB" in err
    (row,) = csv.DictReader((tmp_path / "f.csv").read_text("utf-8-sig").splitlines())
    assert (row["found_by"], Image.open(tmp_path / "f.png").width > 0) == ("name", True)
    assert json.loads(run("find", "giraffe", *here, "--json")[1])["matches"] == []
    status, _, err = run("search", "hex", "nut", *here)
    assert (status, "shapeseek find" in err) == (1, True)


KINDS = {"chairs": "chair", "mugs": "coffee mug", "gears": "gear wheel", "springs": "coil spring"}


@pytest.fixture(scope="module")
def meant(tmp_path_factory):
    """Two shapes of each kind under bare numbers, and a plate. Its first pass was interrupted."""
    folder, parts = tmp_path_factory.mktemp("meant"), make_parts()
    kinds = {}
    for kind in KINDS:
        for name in [name for name in parts if name.startswith(kind)][:2]:
            kinds[save(folder / "files" / f"{len(kinds)}.stl", parts[name]).name] = kind
    bolts = screw(8, 30), moved(placed(screw(10, 20)), (200, 0, 0))
    save(folder / "files" / "plate.stl", joined(placed(bolts[0]), bolts[1]))

    def stop(progress):
        if progress.stage == "words" and progress.done:
            raise KeyboardInterrupt

    with Library(folder / "library") as library:
        with pytest.raises(KeyboardInterrupt):
            library.add(folder / "files", words=True, progress=stop)
        left, stages = library.without_meaning(), []
        assert 0 < left < library.info().shapes == 11
        assert library.find("chair")
        library.refresh(progress=stages.append)
        assert (stages[-1].stage, stages[-1].total, library.without_meaning()) == ("words", left, 0)
        yield library, kinds


@pytest.mark.parametrize("kind", KINDS)
def test_words_find_shapes_by_meaning(meant, kind):
    library, kinds = meant
    found = library.find(KINDS[kind], k=99)
    assert [kinds[match.path.name] for match in found[:2]] == [kind, kind]
    assert (found[0].found_by, found[0].is_close, found[-1].is_close) == ("meaning", True, False)
    assert len(found) == len(library)


def test_a_name_comes_first_and_nonsense_is_close_to_nothing(meant):
    library, _ = meant
    found = library.find("plate")
    assert [match.found_by for match in found] == ["name"] + ["meaning"] * 8
    assert found[0].score > found[1].score
    assert library.find("screw")[0].path.name == "plate.stl"
    assert not any(match.is_close for match in library.find("giraffe"))
    assert "Nothing is close" in run("find", "giraffe", "--library", library.path)[1]


def test_a_sketch_finds_its_kind_and_a_screenshot_its_very_model(meant, tmp_path):
    library, kinds = meant
    sketch = Image.new("RGB", (300, 300), "white")
    draw = ImageDraw.Draw(sketch)
    draw.ellipse((70, 60, 190, 95), outline="black", width=3)
    draw.line([(70, 78), (75, 225), (130, 240), (185, 225), (190, 78)], "black", 3)
    draw.arc((145, 105, 240, 200), -95, 100, "black", 3)
    sketch.save(tmp_path / "sketch.png")
    query = library.read_query(tmp_path / "sketch.png")
    assert query.encoding.kind.value == "sketch"
    assert kinds[library.search(query)[0].path.name] == "mugs"

    entry = library.entries(name="0.stl")[0]
    portrait(library.read_parts(entry.path)[0], 400).save(tmp_path / "shot.png")
    query = library.read_query(tmp_path / "shot.png")
    assert (query.encoding.kind.value, library.search(query)[0].id) == ("picture", entry.id)


def test_a_photo_finds_its_kind(meant, tmp_path):
    library, kinds = meant
    mug = make_parts()["mugs/mug-soup"]
    thing = portrait(mug, 300, np.tile([200, 60, 40], (len(mug.vertices), 1)))
    grain = np.random.default_rng(0).integers(60, 200, (9, 9, 3), np.uint8)
    photo = Image.fromarray(grain).resize((360, 360))
    photo.paste(thing, (30, 30), thing)
    photo.save(tmp_path / "photo.jpg")
    query = library.read_query(tmp_path / "photo.jpg")
    assert query.encoding.caption @ library._for_words.of_words("mug") > 0.8
    assert kinds[library.search(query)[0].path.name] == "mugs"


def test_a_copy_still_comes_first(meant, tmp_path):
    library, kinds = meant
    (mesh,) = library.read_parts(library.entries(name="2.stl")[0].path)
    best, second = library.search(save(tmp_path / "q.stl", placed(mesh)), k=2)
    assert (best.path.name, best.copy, kinds[second.path.name]) == ("2.stl", "same", "mugs")


def test_a_file_out_of_reach_waits_for_its_meaning(meant, stock, tmp_path):
    def unplug(progress):
        if progress.stage == "words":
            (tmp_path / "new.stl").unlink(missing_ok=True)

    with Library(shutil.copy(meant[0].path, tmp_path / "library")) as library:
        library.add(shutil.copy(stock / "brick.stl", tmp_path / "new.stl"), progress=unplug)
        assert (library.without_meaning(), len(library.find("chair", k=99))) == (1, 10)
        library.add(shutil.copy(stock / "brick.stl", tmp_path / "new.stl"))
        assert library.without_meaning() == 0


def test_a_large_librarys_codes_lead_to_the_same_matches(meant, tmp_path, monkeypatch):
    monkeypatch.setattr(codes, "EXACT_UP_TO", 5)
    with Library(shutil.copy(meant[0].path, tmp_path / "library")) as library:
        update_codes(library._store)
        coded, exact = library.find("chair"), meant[0].find("chair")
        assert [match.id for match in coded] == [match.id for match in exact]
        assert library._searcher.retriever._meaning_picker


def test_closeness_agrees_with_the_order_and_only_one_shape_scores_as_the_same(library, tmp_path):
    for diameter, length in [(6, 130), (10, 210), (6, 20), (8, 25), (3, 100), (12, 260)]:
        save(tmp_path / "screws" / f"M{diameter}x{length}.stl", screw(diameter, length))
    library.add(tmp_path / "screws")
    for entry in library.entries():
        close = [match.is_close for match in library.search(entry.path)]
        assert close == sorted(close, reverse=True)
    found = library.search(tmp_path / "screws/M6x130.stl", min_size=250)
    assert [m.path.stem for m in found if m.score > 0.97] == ["M12x260"]
    assert [m.score > 0.97 for m in library.search(tmp_path / "screws/M6x20.stl")].count(True) == 1
