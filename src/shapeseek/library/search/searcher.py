"""Rank the files for a query: by its looks, by its parts, and by laying it on them."""

from dataclasses import replace

from shapeseek.encoders import Model
from shapeseek.errors import LibraryError
from shapeseek.library.results import Match
from shapeseek.library.search.fit_scores import scored_fits
from shapeseek.library.search.fitting import Fitters, Lookalikes
from shapeseek.library.search.looks import Looks, as_part, each_file_once
from shapeseek.library.search.matches import CHECKED_FOR_COPIES, Ranked, to_matches
from shapeseek.library.search.queries import Query, QueryFile
from shapeseek.library.store import Store, encoders, shapes
from shapeseek.library.store.filters import Filters, SameSize
from shapeseek.matching.partial.proxy import OPEN
from shapeseek.workers import Workers
from shapeseek.workers.blas import one_blas_thread

# What a match with a part of the query loses: at most for being a small part of it, and for being
# only a part of the match too. So a revised assembly comes before the file of one of its screws.
_SMALL_PART, _SHARED_PART = 0.03, 0.04
_HOLDER = 0.002  # what a fit on a part of a file loses
_ALIKE = 0.98  # a mesh with a match that scores more is no piece


class Searcher:
    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self.looks, self._fitters = Looks(store), Fitters(store, workers)

    def search(
        self, query: Query, model: Model, k: int, filters: Filters, prove: bool
    ) -> list[Match]:
        depth = max(k, CHECKED_FOR_COPIES) if query.file else k
        with one_blas_thread():
            ranked = self.rank(query, model, depth, filters)
        return to_matches(self._store, self._workers, query.file, ranked, prove)[:k]

    def rank(self, query: Query, model: Model, k: int, filters: Filters) -> list[Ranked]:
        """The best `k` files, each by the best match between its shapes and the query's."""
        ranked, lookalikes = self.looks.rank(query, model, k, filters)
        if query.file and _may_be_partial(query.file, ranked):
            ranked = self._with_fits(query.file, ranked, lookalikes, model, k, filters)
        if not query.parts:
            return ranked
        assert query.file
        is_supported = query.file.content.is_supported
        if is_supported:  # as wholes, all supported prints look alike
            ranked = [one for one in ranked if one.entry.key == query.file.facts.key]
        total = sum(part.count * (part.area or 0) for part, _ in query.parts)
        for part, asked in query.parts:
            own = replace(filters, same_size=filters.same_size and same_size_as(asked))
            weight = 1 - _SMALL_PART * (1 - part.count * (part.area or 0) / total)
            for one in self.looks.rank(asked, model, k, own)[0]:
                score = one.score if is_supported else as_part(one.score, 1)
                score *= weight * (1 - _SHARED_PART * bool(one.part))
                if one.is_close or is_supported:  # what is merely nearest to one part says little
                    ranked.append(one._replace(score=score, query_part=part))
        return each_file_once(sorted(ranked, key=lambda one: -one.score))[:k]

    def _with_fits(
        self,
        own: QueryFile,
        ranked: list[Ranked],
        lookalikes: Lookalikes,
        model: Model,
        k: int,
        filters: Filters,
    ) -> list[Ranked]:
        """What the query lies on comes first, and then what is like that."""
        assert own.proxy
        key, is_scan = own.facts.key, own.proxy.is_scan
        found = self._fitters.fits(own.path, key, own.proxy, lookalikes, filters)
        if found is None:
            return ranked
        is_closed = own.proxy.opening < OPEN
        # Many a rough model passes for a scanned mesh, and its looks are then the better guess.
        scored = scored_fits(
            found, is_closed, guesses=model.card.label_free and own.facts.kind == "cloud"
        )
        itself = [one for one in ranked if one.entry.key == key]
        if is_scan and model.card.label_free:  # its looks say too little
            ranked = [one._replace(is_close=False) for one in ranked]
        fitted = []
        for one, (wholes, parts, _) in zip(
            scored, self.looks.holders([one.key for one in scored], filters, own), strict=True
        ):
            fitted += [
                Ranked(h.entry, one.score, one.is_close, fit=one.fit, ceiling=1) for h in wholes
            ]
            score = one.score - _HOLDER
            fitted += [
                Ranked(h.entry, score, one.is_close, h.part, fit=one.fit, ceiling=1) for h in parts
            ]
        if fitted and not is_closed:
            with self._store.reading() as db:
                shown = shapes.load(db, scored[0].key, encoders.id_of(db, model))
            if shown and scored[0].is_close:  # a far better query than the scan's own views
                ranked = self.looks.rank(Query(shown.encoding, []), model, k, filters)[0]
            lowest = min(one.score for one in fitted if one.is_close == scored[0].is_close)
            ranked = [one._replace(score=one.score * (lowest - _HOLDER)) for one in ranked]
        fitted = each_file_once(sorted(fitted, key=lambda one: -one.score))
        return each_file_once(sorted(itself + fitted + ranked, key=lambda one: -one.score))[:k]


def _may_be_partial(own: QueryFile, ranked: list[Ranked]) -> bool:
    """Fits take time, so a mesh that its looks account for is spared them."""
    if not own.proxy or own.proxy.is_scan:
        return bool(own.proxy)
    others = [one for one in ranked if one.entry.key != own.facts.key and one.is_close]
    if not own.was_read:  # most of a library's files are whole
        return own.proxy.opening > OPEN and not others
    return not any(one.score > _ALIKE for one in others)


def same_size_as(query: Query) -> SameSize:
    if query.file is None:
        raise LibraryError("a picture has no size, so it cannot ask for the same size")
    return SameSize(query.file.facts.size, query.file.content.stated_units)
