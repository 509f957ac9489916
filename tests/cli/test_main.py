import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from shapeseek import Library
from shapeseek.cli import output
from shapeseek.cli.main import COMMANDS
from shapeseek.demo import write_parts

COMMAND = [sys.executable, "-m", "shapeseek.cli"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@pytest.mark.parametrize("name", [command.__name__ for command in COMMANDS])
def test_every_command_has_help(shapeseek, name):
    assert f"\n  {name} " in shapeseek("--help").out
    assert shapeseek(name, "--help").out.startswith(f"Usage: shapeseek {name}")


def test_help_imports_nothing_slow():
    script = "from shapeseek.cli.main import main; main(['-h']); import sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    modules = set(done.stdout.splitlines()[-1].split())
    assert "typer" in modules
    assert not modules & {"numpy", "rich", "PIL", "torch", "fastapi"}


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["serach"], 2, "Did you mean 'search'"),
        (["search"], 2, "Missing argument"),
        (["search", "a.stl", "-k", "0"], 2, "-k"),
        (["search", "a.stl"], 1, "default.shapeseek"),
        (["info"], 1, "default.shapeseek"),
        (["index"], 1, "default.shapeseek"),
        (["index", "no\nwhere"], 1, r"no\nwhere"),
        (["index", ".", "--model", "."], 1, "not a model folder"),
        (["index", ".", "--device", "tpu"], 1, "tpu"),
        (["render", "a.stl", "--out", "views"], 1, "a.stl"),
        (["evaluate", "."], 1, "CLASS/*"),
        (["evaluate", ".", "--embeddings", "a.npz", "--views", "fixed"], 2, "--embeddings"),
    ],
)
def test_a_mistake_is_one_line(shapeseek, arguments, status, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = shapeseek(*arguments)
    assert (result.status, result.out) == (status, "")
    assert result.err.startswith("shapeseek: ")
    assert result.err.count("\n") == 1
    assert message in result.err
    assert "unexpected" not in result.err


def test_even_a_bug_is_one_line_unless_the_traceback_is_asked_for(shapeseek, monkeypatch):
    monkeypatch.setattr(Library, "__init__", lambda *arguments, **options: 1 / 0)
    result = shapeseek("info")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "ZeroDivisionError" in result.err
    monkeypatch.setenv("SHAPESEEK_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        shapeseek("info")


@pytest.mark.parametrize("argument", ["--help", "--version"])
def test_a_closed_pipe_ends_it_quietly(argument):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, argument], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_the_output_is_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "--version"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"shapeseek: No space left on device\n")


def test_a_name_that_the_output_encoding_lacks_is_spelled_out(tmp_path):
    Library(tmp_path / "齿轮.shapeseek").close()
    done = subprocess.run(
        [*COMMAND, "info", "--library", tmp_path / "齿轮.shapeseek"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, rb"\u9f7f\u8f6e.shapeseek" in done.stdout) == (0, True)


@posix_only
def test_index_draws_a_bar_in_a_terminal_and_ctrl_c_is_one_line(tmp_path):
    write_parts(tmp_path / "parts")
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, "index", tmp_path / "parts"],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # even in a background job
    )
    os.close(terminal)
    watchdog = threading.Timer(300, process.kill)  # a hang must fail, not stall, the tests
    watchdog.daemon = True
    watchdog.start()
    shown = bytearray()

    def wait_for(text):
        while text not in shown:
            more = os.read(screen, 4096)
            assert more, shown
            shown.extend(more)

    wait_for(b"files/s")
    os.killpg(process.pid, signal.SIGINT)  # a terminal sends it to the workers too
    wait_for(b"shapeseek: interrupted")

    assert process.wait(60) == 130
    watchdog.cancel()
    os.close(screen)
    assert b"/40" in shown
    assert b"Traceback" not in shown


def test_tables_line_up_with_wide_letters_and_drop_empty_columns(capsys):
    output.print_table(
        ("n", "name", "note", "end"), [(1, "齿轮", "", "a"), (10, "x", "", "b")], ">"
    )
    assert capsys.readouterr().out.splitlines() == [" n  name  end", " 1  齿轮  a", "10  x     b"]
