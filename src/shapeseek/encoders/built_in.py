"""Models that are built once from published weights, and then kept in the cache."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from shapeseek.encoders.cache import cache_folder
from shapeseek.encoders.card import CARD_FILE, ModelCard
from shapeseek.encoders.model import Model
from shapeseek.errors import ModelError


class BuiltIn(Model):
    """It is built when its folder is first asked for."""

    CARD: ModelCard
    BUILDER: str  # the module that calls `write_folder` when it is run
    TITLE: str
    REVISION = ""  # changes with the graphs, when their vectors can still be compared

    def __init__(self, device: str = "cpu", parallel: bool = False) -> None:
        folder = cache_folder() / f"{self.CARD.identity}{self.REVISION}"
        super().__init__(folder, self.CARD, device, parallel)
        self._compiled_folder = self._folder / "compiled"

    @property
    def is_ready(self) -> bool:
        return os.path.isfile(self._folder / CARD_FILE)  # noqa: PTH113 (Path's raises if forbidden)

    @property
    def folder(self) -> Path:
        self.build()
        return self._folder

    def build(self) -> None:
        with self._lock:
            if not self.is_ready:
                self._run_builder()

    def write_folder(self, fill: Callable[[Path], None]) -> None:
        """The whole of the builder's process. `fill` writes the graphs into an empty folder."""
        try:
            cache_folder().mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
                (whole := Path(scratch, "model")).mkdir()
                fill(whole)
                self.card.write(whole)
                # The folder appears whole or not at all. If another process got there first, this
                # fails and its folder serves.
                whole.rename(self._folder)
            self.warm()  # leaves the compiled graphs for the first search
        except ModelError as error:
            sys.exit(str(error))
        except OSError as error:
            sys.exit(
                f"{error.filename or cache_folder()} cannot be used ({error.strerror}). "
                "SHAPESEEK_CACHE names another folder for the model"
            )

    def _run_builder(self) -> None:
        """In a process of its own, which returns its memory, and whose environment can turn the
        hub's telemetry off without touching the caller's."""
        quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
        found = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONIOENCODING": "utf-8"}
        done = subprocess.run(
            [sys.executable, "-P", "-m", self.BUILDER],
            env=os.environ | quiet | found,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if not self.is_ready:
            last = done.stderr.strip().splitlines()[-1:] or [f"exit status {done.returncode}"]
            raise ModelError(f"cannot set up {self.TITLE}: {last[0]}")
