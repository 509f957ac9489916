"""Verified copies. A first check can take minutes, so it runs as a job."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from shapeseek.library import DuplicateGroup, Duplicates
from shapeseek.library.duplicates.report import CSV_COLUMNS, report_rows
from shapeseek.text import csv_bytes
from shapeseek.web import schemas
from shapeseek.web.context import Limit, Offset, Shared
from shapeseek.web.jobs import Tell

router = APIRouter(tags=["duplicates"])

Variants = Annotated[bool, Query(description="Let scaled and mirrored copies join their group.")]
_UNCHECKED_LISTED = 100


@router.post("/duplicates")
def start_check(context: Shared, variants: Variants = False) -> schemas.DuplicatesJob:
    """Look for duplicates in the background. Joins a check that is under way."""

    def check(tell: Tell) -> Duplicates:
        return context.library.duplicates(
            variants, progress=lambda now: tell("Comparing", now.done, now.total)
        )

    context.duplicates[variants].start(check)
    return duplicates(context, variants)


@router.get("/duplicates")
def duplicates(
    context: Shared, variants: Variants = False, offset: Offset = 0, limit: Limit = 100
) -> schemas.DuplicatesJob:
    """The progress of the check, and once it is done, a page of its groups."""
    status, groups = context.duplicates[variants].look()
    if groups is None:
        return schemas.DuplicatesJob(**status)
    unchecked = groups.unchecked[:_UNCHECKED_LISTED]
    page = schemas.GroupPage(
        total=len(groups),
        files=sum(len(group.members) for group in groups),
        freeable_bytes=sum(group.freeable_bytes for group in groups),
        groups=[_group(group) for group in groups[offset : offset + limit]],
        unchecked_total=len(groups.unchecked),
        unchecked=[schemas.Failure.of(failure.path, failure.reason) for failure in unchecked],
    )
    return schemas.DuplicatesJob(**status, result=page)


@router.delete("/duplicates")
def stop_check(context: Shared, variants: Variants = False) -> schemas.DuplicatesJob:
    """Ask the check to stop. The verdicts that it has reached are kept."""
    context.duplicates[variants].stop()
    return duplicates(context, variants)


@router.get(
    "/duplicates.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
def export(context: Shared, variants: Variants = False) -> Response:
    """All groups of the last finished check, as `shapeseek duplicates --csv` writes them."""
    _, groups = context.duplicates[variants].look()
    if groups is None:
        raise HTTPException(409, "No check has finished yet. POST /api/duplicates starts one.")
    return Response(csv_bytes(CSV_COLUMNS, report_rows(groups)), media_type="text/csv")


def _group(group: DuplicateGroup) -> schemas.Group:
    members = [schemas.Member.of(member, description=member.describe()) for member in group.members]
    return schemas.Group(members=members, units=group.units, freeable_bytes=group.freeable_bytes)
