"""The library's file: who may read it, what is refused, and changes of model."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from checks import counts

from shapeseek import Library, LibraryError, ModelError, readers


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_a_new_library(tmp_path, monkeypatch):
    path = tmp_path / "deep" / "parts.shapeseek"
    monkeypatch.setenv("SHAPESEEK_LIBRARY", str(path))
    with pytest.raises(LibraryError, match="no library"):
        Library(create=False)
    with Library() as library:
        assert (library.path, len(library), library.info().model) == (path, 0, None)
    with pytest.raises(LibraryError, match="closed"):
        len(library)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    if sys.platform != "win32":
        assert [stat.S_IMODE(p.stat().st_mode) for p in (path, path.parent)] == [0o600, 0o700]


def zero_a_stretch(path):
    data = path.read_bytes()
    start = len(data) // 2048 * 1024
    path.write_bytes(data[:start] + bytes(8192) + data[start + 8192 :])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("a letter to a friend\n" * 99), "not a shapeseek library"),
        (lambda path: path.write_text("x"), "not a shapeseek library"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "not a shapeseek library"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged"),
        (zero_a_stretch, "damaged"),
    ],
)
def test_a_bad_library_is_refused_and_left_untouched(primed, cad, tmp_path, spoil, message):
    path = shutil.copy(primed, tmp_path / "library")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=message), Library(path) as library:
        library.add(cad)
    assert path.read_bytes() == before


def test_models_are_remembered_and_never_mixed(cad, tmp_path, make_model):
    path, model = tmp_path / "library", make_model(tmp_path / "model")
    with Library(path, model=model) as library:
        library.add(cad)
    with pytest.raises(LibraryError, match="cannot be mixed"):
        Library(path, model=make_model(tmp_path / "other", seed=1))
    model = model.rename(tmp_path / "moved")
    with Library(path) as library, pytest.raises(ModelError, match="no longer in"):
        library.search(cad / "gear.stl")
    with Library(path, model=model) as library:
        assert counts(library.add(cad)) == {"unchanged": 4}
    with Library(path) as library:
        assert library.search(cad / "gear.stl")[0].predicted_class in ("left", "right")

    make_model(model, seed=2)  # trained again, in place
    with Library(path) as library:
        with pytest.raises(LibraryError, match="index again"):
            library.search(cad / "gear.stl")
        (cad / "sub").rename(tmp_path / "away")
        (cad / "sub").mkdir()
        assert counts(library.add(cad)) == {"updated": 2, "encoded": 2}
        assert (len(library), library.stale(), len(library.search(cad / "gear.stl"))) == (2, 2, 2)
        (cad / "sub").rmdir()
        (tmp_path / "away").rename(cad / "sub")
        assert counts(library.add(cad / "gear.stl")) == {"unchanged": 2, "updated": 2, "encoded": 2}
        assert (len(library), library.stale()) == (4, 0)


def test_new_readers_read_everything_again_while_searches_go_on(library, cad, monkeypatch):
    library.add(cad)
    monkeypatch.setattr(readers, "READER_VERSION", 10**6)
    found, steps = set(), []

    def search(step):
        steps.append(step)
        found.add(len(library.search_by_id(library.entries()[0].id)))

    assert counts(library.add(cad, progress=search)) == {"unchanged": 4}
    assert (found, steps[-1].done) == ({4}, 4)


def test_new_facts_are_measured_for_old_shapes_which_keep_their_vectors(library, cad):
    library.add(cad)
    before = library.entries()
    run_sql(library.path, "UPDATE shapes SET version = 0, area = 0")
    assert counts(library.add(cad)) == {"unchanged": 4}
    assert library.entries() == before


def test_a_second_encoder_s_vectors_leave_searches_as_they_are(library, cad):
    library.add(cad)
    before = library.search(cad / "gear.stl")
    run_sql(
        library.path,
        """INSERT INTO encoders (id, role, fingerprint, name) VALUES (9, 'other', '', '');
        INSERT INTO vectors (shape, encoder, vector) SELECT id, 9, x'0000' FROM shapes""",
    )
    with Library(library.path) as reopened:
        assert counts(reopened.add(cad)) == {"unchanged": 4}
        assert reopened.search(cad / "gear.stl") == before


def test_an_sqlite_that_is_too_old_or_lacks_fts5_is_named(tmp_path, monkeypatch):
    def without_modules(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        db.set_authorizer(lambda action, *_: int(action == sqlite3.SQLITE_CREATE_VTABLE))
        return db

    with monkeypatch.context() as patch, pytest.raises(LibraryError, match=r"needs SQLite 3\.27"):
        patch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
        Library(tmp_path / "library")
    monkeypatch.setattr(sqlite3, "connect", without_modules)
    with pytest.raises(LibraryError, match="FTS5"):
        Library(tmp_path / "library")
    assert not (tmp_path / "library").exists()
