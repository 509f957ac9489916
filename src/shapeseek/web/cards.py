"""One card for a part that the library has in several formats."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

from shapeseek.library import Library
from shapeseek.web import schemas

Shown = TypeVar("Shown", bound=schemas.Match)


class Cards:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._others = lru_cache(maxsize=4)(self._find_others)

    def page(self, filters: dict[str, Any], offset: int, limit: int) -> schemas.ModelPage:
        """Of the first file of each part."""
        library = self._library
        others = self._others(library.version(), tuple(filters.items()))
        filters = filters | {"without": tuple(id for ids in others.values() for id in ids)}
        models = [
            schemas.Model.of(
                e, also=[schemas.Model.of(library.entry(n)) for n in others.get(e.id, [])]
            )
            for e in library.entries(**filters, offset=offset, limit=limit)
        ]
        return schemas.ModelPage(total=library.count(**filters), models=models)

    def folded(self, matches: Sequence[Shown]) -> list[Shown]:
        """The better of a part's files takes in the others, if it says the same of them."""
        left = {match.id: match for match in matches}
        places = {id: place for place, id in enumerate(left)}
        for group in self._library.namesakes(m.id for m in matches if not m.is_query):
            first, *others = (left[id] for id in sorted(group, key=places.__getitem__))
            first.also = [left.pop(other.id) for other in others if _claim(other) == _claim(first)]
        return list(left.values())

    def _find_others(self, version: str, filters: tuple[Any, ...]) -> dict[int, list[int]]:
        return {first: others for first, *others in self._library.namesakes(**dict(filters))}


def _claim(match: schemas.Match) -> tuple[object, ...]:
    return match.relation, match.identical_to, match.is_close, match.part is None, match.evidence
