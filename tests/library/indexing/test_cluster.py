import json
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest

from shapeseek import Library, LibraryError
from shapeseek.demo.files import write_stl
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, moved

pytest.importorskip("ray")

# Its own network, with loopback alone, and its own processes, which all end with the first.
SEALED = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]


def test_a_bad_address_is_refused_at_once(library, cad):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(LibraryError, match="no Ray cluster answers"):
            library.add(cad, ray=f"127.0.0.1:{deaf.getsockname()[1]}")
    for address in ("local", "", "ray://127.0.0.1:10001"):
        with pytest.raises(LibraryError, match="HOST:PORT"):
            library.add(cad, ray=address)


def test_a_cluster_that_loses_an_actor_gives_what_a_local_run_does(tmp_path, make_model):
    if not (shutil.which("ip") and shutil.which("unshare")):
        pytest.skip("needs Linux's namespaces")
    if subprocess.run([*SEALED, "true"]).returncode:
        pytest.skip("may not make namespaces")
    folder, model = tmp_path / "boxes", make_model(tmp_path / "model")
    for n in range(80):
        write_stl(folder / f"{n}.stl", box(10 + n, 20, 30))
    for n in (1, 2):  # each holds a box that has a file of its own, and both hold another
        plate = box(10 + n, 20, 30), moved(box(1, 2, 4), (50, 0, n), (0, 0, 20 * n))
        write_stl(folder / f"plate {n}.stl", joined(*plate))
    (folder / "empty.stl").touch()
    with Library(tmp_path / "local", model) as local, Library(tmp_path / "ray", model) as remote:
        local.add(folder)
        remote.add(shutil.copy(folder / "7.stl", tmp_path))
        script = Path(__file__).parents[2] / "helpers" / "ray_cluster.py"
        with tempfile.TemporaryDirectory() as scratch:  # short enough for Ray's socket names
            command = [*SEALED, sys.executable, script, scratch, remote.path, model, folder]
            command.append(plate := folder / "plate 1.stl")
            result = json.loads(subprocess.check_output(command, timeout=500))
        # Two nodes may each encode one part, but it is stored once.
        assert 82 <= result["counts"].pop("encoded") <= 85
        assert result["counts"] == {"added": 82, "failed": 1}
        assert remote.info().shapes == local.info().shapes == 83
        assert [use.path.name for use in remote.where_used(folder / "2.stl")] == ["plate 2.stl"]
        assert 0 < result["killed_at"][0] < 80
        assert remote.failures() == local.failures()
        for entry in local.entries():
            ours, theirs = (side.read_query(entry.path) for side in (local, remote))
            np.testing.assert_array_equal(ours.encoding.vector, theirs.encoding.vector)
            assert (ours.thumbnails, ours.size) == (theirs.thumbnails, theirs.size)
    with Library(tmp_path / "here", model) as local, Library(tmp_path / "words") as remote:
        local.add(plate, words=True)
        assert (remote.has_words, remote.without_meaning()) == (True, 0)
        assert remote.find("brick") == local.find("brick")
