"""Where a part is used, and what an assembly is made of."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, UploadFile

from shapeseek.library import Library
from shapeseek.web import schemas, uploads
from shapeseek.web.context import ModelId, Shared

router = APIRouter(tags=["parts"])

Near = Annotated[bool, Query(description="Also look for near copies, which takes longer.")]


@router.get("/models/{id}/used")
def used(context: Shared, id: ModelId, near: Near = False) -> schemas.Uses:
    """The other files that hold an indexed model."""
    return _uses(context.library, context.entry(id).path, near)


@router.post("/used")
def upload_used(context: Shared, files: list[UploadFile], near: Near = False) -> schemas.Uses:
    """The files that hold an uploaded part."""
    with uploads.stored(files, context.library.workers) as upload:
        return _uses(context.library, upload.paths[0], near)


@router.get("/models/{id}/parts")
def parts(context: Shared, id: ModelId) -> list[schemas.ListedPart]:
    """The parts of an indexed model, each with the library's files that are that part."""
    return list(map(schemas.ListedPart.of, context.library.parts(context.entry(id).path)))


@router.post("/parts")
def upload_parts(context: Shared, files: list[UploadFile]) -> list[schemas.ListedPart]:
    """The same for an uploaded model."""
    with uploads.stored(files, context.library.workers) as upload:
        return list(map(schemas.ListedPart.of, context.library.parts(upload.paths[0])))


def _uses(library: Library, path: Path, near: bool) -> schemas.Uses:
    found = library.where_used(path, near=near)
    return schemas.Uses(
        uses=[schemas.Use.of(use) for use in (*found, *found.mirrored, *found.near)],
        unchecked=[schemas.Failure.of(one.path, one.reason) for one in found.unchecked],
    )
