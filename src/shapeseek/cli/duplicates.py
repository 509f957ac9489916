"""`shapeseek duplicates`: files that hold the same shape."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shapeseek.cli.files import check_output, write_bytes
from shapeseek.cli.options import CsvOption, JsonOption, LibraryOption, ReportOption
from shapeseek.cli.output import (
    note_stale,
    note_unchecked,
    print_json,
    say,
    short_path,
    staged_progress_bar,
)
from shapeseek.text import bytes_text, counted

if TYPE_CHECKING:
    from shapeseek.library import DuplicateGroup, Duplicates, Member

ToleranceOption = Annotated[
    float | None,
    typer.Option(
        metavar="LENGTH",
        help="Allow this gap everywhere, in the files' units. By default a gap passes only "
        "where rounding or coarse facets explain it.",
    ),
]


def duplicates(
    folder: Annotated[
        Path | None, typer.Argument(metavar="FOLDER", help="Only files in this indexed folder.")
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="List only files that have a copy in this folder."),
    ] = None,
    variants: Annotated[
        bool, typer.Option("--variants", help="Also list scaled, mirrored and supported copies.")
    ] = False,
    near: Annotated[
        bool, typer.Option("--near", help="Also list near copies, and say how each differs.")
    ] = False,
    tolerance: ToleranceOption = None,
    library: LibraryOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    report: ReportOption = None,
) -> None:
    """List verified copies. Nothing is deleted or moved."""
    from shapeseek.library import Library
    from shapeseek.reports import duplicates_csv, duplicates_report

    check_output(csv, ".csv")
    check_output(report, ".html")
    with Library(library, create=False) as opened, staged_progress_bar("shapes") as update:
        note_stale(opened.stale())
        groups = opened.duplicates(
            variants,
            near=near,
            tolerance=tolerance,
            under=folder,
            against=against,
            progress=lambda state: update(state.stage, state.done, state.total),
        )
        if report:
            write_bytes(report, duplicates_report(opened, groups).encode())
    if csv:
        write_bytes(csv, duplicates_csv(groups))
    if as_json:
        print_json(_as_dict(groups))
        return
    for number, group in enumerate(groups, 1):
        _print_group(number, group)
    say(_summary(groups, variants, near))
    note_unchecked(groups.unchecked)


def gap_text(deviation: float, tolerance: float, units: str | None) -> str:
    unit = f" {units}" if units else ""
    # Below a thousandth of what is allowed, the digits are only those of the arithmetic.
    shown = 0 if deviation < tolerance / 1000 else deviation
    return f"deviation {shown:.3g}{unit}, tolerance {tolerance:.3g}{unit}"


def _print_group(number: int, group: "DuplicateGroup") -> None:
    say(f"{number}. {_name(group.reference)}")
    for heading, members in (
        ("", group.copies),
        ("variants, not spare copies:", group.variants),
        ("near copies, not proved the same:", group.near),
    ):
        if heading and members:
            say(f"   {heading}")
        for member in members:
            evidence = member.describe()
            if member.relation not in ("identical", "near"):
                evidence += f"; {gap_text(member.deviation, member.tolerance, group.units)}"
            if member.identical_to and member.relation != "identical":
                evidence += f"; the same bytes as {member.identical_to.name}"
            elif member.copy_of:
                evidence += f"; a verified copy of {member.copy_of.name}"
            indent = "     " if heading else "   "
            say(f"{indent}{_name(member)}")
            say(f"{indent}    {evidence}")
    say()


def _name(member: "Member") -> str:
    return short_path(member.path) + ("" if member.reachable else "  (out of reach now)")


def _summary(groups: "Duplicates", variants: bool, near: bool) -> str:
    if not groups:
        hints = [] if variants else ["--variants looks for scaled and mirrored ones"]
        hints += [] if near else ["--near looks for revisions"]
        return "No copies." + (f" {', and '.join(hints)}." if hints else "")
    *most, last = [
        counted(sum(len(getattr(group, kind)) for group in groups), *names)
        for kind, names, is_asked in (
            ("copies", ("copy", "copies"), True),
            ("variants", ("variant", "variants"), variants),
            ("near", ("near copy", "near copies"), near),
        )
        if is_asked
    ]
    found = f"{', '.join(most)} and {last}" if most else last
    freeable = sum(group.freeable_bytes for group in groups)
    space = f"Byte-identical files take up {bytes_text(freeable)} more than they need."
    return f"{found} in {counted(len(groups), 'group')}. {space if freeable else ''}".strip()


def _as_dict(groups: "Duplicates") -> dict[str, Any]:
    return {
        "groups": [
            {
                "paths": group.paths,
                "units": group.units,
                "freeable_bytes": group.freeable_bytes,
                "members": [asdict(member) for member in group.members],
            }
            for group in groups
        ],
        "freeable_bytes": sum(group.freeable_bytes for group in groups),
        "unchecked": [asdict(failure) for failure in groups.unchecked],
    }
