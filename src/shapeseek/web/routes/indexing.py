"""Refreshing the library."""

from dataclasses import asdict

from fastapi import APIRouter

from shapeseek.library import Progress, Report
from shapeseek.web import schemas
from shapeseek.web.context import Shared
from shapeseek.web.jobs import Tell

router = APIRouter(tags=["index"])


@router.post("/index")
def start_indexing(context: Shared, retry_failed: bool = False) -> schemas.IndexJob:
    """Index the library's folders again, in the background. Joins a run that is under way."""

    def refresh(tell: Tell) -> Report:
        def progress(now: Progress) -> None:
            tell(now.stage.capitalize(), now.done, now.total)

        return context.library.refresh(retry_failed=retry_failed, progress=progress)

    context.indexing.start(refresh)
    return indexing(context)


@router.get("/index")
def indexing(context: Shared) -> schemas.IndexJob:
    """The progress of this server's run, or the report of its last one."""
    status, report = context.indexing.look()
    if report is None:
        return schemas.IndexJob(**status)
    unreachable = [schemas.Failure.of(folder.path, folder.reason) for folder in report.unreachable]
    counts = schemas.Report(**{**asdict(report), "unreachable": unreachable})
    return schemas.IndexJob(**status, report=counts)


@router.delete("/index")
def stop_indexing(context: Shared) -> schemas.IndexJob:
    """Ask the run to stop. What it has finished is kept."""
    context.indexing.stop()
    return indexing(context)
