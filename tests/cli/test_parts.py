import csv
import json
import re

import pytest
from PIL import Image
from prints import bolted, flange, pin, save, save_scene

from shapeseek import read_shape

ODD = "=../pin\x1b[2J"


@pytest.fixture(scope="module")
def shop(shapeseek, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    plate, (_, *pins) = bolted()
    save_scene(folder / "bolted.glb", [plate, (ODD, *pins)])
    save(folder / "pin.stl", pin())
    library = ("--library", tmp_path_factory.mktemp("library") / "library")
    assert shapeseek("index", folder, *library).status == 0
    return folder, library


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_used(shapeseek, shop, tmp_path):
    folder, library = shop
    outputs = "--csv", tmp_path / "a.csv", "--sheet", tmp_path / "a.png"
    printed = shapeseek("used", folder / "pin.stl", *library, *outputs).out
    assert re.search(r"4  =\.\./pin\\x1b\[2J .*bolted.glb", printed)
    (row,) = table(tmp_path / "a.csv")
    assert (row["count"], row["names"][:3]) == ("4", "'=.")
    with Image.open(tmp_path / "a.png") as sheet:
        assert any(red - blue > 120 for _, (red, _, blue) in sheet.getcolors(10**6))
    found = json.loads(shapeseek("used", folder / "pin.stl", *library, "--json").out)
    assert [(use["count"], use["part"]["name"]) for use in found["uses"]] == [(4, ODD)]
    assert "No other file" in shapeseek("used", folder / "bolted.glb", *library).out


def test_search_says_which_part_matched(shapeseek, shop):
    folder, library = shop
    assert "holds 4 x =../pin" in shapeseek("search", folder / "pin.stl", *library).out
    found = json.loads(shapeseek("search", folder / "pin.stl", *library, "--json").out)
    assert [match["part"] and match["part"]["number"] for match in found["matches"]] == [None, 2]


def test_parts(shapeseek, shop, tmp_path):
    folder, library = shop
    outputs = "--csv", tmp_path / "a.csv", "--sheet", tmp_path / "a.png"
    assert "2 parts, 5 in all" in shapeseek("parts", folder / "bolted.glb", *library, *outputs).out
    assert [row["file"][-7:] for row in table(tmp_path / "a.csv")] == ["", "pin.stl"]
    found = json.loads(shapeseek("parts", folder / "bolted.glb", *library, "--json").out)
    assert [len(part["matches"]) for part in found["parts"]] == [0, 1]


def test_export_needs_no_library_and_overwrites_nothing(shapeseek, shop, tmp_path):
    command = "parts", shop[0] / "bolted.glb", "--export", tmp_path / "out"
    assert shapeseek(*command).status == 0
    files = sorted(tmp_path.rglob("*.*"))
    assert [file.name for file in files] == ["1_flange.stl", "2_pin_x1b_2J.stl"]
    assert [read_shape(f).area for f in files] == pytest.approx([flange().area, pin().area], 1e-5)
    assert "will not overwrite" in shapeseek(*command).err
