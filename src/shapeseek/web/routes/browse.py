"""What the library holds."""

from collections import Counter
from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Path, Query, Response
from fastapi.responses import FileResponse

from shapeseek import __version__
from shapeseek.readers import ADVICE
from shapeseek.text import printable, shell_word
from shapeseek.web import schemas, tasks
from shapeseek.web.context import Filters, Fold, Limit, ModelId, Offset, PartNumber, Shared

router = APIRouter(tags=["browse"])

_BYTES = "application/octet-stream"


@router.get("/library")
def summary(context: Shared) -> schemas.Summary:
    """How much the library holds, and from which folders."""
    info = context.library.info()
    return schemas.Summary(
        version=__version__,
        models=info.files,
        failed=info.failed,
        stale=info.stale,
        formats=info.formats,
        folders=context.folders.roots(info.folders),
        max_upload_bytes=context.max_upload_bytes,
        has_words=context.library.has_words,
        followed=list(context.followed),
        command=f"shapeseek serve FOLDER --library {shell_word(str(info.path))}",
        skipped=[
            schemas.Skipped(suffix=suffix, files=count, advice=ADVICE.get(suffix))
            for suffix, count in Counter(context.skipped).most_common()
        ],
    )


@router.get("/formats")
def formats(context: Shared, filters: Filters) -> dict[str, int]:
    """How many of the models that pass the filters have each format."""
    return context.library.formats(**filters)


@router.get("/folders/{id}")
def subfolders(context: Shared, id: Annotated[str, Path(max_length=2000)]) -> list[schemas.Folder]:
    """The folders and archives directly inside a folder."""
    return context.folders.inside(id)


@router.get("/models")
def list_models(
    context: Shared,
    filters: Filters,
    name: Annotated[str | None, Query(max_length=500, description="Part of the name.")] = None,
    offset: Offset = 0,
    limit: Limit = 100,
    fold: Fold = False,
) -> schemas.ModelPage:
    """The indexed models, by path."""
    if fold:
        return context.cards.page(filters | {"name": name}, offset, limit)
    entries = context.library.entries(name=name, **filters, offset=offset, limit=limit)
    total = context.library.count(name=name, **filters)
    return schemas.ModelPage(total=total, models=[schemas.Model.of(entry) for entry in entries])


@router.get("/models/{id}")
def model(context: Shared, id: ModelId) -> schemas.Model:
    """One indexed model."""
    return schemas.Model.of(context.entry(id))


@router.get(
    "/models/{id}/thumbnail",
    response_class=Response,
    responses={200: {"content": {"image/webp": {}}}},
)
def thumbnail(context: Shared, id: ModelId, part: PartNumber = 0) -> Response:
    """A small picture of the model, on a clear ground."""
    return Response(context.library.thumbnail(context.entry(id).id, part), media_type="image/webp")


@router.get(
    "/models/{id}/file", response_class=Response, responses={200: {"content": {_BYTES: {}}}}
)
def download(
    context: Shared,
    id: ModelId,
    buffers: Annotated[bool, Query(description="Zip a glTF with the files it needs.")] = False,
) -> Response:
    """The model's file, provided that it is still the one that was indexed."""
    entry = context.entry(id)
    headers = _attachment(entry.path.name)
    run = partial(context.library.workers.run, tasks.with_buffers, entry.path, entry.digest)
    if buffers and entry.format == "gltf" and (packed := run()):
        return Response(packed, media_type=_BYTES, headers=_attachment(f"{entry.path.stem}.zip"))
    if entry.member:
        data = context.library.workers.run(tasks.content, entry.path, entry.digest)
        return Response(data, media_type=_BYTES, headers=headers)
    try:
        status = entry.file.stat()
        # Whoever can write to a shared folder could have put a link to another file here.
        if status.st_size != entry.file_size or abs(status.st_mtime - entry.modified) > 1e-3:
            raise HTTPException(409, f"{entry.path}: {tasks.CHANGED}")
        entry.file.open("rb").close()  # once the answer has begun, it is too late to refuse
    except OSError as error:
        reason = f"out of reach ({error.strerror}). Is its drive connected?"
        raise HTTPException(409, f"{entry.path}: {reason}") from None
    return FileResponse(entry.file, media_type=_BYTES, headers=headers, stat_result=status)


def _attachment(name: str) -> dict[str, str]:
    return {
        "Content-Disposition": f"attachment; filename*=utf-8''{quote(printable(name), safe='')}"
    }


@router.get("/failures")
def failures(context: Shared, offset: Offset = 0, limit: Limit = 100) -> schemas.FailurePage:
    """The files that could not be indexed, and why."""
    found = context.library.failures(offset=offset, limit=limit)
    return schemas.FailurePage(
        total=context.library.info().failed,
        failures=[schemas.Failure.of(failure.path, failure.reason) for failure in found],
    )
