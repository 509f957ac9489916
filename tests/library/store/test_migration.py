"""Libraries and a model folder that shapeseek 0.2.0 made: see format_1/make.py."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest
from checks import assert_ranked_as, counts, names

from shapeseek import Library, LibraryError
from shapeseek.library.store import codes

RELEASED = Path(__file__).parent / "format_1"


def sql(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.fixture
def released(tmp_path):
    """Makes a copy of a library as if it had been indexed in `tmp_path`, which has no models."""

    def here(path):
        return path and path.replace(b"/srv", bytes(tmp_path)).replace(b"/", os.fsencode(os.sep))

    def copy(name="default"):
        path = shutil.copy(RELEASED / f"{name}.db", tmp_path / "library")
        with closing(sqlite3.connect(path)) as db, db:
            db.create_function("here", 1, here)
            for table in ("files", "roots", "folders", "archives"):
                db.execute(f"UPDATE {table} SET path = here(path)")
            db.execute("UPDATE state SET model_folder = here(model_folder)")
        shutil.copytree(RELEASED / "model", tmp_path / "model")
        return path

    return copy


def assert_answers_as_released(library, name="default"):
    """With no model file on disk."""
    expected = json.loads((RELEASED / f"{name}.json").read_text())

    def plain(record):
        def spelt(path):
            return f"/srv/{path.relative_to(library.path.parent).as_posix()}"

        fields = {name: value for name, value in asdict(record).items() if name != "dimensions"}
        return json.loads(json.dumps(fields, default=spelt))

    entries = library.entries()
    assert list(map(plain, entries)) == expected["entries"]
    assert all(entry.dimensions[0] == entry.size >= entry.dimensions[2] > 0 for entry in entries)
    assert list(map(plain, library.failures())) == expected["failures"]
    for entry, scores in zip(entries, expected["scores"], strict=True):
        matches = library.search_by_id(entry.id)
        assert_ranked_as(matches, dict(scores))
        assert library.thumbnail(entry.id)[8:12] == b"WEBP"
    assert library.subfolders(library.path.with_name("cad")).keys() == {
        library.path.with_name("cad") / folder for folder in ("kit.zip", "sub")
    }


@pytest.mark.parametrize("name", ["default", "tiny"])
def test_it_opens_whole_with_its_models_unplugged(released, tmp_path, name):
    with Library(released(name)) as library:
        assert_answers_as_released(library, name)
        info = library.info()
        assert (info.format_version, info.shapes, info.stale) == (3, 5, 0)
        assert [place.kept for place in library.refresh().unreachable] == [7]
        assert_answers_as_released(library, name)
    Library(tmp_path / "new").close()
    schema = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    assert sql(library.path, schema) == sql(tmp_path / "new", schema)
    assert sql(library.path, "PRAGMA foreign_key_check") == []


@pytest.mark.parametrize("name", ["default", "tiny"])
def test_the_next_index_adds_units_and_keys_and_encodes_nothing(released, tmp_path, name):
    cad = shutil.copytree(RELEASED / "cad", tmp_path / "cad")
    with Library(released(name)) as library:
        before = library.entries()
        assert counts(library.add(cad / "brick.glb")) == {"unchanged": 1}  # a part of the work
        assert len(library.search(cad / "pawn.stl")) == 6
        assert counts(library.refresh()) == {"unchanged": 6, "failed": 1}
        brick, *others = library.entries()
        assert (brick.id, brick.size, brick.units) == (before[0].id, 30, "mm")
        assert [(e.id, e.size, e.units) for e in others] == [
            (e.id, pytest.approx(e.size, rel=1e-3), None) for e in before[1:]
        ]
        assert [len(group.paths) for group in library.duplicates()] == [3]

        (cad / "again.stl").write_bytes(b"another header" + (cad / "pawn.stl").read_bytes()[14:])
        assert counts(library.refresh()) == {"added": 1, "unchanged": 6, "failed": 1}
        assert library.entries(name="again")[0].id > max(entry.id for entry in before)
        assert library.info().shapes == 5
        assert names(library.search(cad / "old/skipped.stl", k=1)) != ["skipped.stl"]


def test_the_id_of_a_file_that_was_removed_is_not_given_again(released, tmp_path):
    path = released()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM files WHERE id = 8")
    with Library(path) as library:
        library.add(shutil.copy(RELEASED / "cad/pawn.stl", tmp_path))
        assert max(entry.id for entry in library.entries()) == 9


def test_a_large_library_has_its_codes_at_once(released, monkeypatch):
    monkeypatch.setattr(codes, "EXACT_UP_TO", 2)
    with Library(released()) as library:
        assert sql(library.path, "SELECT ready FROM codebooks") == [(1,)]
        assert_answers_as_released(library)


KILLED = """
import os, sys
from shapeseek import Library
from shapeseek.library.store import migration
migrate = migration.upgrade
def die_in(db):
    db.execute("PRAGMA cache_size = 1")  # so that the file itself is written
    db.set_trace_callback(lambda statement: sys.argv[2] in statement and os._exit(9))
    migrate(db)
migration.upgrade = die_in
Library(sys.argv[1])
"""


@pytest.mark.parametrize("statement", ["INSERT INTO details", "DROP TABLE old_shapes", "COMMIT"])
def test_a_kill_during_the_migration_loses_nothing(released, statement):
    path = released()
    before = path.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLED, path, statement]).returncode == 9
    assert path.read_bytes() != before
    assert sql(path, "PRAGMA user_version") == [(1,)]
    with Library(path) as library:
        assert_answers_as_released(library)


def test_a_damaged_library_is_not_migrated(released):
    path = released()
    data = path.read_bytes()
    path.write_bytes(damaged := data[:40_960] + bytes(8192) + data[49_152:])
    with pytest.raises(LibraryError, match="damaged"):
        Library(path)
    assert path.read_bytes() == damaged


READ_ONLY = """
import sys
from shapeseek import Library, LibraryError
with Library(sys.argv[1]) as library:
    print(len(library.search_by_id(library.entries()[0].id)), len(library.duplicates()))
    try:
        library.remove(library.entries()[0].path)
    except LibraryError as error:
        print(error)
"""


def test_a_read_only_library_is_readable_and_left_as_it_is(released, tmp_path, with_own_mounts):
    path = released()
    before = path.read_bytes()
    script = 'mount --bind -o ro "$0" "$0" && "$@"'
    command = [
        *with_own_mounts,
        "sh",
        "-c",
        script,
        tmp_path,
        sys.executable,
        "-c",
        READ_ONLY,
        path,
    ]
    found, refusal = subprocess.check_output(command, text=True).splitlines()
    assert (found, "read-only" in refusal) == ("6 1", True)
    assert path.read_bytes() == before
