"""A search by words: names that match come first, and then the shapes that mean it."""

from contextlib import closing
from dataclasses import fields

import numpy as np

from shapeseek.encoders import Encoding, Kind, Model
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.errors import LibraryError
from shapeseek.library.results import Found, Match
from shapeseek.library.search.looks import Looks, each_file_once
from shapeseek.library.search.matches import Ranked, to_matches
from shapeseek.library.search.queries import Query
from shapeseek.library.store import Store, entries, holdings, names
from shapeseek.library.store.filters import Filters
from shapeseek.workers import Workers

MAX_LETTERS = 300
_TIER = 0.01  # what each tier of names scores below the last, from 1


def find(
    store: Store,
    workers: Workers,
    looks: Looks,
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
    ranked = _by_name(store, words, k, filters)
    named = {one.entry.id for one in ranked}
    if models and len(ranked) < k:
        phrase = words.replace("_", " ").replace("-", " ").encode(errors="replace").decode()
        meant = Encoding(Kind.WORDS, np.zeros(0), meaning=models[1].of_words(phrase))
        ranked += looks.rank(Query(meant, []), models[0], k + len(named), filters)[0]
    return [
        Found(
            **{field.name: getattr(match, field.name) for field in fields(Match)},
            found_by="name" if match.id in named else "meaning",
        )
        for match in to_matches(store, workers, None, each_file_once(ranked)[:k])
    ]


def _by_name(store: Store, words: str, k: int, filters: Filters) -> list[Ranked]:
    hits: dict[int, tuple[int, int]] = {}
    with store.reading() as db, closing(names.matching(db, words, filters)) as found:
        for tier, file, number in found:
            hits.setdefault(file, (tier, number))
            if len(hits) == k:
                break
        files, ranked = {entry.id: entry for entry in entries.with_ids(db, hits)}, []
        for file, (tier, number) in hits.items():
            part = holdings.part(db, files[file], number) if number else None
            ranked.append(Ranked(files[file], 1 - _TIER * tier, True, part, ceiling=1))
    return ranked
