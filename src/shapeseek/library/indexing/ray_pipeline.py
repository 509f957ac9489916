"""Hand files to a cluster, through a driver in a process of its own.

So Ray's settings, logs and signal handlers stay out of the user's process, and killing the driver
is all it takes to end the job.
"""

import math
import socket
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from urllib.parse import urlsplit

from shapeseek.encoders import Model
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library.indexing import ray_job
from shapeseek.library.indexing.pipeline import Pipeline
from shapeseek.library.indexing.planning import Outcome, Pending
from shapeseek.library.indexing.tasks import FACTS_VERSION, reader_version
from shapeseek.library.store import Store, files, shapes
from shapeseek.workers import Limits, Workers, channel


def check_cluster(address: str, device: str) -> None:
    """Refuse at once what Ray would retry for minutes, or take as a wish to start a cluster."""
    if find_spec("ray") is None:
        raise LibraryError("indexing on a Ray cluster needs shapeseek's [ray] extra")
    if device != "cpu":
        raise LibraryError("a Ray cluster encodes on its CPUs: leave out the device")
    if address == "auto":
        return
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or "/" in address:
        raise LibraryError(f"a Ray address is HOST:PORT of the head node, or auto: not {address!r}")
    try:
        socket.create_connection((host, port), timeout=10).close()
    except (OSError, UnicodeError) as error:
        raise LibraryError(f"no Ray cluster answers at {address}: {error}") from None


class RayPipeline(Pipeline):
    def __init__(
        self, address: str, limits: Limits, model: Model, store: Store, encoder: int
    ) -> None:
        super().__init__(Workers(1, Limits(seconds=math.inf)))
        self._address, self._limits = address, limits
        self._model, self._store, self._encoder = model, store, encoder

    def start(self, pending: Sequence[Pending]) -> None:
        self._in_background(partial(self._drive, pending))

    def _drive(self, pending: Sequence[Pending]) -> None:
        waiting = dict(enumerate(pending))

        def receive(row: tuple[int, bytes]) -> None:
            number, reading = row
            # After a node is lost, a row may come twice.
            if file := waiting.pop(number, None):
                self.results.put(Outcome(file, channel.loads(reading)))

        arguments = self._address, [file.path for file in pending], self._setup()
        try:
            self._workers.converse(ray_job.drive, self._store.path, *arguments, answer=receive)
        except ShapeError as error:
            raise LibraryError(f"the Ray job ended early: {error.reason}") from None
        if waiting:
            raise LibraryError(f"the Ray cluster gave no answer for {len(waiting)} files")

    def _setup(self) -> ray_job.Setup:
        with self._store.reading() as db:
            known = [
                *files.digests(db, reader_version()),
                *shapes.keys(db, FACTS_VERSION, self._encoder),
            ]
        graphs = [f for f in self._model.folder.glob("*.onnx") if f.stem != "photo"]  # for queries
        return ray_job.Setup(
            card=self._model.card,
            graphs={file.name: file.read_bytes() for file in graphs},
            versions=(self._model.fingerprint, reader_version()),
            limits=self._limits,
            known=ray_job.shortened(known),
        )
