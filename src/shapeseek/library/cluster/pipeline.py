"""Hand jobs to a cluster, through a driver in a process of its own.

So Ray's settings, logs and signal handlers stay out of the user's process, and killing the driver
is all it takes to end the job.
"""

import math
import socket
import threading
from collections.abc import Sequence
from dataclasses import asdict
from importlib.util import find_spec
from urllib.parse import urlsplit

from shapeseek.encoders import Model
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library.cluster import driver, rows
from shapeseek.library.pipeline import Results
from shapeseek.library.records import Job, Outcome
from shapeseek.library.store import Store
from shapeseek.library.versions import Version
from shapeseek.workers import Limits, Workers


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


class RayPipeline:
    def __init__(self, address: str, store: Store, model: Model, limits: Limits) -> None:
        self._address, self._store, self._model, self._limits = address, store, model, limits
        self._driver = Workers(1, Limits(seconds=math.inf))
        self._threads: list[threading.Thread] = []

    def start(self, jobs: Sequence[Job], results: Results) -> None:
        self._threads.append(threading.Thread(target=self._drive, args=(jobs, results)))
        self._threads[-1].start()

    def stop(self) -> None:
        self._driver.close()
        for thread in self._threads:
            thread.join()

    def _drive(self, jobs: Sequence[Job], results: Results) -> None:
        waiting = dict(enumerate(jobs))

        def receive(row: tuple[int, bytes]) -> None:
            # After a node is lost, a row may come twice.
            if job := waiting.pop(row[0], None):
                results.put(Outcome(job, rows.unpack(row[1])))

        try:
            files = [job.path for job in jobs]
            arguments = self._address, files, self._setup()
            self._driver.converse(driver.drive, self._store.path, *arguments, answer=receive)
            if waiting:
                raise LibraryError(f"the Ray cluster gave no answer for {len(waiting)} files")
        except ShapeError as error:
            results.put(LibraryError(f"the Ray job ended early: {error.reason}"))
        except BaseException as error:
            results.put(error)

    def _setup(self) -> dict[str, object]:
        """What each node needs. The model travels too, so that all encode with the same graphs."""
        version = Version.of(self._model)
        with self._store.reading() as db:
            query = "SELECT digest FROM shapes WHERE encoder = ? AND reader = ?"
            known = rows.digest_keys(digest for (digest,) in db.execute(query, version))
        known.sort()
        graphs = [f for f in self._model.folder.glob("*.onnx") if f.stem != "photo"]  # for queries
        return {
            "card": self._model.card.to_json(),
            "graphs": {file.name: file.read_bytes() for file in graphs},
            "version": version,
            "limits": asdict(self._limits),
            "known": known,
        }
