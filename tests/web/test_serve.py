import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from urllib.parse import unquote

import httpx
import pytest

from shapeseek.cli.main import main
from shapeseek.web import server


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("chosen", ["", "my&own#token"])
def test_the_command_serves_until_ctrl_c_and_prints_its_token_once(site, chosen):
    program = shutil.which("shapeseek", path=sysconfig.get_path("scripts"))
    with subprocess.Popen(
        [program, "serve", "--library", site.library.path, "--port", "0", "--no-browser"],
        env={**os.environ, "SHAPESEEK_TOKEN": chosen},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            assert process.stdout.readline().startswith("Serving 9 models")
            link = re.fullmatch(
                r"(http://127\.0\.0\.1:\d+/)#token=(.+)\n", process.stdout.readline()
            )
            token = unquote(link[2])
            assert token == chosen if chosen else len(token) >= 40
            answer = httpx.get(
                f"{link[1]}api/library",
                headers={"Authorization": f"Bearer {token}"},
                timeout=60,
                trust_env=False,
            )
            assert answer.json()["models"] == 9
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.read() == "Press Ctrl-C to stop.\n"
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_serving_a_folder_opens_a_browser_on_it_and_indexes_it(drive, tmp_path):
    (browser := tmp_path / "browser").write_text(
        f'#!/bin/sh\ncat "${{1#file://}}" > {tmp_path}/seen'
    )
    browser.chmod(0o700)
    with subprocess.Popen(
        [sys.executable, "-m", "shapeseek.cli", "serve", drive, "--port", "0"],
        env={**os.environ, "BROWSER": str(browser), "SHAPESEEK_LIBRARY": str(tmp_path / "new")},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert process.stdout.readline().startswith("Serving 0 models")
            link = process.stdout.readline().strip()
            url, token = link.split("#token=")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(headers=headers, timeout=60, trust_env=False) as api:
                while api.get(f"{url}api/library").json()["models"] < 2:
                    time.sleep(0.1)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0 and link in (tmp_path / "seen").read_text()
    assert main(["serve", str(tmp_path / "misspelt")]) == 1


def test_a_named_port_that_is_taken_is_one_line(site, capsys):
    port = httpx.URL(site.url).port
    assert main(["serve", "--library", str(site.library.path), "--port", str(port)]) == 1
    assert capsys.readouterr().err.startswith(
        f"shapeseek: cannot listen on 127.0.0.1, port {port}:"
    )


def test_the_usual_port_gives_way_to_a_free_one(site, monkeypatch):
    taken = httpx.URL(site.url).port
    monkeypatch.setattr(server, "DEFAULT_PORT", taken)
    with server.listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] != taken
