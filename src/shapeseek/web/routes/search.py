"""Searching, by a model of the library, by uploaded files or by words."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, UploadFile

from shapeseek.errors import ShapeError
from shapeseek.library import Library
from shapeseek.library.results import Matches
from shapeseek.text import data_url
from shapeseek.web import schemas, uploads
from shapeseek.web.context import Context, Filters, Fold, ModelId, Shared
from shapeseek.workers import in_threads

router = APIRouter(tags=["search"])

Count = Annotated[int, Query(ge=1, le=1000, description="How many matches.")]
_ABOUT_A_QUERY = ("kind", "extents", "dimensions", "units", "faces", "points")


async def _options(
    filters: Filters,
    k: Count = 10,
    same_size: Annotated[bool, Query(description="Only models of the query's size.")] = False,
    prove: Annotated[bool, Query(description="Read likely copies, to verify them.")] = True,
) -> dict[str, Any]:
    return {**filters, "k": k, "same_size": same_size, "prove": prove}


Options = Annotated[dict[str, Any], Depends(_options)]


@router.post("/search")
def search(
    context: Shared, options: Options, files: list[UploadFile], fold: Fold = False
) -> schemas.Results:
    """Search by one mesh or scan, or by one or several pictures of one object.

    The file's name gives its format. Send a glTF together with its `.bin` file.
    """
    with uploads.stored(files, context.library.workers) as upload:
        return _folded(context, _search(context.library, upload, options), fold)


@router.post("/search/each")
def search_each(
    context: Shared, options: Options, files: list[UploadFile]
) -> list[schemas.Results | schemas.Failure]:
    """A search for each file, in order, or why it could not be read."""
    library = context.library
    with uploads.stored_batch(files) as batch:
        each = [uploads.Upload([p], [n]) for p, n in zip(batch.paths, batch.names, strict=True)]
        found = in_threads(lambda one: _search(library, one, options), each, library.workers.count)
        return [
            schemas.Failure.of(batch.shown(path), result.reason)
            if isinstance(result, ShapeError)
            else result
            for path, result in zip(batch.paths, found, strict=True)
        ]


@router.get("/models/{id}/similar")
def similar(context: Shared, options: Options, id: ModelId, fold: Fold = False) -> schemas.Results:
    """Search by an indexed model. Its file need not be within reach."""
    model = schemas.Model.of(context.entry(id))
    matches = context.library.search_by_id(id, **options)
    return _folded(
        context, _results(schemas.Query(**model.model_dump(), model=model), matches), fold
    )


@router.get("/find")
def find(
    context: Shared, filters: Filters, words: str, k: Count = 10, fold: Fold = False
) -> list[schemas.Found]:
    """Search by words: in names and, if the library has words turned on, by meaning."""
    found = list(map(schemas.Found.of_match, context.library.find(words, k, **filters)))
    return context.cards.folded(found) if fold else found


def _search(library: Library, upload: uploads.Upload, options: dict[str, Any]) -> schemas.Results:
    query = library.read_query(upload.paths)
    name, *others = upload.names
    described = schemas.Query(
        name=f"{name} and {len(others)} more" if others else name,
        **{field: getattr(query, field) for field in _ABOUT_A_QUERY},
        previews=list(map(data_url, query.thumbnails)),
    )
    matches = library.search(query, **options)
    results = _results(described, matches)
    for match, shown in zip(matches, results.matches, strict=True):
        shown.preview = data_url(library.laid_on(query, match)) if match.fit else None
    return results


def _folded(context: Context, results: schemas.Results, fold: bool) -> schemas.Results:
    results.matches = context.cards.folded(results.matches) if fold else results.matches
    return results


def _results(query: schemas.Query, matches: Matches) -> schemas.Results:
    return schemas.Results(
        query=query,
        matches=list(map(schemas.Match.of_match, matches)),
        unchecked=[schemas.Failure.of(one.path, one.reason) for one in matches.unchecked],
    )
