"""Searching, by a model of the library or by uploaded files."""

import base64
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, UploadFile

from shapeseek.library import Match
from shapeseek.web import schemas, uploads
from shapeseek.web.context import Filters, ModelId, Shared

router = APIRouter(tags=["search"])


async def _options(
    filters: Filters,
    k: Annotated[int, Query(ge=1, le=1000, description="How many matches.")] = 10,
    same_size: Annotated[bool, Query(description="Only models of the query's size.")] = False,
) -> dict[str, Any]:
    return {**filters, "k": k, "same_size": same_size}


Options = Annotated[dict[str, Any], Depends(_options)]


@router.post("/search")
def search(context: Shared, options: Options, files: list[UploadFile]) -> schemas.Results:
    """Search by one mesh or scan, or by one or several pictures of one object.

    The file's name gives its format. Send a glTF together with its `.bin` file.
    """
    with uploads.stored(files) as upload:
        query = context.library.read_query(upload.paths)
        matches = context.library.search(query, **options)
    name, *others = upload.names
    described = schemas.Query(
        name=f"{name} and {len(others)} more" if others else name,
        **{
            field: getattr(query, field)
            for field in ("kind", "extents", "units", "faces", "points")
        },
        previews=[
            f"data:image/webp;base64,{base64.b64encode(t).decode()}" for t in query.thumbnails
        ],
    )
    return _results(described, matches)


@router.get("/models/{id}/similar")
def similar(context: Shared, options: Options, id: ModelId) -> schemas.Results:
    """Search by an indexed model. Its file need not be within reach."""
    model = schemas.Model.of(context.entry(id))
    matches = context.library.search_by_id(id, **options)
    return _results(schemas.Query(**model.model_dump(), model=model), matches)


def _results(query: schemas.Query, matches: list[Match]) -> schemas.Results:
    return schemas.Results(
        query=query, matches=[schemas.Match.of(match, relation=match.copy) for match in matches]
    )
