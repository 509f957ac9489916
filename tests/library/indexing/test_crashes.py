"""Real processes that are interrupted, killed, run side by side, or fill the disk."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
from checks import counts, wait_for

from shapeseek import Library
from shapeseek.demo.files import write_stl
from shapeseek.geometry.solids import box

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")

COUNT = 240
INDEX = """
import sys
from shapeseek import Library, LibraryError
path, model, folder = sys.argv[1:]
def show(step):
    print(step.done if step.stage == "indexing" else 0, flush=True)
try:
    Library(path, model).add(folder, progress=show)
except LibraryError as error:
    sys.exit(str(error))
"""


@pytest.fixture(scope="module")
def job(tmp_path_factory, make_model):
    """A quick model, and a folder that takes it a moment."""
    folder = tmp_path_factory.mktemp("boxes")
    for n in range(COUNT):
        write_stl(folder / f"{n}.stl", box(10 + n, 20, 30))
    return make_model(tmp_path_factory.mktemp("model")), folder


def start_indexing(path, job):
    command = [sys.executable, "-c", INDEX, path, *job]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, start_new_session=True, text=True, **pipes)


def assert_sound(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_interrupted_runs_keep_their_work_and_the_next_carries_on(job, tmp_path):
    path, kept = tmp_path / "library", 0
    for interruption in (signal.SIGINT, signal.SIGKILL):
        with start_indexing(path, job) as process:
            done = next(int(line) for line in process.stdout if int(line))
            children = psutil.Process(process.pid).children()
            os.killpg(process.pid, interruption)
        assert process.returncode == -interruption
        wait_for(lambda: not any(map(is_running, children)), 20)  # noqa: B023
        with Library(path) as library:
            assert kept + done <= len(library) < COUNT
            assert library.failures() == []
            kept = len(library)
    with Library(path) as library:
        rest = COUNT - kept
        assert counts(library.add(job[1])) == {"unchanged": kept, "added": rest, "encoded": rest}
    assert_sound(path)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_kill_in_the_middle_of_writing_is_undone(library, cad):
    library.add(cad)
    before = library.path.read_bytes()
    script = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("DELETE FROM files")
db.execute("UPDATE details SET arrays = zeroblob(500000)")
os.kill(os.getpid(), 9)
"""
    subprocess.run([sys.executable, "-c", script, library.path])
    assert library.path.read_bytes() != before
    with Library(library.path) as reopened:
        assert len(reopened.search(cad / "gear.stl")) == 4


def test_two_runs_at_once_with_searches_meanwhile(job, tmp_path):
    path, sizes = tmp_path / "library", []
    with start_indexing(path, job) as first, start_indexing(path, job) as second:
        with Library(path) as library:

            def search():
                for entry in library.entries(limit=1):
                    matches = library.search_by_id(entry.id, k=1000)
                    assert len({match.path for match in matches}) == len(matches)
                    sizes.append(len(matches))
                return first.poll() is not None and second.poll() is not None

            wait_for(search)
            search()
            assert library.info().shapes == COUNT
        assert (first.stderr.read(), second.stderr.read()) == ("", "")
    assert sizes == sorted(sizes) and sizes[0] < sizes[-1] == COUNT
    assert_sound(path)


def test_a_full_disk(job, tmp_path, with_own_mounts):
    (tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=200k none disk && "$@"; cp disk/* .'
    command = [sys.executable, "-c", INDEX, "disk/library", *job]
    run = subprocess.run(
        [*with_own_mounts, "sh", "-c", script, "sh", *command],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "the disk is full" in run.stderr and run.stderr.count("\n") == 1
    done = int(run.stdout.split()[-1])
    with Library(tmp_path / "library") as library:
        assert done <= len(library) < COUNT
        library.add(job[1])
        assert len(library) == COUNT
    assert_sound(tmp_path / "library")


def test_content_removed_by_another_process_during_a_run_is_read_again(library, cad, monkeypatch):
    from shapeseek.library.indexing.indexer import Indexer

    save = Indexer._save

    def remove_then_save(indexer, outcomes):
        if outcomes:
            monkeypatch.undo()
            with Library(library.path) as other:
                other.remove("elsewhere")  # which drops all content that no file has
        save(indexer, outcomes)

    monkeypatch.setattr(Indexer, "_save", remove_then_save)
    assert counts(library.add(cad)) == {"added": 4, "encoded": 4}
