"""What the routes share, as parameters that FastAPI fills in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, HTTPException, Path, Query, Request

from shapeseek.errors import LibraryError
from shapeseek.library import Duplicates, Entry, Library, Report
from shapeseek.web.cards import Cards
from shapeseek.web.folders import Folders
from shapeseek.web.jobs import Job, Tell

_LARGEST_INTEGER = 2**53 - 1  # that both SQLite and JavaScript hold


class Listed(NamedTuple):
    groups: Duplicates
    id: str  # the same for the same groups


@dataclass
class Context:
    library: Library
    folders: Folders
    max_upload_bytes: int
    cards: Cards
    followed: tuple[str, ...]  # the folders that are kept up to date
    indexing: Job[Report] = field(default_factory=Job)
    # By whether they take variants and near copies, so that two tabs do not disturb each other.
    duplicates: dict[tuple[bool, ...], Job[Listed]] = field(
        default_factory=lambda: {kinds: Job() for kinds in product((False, True), repeat=2)}
    )
    skipped: dict[str, int] = field(default_factory=dict)  # by extension, over this server's runs

    def index(self, work: Callable[[Tell], Report]) -> bool:
        """Start a run of indexing, unless one is under way."""

        def noting(tell: Tell) -> Report:
            report = work(tell)
            self.skipped = {**self.skipped, **report.skipped}
            return report

        return self.indexing.start(noting)

    def entry(self, model_id: int) -> Entry:
        try:
            return self.library.entry(model_id)
        except LibraryError as error:
            raise HTTPException(404, str(error)) from None


def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    context.library.version()  # which notices a file that was replaced
    return context


Shared = Annotated[Context, Depends(_context)]
ModelId = Annotated[int, Path(ge=0, le=_LARGEST_INTEGER)]
Offset = Annotated[int, Query(ge=0, le=_LARGEST_INTEGER)]
Limit = Annotated[int, Query(ge=1, le=1000)]
PartNumber = Annotated[int, Query(ge=0, lt=2**20, description="Of a part to highlight.")]
Fold = Annotated[bool, Query(description="List a part's files in other formats under its `also`.")]
_Size = Annotated[
    float | None,
    Query(ge=0, allow_inf_nan=False, description="Of the longest side, in the model's own unit."),
]


def _filters(
    context: Shared,
    folder: Annotated[str | None, Query(max_length=2000, description="A folder's id.")] = None,
    format: Annotated[str | None, Query(max_length=20, description="Such as `stl`.")] = None,
    min_size: _Size = None,
    max_size: _Size = None,
    dimensions: Annotated[
        str | None, Query(max_length=100, description="Such as `40x20x5`, in any order.")
    ] = None,
    within: Annotated[
        str | None, Query(max_length=30, description="Of each dimension: a length, or `5%`.")
    ] = None,
) -> dict[str, Any]:
    under = context.folders.path(folder) if folder else None
    sizes = {"min_size": min_size, "max_size": max_size, "dimensions": dimensions, "within": within}
    return {"under": under, "format": format, **sizes}


Filters = Annotated[dict[str, Any], Depends(_filters)]
