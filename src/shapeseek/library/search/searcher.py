"""A search: retrieve candidates, let the verifiers attach evidence, and put them in order."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from shapeseek.encoders import Encoding, Kind, Model
from shapeseek.errors import LibraryError
from shapeseek.library.results import Failure, Match, Part
from shapeseek.library.search.candidates import Candidates, as_part
from shapeseek.library.search.copies import compare_files, known_holders
from shapeseek.library.search.evidence import Candidate, Copy, Length, Measures, Shares
from shapeseek.library.search.lengths import other_lengths
from shapeseek.library.search.matches import to_matches
from shapeseek.library.search.order import in_order
from shapeseek.library.search.queries import Query, QueryFile
from shapeseek.library.search.retrieval import Retrieved, Retriever
from shapeseek.library.search.scans import ScanVerifier
from shapeseek.library.store import Store, encoders, holdings, shapes
from shapeseek.library.store.filters import Filters, SameSize
from shapeseek.matching.results import Verdict
from shapeseek.workers import Workers
from shapeseek.workers.blas import one_blas_thread

_WHOLE = 0.98  # a mesh with a lookalike that is more similar is no piece


class _Search(NamedTuple):
    """What a search was asked for, beside its query."""

    model: Model
    k: int
    filters: Filters
    prove: bool


class _Found(NamedTuple):
    verified: list[Candidate]
    lookalikes: list[Candidate]
    unchecked: list[Failure]
    same_size: SameSize | None  # that the lookalikes passed


class Searcher:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self.retriever, self._scans = Retriever(store), ScanVerifier(store, workers)

    def search(
        self, query: Query, model: Model, k: int, filters: Filters, prove: bool
    ) -> tuple[list[Match], list[Failure]]:
        """With the likely copies that could not be compared."""
        search, own = _Search(model, k, filters, prove), query.file
        with one_blas_thread():
            retrieved = self._retrieve(query.encoding, own, search)
            if not own:
                return to_matches(self._store, in_order(self._by_looks(retrieved, search))[:k]), []
            found = self._verified(own, retrieved, search)
            found = self._with_fits(query, found, retrieved, search)
            candidates = found.verified + self._itself(own, filters)
            if own.content.is_supported:  # as wholes, all supported prints look alike
                candidates += self._by_figures(query, search, found.unchecked)
            else:
                candidates += found.lookalikes + self._by_parts(query, search)
        placed = in_order(candidates, own.entry_id, own.content.digest)[:k]
        return to_matches(self._store, placed, own, found.same_size), found.unchecked

    def _retrieve(
        self, encoding: Encoding, own: QueryFile | None, search: _Search
    ) -> Retrieved | None:
        if own and own.is_scan:
            encoding = replace(encoding, kind=Kind.CLOUD)
        return self.retriever.retrieve(encoding, *search[:3], own.facts if own else None)

    def _by_looks(self, retrieved: Retrieved | None, search: _Search) -> list[Candidate]:
        if not retrieved:
            return []
        return Candidates(self._store, retrieved, search.filters).by_looks(search.k)

    def _verified(self, own: QueryFile, retrieved: Retrieved | None, search: _Search) -> _Found:
        """By all that takes the query for a whole."""
        store, filters = self._store, search.filters
        if not retrieved:
            return _Found([], [], [], filters.same_size)
        candidates = Candidates(store, retrieved, filters, None if own.is_scan else own.facts)
        compared = compare_files(store, self._workers, own, retrieved, filters, search.prove)
        lengths = other_lengths(store, own, retrieved)
        found = candidates.of_shapes(lengths | self._scans.scans_of(own, retrieved))
        for held, evidence in compared.found:
            if not (isinstance(evidence, Measures) and held.key in lengths):  # that says more
                found.append(candidates.of(held, evidence))
        return _Found(found, candidates.by_looks(search.k), compared.unchecked, filters.same_size)

    def _with_fits(
        self, query: Query, found: _Found, retrieved: Retrieved | None, search: _Search
    ) -> _Found:
        own, same_size = query.file, search.filters.same_size
        assert own
        # The size of a scan or a piece says little of its model's, but a fit tells.
        unsized = search._replace(filters=replace(search.filters, same_size=None))
        retrieved = self._retrieve(query.encoding, own, unsized) if same_size else retrieved
        if not retrieved or not (own.is_scan or _may_be_a_piece(own, found.verified, retrieved)):
            return found
        fits = self._scans.fits(own, retrieved, unsized.filters, to_scale=bool(same_size))
        found.verified.extend(Candidates(self._store, retrieved, unsized.filters).of_shapes(fits))
        key = next((key for key, one in fits.items() if one.is_close and own.is_open), None)
        with self._store.reading() as db:
            shown = shapes.load(db, key, encoders.id_of(db, search.model)) if key else None
        if not shown:
            return found
        # Query expansion: the shape that a scan shows is a far better query than its own views.
        same_size = same_size and SameSize(shown.facts.size, None)
        search = search._replace(filters=replace(search.filters, same_size=same_size))
        retrieved = self.retriever.retrieve(shown.encoding, *search[:3], shown.facts)
        return found._replace(lookalikes=self._by_looks(retrieved, search), same_size=same_size)

    def _itself(self, own: QueryFile, filters: Filters) -> list[Candidate]:
        """The query's own entry, even while its drive is away."""
        with self._store.reading() as db:
            held = holdings.of_shapes(db, [own.facts.key] if own.entry_id else [], filters)
        mine = (one for one in held if one.entry.id == own.entry_id and not one.part)
        return [Candidate(one, 1, True, 0, Copy(Verdict(), 0)) for one in mine]

    def _by_figures(
        self, query: Query, search: _Search, unchecked: list[Failure]
    ) -> list[Candidate]:
        """What stands on a query's print supports is what is meant."""
        candidates = []
        for figure, part, own, retrieved in self._each_part(query, search):
            found = self._verified(figure, retrieved, own)
            candidates += [replace(c, query_part=part) for c in found.verified + found.lookalikes]
            unchecked += found.unchecked
        return candidates

    def _by_parts(self, query: Query, search: _Search) -> list[Candidate]:
        """What is, holds or looks like a part of the query."""
        found, shared, areas = [], [], defaultdict[int, float](float)
        for file, part, own, retrieved in self._each_part(query, search):
            for one in self._by_looks(retrieved, own):
                if one.is_alike:  # what is merely nearest to one part says little
                    found.append(replace(one, similarity=as_part(one.similarity), query_part=part))
            if not own.prove:
                continue
            held = known_holders(self._store, self._workers, file, retrieved, own.filters)
            candidates = Candidates(self._store, retrieved, own.filters)
            shared += [replace(candidates.of(one, None), query_part=part) for one in held]
            for id in {one.entry.id for one in held}:
                areas[id] += part.count * (part.area or 0)
        total = (query.file and query.file.facts.area) or np.inf
        shares = {id: Shares(min(area / total, 1)) for id, area in areas.items()}
        return found + [replace(one, evidence=shares[one.holding.entry.id]) for one in shared]

    def _each_part(
        self, query: Query, search: _Search
    ) -> Iterator[tuple[QueryFile, Part, _Search, Retrieved]]:
        """With the search for it, whose `same_size` goes by the part."""
        for asked in query.parts:
            assert asked.file and asked.file.specimen.source.part
            same_size = search.filters.same_size and same_size_as(asked)
            own = search._replace(filters=replace(search.filters, same_size=same_size))
            if retrieved := self._retrieve(asked.encoding, asked.file, own):
                yield asked.file, asked.file.specimen.source.part, own, retrieved


def _may_be_a_piece(own: QueryFile, found: list[Candidate], retrieved: Retrieved) -> bool:
    """Fits take time, so a mesh that is accounted for is spared them."""
    if not own.proxy:
        return False
    others = [one.evidence for one in found if one.holding.key != own.facts.key]
    if any(not (own.is_open and isinstance(evidence, Length)) for evidence in others):
        return False
    rows = retrieved.rows[retrieved.rows != retrieved.shapes.row_of(own.facts.key)]
    alike = retrieved.similarities[rows[retrieved.is_alike[rows]]]
    if not own.was_read:  # most of a library's files are whole
        return own.is_open and not len(alike)
    return not (alike > _WHOLE).any()


def same_size_as(query: Query) -> SameSize:
    if not (own := query.file):
        raise LibraryError("a picture has no size, so it cannot ask for the same size")
    # A scan that states no unit is as much in doubt as an export in metres.
    return SameSize(own.facts.size, own.content.stated_units or ("m" if own.is_scan else None))
