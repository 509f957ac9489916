"""The findings of `Library.check`."""

import os
from pathlib import Path

from shapeseek.library import Finding, Findings, Library
from shapeseek.library.results import VERDICTS
from shapeseek.reports.page import render
from shapeseek.text import csv_bytes

_COLUMNS = (
    *("path", "verdict", "match", "match_part", "difference", "reason", "copy_of"),
    *("length", "width", "thickness", "units", "lookalike"),
)


def check_report(library: Library, findings: Findings) -> str:
    """One HTML page: a summary, then each part beside its match and their difference."""
    sections = {name: [one for one in findings if one.verdict == name] for name in VERDICTS}
    root = _common_folder(findings)
    return render(
        "check.html",
        library,
        findings=findings,
        sections=sections,
        folder=root,
        name=lambda path: path.relative_to(root) if root and root in path.parents else path,
    )


def check_csv(findings: Findings) -> bytes:
    """A row for each file."""
    return csv_bytes(_COLUMNS, map(_row, findings))


def _row(one: Finding) -> tuple[object, ...]:
    part = one.match and one.match.part
    return (
        *(one.path, one.verdict, one.match and one.match.path, part and part.label),
        *(one.difference, one.reason, one.copy_of, *(one.dimensions or [None] * 3), one.units),
        one.lookalike and one.lookalike.path,
    )


def _common_folder(findings: Findings) -> Path | None:
    folders = [one.path.parent for one in findings if one.path.is_absolute()]
    is_one_drive = len({folder.anchor for folder in folders}) == 1
    return Path(os.path.commonpath(folders)) if is_one_drive else None
