"""Geometry for the 3D viewer. Every format arrives in the same simple form."""

from fastapi import APIRouter, UploadFile

from shapeseek.web import schemas, tasks, uploads
from shapeseek.web.context import ModelId, PartNumber, Shared

router = APIRouter(tags=["viewer"])


@router.get("/models/{id}/geometry")
def geometry(context: Shared, id: ModelId, part: PartNumber = 0) -> schemas.Geometry:
    """The triangles or points of an indexed model."""
    entry = context.entry(id)
    shape = context.library.workers.run(tasks.geometry, entry.path, entry.digest, part)
    return schemas.Geometry(**shape)


@router.post("/geometry")
def upload_geometry(context: Shared, files: list[UploadFile]) -> schemas.Geometry:
    """The triangles or points of an uploaded model."""
    with uploads.stored(files, context.library.workers) as upload:
        shape = context.library.workers.run(tasks.geometry, upload.paths[0], None)
    return schemas.Geometry(**shape)


@router.get("/models/{id}/difference/{first}")
def difference(context: Shared, id: ModelId, first: ModelId) -> schemas.Difference:
    """Align a model onto the model `first`, and measure how far apart the two are."""
    a, b = context.entry(first), context.entry(id)
    found = context.library.workers.run(tasks.difference, a.path, a.digest, b.path, b.digest)
    return schemas.Difference(**found)


@router.post("/models/{id}/difference")
def upload_difference(context: Shared, id: ModelId, files: list[UploadFile]) -> schemas.Difference:
    """Align a model onto an uploaded one, and measure how far apart the two are."""
    b = context.entry(id)
    with uploads.stored(files, context.library.workers) as upload:
        a = upload.paths[0]
        found = context.library.workers.run(tasks.difference, a, None, b.path, b.digest)
    return schemas.Difference(**found)
