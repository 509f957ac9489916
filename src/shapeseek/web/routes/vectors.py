"""The encoder's vectors, for other programs."""

from fastapi import APIRouter, UploadFile

from shapeseek.web import schemas, uploads
from shapeseek.web.context import Filters, Limit, Offset, Shared

router = APIRouter(tags=["vectors"])


@router.get("/vectors")
def vectors(
    context: Shared, filters: Filters, offset: Offset = 0, limit: Limit = 100
) -> schemas.VectorPage:
    """The indexed models by path, and a unit vector for each."""
    entries, rows = context.library.vectors(**filters, offset=offset, limit=limit)
    return schemas.VectorPage(
        total=context.library.count(**filters),
        models=[schemas.Model.of(entry) for entry in entries],
        vectors=rows.tolist(),
    )


@router.post("/embed")
def embed(context: Shared, files: list[UploadFile]) -> list[float]:
    """The unit vector of one uploaded model, or of pictures of one object."""
    with uploads.stored(files, context.library.workers) as upload:
        vector: list[float] = context.library.embed(upload.paths).tolist()
    return vector
