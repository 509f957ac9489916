"""Checking uploaded files against the library, to which nothing is added."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Response, UploadFile

from shapeseek.library import Findings, Library
from shapeseek.reports import check_csv, check_report
from shapeseek.web import documents, schemas, uploads
from shapeseek.web.context import Shared

router = APIRouter(tags=["check"])

Illustrated = Annotated[bool, Query(description="Add the pictures, the report and the table.")]


@router.post("/check")
def check(
    context: Shared, files: list[UploadFile], illustrated: Illustrated = False
) -> schemas.Checked:
    """A finding for each file, and for each model in an archive: copy, near, new or failed."""
    findings = _findings(context.library, files, pictures=illustrated)
    checked = schemas.Checked(findings=[schemas.Finding.of(one, illustrated) for one in findings])
    if illustrated:
        checked.report = check_report(context.library, findings)
        checked.table = check_csv(findings).decode()
    return checked


@router.post("/check.csv", **documents.CSV)
def check_as_csv(context: Shared, files: list[UploadFile]) -> Response:
    """The same as a table."""
    return documents.csv(check_csv(_findings(context.library, files)))


@router.post("/check.html", **documents.HTML)
def check_as_report(context: Shared, files: list[UploadFile]) -> Response:
    """The same as one page, to send or print."""
    findings = _findings(context.library, files, pictures=True)
    return documents.html(check_report(context.library, findings), "check.html")


def _findings(library: Library, files: list[UploadFile], pictures: bool = False) -> Findings:
    with uploads.stored_batch(files) as batch:
        findings = library.check(batch.paths, pictures=pictures)
    named = (
        replace(one, path=batch.shown(one.path), copy_of=one.copy_of and batch.shown(one.copy_of))
        for one in findings
    )
    return Findings(named, findings.skipped)
