"""Incoming parts against a vault, and the reports on them."""

import csv
import json
import shutil
import zipfile
from html.parser import HTMLParser

import numpy as np
import pytest
from workshop import block, bracket, mesh_of, pebble, placed, plate, rod, run, save, screw

from shapeseek import Library, LibraryError
from shapeseek.geometry.sampling import sample_points
from shapeseek.reports import check_report

ODD_NAME = "=1+1 <img src=x onerror=alert(1)> {{7}}.stl"


def lever(length):
    return block(length, 14, 8) + block(10, 14, 20, (5 - length / 2, 0, 6)) - rod(6, 99, (9, 2, 0))


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    root = tmp_path_factory.mktemp("check").resolve()
    save(root / "vault/bracket.stl", bracket())
    save(root / "vault/lever.stl", lever(60))
    save(root / "vault/half lever.stl", placed(lever(64), scale=0.5))
    save(root / "vault/screw.stl", screw(6, 45))
    save(root / "vault/tray.stl", plate(50) + screw(3, 12).translate((90, 0, 0)))
    with Library(root / "library") as library:
        library.add(root / "vault")
        yield library


@pytest.fixture(scope="module")
def incoming(vault):
    folder = vault.path.parent / "incoming"
    save(folder / "turned.stl", placed(bracket(), 1))
    save(folder / "from the tray.stl", placed(plate(50), 2))
    save(folder / "longer.stl", placed(lever(64), 3))
    save(folder / "longer screw.stl", placed(screw(6, 48), 3))
    save(folder / "left.stl", placed(bracket(), 4, mirrored=True))
    save(folder / "inches.stl", placed(bracket(), 5, scale=1 / 25.4))
    save(folder / "a/pebble.stl", pebble())
    with zipfile.ZipFile(folder / "kit.zip", "w") as archive:
        archive.write(save(folder.parent / "again.stl", placed(pebble(), 6)), ODD_NAME)
    (folder / "broken.stl").write_text("<html>")
    (folder / "housing.SLDPRT").write_text("native")
    (folder / "quote.pdf").write_text("%PDF-")
    return folder


@pytest.fixture(scope="module")
def checked(vault, incoming):
    before, steps = vault.path.read_bytes(), []
    findings = vault.check(incoming, progress=steps.append)
    assert vault.path.read_bytes() == before
    assert [step.done for step in steps if step.stage == "checking"] == list(range(11))
    return findings


@pytest.mark.parametrize(
    ("name", "verdict", "match", "words"),
    [
        ("turned.stl", "copy", "bracket.stl", None),
        ("from the tray.stl", "copy", "tray.stl", None),
        ("longer.stl", "near", "lever.stl", "4 longer"),
        ("longer screw.stl", "near", "screw.stl", "3 longer"),
        ("left.stl", "near", "bracket.stl", "its mirror image"),
        ("inches.stl", "near", "bracket.stl", "scaled x1/25.4 (millimetres to inches)"),
        ("broken.stl", "failed", None, "a web page, not the file itself: download it again"),
        ("housing.SLDPRT", "failed", None, "SolidWorks files are not read: export them as STEP"),
    ],
)
def test_each_file_has_its_finding(checked, name, verdict, match, words):
    (one,) = [one for one in checked if one.path.name == name]
    assert (one.verdict, one.match and one.match.path.name) == (verdict, match)
    assert (one.difference or one.reason) == words
    assert bool(one.match and one.match.part) == (match == "tray.stl")
    assert bool(one.picture) == name.startswith("longer")


def test_a_new_part_has_the_nearest_there_is_and_its_repeat_is_marked(checked, incoming):
    first, second = [one for one in checked if one.verdict == "new"]
    assert (first.path, first.copy_of) == (incoming / "a/pebble.stl", None)
    assert (second.path, second.copy_of) == (incoming / "kit.zip" / ODD_NAME, first.path)
    assert first.match and not first.match.copy
    assert [one.copy_of for one in checked].count(None) == len(checked) - 1
    assert checked.skipped == {".pdf": 1}


def test_an_indexed_file_is_no_copy_of_itself(vault):
    (finding,) = vault.check(vault.path.parent / "vault/bracket.stl")
    assert finding.verdict == "new" and finding.match.path.name != "bracket.stl"


def test_shapes_in_memory_are_named_by_their_place(vault):
    scan = sample_points(mesh_of(bracket()), 4000)
    findings = vault.check([placed(bracket()), scan], placed(bracket(), 1), pictures=False)
    assert [(str(one.path), one.verdict, str(one.copy_of)) for one in findings] == [
        ("mesh 1", "copy", "None"),
        ("points 2", "near", "None"),
        ("mesh 3", "copy", "mesh 1"),
    ]
    assert findings[1].match.path.name == "bracket.stl"


def test_nothing_is_called_new_while_its_likely_copy_cannot_be_read(library, tmp_path):
    library.add(kept := save(tmp_path / "vault/screw.stl", screw(8, 20)))
    save(kept, bracket())
    (finding,) = library.check(mesh_of(screw(8, 20, sides=48)))
    assert finding.verdict == "failed" and "screw.stl" in finding.reason
    with pytest.raises(LibraryError, match="no such file or folder"):
        library.check(tmp_path / "misspelt")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def pictures(self):
        return [attributes["src"] for tag, attributes in self.tags if tag == "img"]


def test_the_report_stands_alone_and_names_stay_text(vault, checked):
    page = Page(check_report(vault, checked))
    assert ODD_NAME in page.text and "4 longer" in page.text
    assert len(page.pictures) == 2 * 8 + 2
    assert all(source.startswith("data:image/webp;base64,") for source in page.pictures)
    assert not {"script", "link"} & {tag for tag, _ in page.tags}
    assert len(Page(checked._repr_html_()).pictures) == 8


def test_the_command_writes_each_form_and_fails_on_request(vault, incoming, tmp_path):
    files = [incoming / "turned.stl", incoming / "longer.stl", "--library", vault.path]
    outputs = ["--report", tmp_path / "r.html", "--csv", tmp_path / "r.csv"]
    status, out, _ = run("check", *files, *outputs, "--fail-on", "failed,copy")
    assert status == 3 and "2 files: 1 copy, 1 near, 0 new, 0 failed." in out
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["verdict"], row["difference"]) for row in csv.DictReader(file)]
    assert rows == [("copy", ""), ("near", "4 longer")]
    assert len(Page((tmp_path / "r.html").read_text("utf-8")).pictures) == 5

    status, out, _ = run("check", *files, "--json", "--fail-on", "new")
    assert status == 0
    assert json.loads(out)["findings"][0]["match"]["path"].endswith("bracket.stl")
    assert run("check", *files, "--fail-on", "copies")[0] == 2
    assert "found no 3D model" in run("check", tmp_path, "--library", vault.path)[2]


def test_no_output_replaces_a_list_of_points_that_was_checked(vault, tmp_path):
    points = tmp_path / "scan.csv"
    np.savetxt(points, sample_points(mesh_of(bracket()), 300), delimiter=",")
    before = points.read_bytes()
    status, _, err = run("check", tmp_path, "--library", vault.path, "--csv", points)
    assert (status, points.read_bytes()) == (1, before) and "will not overwrite" in err


def test_duplicates_has_a_report_too(vault, incoming, tmp_path):
    library = shutil.copy(vault.path, tmp_path / "library")
    run("index", incoming / "turned.stl", incoming / "longer.stl", "--library", library)
    assert (
        run("duplicates", "--near", "--report", tmp_path / "r.html", "--library", library)[0] == 0
    )
    page = Page((tmp_path / "r.html").read_text("utf-8"))
    assert "same shape and size, turned" in page.text and "near copy: 4 " in page.text
    assert len(page.pictures) == 2 * 2 + 1
