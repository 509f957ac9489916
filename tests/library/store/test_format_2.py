"""A library that shapeseek 0.3.0 made: see format_2/make.py."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest
from checks import assert_ranked_as

from shapeseek import Library

RELEASED = Path(__file__).parent / "format_2"
EXPECTED = json.loads((RELEASED / "default.json").read_text())
SHIMS = ["shim again.step", "shim copy.step", "shim.step"]


@pytest.fixture
def path(tmp_path):
    """A copy, as if it had been indexed in `tmp_path`, which has no models."""

    def here(path):
        return path.replace(b"/srv", bytes(tmp_path)).replace(b"/", os.fsencode(os.sep))

    path = shutil.copy(RELEASED / "default.db", tmp_path / "library")
    with closing(sqlite3.connect(path)) as db, db:
        db.create_function("here", 1, here)
        for table in ("files", "roots", "folders"):
            db.execute(f"UPDATE {table} SET path = here(path)")
    return path


def groups(library):
    return sorted(sorted(path.name for path in group.paths) for group in library.duplicates())


def layout(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        things = db.execute("SELECT type, name FROM sqlite_master").fetchall()
        return {thing: db.execute(f"PRAGMA table_info({thing[1]})").fetchall() for thing in things}


def test_it_opens_whole_and_is_searched_with_the_drive_away(path, tmp_path):
    def spelt(path):
        return f"/srv/{path.relative_to(tmp_path).as_posix()}"

    with Library(path) as library:
        entries = library.entries()
        assert (
            json.loads(json.dumps(list(map(asdict, entries)), default=spelt)) == EXPECTED["entries"]
        )
        for entry, scores in zip(entries, EXPECTED["scores"], strict=True):
            matches = library.search_by_id(entry.id)
            assert_ranked_as(matches, dict(scores))
            assert library.thumbnail(entry.id)[8:12] == b"WEBP"
        assert library.find("brick")[0].part.count == 3
        assert (library.info().format_version, library.info().stale) == (3, 0)
        assert groups(library) == [SHIMS[1:]]  # by their bytes; the rest needs the files
    Library(tmp_path / "new").close()
    assert layout(path) == layout(tmp_path / "new")


def test_what_the_old_rule_took_for_copies_is_proved_again(path, tmp_path):
    assert ["pulley crowned.step", "pulley.step", "pulley.stl"] in EXPECTED["duplicates"]
    shutil.copytree(RELEASED / "cad", tmp_path / "cad")
    with Library(path) as library:
        ids = [entry.id for entry in library.entries()]
        assert not library.refresh().failed
        assert [entry.id for entry in library.entries()] == ids
        assert groups(library) == [["pulley.step", "pulley.stl"], SHIMS]
        assert library.info().shapes == EXPECTED["shapes"]
        assert [(part.name, part.count) for part in library.parts(tmp_path / "cad/wall.step")] == [
            ("cap", 1),
            ("brick", 3),
        ]
