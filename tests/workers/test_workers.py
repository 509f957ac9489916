import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest
import troubles
from checks import wait_for

from shapeseek import LibraryError, ShapeError, machine
from shapeseek.encoders import ModelCard
from shapeseek.geometry.solids import box
from shapeseek.workers import Limits, Workers, channel, in_threads

MB = 2**20


@pytest.fixture(scope="module")
def workers():
    with Workers(1, Limits(memory=200 * MB)) as workers:
        yield workers


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_values_make_the_round_trip(workers):
    arrays = [np.arange(10**6).reshape(100, -1).T, np.array(2), np.zeros((0, 3), "f2")]
    plain = {"text": "caf\udce9\n", "bytes": b"\0\xff", "none": None, "nested": [{"x": 1.5}]}
    back, arrays_back = workers.run(troubles.echo, "x", [plain, arrays])
    assert back == plain
    for sent, received in zip(arrays, arrays_back, strict=True):
        np.testing.assert_array_equal(received, sent, strict=True)


def test_our_dataclasses_keep_their_types(workers):
    card = ModelCard("tiny", classes=("left", "right"))
    back, mesh = workers.run(troubles.echo, "x", (card, box(1, 2, 3)))
    assert back == card
    assert mesh.area == pytest.approx(22)


@pytest.mark.parametrize("name", ["pathlib:Path", "shapeseek.workers:Workers"])
def test_a_message_cannot_name_any_other_class(name):
    with pytest.raises(TypeError, match="cannot pass between processes"):
        channel.loads(channel.dumps({"\0type": name}))


def test_objects_are_not_sent(workers):
    with pytest.raises(TypeError, match="cannot pass between processes"):
        workers.run(troubles.echo, "x", np.array([object()]))


def test_native_output_does_not_reach_the_channel(workers, capfd):
    assert workers.run(troubles.chatter, "x") == b""
    assert workers.run(troubles.echo, "x", 1) == 1
    assert capfd.readouterr() == ("", "")


def test_a_task_can_ask_questions(workers):
    assert workers.converse(troubles.haggle, "x", answer=lambda offer: 2 * offer) == 42


@pytest.mark.parametrize(
    ("task", "arguments", "reason", "transient"),
    [
        (troubles.crash, [], "crashed", False),
        (troubles.hold, [300, 60], "of memory, the limit", False),
        (troubles.divide_by_zero, [], "unexpected ZeroDivisionError", True),
    ],
)
def test_trouble_costs_one_file(workers, task, arguments, reason, transient):
    with pytest.raises(ShapeError, match=reason) as caught:
        workers.run(task, "part.stl", *arguments)
    assert (caught.value.path, caught.value.transient) == (str(Path.cwd() / "part.stl"), transient)
    assert workers.run(troubles.echo, "x", "next") == "next"


def test_a_hang_is_killed(tmp_path):
    with Workers(1, Limits(seconds=1)) as workers, pytest.raises(ShapeError, match="1 s") as caught:
        workers.run(troubles.hang, tmp_path / "pid")
    assert caught.value.transient
    assert not is_running(int((tmp_path / "pid").read_text()))


def test_a_worker_killed_while_idle_is_replaced(workers):
    pid = workers.run(troubles.whereabouts, "x")["pid"]
    psutil.Process(pid).kill()
    wait_for(lambda: not is_running(pid))
    assert workers.run(troubles.whereabouts, "x")["pid"] != pid


def test_a_worker_that_was_started_early_takes_the_first_task():
    with Workers(1) as workers:
        workers.start_early("shapeseek.text")
        children = {child.pid for child in psutil.Process().children(recursive=True)}
        assert workers.run(troubles.whereabouts, "x")["pid"] in children


def test_closing_stops_work_under_way(tmp_path):
    workers, pid = Workers(1), tmp_path / "pid"
    threading.Thread(target=lambda: wait_for(pid.exists) and workers.close()).start()
    with pytest.raises(LibraryError, match="stopped"):
        workers.run(troubles.hang, pid)


def test_workers_take_turns_when_memory_is_short(monkeypatch):
    with Workers(2) as workers, ThreadPoolExecutor(2) as threads:
        pids = set()

        def spare_memory():
            children = psutil.Process().children()
            pids.update(child.pid for child in children)
            return 750 * MB - sum(c.memory_info().rss for c in children if c.pid not in before)

        before = {child.pid for child in psutil.Process().children()}
        monkeypatch.setattr(machine, "spare_memory", spare_memory)
        runs = [threads.submit(workers.run, troubles.hold, "x", 450, 1.5) for _ in range(2)]
        assert [run.result() for run in runs] == [450, 450]
        assert len(pids - before) == 4  # the reaper, two workers, and one for the second try
        with pytest.raises(ShapeError, match="more memory than is free"):
            workers.run(troubles.hold, "x", 800, 60)


def test_a_container_s_limits_are_respected(tmp_path, monkeypatch):
    group = tmp_path / "box"
    (group / "job").mkdir(parents=True)
    (group / "job" / "memory.max").write_text("max\n")
    (group / "memory.max").write_text(f"{1000 * MB}\n")
    (group / "memory.current").write_text(f"{900 * MB}\n")
    (group / "memory.stat").write_text(f"anon {700 * MB}\nfile {200 * MB}\n")
    (group / "cpu.max").write_text("50000 100000\n")
    (tmp_path / "membership").write_text("0::/box/job\n")
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "MEMBERSHIP", tmp_path / "membership")
    assert (machine.spare_memory(), machine.core_count(), Workers().count) == (100 * MB, 1, 1)


def test_workers_run_nothing_of_the_user_s_and_die_with_their_parent(tmp_path):
    (tmp_path / "script.py").write_text(
        "import pathlib, troubles\n"
        "from shapeseek.workers import Workers\n"
        "print('script ran', flush=True)\n"
        "pathlib.Path('numpy.py').write_text('raise SystemExit(3)')\n"
        "workers = Workers()\n"
        "print(workers.run(troubles.whereabouts, 'x')['threads'], flush=True)\n"
        "workers.run(troubles.hang, 'pid')\n"
    )
    path = os.pathsep.join(
        [str(Path(troubles.__file__).parent), ".", os.environ.get("PYTHONPATH", ".")]
    )
    environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "2"}
    command, file = [sys.executable, "script.py"], tmp_path / "pid"
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as parent:
        pid = int(wait_for(lambda: file.exists() and file.read_text()))
        parent.kill()
        assert parent.stdout.read().split() == [b"script", b"ran", b"1"]
    wait_for(lambda: not is_running(pid), 20)


def test_in_threads_keeps_the_order_and_hands_over_errors():
    def halve(number):
        if number % 2:
            raise ShapeError(str(number), "odd")
        return number // 2

    results = list(in_threads(halve, range(200), 3))
    assert results[::2] == list(range(100))
    assert [error.path for error in results[1::2]] == [str(n) for n in range(1, 200, 2)]
