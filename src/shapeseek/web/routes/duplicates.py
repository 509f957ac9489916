"""Verified copies. A first check can take minutes, so it runs as a job."""

import hashlib
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from shapeseek.library import DuplicateGroup, Duplicates
from shapeseek.reports import duplicates_csv, duplicates_report
from shapeseek.web import documents, schemas
from shapeseek.web.context import Context, Limit, Listed, Offset, Shared
from shapeseek.web.jobs import Tell

router = APIRouter(tags=["duplicates"])

Variants = Annotated[bool, Query(description="Let scaled and mirrored copies join their group.")]
Near = Annotated[bool, Query(description="Let near copies join their group.")]
Id = Annotated[str | None, Query(description="Refuse, unless the result has this id.")]
_UNCHECKED_LISTED = 100


@router.post("/duplicates")
def start_check(
    context: Shared, variants: Variants = False, near: Near = False
) -> schemas.DuplicatesJob:
    """Look for duplicates in the background. Joins a check that is under way."""

    def check(tell: Tell) -> Listed:
        groups = context.library.duplicates(
            variants, near=near, progress=lambda now: tell("Comparing", now.done, now.total)
        )
        return Listed(groups, hashlib.sha256(duplicates_csv(groups)).hexdigest()[:16])

    context.duplicates[variants, near].start(check)
    return schemas.DuplicatesJob(state="running", phase="Starting")


@router.get("/duplicates")
def duplicates(
    context: Shared,
    variants: Variants = False,
    near: Near = False,
    offset: Offset = 0,
    limit: Limit = 100,
) -> schemas.DuplicatesJob:
    """The progress of the check, and once it is done, a page of its groups.

    If a file on that page has changed or gone since, the check starts again.
    """
    status, listed = context.duplicates[variants, near].look()
    if listed is None:
        return schemas.DuplicatesJob(**status)
    groups = listed.groups
    if not context.library.are_current(groups[offset : offset + limit]):
        return start_check(context, variants, near)
    unchecked = groups.unchecked[:_UNCHECKED_LISTED]
    page = schemas.GroupPage(
        id=listed.id,
        total=len(groups),
        files=sum(len(group.members) for group in groups),
        freeable_bytes=sum(group.freeable_bytes for group in groups),
        groups=[_group(group) for group in groups[offset : offset + limit]],
        unchecked_total=len(groups.unchecked),
        unchecked=[schemas.Failure.of(failure.path, failure.reason) for failure in unchecked],
    )
    return schemas.DuplicatesJob(**status, result=page)


@router.delete("/duplicates")
def stop_check(
    context: Shared, variants: Variants = False, near: Near = False
) -> schemas.DuplicatesJob:
    """Ask the check to stop. The verdicts that it has reached are kept."""
    context.duplicates[variants, near].stop()
    return duplicates(context, variants, near)


@router.get("/duplicates.csv", **documents.CSV)
def export(
    context: Shared, variants: Variants = False, near: Near = False, id: Id = None
) -> Response:
    """All groups of the last finished check, as `shapeseek duplicates --csv` writes them."""
    return documents.csv(duplicates_csv(_finished(context, variants, near, id)))


@router.get("/duplicates.html", **documents.HTML)
def export_report(
    context: Shared, variants: Variants = False, near: Near = False, id: Id = None
) -> Response:
    """The same as one page, to send or print."""
    groups = _finished(context, variants, near, id)
    return documents.html(duplicates_report(context.library, groups), "duplicates.html")


def _finished(context: Context, variants: bool, near: bool, id: str | None) -> Duplicates:
    _, listed = context.duplicates[variants, near].look()
    if listed is None and id is None:
        raise HTTPException(409, "No check has finished yet. POST /api/duplicates starts one.")
    if not listed or id not in (None, listed.id) or not context.library.are_current(listed.groups):
        raise HTTPException(409, "Files have changed since that check, so it was not exported.")
    return listed.groups


def _group(group: DuplicateGroup) -> schemas.Group:
    members = [schemas.Member.of(member, description=member.describe()) for member in group.members]
    return schemas.Group(members=members, units=group.units, freeable_bytes=group.freeable_bytes)
