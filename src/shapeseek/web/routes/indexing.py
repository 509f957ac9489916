"""Refreshing the library."""

from fastapi import APIRouter, HTTPException

from shapeseek.library import Report
from shapeseek.web import schemas
from shapeseek.web.context import Shared
from shapeseek.web.jobs import Tell, as_progress

router = APIRouter(tags=["index"])


@router.post("/index")
def start_indexing(
    context: Shared, retry_failed: bool = False, words: bool = False
) -> schemas.IndexJob:
    """Index the library's folders again, in the background. Joins a run that is under way.

    `words` turns on the search by meaning for good, which downloads 813 MB.
    """

    def refresh(tell: Tell) -> Report:
        tell("Setting up words" if words else "Starting", 0, 0)
        progress = as_progress(tell)
        return context.library.refresh(retry_failed=retry_failed, progress=progress, words=words)

    if not context.index(refresh) and words:
        raise HTTPException(409, "Indexing is under way. Turn on words once it is done.")
    return indexing(context)


@router.get("/index")
def indexing(context: Shared) -> schemas.IndexJob:
    """The progress of this server's run, or the report of its last one."""
    status, report = context.indexing.look()
    status["library_version"] = context.library.version()
    if report is None:
        return schemas.IndexJob(**status)
    unreachable = [
        schemas.Unreachable(
            name=one.path.name, path=str(one.path), reason=one.reason, kept=one.kept
        )
        for one in report.unreachable
    ]
    counts = schemas.Report(**{**vars(report), "unreachable": unreachable})
    return schemas.IndexJob(**status, report=counts)


@router.delete("/index")
def stop_indexing(context: Shared) -> schemas.IndexJob:
    """Ask the run to stop. What it has finished is kept."""
    context.indexing.stop()
    return indexing(context)
