"""Hand files to a cluster, through a driver in a process of its own.

So Ray's settings, logs and signal handlers stay out of the user's process, and killing the driver
is all it takes to end the job.
"""

import math
import socket
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from shapeseek.encoders import Model
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library.indexing import ray_job
from shapeseek.library.indexing.passes import Keep
from shapeseek.library.indexing.pipeline import Pipeline
from shapeseek.library.indexing.planning import Outcome, Pending
from shapeseek.library.indexing.reading import Reading
from shapeseek.library.indexing.tasks import reader_version
from shapeseek.library.store import Store, files, shapes
from shapeseek.library.store.lacking import Lacking
from shapeseek.workers import Limits, Workers, channel

_FOR_QUERIES = ("photo", "picture", "text")  # graphs that no node needs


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
        with self._store.reading() as db:
            known = [
                *files.digests(db, reader_version()),
                *shapes.keys(db, self._encoder),
            ]
        setup, paths = _setup(self._model, self._limits, known), [file.path for file in pending]

        def receive(number: int, reading: Reading) -> None:
            self.results.put(Outcome(pending[number], reading))

        _run_job(self._workers, self._address, paths, setup, receive)


def meanings_on_ray(
    address: str, limits: Limits, model: Siglip, lacking: Sequence[Lacking], keep: Keep
) -> None:
    with Workers(1, Limits(seconds=math.inf)) as driver:
        _run_job(driver, address, list(lacking), _setup(model, limits), lambda _, one: keep(one))


def _run_job(
    driver: Workers,
    address: str,
    items: list[Any],
    setup: ray_job.Setup,
    receive: Callable[[int, Any], None],
) -> None:
    waiting = set(range(len(items)))

    def answer(row: tuple[int, bytes]) -> None:
        number, result = row
        if number in waiting:  # after a node is lost, a row may come twice
            waiting.remove(number)
            receive(number, channel.loads(result))

    try:
        driver.converse(ray_job.drive, "", address, items, setup, answer=answer)
    except ShapeError as error:
        raise LibraryError(f"the Ray job ended early: {error.reason}") from None
    if waiting:
        raise LibraryError(f"the Ray cluster gave no answer for {len(waiting)} files")


def _setup(model: Model, limits: Limits, known: Sequence[str] = ()) -> ray_job.Setup:
    graphs = [file for file in model.folder.glob("*.onnx") if file.stem not in _FOR_QUERIES]
    return ray_job.Setup(
        card=model.card,
        graphs={file.name: file.read_bytes() for file in graphs},
        for_words=isinstance(model, Siglip),
        versions=(model.fingerprint, reader_version()),
        limits=limits,
        known=ray_job.shortened(known),
    )
