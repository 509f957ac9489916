"""Read one file in a worker, and encode whatever the library lacks of it."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from shapeseek.encoders import Encoding, Model
from shapeseek.errors import ModelError, ShapeError
from shapeseek.geometry.fingerprint import Fingerprint
from shapeseek.library.indexing import tasks
from shapeseek.library.indexing.known import Known
from shapeseek.library.indexing.tasks import DescribedShape, FileHashed, ShapeHashed
from shapeseek.library.store.files import Content, Occurrence
from shapeseek.library.store.shapes import EncodedShape
from shapeseek.library.store.vectors import VECTOR
from shapeseek.machine import core_count
from shapeseek.workers import Workers


@dataclass
class Reading:
    """What came of reading a file. With neither content nor error, its bytes were known."""

    digest: str | None = None
    sidecars: dict[str, str] = field(default_factory=dict)
    content: Content | None = None
    occurrences: list[Occurrence] = field(default_factory=list)
    fingerprints: dict[str, Fingerprint | None] = field(default_factory=dict)  # by their keys
    shapes: list[EncodedShape] = field(default_factory=list)  # those that were not known
    encoded: int = 0  # how many of them went through the network
    error: str | None = None
    transient: bool = False


class Reader:
    """Any number of threads may read at once."""

    def __init__(self, workers: Workers, model: Model, known: Known) -> None:
        self._workers, self._model, self._known = workers, model, known
        self._cores = core_count()
        self._network = threading.Semaphore(self._cores)

    def read(self, path: str, most_parts: int | None = None) -> Reading:
        reading = Reading()
        jobs: list[Future[tuple[EncodedShape, bool]]] = []
        last_asked: list[ShapeHashed] = []

        def answer(asked: FileHashed | ShapeHashed | DescribedShape) -> bool:
            if isinstance(asked, DescribedShape):
                jobs.append(encoders.submit(self._finish, asked, last_asked[0], reading.digest))
                if len(jobs) > 2 * self._cores:  # views are large, so few may wait
                    jobs[-2 * self._cores].result()
                return True
            if isinstance(asked, FileHashed):
                reading.digest, reading.sidecars = asked.hash, asked.sidecars
            else:
                reading.fingerprints[asked.hash], last_asked[:] = asked.fingerprint, [asked]
            return not self._known.has(asked)

        with ThreadPoolExecutor(self._cores) as encoders:
            try:
                arguments = path, self._model.preprocessing, most_parts
                parsed = self._workers.converse(tasks.read_file, *arguments, answer=answer)
            except ShapeError as error:
                if reading.digest:
                    self._known.give_up(reading.digest)
                return replace(reading, error=error.reason, transient=error.transient)
        if parsed:
            reading.content, reading.occurrences = parsed.content, parsed.occurrences
            for shape, is_new in (job.result() for job in jobs):
                reading.shapes.append(shape)
                reading.encoded += is_new
        return reading

    def _finish(
        self, shape: DescribedShape, asked: ShapeHashed, digest: str | None
    ) -> tuple[EncodedShape, bool]:
        """With whether it went through the network."""
        any_pose = self._model.card.look.cameras == "principal"
        twin = asked.fingerprint if any_pose else None
        kept = self._known.encoding(shape.facts, None if asked.is_part else digest, twin)
        encoding = kept or self._encode(shape)
        chances = encoding.classes
        label = None if chances is None else self._model.card.classes[int(chances.argmax())]
        known_by = asked.fingerprint
        done = EncodedShape(shape.facts, shape.thumbnail, encoding, label, known_by, shape.proxy)
        return done, not kept

    def _encode(self, shape: DescribedShape) -> Encoding:
        """The vector is rounded as if it had been stored."""
        assert shape.prepared
        with self._network:
            encoding = self._model.encode(shape.prepared)
        vector = encoding.vector.astype(VECTOR).astype(np.float32)
        if not np.isfinite(vector).all():
            raise ModelError(
                f"the model in {self._model.folder} gives vectors that are not numbers"
            )
        return replace(encoding, vector=vector)
