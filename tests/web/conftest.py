"""A real library behind a real server, and a real Chromium to look at it."""

import os
import shutil
import tempfile
import threading
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from shapeseek import Library
from shapeseek.demo.files import write_stl
from shapeseek.demo.parts import bolt, bracket, gear, mug, spring
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import moved
from shapeseek.render import portrait
from shapeseek.render.cameras import orbit
from shapeseek.web.server import Server, listen

TOKEN = "a+token/for=tests"
MAX_UPLOAD = 2_000_000
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


class Site:
    """A running server, with a client that sends its token."""

    def __init__(self, library, server):
        self.library, self.url, self.link, self.token = library, server.url, server.link, TOKEN
        self.api = httpx.Client(
            base_url=f"{server.url}api/",
            headers={"Authorization": f"Bearer {TOKEN}"},
            timeout=120,
            trust_env=False,
        )

    def id(self, name):
        return next(entry.id for entry in self.library.entries() if entry.path.name == name)

    def upload(self, route, *paths, **params):
        files = [("files", (path.name, path.read_bytes())) for path in paths]
        return self.api.post(route, files=files, params=params)

    def finished(self, route, **params):
        """Start a background job and wait for its end."""
        job = self.api.post(route, params=params).json()
        while job["state"] == "running":
            threading.Event().wait(0.05)
            job = self.api.get(route, params=params).json()
        return job


@contextmanager
def serving(library, follow=()):
    with listen("127.0.0.1", 0) as listener:
        server = Server(library, listener, TOKEN, "127.0.0.1", MAX_UPLOAD, follow)
        thread = threading.Thread(target=server.run)
        thread.start()
        site = Site(library, server)
        try:
            with site.api:
                yield site
        finally:
            server.stop()
            thread.join()


@pytest.fixture(scope="session")
def serve():
    return serving


@pytest.fixture(scope="session")
def script_name():
    """Windows allows no angle brackets in a name, but a name inside an archive can have them."""
    return "<script>alert(1)<script><img src=x onerror=alert(2)>.stl"


@pytest.fixture(scope="session")
def parts(tmp_path_factory, script_name):
    """Nine models, of which four are one gear, and a file that is no model."""
    folder = tmp_path_factory.mktemp("parts").resolve()
    write_stl(folder / "gears/gear.stl", gear(12, 8))
    shutil.copy(folder / "gears/gear.stl", folder / "gears/=gear copy.stl")
    write_stl(folder / "gears/old/turned.stl", moved(gear(12, 8), (9, 9, 9), turn=(30, 40, 50)))
    write_stl(folder / "gears/old/inches.stl", moved(gear(12, 8), scale=1 / 25.4))
    write_stl(folder / "bolt.stl", bolt(8, 40))
    write_stl(folder / "bracket.stl", bracket(3, 2))
    write_stl(folder / "mug.stl", mug(30, 40, 90))
    np.savetxt(folder / "scan.xyz", sample_points(bracket(1, 1), 2000))
    write_stl(folder / "spring.stl", spring(4, 10, 6))
    with zipfile.ZipFile(folder / "kit.zip", "w") as archive:
        archive.write(folder / "spring.stl", script_name)
        archive.writestr("notes.txt", "not a model")
    (folder / "spring.stl").unlink()
    (folder / "broken.stl").write_text("<!doctype html><title>Sign in</title>")
    return folder


@pytest.fixture(scope="session")
def queries(tmp_path_factory):
    """A turned bolt, two pictures of the mug, and a file that is cut short."""
    folder = tmp_path_factory.mktemp("queries")
    write_stl(folder / "query.stl", moved(bolt(8, 40), (5, 0, 0), turn=(70, 20, 10)))
    for name, camera in zip(("front", "side"), orbit([20, 150], 25), strict=True):
        portrait(mug(30, 40, 90), 300, camera=camera).save(folder / f"{name}.png")
    (folder / "cut.stl").write_bytes((folder / "query.stl").read_bytes()[:1000])
    return folder


@pytest.fixture(scope="session")
def site(parts, tmp_path_factory):
    """Shared between tests, which must leave it as it is."""
    with Library(tmp_path_factory.mktemp("site") / "library") as library:
        library.add(parts)
        with serving(library) as site:
            yield site


@pytest.fixture
def empty_site(tmp_path):
    with Library(tmp_path / "library") as library, serving(library) as site:
        yield site


@pytest.fixture
def drive(tmp_path, parts):
    folder = tmp_path.resolve() / "drive"
    folder.mkdir()
    for name in ("bolt.stl", "mug.stl"):
        shutil.copy(parts / name, folder)
    return folder


@pytest.fixture
def own_site(site, parts, drive, tmp_path):
    """A library of `drive` that a test may change. It starts as a copy, to reuse the vectors."""
    with Library(shutil.copy(site.library.path, tmp_path / "library")) as library:
        library.add(drive)
        library.remove(parts)
        with serving(library) as site:
            yield site


@pytest.fixture
def temporary_folder(tmp_path, monkeypatch):
    """Where the server puts uploads."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


# Playwright keeps an event loop running on this thread, so it must not outlive its module.
@pytest.fixture(scope="module")
def browser():
    names = [os.environ["SHAPESEEK_BROWSER"]] if "SHAPESEEK_BROWSER" in os.environ else BROWSERS
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        reason = "no Chromium on PATH: install it, or name it in SHAPESEEK_BROWSER"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    flags = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--enable-unsafe-swiftshader",  # WebGL without a graphics card
    ]
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=Path(program), args=flags)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A tab. A script error, an alert or a request to another host fails the test."""
    context = browser.new_context(
        viewport={"width": 1100, "height": 720},
        locale="en-GB",
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.set_default_timeout(120_000)
    page, faults = context.new_page(), []
    own = ("http://127.0.0.1:", "blob:", "data:", "file:")
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
    yield page
    context.close()
    assert not faults
