"""A search: retrieve candidates, let the verifiers attach evidence, and put them in order."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from shapeseek.encoders import Kind, Model
from shapeseek.errors import LibraryError
from shapeseek.library.results import Failure, Match
from shapeseek.library.search import copies
from shapeseek.library.search.candidates import Candidates, as_part
from shapeseek.library.search.evidence import Candidate, Copy, Length, Near, Shares
from shapeseek.library.search.lengths import other_lengths
from shapeseek.library.search.matches import to_matches
from shapeseek.library.search.order import in_order
from shapeseek.library.search.queries import Query, QueryFile
from shapeseek.library.search.retrieval import Retrieved, Retriever
from shapeseek.library.search.scans import ScanVerifier
from shapeseek.library.store import Store, encoders, holdings, shapes
from shapeseek.library.store.filters import Filters, SameSize
from shapeseek.matching.partial.proxy import OPEN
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
    candidates: list[Candidate]
    unchecked: list[Failure]
    same_size: SameSize | None = None  # that they passed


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
            if not own:
                retrieved = self.retriever.retrieve(query.encoding, model, k, filters)
                found = Candidates(self._store, retrieved, filters).by_looks(k) if retrieved else []
                return to_matches(self._store, in_order(found)[:k]), []
            found, unchecked, same_size = self._by_shape(query, search)
            if own.content.is_supported:  # as wholes, all supported prints look alike
                found = [one for one in found if one.evidence]
            found += self._itself(own, filters) + self._by_parts(query, search)
        placed = in_order(found, own.entry_id, own.content.digest)[:k]
        return to_matches(self._store, placed, own, same_size), unchecked

    def _by_shape(self, query: Query, search: _Search) -> _Found:
        assert query.file
        own, (model, k, filters, prove) = query.file, search
        is_scan = own.is_scan
        encoding = replace(query.encoding, kind=Kind.CLOUD) if is_scan else query.encoding
        # The size of a scan or a piece says little of its model's, but a fit tells.
        unsized = replace(filters, same_size=None)
        anywhere = self.retriever.retrieve(encoding, model, k, unsized, own.facts)
        retrieved = anywhere
        if filters.same_size:
            retrieved = self.retriever.retrieve(encoding, model, k, filters, own.facts)
        if not anywhere:
            return _Found([], [])
        found, lookalikes, unchecked = [], [], list[Failure]()
        if retrieved:
            candidates = Candidates(self._store, retrieved, filters, None if is_scan else own.facts)
            compared, unchecked = copies.compare_files(
                self._store, self._workers, own, retrieved, filters, prove
            )
            lengths = other_lengths(self._store, own, retrieved)
            for held, evidence in compared:
                is_length = isinstance(evidence, Near) and len(evidence.verdict.changes) == 1
                if not (is_length and held.key in lengths):
                    found.append(candidates.of(held, evidence))
            found += candidates.of_shapes(lengths)
            found += candidates.of_shapes(self._scans.scans_of(own, retrieved))
            lookalikes = candidates.by_looks(k)
        if not is_scan and not _may_be_a_piece(own, found, anywhere):
            return _Found(found + lookalikes, unchecked, filters.same_size)

        fits = self._scans.fits(own, anywhere, unsized, to_scale=bool(filters.same_size))
        found += Candidates(self._store, anywhere, unsized).of_shapes(fits)
        shown = next((key for key, one in fits.items() if one.is_close), None)
        if shown and own.proxy and own.proxy.opening > OPEN and (like := self._like(shown, search)):
            return _Found(found + like.candidates, unchecked, like.same_size)
        return _Found(found + lookalikes, unchecked, filters.same_size)

    def _like(self, key: str, search: _Search) -> _Found | None:
        """Query expansion: the shape that a scan shows is a far better query than its own views."""
        model, k, filters, _ = search
        with self._store.reading() as db:
            if not (shape := shapes.load(db, key, encoders.id_of(db, model))):
                return None
        filters = replace(filters, same_size=filters.same_size and SameSize(shape.facts.size, None))
        retrieved = self.retriever.retrieve(shape.encoding, model, k, filters, shape.facts)
        found = Candidates(self._store, retrieved, filters).by_looks(k) if retrieved else []
        return _Found(found, [], filters.same_size)

    def _itself(self, own: QueryFile, filters: Filters) -> list[Candidate]:
        """The query's own entry, even while its drive is away."""
        with self._store.reading() as db:
            held = holdings.of_shapes(db, [own.facts.key] if own.entry_id else [], filters)
        mine = (one for one in held if one.entry.id == own.entry_id and not one.part)
        return [Candidate(one, 1, True, 0, Copy(Verdict(), 0)) for one in mine]

    def _by_parts(self, query: Query, search: _Search) -> list[Candidate]:
        """What is, holds or looks like a part of the query."""
        assert query.file
        is_supported, found, shared = query.file.content.is_supported, [], []
        shares: Counter[int] = Counter()
        for asked in query.parts:
            part = asked.file and asked.file.specimen.source.part
            assert asked.file and part
            same_size = search.filters.same_size and same_size_as(asked)
            model, k, filters, prove = search._replace(
                filters=replace(search.filters, same_size=same_size)
            )
            if is_supported:  # the figure is what is meant
                own = self._by_shape(asked, _Search(model, k, filters, prove)).candidates
                found += [replace(one, query_part=part) for one in own]
                continue
            if not (
                retrieved := self.retriever.retrieve(
                    asked.encoding, model, k, filters, asked.file.facts
                )
            ):
                continue
            candidates = Candidates(self._store, retrieved, filters)
            for one in candidates.by_looks(k):
                if one.is_alike:  # what is merely nearest to one part says little
                    found.append(replace(one, similarity=as_part(one.similarity), query_part=part))
            held = copies.holding(self._store, self._workers, asked.file, filters) if prove else []
            shared += [replace(candidates.of(one, None), query_part=part) for one in held]
            area = part.count * (part.area or 0) / (query.file.facts.area or 1)
            shares.update(dict.fromkeys((one.entry.id for one in held), area))
        return found + [
            replace(one, evidence=Shares(min(shares[one.holding.entry.id], 1))) for one in shared
        ]


def _may_be_a_piece(own: QueryFile, found: list[Candidate], retrieved: Retrieved) -> bool:
    """Fits take time, so a mesh that is accounted for is spared them."""
    if not own.proxy:
        return False
    is_open = own.proxy.opening > OPEN
    others = [one.evidence for one in found if one.holding.key != own.facts.key]
    if any(not (is_open and isinstance(evidence, Length)) for evidence in others):
        return False
    rows = retrieved.rows[retrieved.rows != retrieved.shapes.row_of(own.facts.key)]
    alike = retrieved.similarities[rows[retrieved.is_alike[rows]]]
    if not own.was_read:  # most of a library's files are whole
        return is_open and not len(alike)
    return not (alike > _WHOLE).any()


def same_size_as(query: Query) -> SameSize:
    if not (own := query.file):
        raise LibraryError("a picture has no size, so it cannot ask for the same size")
    # A scan that states no unit is as much in doubt as an export in metres.
    return SameSize(own.facts.size, own.content.stated_units or ("m" if own.is_scan else None))
