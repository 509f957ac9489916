"""What the routes share, as parameters that FastAPI fills in."""

from dataclasses import dataclass, field
from itertools import product
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Path, Query, Request

from shapeseek.errors import LibraryError
from shapeseek.library import Duplicates, Entry, Library, Report
from shapeseek.web.folders import Folders
from shapeseek.web.jobs import Job

_LARGEST_INTEGER = 2**53 - 1  # that both SQLite and JavaScript hold


@dataclass
class Context:
    library: Library
    folders: Folders
    max_upload_bytes: int
    indexing: Job[Report] = field(default_factory=Job)
    # By whether they take variants and near copies, so that two tabs do not disturb each other.
    duplicates: dict[tuple[bool, ...], Job[Duplicates]] = field(
        default_factory=lambda: {kinds: Job() for kinds in product((False, True), repeat=2)}
    )

    def entry(self, model_id: int) -> Entry:
        try:
            return self.library.entry(model_id)
        except LibraryError as error:
            raise HTTPException(404, str(error)) from None


async def _context(request: Request) -> Context:
    return request.app.state.context


Shared = Annotated[Context, Depends(_context)]
ModelId = Annotated[int, Path(ge=0, le=_LARGEST_INTEGER)]
Offset = Annotated[int, Query(ge=0, le=_LARGEST_INTEGER)]
Limit = Annotated[int, Query(ge=1, le=1000)]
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
