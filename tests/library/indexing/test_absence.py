"""A file that is gone leaves the library. One that cannot be seen stays."""

import errno
import os
import shutil
import subprocess
import sys

import pytest
from checks import counts, held

from shapeseek.demo.files import write_stl
from shapeseek.geometry.solids import box

ALL = ["bolt.stl", "gear.stl", "sub/bracket.stl", "sub/mug.stl"]


def unreachable(report):
    return [(place.path, place.kept) for place in report.unreachable]


@pytest.mark.parametrize("mount_point", ["", "sub"])
def test_an_empty_mount_point(library, cad, tmp_path, mount_point):
    library.add(cad)
    (cad / mount_point).rename(tmp_path / "away")
    (cad / mount_point).mkdir()
    (cad / mount_point / ".DS_Store").touch()
    for _ in range(2):
        assert unreachable(library.add(cad)) == [(cad / mount_point, 2 if mount_point else 4)]
    assert held(library, cad) == ALL


def test_a_missing_folder(library, cad, tmp_path):
    library.add(cad)
    cad.rename(tmp_path / "away")
    assert unreachable(library.add(cad)) == [(cad, 4)]
    assert len(library.search_by_id(library.entries()[0].id)) == 4
    (tmp_path / "away").rename(cad)
    assert counts(library.add(cad)) == {"unchanged": 4}


@pytest.mark.parametrize("keep_folder", [False, True])
def test_deleted_files_go(library, cad, keep_folder):
    library.add(cad)
    for file in (cad / "sub").iterdir():
        file.unlink()
    if not keep_folder:
        (cad / "sub").rmdir()
    report = library.add(cad)
    assert (counts(report), report.unreachable) == ({"unchanged": 2, "removed": 2}, [])


def test_an_unreadable_folder(library, cad, monkeypatch):
    library.add(cad)
    scandir = os.scandir

    def guarded(path):
        if path == str(cad / "sub"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)  # file modes do not hold back an administrator
    (place,) = library.add(cad).unreachable
    assert (place.path, place.reason, place.kept) == (cad / "sub", "Permission denied", 2)
    assert held(library, cad) == ALL


def test_a_drive_lost_in_the_middle_of_a_run(library, cad, stock, tmp_path):
    library.add(cad)
    (cad / "gear.stl").touch()
    (cad / "sub" / "mug.stl").unlink()
    shutil.copy(stock / "brick.stl", cad)

    def unplug(progress):
        if progress.stage == "indexing" and cad.exists():
            cad.rename(tmp_path / "away")

    report = library.add(cad, progress=unplug)
    assert [failure.transient for failure in report.failures] == [True, True]
    assert held(library, cad) == ALL
    (tmp_path / "away").rename(cad)
    assert counts(library.add(cad)) == {"added": 1, "unchanged": 3, "removed": 1}
    assert library.failures() == []


@pytest.mark.parametrize("to_another_disk", [False, True])
def test_a_moved_folder_is_repaired_by_indexing_the_new_place(library, cad, to_another_disk):
    (cad / "empty.stl").touch()
    library.add(cad)
    new = cad.with_name("new")
    if to_another_disk:
        shutil.copytree(cad, new)
        shutil.rmtree(cad)
    else:
        cad.rename(new)
    assert counts(library.add(new)) == {"moved": 4, "failed": 1}
    assert (held(library, new), library.info().folders) == (ALL, {new: 4})
    assert [failure.path for failure in library.failures()] == [new / "empty.stl"]


def test_a_file_moved_between_two_folders(library, cad, tmp_path):
    library.add(cad)
    (tmp_path / "other").mkdir()
    shutil.copy(cad / "bolt.stl", tmp_path / "other")
    (cad / "gear.stl").rename(tmp_path / "other" / "gear.stl")
    assert counts(library.add(tmp_path / "other")) == {"added": 1, "moved": 1}
    assert len(library) == 5


def test_a_copy_elsewhere_does_not_drop_an_unplugged_file(library, cad, tmp_path):
    library.add(cad)
    (tmp_path / "other").mkdir()
    shutil.copy(cad / "bolt.stl", tmp_path / "other")
    cad.rename(tmp_path / "away")
    assert counts(library.add(tmp_path / "other")) == {"added": 1}
    assert library.count(under=cad) == 4


REAL_DRIVE = """
import pathlib, shutil, subprocess, sys
from shapeseek import Library
library, cad = Library(sys.argv[1]), pathlib.Path(sys.argv[2])
drive, backup = cad / "drive", cad.with_name("backup")
drive.mkdir()
subprocess.run(["mount", "-t", "tmpfs", "none", drive], check=True)
shutil.move(cad / "sub", drive)
library.add(cad)
shutil.copytree(drive, backup)
subprocess.run(["umount", drive], check=True)
drive.rmdir()  # as desktops do
(place,) = library.add(cad, backup).unreachable
assert (place.path, place.reason, place.kept) == (drive, "its drive is not mounted", 2), place
assert len(library) == 6
"""


def test_a_real_drive_is_unmounted_and_its_backup_indexed(library, cad, with_own_mounts):
    subprocess.run(
        [*with_own_mounts, sys.executable, "-c", REAL_DRIVE, library.path, cad], check=True
    )


@pytest.mark.parametrize("copies", [3, 4])
def test_copies_that_were_indexed_before_are_no_sign_of_a_move(library, cad, tmp_path, copies):
    backup = tmp_path / "backup"
    backup.mkdir()
    for name in ALL[:copies]:
        shutil.copy2(cad / name, backup)
    library.add(cad, backup)
    cad.rename(tmp_path / "away")
    assert unreachable(library.refresh()) == [(cad, 4)]
    (tmp_path / "away").rename(cad)
    assert counts(library.refresh()) == {"unchanged": 4 + copies}


def test_what_did_not_turn_up_elsewhere_is_kept(library, cad, tmp_path):
    library.add(cad)
    shutil.copytree(cad, tmp_path / "new", ignore=shutil.ignore_patterns("mug.stl"))
    cad.rename(tmp_path / "away")
    assert counts(library.add(tmp_path / "new")) == {"moved": 3}
    assert [entry.path.name for entry in library.entries(under=cad)] == ["mug.stl"]
    (tmp_path / "away").rename(cad)
    library.refresh()
    assert library.count(under=cad) == 4


def test_a_renamed_folder_is_forgotten_even_if_a_file_was_deleted(library, cad):
    library.add(cad)
    new = cad.rename(cad.with_name("new"))
    (new / "bolt.stl").unlink()
    assert counts(library.add(new)) == {"moved": 3, "removed": 1}
    assert library.info().folders == {new: 3}


def test_a_share_on_which_all_has_one_inode_and_one_time(library, cad, tmp_path, monkeypatch):
    for name, sides in {"a.stl": (1, 2, 3), "b.stl": (1, 1, 9)}.items():  # as many bytes
        write_stl(cad / name, box(*sides))
    stat, share = os.stat, str(tmp_path.resolve())

    def on_share(path, **options):
        status = stat(path, **options)
        if not str(path).startswith(share):
            return status
        times = dict.fromkeys(["st_mtime", "st_mtime_ns", "st_ctime", "st_ctime_ns"], 1)
        marks = {name: 0 for name in ("st_file_attributes", "st_flags") if hasattr(status, name)}
        return os.stat_result((status.st_mode, 7, *status[2:]), times | marks)

    monkeypatch.setattr(os, "stat", on_share)
    assert counts(library.add(cad)) == {"added": 6, "encoded": 2}
    assert counts(library.add(cad)) == {"unchanged": 6}
    write_stl(tmp_path / "query.stl", box(5, 5, 5))
    (cad / "b.stl").unlink()
    assert counts(library.add(cad)) == {"unchanged": 5, "removed": 1}
    assert library.read_query(tmp_path / "query.stl").extents == (5, 5, 5)
