"""`shapeseek duplicates`: files that hold the same shape."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shapeseek.cli.files import check_output, write_csv
from shapeseek.cli.options import CsvOption, JsonOption, LibraryOption
from shapeseek.cli.output import note, note_stale, print_json, progress_bar, say, short_path
from shapeseek.text import bytes_text, counted

if TYPE_CHECKING:
    from shapeseek.library import DuplicateGroup, Duplicates, Member

ToleranceOption = Annotated[
    float | None,
    typer.Option(
        metavar="LENGTH",
        help="Allow this gap everywhere, in the files' units. By default a gap passes only "
        "where rounding, coarse facets or decimation explain it.",
    ),
]
_MOST_UNCHECKED = 10


def duplicates(
    folder: Annotated[
        Path | None, typer.Argument(metavar="FOLDER", help="Only files in this indexed folder.")
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="List only files that have a copy in this folder."),
    ] = None,
    variants: Annotated[
        bool, typer.Option("--variants", help="Also list scaled and mirrored copies.")
    ] = False,
    tolerance: ToleranceOption = None,
    library: LibraryOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
) -> None:
    """List verified copies. Nothing is deleted or moved."""
    from shapeseek.library import Library
    from shapeseek.library.duplicates.report import CSV_COLUMNS, report_rows

    check_output(csv, ".csv")
    with Library(library, create=False) as opened, progress_bar("Comparing", "shapes") as update:
        note_stale(opened.stale())
        groups = opened.duplicates(
            variants,
            tolerance=tolerance,
            under=folder,
            against=against,
            progress=lambda state: update(state.done, state.total),
        )
    if csv:
        write_csv(csv, CSV_COLUMNS, report_rows(groups))
    if as_json:
        print_json(_as_dict(groups))
        return
    for number, group in enumerate(groups, 1):
        _print_group(number, group)
    say(_summary(groups, variants))
    if groups.unchecked:
        note(f"{counted(len(groups.unchecked), 'file')} not compared (run `shapeseek index`):")
        for failure in groups.unchecked[:_MOST_UNCHECKED]:
            note(f"  {short_path(failure.path)}: {failure.reason}")
        if len(groups.unchecked) > _MOST_UNCHECKED:
            note("  ... --json lists them all")


def gap_text(deviation: float, tolerance: float, units: str | None) -> str:
    unit = f" {units}" if units else ""
    # Below a thousandth of what is allowed, the digits are only those of the arithmetic.
    shown = 0 if deviation < tolerance / 1000 else deviation
    return f"deviation {shown:.3g}{unit}, tolerance {tolerance:.3g}{unit}"


def _print_group(number: int, group: "DuplicateGroup") -> None:
    say(f"{number}. {_name(group.reference)}")
    for heading, members in (("", group.copies), ("variants, not spare copies:", group.variants)):
        if heading and members:
            say(f"   {heading}")
        for member in members:
            evidence = member.describe()
            if member.relation != "identical":
                evidence += f"; {gap_text(member.deviation, member.tolerance, group.units)}"
                if member.identical_to:
                    evidence += f"; the same bytes as {member.identical_to.name}"
            indent = "     " if heading else "   "
            say(f"{indent}{_name(member)}")
            say(f"{indent}    {evidence}")
    say()


def _name(member: "Member") -> str:
    return short_path(member.path) + ("" if member.reachable else "  (out of reach now)")


def _summary(groups: "Duplicates", variants: bool) -> str:
    if not groups:
        return "No copies." + (
            "" if variants else " --variants looks for scaled and mirrored ones."
        )
    found = counted(sum(len(group.copies) for group in groups), "copy", "copies")
    if variants:
        found += f" and {counted(sum(len(group.variants) for group in groups), 'variant')}"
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
