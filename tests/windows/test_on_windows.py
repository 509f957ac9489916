"""The commands as a user runs them, where Windows differs. .ci/run runs these under Wine."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import psutil
import pytest
from checks import held, wait_for

from shapeseek import Library
from shapeseek.demo.files import write_stl
from shapeseek.geometry.solids import box

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="for Windows")
COMMAND = [sys.executable, "-m", "shapeseek.cli"]
STEP = Path(__file__).parents[1] / "readers/forms/mesh/step_solid_mm.step"


@pytest.fixture(autouse=True)
def in_a_folder_with_its_own_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHAPESEEK_LIBRARY", str(tmp_path / "library"))


def shapeseek(*arguments):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_demo_runs():
    assert b"results.png" in shapeseek("demo", "--out", "demo")


def test_step_archives_and_odd_names_are_found_and_only_paths_are_expanded(tmp_path):
    folder = tmp_path / "Träger [支架] & co"
    write_stl(folder / "lid 100%.stl", box(10, 20, 30))
    write_stl(folder / "lid_old.stl", box(10, 20, 31))
    Path("notes_old.txt").touch()  # which the pattern matches in the working folder
    shutil.copy(STEP, folder / "~齿轮.STEP")
    with zipfile.ZipFile(folder / "kit.zip", "w") as archive:
        archive.write(STEP, "inner/Öse.step")

    assert json.loads(shapeseek("index", "Tr*", "--exclude", "*_old*", "--json"))["added"] == 3
    with Library(tmp_path / "library") as library:
        assert held(library, folder) == ["kit.zip/inner/Öse.step", "lid 100%.stl", "~齿轮.STEP"]
    best = json.loads(shapeseek("search", f"{folder.name}\\~*.step", "--json"))["matches"][0]
    names = [Path(path).name for path in (best["path"], *best["identical_files"])]
    assert names == ["~齿轮.STEP", "Öse.step"]

    # The same size and modified time, as after a tool that restores it.
    before = (lid := folder / "lid 100%.stl").stat()
    write_stl(lid, box(10, 20, 40))
    os.utime(lid, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert json.loads(shapeseek("index", "--json"))["updated"] == 1


def test_a_killed_server_leaves_no_reader_behind_and_its_work_is_kept(tmp_path):
    for n in range(24):
        write_stl(tmp_path / "cad" / f"{n}.stl", box(10 + n, 20, 30))
    serve = [*COMMAND, "serve", "cad", "--port", "0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stdout if "#token=" in line)
            url, token = link.strip().split("#token=")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as page:
                script = page.get("static/js/main.js")  # Windows' registry may call it plain text
                assert script.headers["content-type"].startswith("text/javascript")
                done = wait_for(lambda: page.get("api/library").json()["models"])
            readers = psutil.Process(server.pid).children()
        finally:
            server.kill()
    assert readers
    assert not psutil.wait_procs(readers, 60)[1]
    report = json.loads(shapeseek("index", "--json"))
    assert report["unchanged"] >= done
    assert report["files"] == 24
