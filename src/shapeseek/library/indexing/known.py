"""What need not be read, drawn or encoded again."""

import threading
from collections import defaultdict, deque

import numpy as np

from shapeseek.encoders import Encoding
from shapeseek.geometry.fingerprint import Fingerprint
from shapeseek.library.indexing.tasks import FileHashed, ShapeHashed, reader_version
from shapeseek.library.store import Store, files, fingerprints, shapes
from shapeseek.library.store.shapes import ShapeFacts

_RECENT_MESHES = 20_000


class Known:
    """This one knows of nothing."""

    def has(self, asked: FileHashed | ShapeHashed) -> bool:
        return False

    def encoding(
        self, facts: ShapeFacts, digest: str | None, twin: Fingerprint | None
    ) -> Encoding | None:
        """A stored vector that holds for a shape which has to be described all the same.

        `digest` is its file's, if it is a whole. `twin` is given if its pose does not matter.
        """
        return None

    def give_up(self, digest: str) -> None:
        """The reading of these bytes has failed, so each copy must try for itself."""


class KnownToStore(Known):
    def __init__(self, store: Store, encoder: int | None) -> None:
        self._store, self._encoder = store, encoder

    def has(self, asked: FileHashed | ShapeHashed) -> bool:
        with self._store.reading() as db:
            if isinstance(asked, FileHashed):
                return files.read_before(db, asked.hash, reader_version()) is not None
            twin = asked.fingerprint if asked.is_part else None
            return shapes.find(db, asked.hash, twin, self._encoder) is not None

    def encoding(
        self, facts: ShapeFacts, digest: str | None, twin: Fingerprint | None
    ) -> Encoding | None:
        with self._store.reading() as db:
            part = twin and fingerprints.twin(db, twin, self._encoder, True)
            # A shape that came through a migration is still keyed by its file's digest.
            stored = (
                shapes.load(db, key, self._encoder) for key in (facts.key, digest, part) if key
            )
            old = next(filter(None, stored), None)
        # Today's reader may make another shape of the same bytes, or find strays in it.
        allowed = 1e-4 if old and old.facts.key == part else 1e-6
        if old and np.allclose(_proportions(old.facts), _proportions(facts), rtol=0, atol=allowed):
            return old.encoding
        return None


class KnownOrTaken(Known):
    """Also what another reading of this run has taken on.

    Copies often lie side by side, as do a plate and its parts, and so are read at the same moment.
    """

    def __init__(self, known: Known) -> None:
        self._known, self._lock = known, threading.Lock()
        self._hashes: set[str] = set()
        self._meshes: dict[int, deque[Fingerprint]] = defaultdict(deque)  # by their faces
        self._order: deque[int] = deque()

    def has(self, asked: FileHashed | ShapeHashed) -> bool:
        with self._lock:
            if asked.hash in self._hashes or self._known.has(asked):
                return True
            if isinstance(asked, ShapeHashed) and (own := asked.fingerprint):
                if asked.is_part and any(map(own.matches, self._meshes[own.faces])):
                    return True
                self._meshes[own.faces].append(own)
                self._order.append(own.faces)
                if len(self._order) > _RECENT_MESHES:
                    self._meshes[self._order.popleft()].popleft()
            self._hashes.add(asked.hash)
            return False

    def encoding(
        self, facts: ShapeFacts, digest: str | None, twin: Fingerprint | None
    ) -> Encoding | None:
        return self._known.encoding(facts, digest, twin)

    def give_up(self, digest: str) -> None:
        self._hashes.discard(digest)


def _proportions(facts: ShapeFacts) -> np.ndarray:
    """The same in any unit."""
    return np.r_[facts.measures[1:], facts.spread / facts.radius]
