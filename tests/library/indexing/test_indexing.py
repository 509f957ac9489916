import json
import os
import shutil
import sys
import unicodedata
import zipfile

import numpy as np
import pytest
import trimesh
from checks import counts, held, names

from shapeseek import Library, LibraryError
from shapeseek.library import Limits
from shapeseek.workers import Workers

ALL = ["bolt.stl", "gear.stl", "sub/bracket.stl", "sub/mug.stl"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and POSIX modes")


def forbid_reading(monkeypatch):
    for call in ("run", "converse"):
        monkeypatch.setattr(Workers, call, lambda *_, **__: pytest.fail("a file was read"))


def test_only_what_changed_is_touched(library, cad, stock, monkeypatch):
    (cad / "scene.BLEND").touch()
    (cad / "sub" / "other.blend").touch()
    steps = []
    report = library.add(cad, progress=steps.append)
    assert (counts(report), report.skipped) == ({"added": 4}, {".blend": 2})
    assert (steps[0].stage, steps[-1].done, steps[-1].total) == ("scanning", 4, 4)
    ids = {entry.path.name: entry.id for entry in library.entries()}

    stored = library.path.read_bytes()
    with monkeypatch.context() as patch:
        forbid_reading(patch)
        assert counts(library.add(cad)) == {"unchanged": 4}
    assert library.path.read_bytes() == stored

    (cad / "gear.stl").rename(cad / "sub" / "cog.stl")
    (cad / "sub" / "mug.stl").unlink()
    (cad / "sub" / "bracket.stl").touch()
    shutil.copy(stock / "brick.stl", cad / "bolt.stl")
    assert counts(library.add(cad)) == {"moved": 1, "removed": 1, "unchanged": 1, "updated": 1}
    assert held(library, cad) == ["bolt.stl", "sub/bracket.stl", "sub/cog.stl"]
    brick = library.entry(ids["bolt.stl"])
    assert (brick.extents, brick.size, brick.area) == ((30, 20, 10), 30, pytest.approx(2200))
    assert library.thumbnail(brick.id)[8:12] == b"WEBP"
    with pytest.raises(LibraryError, match="no entry"):
        library.entry(ids["mug.stl"])


def test_copies_are_encoded_once_and_broken_ones_each_fail(library, tmp_path):
    (tmp_path / "copies").mkdir()
    for n in range(4):
        (tmp_path / "copies" / f"broken-{n}.obj").write_text("v 0 0 0\nf 1 2 3\n")
        (tmp_path / "copies" / f"good-{n}.obj").write_text("v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n")
    assert counts(library.add(tmp_path / "copies")) == {"added": 4, "failed": 4, "encoded": 1}


def test_one_geometry_in_several_formats_is_stored_and_encoded_once(library, tmp_path):
    mesh, folder = trimesh.creation.box((8, 3, 2)), tmp_path / "formats"
    folder.mkdir()
    for name in ("a.stl", "b.ply", "c.3mf"):
        mesh.export(folder / name)
    trimesh.Trimesh(mesh.vertices, mesh.faces[::-1, ::-1]).export(folder / "d.obj")
    assert counts(library.add(folder)) == {"added": 4, "encoded": 1}
    assert (len(library), library.info().shapes) == (4, 1)
    assert [entry.units for entry in library.entries()] == [None, None, "mm", None]
    marks = [(match.path.name, match.copy) for match in library.search(folder / "c.3mf")]
    assert marks == [
        ("c.3mf", "identical"),
        ("a.stl", "same"),
        ("b.ply", "same"),
        ("d.obj", "same"),
    ]


@posix
def test_a_change_that_keeps_size_and_time_is_noticed(library, cad):
    library.add(cad)
    file = cad / "bolt.stl"
    status = file.stat()
    file.write_bytes(b"<html>".ljust(status.st_size))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert counts(library.add(cad)) == {"unchanged": 3, "failed": 1}
    assert "bolt.stl" not in names(library.entries())


def test_failures_are_recorded_and_tried_again_when_asked(library, cad, stock, monkeypatch):
    (cad / "empty.obj").touch()
    report = library.add(cad)
    assert counts(report) == {"added": 4, "failed": 1}
    assert library.failures() == report.failures
    assert (names(report.failures), len(library)) == (["empty.obj"], 4)
    assert "empty" in report.failures[0].reason
    with monkeypatch.context() as patch:
        forbid_reading(patch)
        assert library.add(cad).failures == report.failures
    steps = []
    library.add(cad, retry_failed=True, progress=steps.append)
    assert (steps[-1].total, steps[-1].failed) == (1, 1)
    (cad / "empty.obj").unlink()
    assert counts(library.add(cad)) == {"unchanged": 4}
    assert library.failures() == []


def test_a_time_out_is_tried_again_by_itself(library, cad):
    (cad / "new.obj").write_text("v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n")
    with Library(library.path, limits=Limits(seconds=0, seconds_per_megabyte=0)) as hurried:
        (failure,) = hurried.add(cad / "new.obj").failures
    assert failure.transient and "took over" in failure.reason
    assert counts(library.add(cad)) == {"added": 5, "encoded": 1}
    assert library.failures() == []


@posix
def test_links_and_overlapping_folders_list_a_file_once(library, cad, stock, tmp_path):
    (cad / "sub" / "loop").symlink_to(cad)
    (cad / "up").symlink_to(tmp_path)
    (cad / "again").symlink_to(cad / "sub")
    (cad / "a-link.stl").symlink_to(cad / "gear.stl")
    (cad / "hard.stl").hardlink_to(cad / "bolt.stl")
    (tmp_path / "beside").mkdir()
    (tmp_path / "beside" / "far.stl").hardlink_to(cad / "sub" / "mug.stl")
    shutil.copy(stock / "spring.stl", tmp_path)
    assert counts(library.add(cad / "sub", cad, cad / "again", cad / "gear.stl")) == {"added": 4}
    assert counts(library.add(tmp_path / "beside")) == {"unchanged": 1}
    (cad / "aaa.stl").hardlink_to(cad / "gear.stl")
    assert counts(library.add(cad)) == {"unchanged": 4}
    assert held(library, cad) == ALL
    assert library.search(tmp_path / "beside" / "far.stl", k=1)[0].is_query


@posix
def test_a_linked_folder_is_followed_and_kept_while_its_target_is_away(library, cad, tmp_path):
    (cad / "sub").rename(tmp_path / "drive")
    (cad / "sub").symlink_to(tmp_path / "drive")
    library.add(cad)
    assert names(library.entries(under=cad / "sub")) == ["bracket.stl", "mug.stl"]
    (tmp_path / "drive").rename(tmp_path / "away")
    assert [(u.path, u.kept) for u in library.add(cad).unreachable] == [(cad / "sub", 2)]
    assert held(library, cad) == ALL


def test_clutter_is_skipped(library, cad):
    bins = [
        "$RECYCLE.BIN",
        "#snapshot",
        "sub/.Trash-1000",
        ".sync/Archive",
        ".SynologyWorkingDirectory",
    ]
    for name in ["._a.stl", *(f"{folder}/a.stl" for folder in bins)]:
        (cad / name).parent.mkdir(exist_ok=True, parents=True)
        (cad / name).touch()
    assert counts(library.add(cad)) == {"added": 4}


def test_patterns_leave_files_out_and_are_remembered(library, cad):
    library.add(cad)
    assert counts(library.add(cad, exclude="sub/")) == {"unchanged": 2, "removed": 2}
    assert counts(library.refresh()) == {"unchanged": 2}
    library.add(cad, exclude=["B*.STL", "cad"])
    assert held(library, cad) == ["gear.stl", "sub/mug.stl"]
    library.add(cad, exclude=["**/sub/m*", str(cad / "gear.stl")])
    assert held(library, cad) == ["bolt.stl", "sub/bracket.stl"]


def test_archives(library, stock, tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "downloads"
    folder.mkdir()

    def pack(*parts):
        with zipfile.ZipFile(folder / "kit.zip", "w") as archive:
            for part in parts:
                archive.write(stock / f"{part}.stl", f"inner/{part}.stl")

    pack("gear", "mug")
    (folder / "cut.zip").write_bytes((folder / "kit.zip").read_bytes()[:500])
    with zipfile.ZipFile(folder / "letters.zip", "w") as archive:
        archive.writestr("letter.txt", "Dear")
    assert counts(library.add(folder)) == {"added": 2, "failed": 1}
    with monkeypatch.context() as patch:
        forbid_reading(patch)
        assert counts(library.add(folder)) == {"unchanged": 2, "failed": 1}
        best = library.search(folder / "kit.zip" / "inner" / "mug.stl", k=1)[0]
    assert (best.is_query, best.file, best.member) == (True, folder / "kit.zip", "inner/mug.stl")
    assert library.subfolders(folder) == {folder / "kit.zip": 2}

    pack("gear", "bolt")
    assert counts(library.add(folder)) == {"added": 1, "unchanged": 1, "removed": 1, "failed": 1}
    assert held(library, folder) == ["kit.zip/inner/bolt.stl", "kit.zip/inner/gear.stl"]
    (folder / "cut.zip").replace(folder / "kit.zip")
    assert counts(library.add(folder)) == {"removed": 2, "failed": 1}
    assert names(library.failures()) == ["kit.zip"]


def test_a_gltf_changes_with_its_buffer(tmp_path, make_model):
    folder = tmp_path / "scene"
    folder.mkdir()
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "corners.bin", "byteLength": 36}],
    }
    (folder / "sail.gltf").write_text(json.dumps(document))
    with Library(tmp_path / "library", model=make_model(tmp_path / "model")) as library:
        assert counts(library.add(folder)) == {"failed": 1}
        for side, change in [(1, "added"), (2, "updated")]:
            (side * np.eye(3, dtype="<f4")).tofile(folder / "corners.bin")
            assert counts(library.add(folder)) == {change: 1, "encoded": 1}
            assert library.entries()[0].extents == (1000 * side,) * 3  # glTF is in metres
        assert counts(library.add(folder)) == {"unchanged": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_text(library, cad):
    odd = cad / os.fsdecode(b"caf\xe9 100%_\n'")
    (cad / "sub").rename(odd)
    (odd / "mug.stl").rename(odd / os.fsdecode(b"TR\xc3\x84GER\xff.stl"))
    (odd / os.fsdecode(b"\xfe.stl")).touch()
    assert counts(library.add(cad)) == {"added": 4, "failed": 1}
    (entry,) = library.entries(name="tra\u0308ger", under=odd)
    assert entry.path.exists() and library.failures()[0].path.exists()
    assert library.search(entry.path, k=1)[0].is_query
    assert library.entries(name="%") == []
    assert library.remove(odd) == 2


def test_listing_and_removing(library, cad, stock):
    (cad / "sub-2").mkdir()
    shutil.copy(stock / "brick.stl", cad / "sub-2")
    shutil.copy(stock / "brick.stl", cad / "sub-2" / "copy.stl")
    library.add(cad)
    everything = library.entries()
    assert library.entries(offset=2, limit=3) == everything[2:5]
    assert library.count(under=cad / "sub", format=".STL") == 2
    assert names(library.entries(min_size=30, max_size=30)) == ["brick.stl", "copy.stl"]
    assert library.subfolders(cad) == {cad / "sub": 2, cad / "sub-2": 2}
    info = library.info()
    assert (info.files, info.shapes, info.folders, info.formats) == (6, 5, {cad: 6}, {"stl": 6})

    thumbnail = library.thumbnail(library.entries(name="mug")[0].id)
    assert thumbnail[40:70] in library.path.read_bytes()
    assert library.remove(cad / "sub") == 2
    assert held(library, cad) == ["bolt.stl", "gear.stl", "sub-2/brick.stl", "sub-2/copy.stl"]
    assert (cad / "sub" / "mug.stl").exists()
    assert thumbnail[40:70] not in library.path.read_bytes()
    assert (library.remove(cad), library.info().folders) == (4, {})


def test_a_mistyped_folder_is_an_error(library, cad):
    with pytest.raises(LibraryError, match=r"cannot index .*typo"):
        library.add(cad, cad / "typo")
    assert library.info().folders == {}


def test_text_is_indexed_while_it_lists_points(library, cad, monkeypatch):
    points = np.random.default_rng(0).random((200, 3))
    np.savetxt(cad / "scan.txt", points)
    (cad / "readme.txt").write_text("Print at 0.2 mm")
    (cad / "bill.csv").write_text("part,count,price,weight\nbolt,4,0.2,3\n")
    report = library.add(cad)
    assert (counts(report), report.skipped) == ({"added": 5, "encoded": 1}, {".txt": 1, ".csv": 1})
    with monkeypatch.context() as patch:
        patch.setattr(Workers, "_call", None)  # nothing is opened again
        assert library.add(cad).skipped == report.skipped
    (cad / "scan.txt").write_text("Moved to the server")
    np.savetxt(cad / "readme.txt", points)
    assert counts(library.add(cad)) == {"unchanged": 4, "moved": 1}
    assert names(library.entries(format="txt")) == ["readme.txt"]


def test_a_member_has_its_own_size(library, stock, tmp_path):
    with zipfile.ZipFile(tmp_path / "kit.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("bolt.stl", "gear.stl"):
            archive.write(stock / name, name)
    library.add(tmp_path / "kit.zip")
    sizes = {entry.member: entry.file_size for entry in library.entries()}
    assert sizes == {name: (stock / name).stat().st_size for name in ("bolt.stl", "gear.stl")}


@pytest.mark.parametrize(("typed", "stored"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_pattern_matches_either_spelling_of_an_accent(library, cad, typed, stored):
    (cad / "sub").rename(cad / unicodedata.normalize(stored, "Privé"))
    assert library.add(cad, exclude=unicodedata.normalize(typed, "Privé")).added == 2
