"""What goes wrong in shapeseek's own set-up is never put down to the file."""

import os
import subprocess
import sys

import pytest

from shapeseek import ShapeError, read_shape
from shapeseek.readers.formats import stl

from .writers import sample

READ = "import sys, shapeseek; print(shapeseek.read_shape(sys.argv[1]).area)"


def area_with_cache(folder, path):
    settings = {"NUMBA_CACHE_DIR": str(folder)}
    settings["NUMBA_CACHE_LOCATOR_CLASSES"] = "UserProvidedCacheLocator"  # and no other folder
    command = [sys.executable, "-c", READ, path]
    return float(subprocess.check_output(command, env=os.environ | settings))


def test_a_compiler_cache_that_cannot_be_written_or_read_costs_only_time(save, tmp_path):
    part = save("part.stl", sample("binary.stl"))
    assert area_with_cache(part / "below a file", part) == 22
    assert area_with_cache(tmp_path / "cache", part) == 22
    indexes = list((tmp_path / "cache").rglob("*.nbi"))
    assert indexes
    for index in indexes:
        index.write_bytes(b"\0" * 50)
    assert area_with_cache(tmp_path / "cache", part) == 22


def test_a_reader_that_does_not_load_is_tried_again(save, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(save("broken_reader.py", "raise RuntimeError('no')").parent)
    monkeypatch.setattr(stl, "read", lambda _: __import__("broken_reader"))
    with pytest.raises(ShapeError, match="the file is not at fault") as caught:
        read_shape(save("part.stl", sample("binary.stl")))
    assert caught.value.transient
