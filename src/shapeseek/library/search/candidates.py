"""Fetch all that ranking a query needs, in one short transaction."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from shapeseek.encoders import Details, Encoding, Kind, Model
from shapeseek.library.search.picker import Picker
from shapeseek.library.search.queries import Query
from shapeseek.library.store import Connection, Store, codes, encoders, entries, meanings, vectors
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.vectors import ShapeArrays
from shapeseek.ranking import Gallery, Projection, Ranking, Strategy, strategy_for
from shapeseek.ranking.projection import MeaningSpace
from shapeseek.workers.blas import one_blas_thread

Galleries = list[tuple[np.ndarray, Gallery]]  # each with its rows among the shapes


class _Round(NamedTuple):
    rows: np.ndarray  # (M,) of the shapes
    strategy: Strategy
    details: dict[int, Details]  # of the strategy's own rows that it wants


@dataclass(frozen=True, eq=False)
class Candidates:
    """N shapes, ready to be ranked without the store."""

    shapes: ShapeArrays
    rounds: list[_Round]  # all the shapes, and then the wholes alone if there are parts
    allowed: np.ndarray  # (N,): has a file that passes the filters
    were_picked: bool  # from a large library, as opposed to being all of a small one

    @property
    def strategy(self) -> Strategy:
        return self.rounds[0].strategy

    def rank(self) -> Ranking:
        """Call it once. Shapes vouch for their neighbours, but parts have no say about wholes."""
        ranking = self.strategy.rank(self.rounds[0].details)
        scores, close, own_row = ranking.scores, ranking.close, self.strategy.own_row
        for rows, strategy, details in self.rounds[1:]:
            wholes = strategy.rank(details)
            scores[rows], close[rows] = wholes.scores, wholes.close
        is_other = np.arange(len(scores)) != own_row
        return Ranking(np.lexsort((-scores, is_other)), scores, close, ranking.same_surface)


class CandidateSource:
    """Keeps a small library's vectors, or a large one's codes, in step with the store.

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

    def fetch(
        self, query: Query, model: Model, k: int, filters: Filters, also: Encoding | None = None
    ) -> Candidates | None:
        """`also` is a second shape whose neighbours are wanted."""
        with self._store.reading() as db:
            encoder = encoders.id_of(db, model)
            if encoder is None:
                if encoders.in_use(db):
                    raise encoders.changed()
                return None
            self._catch_up(db, encoder)
            by_meaning = strategy_for(query.encoding).BY_MEANING
            if by_meaning and not self._meaning_space:  # the pass has hardly begun
                if query.encoding.kind is Kind.WORDS:
                    return None
                query = replace(
                    query, encoding=replace(query.encoding, kind=Kind.PHOTOS, meaning=None)
                )
                by_meaning = False
            if not (picker := self._meaning_picker if by_meaning else self._picker):
                return self._whole and self._ready(db, encoder, query, filters, *self._whole)
            with one_blas_thread():
                asked = filter(None, (query.encoding, also))
                ids = [id for one in asked for id in picker.pick(db, one, filters, k)]
                shapes = vectors.picked(
                    db, encoder, ids, query.file.facts.key if query.file else ""
                )
                if shapes is None:
                    return None
                galleries = self._galleries(db, shapes, strategy_for(query.encoding).READS_MEANINGS)
                return self._ready(db, encoder, query, filters, shapes, galleries)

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

    def _ready(
        self,
        db: Connection,
        encoder: int,
        query: Query,
        filters: Filters,
        shapes: ShapeArrays,
        galleries: Galleries,
    ) -> Candidates:
        own_row = shapes.row_of(query.file.facts.key) if query.file else None
        rounds = []
        for rows, gallery in galleries:
            own = next(iter(np.flatnonzero(rows == own_row).tolist()), None)
            strategy = strategy_for(query.encoding)(gallery, query.encoding, own)
            wanted = strategy.wanted_rows()
            details = vectors.details(db, encoder, shapes.ids[rows[wanted]].tolist())
            rounds.append(_Round(rows, strategy, dict(zip(wanted, details, strict=True))))
        passing = entries.passing_shapes(db, filters, shapes.ids) if filters else shapes.ids
        return Candidates(shapes, rounds, np.isin(shapes.ids, passing), bool(self._picker))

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
