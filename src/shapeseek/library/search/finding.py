"""A search by words: names that match come first, and then the shapes that mean it."""

from contextlib import closing
from dataclasses import fields, replace

import numpy as np

from shapeseek.encoders import Encoding, Kind, Model
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.errors import LibraryError
from shapeseek.library.results import Found, Match
from shapeseek.library.search.candidates import Candidates
from shapeseek.library.search.evidence import Candidate, Name
from shapeseek.library.search.matches import to_matches
from shapeseek.library.search.order import in_order, standing
from shapeseek.library.search.retrieval import Retriever
from shapeseek.library.store import Store, entries, holdings, names
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import Holding
from shapeseek.workers.blas import one_blas_thread

MAX_LETTERS = 300


def find(
    store: Store,
    retriever: Retriever,
    words: str,
    models: tuple[Model, Siglip] | None,
    k: int,
    filters: Filters,
) -> list[Found]:
    """Without `models`, by names alone."""
    if not any(map(str.isalnum, words)):
        raise LibraryError("give at least one word to find")
    if len(words) > MAX_LETTERS:
        raise LibraryError(f"a search takes at most {MAX_LETTERS} letters, not {len(words):,}")
    # Names that tie stay in the order of their relevance.
    placed = [(one, standing(one)) for one in _by_name(store, words, k, filters)]
    if models and len(placed) < k:
        phrase = words.replace("_", " ").replace("-", " ").encode(errors="replace").decode()
        meant = Encoding(Kind.WORDS, np.zeros(0), meaning=models[1].of_words(phrase))
        with one_blas_thread():
            retrieved = retriever.retrieve(meant, models[0], k, filters)
        others = replace(filters, without=tuple(one.holding.entry.id for one, _ in placed))
        placed += in_order(Candidates(store, retrieved, others).by_looks(k) if retrieved else [])
    return [
        Found(
            **{field.name: getattr(match, field.name) for field in fields(Match)},
            found_by="name" if match.evidence == "name" else "meaning",
        )
        for match in to_matches(store, placed[:k])
    ]


def _by_name(store: Store, words: str, k: int, filters: Filters) -> list[Candidate]:
    hits: dict[int, tuple[int, int]] = {}
    with store.reading() as db, closing(names.matching(db, words, filters)) as found:
        for tier, file, number in found:
            hits.setdefault(file, (tier, number))
            if len(hits) == k:
                break
        files, named = {entry.id: entry for entry in entries.with_ids(db, hits)}, []
        for file, (tier, number) in hits.items():
            part = holdings.part(db, files[file], number) if number else None
            named.append(Candidate(Holding(files[file], "", part), 0, False, np.inf, Name(tier)))
    return named
