"""`serve FOLDER` without the page, and the server under uploads."""

import os
import queue
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import httpx
import pytest

from shapeseek.web import guard, watching


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def names(library):
    return [entry.path.name for entry in library.entries()]


def test_an_update_reads_only_what_is_named_and_keeps_to_the_folders_patterns(
    own_site, drive, parts
):
    library = own_site.library
    library.add(drive, exclude="old")
    shutil.copytree(parts / "gears", drive / "gears")
    shutil.copy(parts / "bracket.stl", drive)
    (drive / ".git").mkdir()
    (drive / "mug.stl").rename(drive / ".git/mug.stl")
    ignored = drive / "gears/old/turned.stl", drive / ".git/mug.stl", parts / "bolt.stl"
    assert not library.follows(*ignored)
    report = library.update(*ignored, drive / "gears", drive / "gears/gear.stl", drive / "mug.stl")
    assert (report.added, report.removed, report.unchanged) == (2, 1, 0)
    assert names(library) == ["bolt.stl", "=gear copy.stl", "gear.stl"]
    assert list(library.info().folders) == [drive]


def test_a_share_is_polled(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "is_on_a_share", lambda folder: True)
    told, stop = queue.Queue(), threading.Event()
    thread = threading.Thread(target=watching.watch, args=(tmp_path, 0.1, told.put, stop))
    thread.start()
    try:
        assert told.get(timeout=60) == {tmp_path}
        (tmp_path / "a.stl").touch()
        assert told.get(timeout=60) == {tmp_path / "a.stl"}
    finally:
        stop.set()
        thread.join()


def test_a_real_drive_is_unplugged_and_comes_back_changed(tmp_path, parts):
    command = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*command, "true"]).returncode:
        pytest.skip("needs Linux's mount namespaces")
    script = """if True:
        import shutil, subprocess, sys, time
        from fastapi.testclient import TestClient
        from shapeseek import Library
        from shapeseek.web.app import create_app

        def until(condition):
            while not condition():
                time.sleep(0.05)

        def report():
            return api.get("index").json()["report"] or {"unreachable": []}

        for step in ("mkdir disk usb", "mount -t tmpfs none disk", "mount --bind disk usb"):
            subprocess.run(step.split(), check=True)
        shutil.copy(f"{sys.argv[1]}/bolt.stl", "disk")
        with Library("library") as library:
            app, headers = create_app(library, "t", follow=["usb"]), {"Authorization": "Bearer t"}
            with TestClient(app, "http://localhost/api/", headers=headers) as api:
                until(lambda: len(library) == 1)
                subprocess.run(["umount", "--lazy", "usb"], check=True)
                until(lambda: report()["unreachable"])
                (away,) = report()["unreachable"]
                print(away["name"], away["reason"], away["kept"], len(library))
                shutil.copy(f"{sys.argv[1]}/mug.stl", "disk")
                subprocess.run(["mount", "--bind", "disk", "usb"], check=True)
                until(lambda: len(library) == 2)
    """
    done = subprocess.run(
        [*command, sys.executable, "-c", script, parts],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stdout) == (0, "usb its drive is not mounted 1 1\n"), done.stderr


@pytest.mark.skipif(os.name == "nt", reason="an open file cannot be replaced there")
def test_a_library_that_was_moved_into_place_is_noticed(own_site, site, tmp_path):
    assert own_site.api.get("library").json()["models"] == 2
    shutil.copy(site.library.path, tmp_path / "backup").replace(own_site.library.path)
    assert own_site.api.get("library").json()["models"] == 9
    assert len(own_site.api.get(f"models/{site.id('mug.stl')}/similar").json()["matches"]) == 9


def begun_upload(site):
    url = httpx.URL(site.url)
    connection = socket.create_connection((url.host, url.port), timeout=120)
    connection.sendall(
        f"POST /api/search HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {site.token}\r\n"
        "Content-Type: multipart/form-data; boundary=x\r\nContent-Length: 999\r\n\r\n--x".encode()
    )
    return connection


def test_the_queue_of_uploads_is_bounded_and_browsing_goes_on(site, queries):
    with ExitStack() as stack:
        for _ in range(guard.MOST_UPLOADS):
            stack.enter_context(begun_upload(site))
        until(lambda: site.upload("search", queries / "cut.stl").status_code == 503)
        refusal = site.upload("search", queries / "cut.stl")
        assert "busy" in refusal.json()["detail"] and refusal.headers["Retry-After"]
        assert site.api.get("models").json()["total"] == 9
    until(lambda: site.upload("search", queries / "cut.stl").status_code == 422)


def test_a_stalled_upload_is_ended(site, monkeypatch):
    monkeypatch.setattr(guard, "STALL_SECONDS", 0.2)
    with begun_upload(site) as connection:
        answer = connection.makefile().read()
    assert answer.startswith("HTTP/1.1 408") and "stalled" in answer
