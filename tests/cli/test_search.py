import csv
import json
import shutil
import sys
from types import SimpleNamespace

import pytest
from PIL import Image, ImageDraw

from shapeseek.demo import parts
from shapeseek.demo.files import write_stl
from shapeseek.geometry.solids import moved

ODD_NAME = "[bold red]x[blink]=1.stl"
if sys.platform == "linux":  # other systems refuse such names
    ODD_NAME = "[bold red]\x1b[2J\n\udce9" + ODD_NAME


@pytest.fixture(scope="module")
def shop(shapeseek, tmp_path_factory):
    """An indexed folder: gears, a bracket in six identical files, a mug, and things that fail."""
    root = tmp_path_factory.mktemp("shop").resolve()
    folder = root / "parts"
    write_stl(folder / "gears/small.stl", parts.gear(12, 6))
    write_stl(folder / "gears/large.stl", moved(parts.gear(12, 6), scale=3))
    write_stl(folder / "gears/fine.stl", parts.gear(30, 6))
    write_stl(folder / ODD_NAME, parts.mug(40, 40, 90))
    write_stl(folder / "old/nut.stl", parts.nut(6, 5))
    for number in range(6):
        write_stl(folder / f"bracket-{number}.stl", parts.bracket(2, 1))
    (folder / "broken.stl").write_text("<html>Sign in to download</html>")
    for name in ("a.blend", "b.blend", "c.sldprt"):
        (folder / name).write_text("not ours")
    library = ("--library", root / "shop.shapeseek")
    indexed = shapeseek("index", folder, "--exclude", "old", *library)

    def search(*arguments):
        result = shapeseek("search", *arguments, *library, "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)["matches"]

    return SimpleNamespace(folder=folder, library=library, indexed=indexed, search=search)


def test_the_summary_counts_what_was_added_skipped_and_failed(shop):
    assert shop.indexed.status == 0
    assert "10 added, 1 failed" in shop.indexed.out
    assert "Skipped 3 files in other formats: 2 .blend, 1 .sldprt" in shop.indexed.out
    assert "broken.stl: a web page" in shop.indexed.out


def test_index_without_a_folder_refreshes_what_was_indexed(shapeseek, shop):
    report = json.loads(shapeseek("index", *shop.library, "--retry-failed", "--json").out)
    assert (report["unchanged"], report["failed"], report["encoded"]) == (10, 1, 0)


def test_info_says_what_is_held_and_why_files_failed(shapeseek, shop):
    text = shapeseek(*shop.library, "info").out
    assert "10 files, 5 with distinct contents" in text
    assert "broken.stl: a web page" in text
    facts = json.loads(shapeseek("info", *shop.library, "--json").out)
    assert facts["folders"] == {str(shop.folder): 10}
    assert [failure["path"] for failure in facts["failures"]] == [str(shop.folder / "broken.stl")]


def test_the_query_is_marked_and_identical_files_take_one_place(shapeseek, shop):
    query = shop.folder / "bracket-3.stl"
    first, second = shop.search(query, "-k", 2)

    assert (first["path"], first["is_query"]) == (str(query), True)
    assert len(first["identical_files"]) == 5
    assert "bracket" not in second["path"]
    lines = shapeseek("search", query, "-k", 2, *shop.library).out.splitlines()
    assert "the query" in lines[1]
    assert lines[1].endswith(str(query))
    assert "and 2 more" in lines[5]
    assert lines[6].startswith("2 ")


def test_verified_copies_are_marked(shapeseek, shop, tmp_path):
    write_stl(tmp_path / "new.stl", moved(parts.gear(12, 6), (5, 6, 7), (20, 50, 80)))
    lines = shapeseek("search", tmp_path / "new.stl", *shop.library).out.splitlines()
    assert ["verified copy" in lines[1], lines[1].endswith("small.stl")] == [True, True]
    assert ["scaled copy" in lines[2], lines[2].endswith("large.stl")] == [True, True]
    assert "copy" not in lines[3].replace(str(shop.folder), "")


def test_it_says_when_nothing_is_close(shapeseek, shop, tmp_path):
    write_stl(tmp_path / "chair.stl", parts.chair(500, 3))
    assert shapeseek("search", tmp_path / "chair.stl", *shop.library).out.startswith(
        "Nothing is close"
    )
    assert shapeseek("search", shop.folder / ODD_NAME, *shop.library).out.startswith(
        "Nothing else is close"
    )


def test_filters(shapeseek, shop):
    def found(*filters):
        matches = shop.search(shop.folder / "gears/small.stl", *filters)
        return sorted(match["path"].removesuffix(".stl")[-5:].strip("/\\") for match in matches)

    gears = ("--under", shop.folder / "gears")
    assert found(*gears) == ["fine", "large", "small"]
    assert found(*gears, "--min-size", 40, "--max-size", 70) == ["fine"]
    assert found("--same-size") == ["small"]
    nothing = shapeseek("search", shop.folder / "bracket-0.stl", "--format", "step", *shop.library)
    assert nothing.out == "No file in the library passes these filters.\n"


def test_an_odd_name_is_text_in_the_table_in_json_in_csv_and_on_the_sheet(
    shapeseek, shop, tmp_path
):
    query, table, sheet = shop.folder / ODD_NAME, tmp_path / "out.csv", tmp_path / "out.png"
    for _ in range(2):  # its own outputs may be replaced
        result = shapeseek("search", query, "--csv", table, "--sheet", sheet, *shop.library)
        assert result.status == 0, result.err

    assert "[bold red]x[blink]=1.stl" in result.out
    assert result.out.replace("\n", "").isprintable()
    assert shop.search(query)[0]["path"] == str(query)
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), rows[-1]["rank"]) == (10, "5")
    assert rows[0]["path"].isprintable()
    with Image.open(sheet) as picture:
        assert picture.width > 3 * picture.height


def test_pictures_are_one_query_and_are_never_overwritten(shapeseek, shop, tmp_path):
    assert shapeseek("render", shop.folder / "bracket-0.stl", "--out", tmp_path).status == 0
    views = sorted(tmp_path.glob("bracket-0_*.png"))
    assert len(views) == 12
    assert "bracket" in shop.search(*views[:3])[0]["path"]

    photo = Image.new("RGB", (64, 64), "white")
    ImageDraw.Draw(photo).ellipse((10, 10, 50, 50), "red")
    photo.save(tmp_path / "photo.png")
    before = {path: path.read_bytes() for path in [*tmp_path.iterdir(), *shop.folder.glob("*.stl")]}
    for option, output, message in [
        ("--sheet", views[0], "an input"),
        ("--sheet", tmp_path / "photo.png", "did not draw it"),
        ("--sheet", shop.folder / "bracket-1.stl", "not a .png file"),
        ("--csv", shop.folder / "bracket-1.stl", "not a .csv file"),
        ("--csv", shop.library[1], "not a .csv file"),
        ("--csv", tmp_path / "missing/out.csv", "no folder"),
        ("--csv", tmp_path, "is a folder"),
    ]:
        result = shapeseek("search", views[0], option, output, *shop.library)
        assert (result.status, result.out) == (1, "")
        assert message in result.err
    assert before == {path: path.read_bytes() for path in before}


def test_render_keeps_a_picture_that_has_the_name_of_a_view(shapeseek, shop, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "bracket-0_07.png")
    assert shapeseek("render", shop.folder / "bracket-0.stl", "--out", tmp_path).status == 1
    assert [path.name for path in tmp_path.iterdir()] == ["bracket-0_07.png"]


def test_remove_forgets_a_folder_and_leaves_its_files(shapeseek, shop, tmp_path):
    library = ("--library", shutil.copy(shop.library[1], tmp_path))
    assert "Forgot 3 files" in shapeseek("remove", shop.folder / "gears", *library).out
    assert json.loads(shapeseek("info", "--json", *library).out)["files"] == 7
    assert len(list((shop.folder / "gears").iterdir())) == 3
    mistyped = shapeseek("remove", shop.folder / "gaers", *library)
    assert (mistyped.status, "holds nothing" in mistyped.err) == (1, True)
