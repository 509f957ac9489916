"""Read one file in a worker, and encode whatever the library lacks of it."""

import threading
from dataclasses import dataclass, field, replace

import numpy as np

from shapeseek.encoders import Encoding, Model
from shapeseek.errors import ModelError, ShapeError
from shapeseek.library.indexing import tasks
from shapeseek.library.indexing.tasks import DescribedShape, FileHashed, ShapeHashed
from shapeseek.library.store import Store, files, shapes
from shapeseek.library.store.files import Content, Occurrence
from shapeseek.library.store.shapes import EncodedShape, ShapeFacts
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
    shapes: list[EncodedShape] = field(default_factory=list)  # those that were not known
    encoded: int = 0  # how many of them went through the network
    error: str | None = None
    transient: bool = False


class Known:
    """What need not be done again. This one knows of nothing."""

    def has(self, asked: FileHashed | ShapeHashed) -> bool:
        return False

    def encoding(self, digest: str, facts: ShapeFacts) -> Encoding | None:
        """A vector that still holds for a shape whose facts had to be measured again."""
        return None


class KnownToStore(Known):
    def __init__(self, store: Store, encoder: int | None) -> None:
        self._store, self._encoder = store, encoder

    def has(self, asked: FileHashed | ShapeHashed) -> bool:
        with self._store.reading() as db:
            if isinstance(asked, ShapeHashed):
                return shapes.has(db, asked.hash, tasks.FACTS_VERSION, self._encoder)
            return files.read_before(db, asked.hash, tasks.reader_version()) is not None

    def encoding(self, digest: str, facts: ShapeFacts) -> Encoding | None:
        with self._store.reading() as db:
            # A shape that came through a migration is still keyed by its file's digest.
            old = shapes.load(db, facts.key, self._encoder) or shapes.load(
                db, digest, self._encoder
            )
        # Today's reader may make another shape of the same bytes, or find strays in it.
        if old and np.allclose(_proportions(old.facts), _proportions(facts), rtol=0, atol=1e-6):
            return old.encoding
        return None


def _proportions(facts: ShapeFacts) -> np.ndarray:
    """The same in any unit."""
    return np.r_[facts.measures[1:], facts.spread / np.exp(facts.measures[0])]


class Reader:
    """Any number of threads may read at once."""

    def __init__(self, workers: Workers, model: Model, known: Known) -> None:
        self._workers, self._model, self._known = workers, model, known
        self._network = threading.Semaphore(core_count())

    def read(self, path: str) -> Reading:
        reading = Reading()

        def is_wanted(asked: FileHashed | ShapeHashed) -> bool:
            if isinstance(asked, FileHashed):
                reading.digest, reading.sidecars = asked.hash, asked.sidecars
            return not self._known.has(asked)

        try:
            preprocessing = self._model.preprocessing
            parsed = self._workers.converse(tasks.read_file, path, preprocessing, answer=is_wanted)
        except ShapeError as error:
            return replace(reading, error=error.reason, transient=error.transient)
        if parsed:
            reading.content, reading.occurrences = parsed.content, parsed.occurrences
            for shape in parsed.shapes:
                kept = self._known.encoding(parsed.content.digest, shape.facts)
                reading.shapes.append(self._finished(shape, kept or self._encode(shape)))
                reading.encoded += kept is None
        return reading

    def _encode(self, shape: DescribedShape) -> Encoding:
        """The vector is rounded as if it had been stored."""
        with self._network:
            encoding = self._model.encode(shape.prepared)
        vector = encoding.vector.astype(VECTOR).astype(np.float32)
        if not np.isfinite(vector).all():
            raise ModelError(
                f"the model in {self._model.folder} gives vectors that are not numbers"
            )
        return replace(encoding, vector=vector)

    def _finished(self, shape: DescribedShape, encoding: Encoding) -> EncodedShape:
        chances = encoding.classes
        label = None if chances is None else self._model.card.classes[int(chances.argmax())]
        return EncodedShape(shape.facts, shape.thumbnail, encoding, label)
