"""Retrieval: each shape's similarity to a query. Nothing changes that afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from shapeseek.encoders import Details, Encoding, Kind, Model
from shapeseek.library.search.picker import Picker
from shapeseek.library.store import Connection, Store, codes, encoders, entries, meanings, vectors
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.library.store.vectors import ShapeArrays
from shapeseek.ranking import Gallery, Projection, Strategy, strategy_for
from shapeseek.ranking.projection import MeaningSpace

# Plain shapes look alike whatever they are, as a door does to an SD card. So each must make up for
# the gap between their signatures: by this weight, and by the next for each doubling of the size.
_GAP_WEIGHT, _PER_DOUBLING = 0.1, 0.15
_METRES = np.log2(1000)  # for millimetres: about this ratio is no other size

Galleries = list[tuple[np.ndarray, Gallery]]  # each with its rows among the shapes


class _Round(NamedTuple):
    rows: np.ndarray  # (M,) of the shapes
    strategy: Strategy
    details: dict[int, Details]  # of the strategy's own rows that it wants


@dataclass(frozen=True, eq=False)
class Retrieved:
    """All N shapes of a small library, or the likeliest of a large one."""

    shapes: ShapeArrays
    similarities: np.ndarray  # (N,)
    is_alike: np.ndarray  # (N,)
    signature_gaps: np.ndarray  # (N,)
    rows: np.ndarray  # (R,) that have a file which passes the filters, the most similar first

    def keys(self, rows: np.ndarray | Sequence[int]) -> list[str]:
        return [self.shapes.keys[row] for row in rows]


class Retriever:
    """Keeps a small library's embeddings, or a large one's codes, in step with the store.

    Its state changes only inside a transaction, which one thread has at a time.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._revision = -1
        self._fitted_on: tuple[int, list[int]] | None = None
        self._projection = Projection()
        self._whole: tuple[ShapeArrays, Galleries] | None = None
        self._picker: Picker | None = None
        self._words: int | None = None  # the encoder of the meanings
        self._meaning_space: MeaningSpace | None = None
        self._meaning_picker: Picker | None = None

    def retrieve(
        self, query: Encoding, model: Model, k: int, filters: Filters, own: ShapeFacts | None = None
    ) -> Retrieved | None:
        """None if no shape passes. The store is held only while the embeddings are fetched."""
        with self._store.reading() as db:
            if not (fetched := self._fetch(db, query, model, k, filters, own.key if own else "")):
                return None
            shapes, rounds = fetched
            passing = entries.passing_shapes(db, filters, shapes.ids) if filters else shapes.ids
        margins, gaps = (
            rounds[0].strategy.margins(),
            rounds[0].strategy.gallery.signature_gaps(query),
        )
        if own:
            doublings = np.abs(np.log2(shapes.sizes / own.size))
            doublings = np.minimum(doublings, 2 * np.abs(doublings - _METRES))
            margins = margins - gaps * (_GAP_WEIGHT + _PER_DOUBLING * doublings)
        similarities, is_alike = np.empty(len(gaps)), np.empty(len(gaps), bool)
        for rows, strategy, details in rounds:  # parts have no say about the wholes
            similarities[rows] = found = strategy.similarities(details)
            # What is less similar than a stranger is no lookalike either.
            is_alike[rows] = found > found[margins[rows] < 0].max(initial=-1)
        rows = np.flatnonzero(np.isin(shapes.ids, passing))
        rows = rows[np.argsort(-similarities[rows], kind="stable")]
        return Retrieved(shapes, similarities, is_alike, gaps, rows) if len(rows) else None

    def _fetch(
        self, db: Connection, query: Encoding, model: Model, k: int, filters: Filters, own_key: str
    ) -> tuple[ShapeArrays, list[_Round]] | None:
        if (encoder := encoders.id_of(db, model)) is None:
            if encoders.in_use(db):
                raise encoders.changed()
            return None
        self._catch_up(db, encoder)
        if strategy_for(query).BY_MEANING and not self._meaning_space:  # the pass has hardly begun
            if query.kind is Kind.WORDS:
                return None
            query = replace(query, kind=Kind.PHOTOS, meaning=None)
        kind, held = strategy_for(query), self._whole
        if picker := self._meaning_picker if kind.BY_MEANING else self._picker:
            shapes = vectors.picked(db, encoder, picker.pick(db, query, filters, k), own_key)
            held = (shapes, self._galleries(db, shapes, kind.READS_MEANINGS)) if shapes else None
        if not held:
            return None
        rounds = []
        for rows, gallery in held[1]:
            strategy = kind(gallery, query)
            wanted = strategy.wanted_rows()
            details = vectors.details(db, encoder, held[0].ids[rows[wanted]].tolist())
            rounds.append(_Round(rows, strategy, dict(zip(wanted, details, strict=True))))
        return held[0], rounds

    def _galleries(self, db: Connection, shapes: ShapeArrays, with_meanings: bool) -> Galleries:
        def of(rows: np.ndarray) -> tuple[np.ndarray, Gallery]:
            gallery = shapes.gallery(self._projection, rows)
            if meant is None:
                return rows, gallery
            return rows, replace(gallery, meanings=meant[rows], meaning_space=self._meaning_space)

        meant = None
        if with_meanings and self._meaning_space:
            meant = meanings.of_shapes(db, self._words, shapes.ids)
        galleries = [of(np.arange(len(shapes.ids)))]
        if 0 < len(wholes := np.flatnonzero(~shapes.is_part)) < len(shapes.ids):
            galleries.append(of(wholes))
        return galleries

    def _catch_up(self, db: Connection, encoder: int) -> None:
        revision = self._store.revision()
        if revision == self._revision:
            return
        sample = vectors.sample_ids(db)
        if sample and (encoder, sample) != self._fitted_on:
            self._projection = vectors.fit_projection(db, encoder, sample)
            self._fitted_on = encoder, sample
        stored = codes.newest(db, encoder, ready=True)
        self._picker = Picker(db, stored, self._picker) if stored else None
        self._catch_up_on_meanings(db, sample)
        shapes = None if stored else vectors.in_use(db, encoder)
        self._whole = (shapes, self._galleries(db, shapes, True)) if shapes else None
        self._revision = revision

    def _catch_up_on_meanings(self, db: Connection, sample: list[int]) -> None:
        words = encoders.current(db, encoders.WORDS_ROLE)
        self._words, self._meaning_space = words.id if words else None, None
        stored = words and codes.newest(db, words.id, ready=True)
        self._meaning_picker = Picker(db, stored, self._meaning_picker) if stored else None
        meant = meanings.of_shapes(db, self._words, np.array(sample))
        if meant is not None and (stored or not self._picker):
            self._meaning_space = MeaningSpace.fit(meant[meant.any(1)])
