"""What the routes share, as parameters that FastAPI fills in."""

from dataclasses import dataclass, field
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
    # One check without variants and one with them, so that two tabs do not disturb each other.
    duplicates: dict[bool, Job[Duplicates]] = field(
        default_factory=lambda: {False: Job(), True: Job()}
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
) -> dict[str, Any]:
    under = context.folders.path(folder) if folder else None
    return {"under": under, "format": format, "min_size": min_size, "max_size": max_size}


Filters = Annotated[dict[str, Any], Depends(_filters)]
