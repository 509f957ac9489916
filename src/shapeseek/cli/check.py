"""`shapeseek check`: are these incoming files copies of the library's, near them, or new?"""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from shapeseek.cli.files import check_output, write_bytes
from shapeseek.cli.options import CsvOption, DeviceOption, JsonOption, LibraryOption, ReportOption
from shapeseek.cli.output import (
    note,
    print_json,
    print_table,
    say,
    short_path,
    staged_progress_bar,
)
from shapeseek.errors import LibraryError
from shapeseek.text import counted

if TYPE_CHECKING:
    from shapeseek.library import Finding, Findings

FOUND = 3  # the exit status of --fail-on


def check(
    sources: Annotated[
        list[Path], typer.Argument(metavar="FOLDER|FILE", help="What has come in. It is not added.")
    ],
    library: LibraryOption = None,
    report: ReportOption = None,
    csv: CsvOption = None,
    as_json: JsonOption = False,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="VERDICT",
            help=f"Exit with status {FOUND} if any file is a copy, near, new or failed. May be "
            "repeated, or given as copy,near.",
        ),
    ] = None,
    device: DeviceOption = "cpu",
) -> None:
    """Check incoming parts against the library: copy, near or new."""
    from shapeseek.library import Library
    from shapeseek.library.results import VERDICTS
    from shapeseek.reports import check_csv, check_report

    unwanted = {word.strip() for words in fail_on or [] for word in words.split(",")}
    if unknown := unwanted - set(VERDICTS):
        raise typer.BadParameter(f"--fail-on takes {', '.join(VERDICTS)}, not {min(unknown)}.")
    check_output(csv, ".csv", sources)
    check_output(report, ".html", sources)
    with Library(library, device=device, create=False) as opened:
        if not len(opened):
            raise LibraryError(f"{opened.path} is empty; run `shapeseek index FOLDER` first")
        with staged_progress_bar() as update:
            findings = opened.check(
                *sources,
                pictures=bool(report),
                progress=lambda at: update(at.stage, at.done, at.total),
            )
        if not findings:
            raise LibraryError(f"found no 3D model in {', '.join(map(str, sources))}")
        if report:
            write_bytes(report, check_report(opened, findings).encode())
    if csv:
        write_bytes(csv, check_csv(findings))
    if as_json:
        print_json({"findings": list(map(_as_dict, findings)), "skipped": findings.skipped})
    else:
        print_findings(findings)
    for path in filter(None, (report, csv)):
        note(f"Wrote {path}")
    if any(one.verdict in unwanted for one in findings):
        raise typer.Exit(FOUND)


def print_findings(findings: "Findings") -> None:
    rows = [(one.verdict, short_path(one.path), _remark(one)) for one in findings]
    print_table(("verdict", "file", "note"), rows)
    counts = Counter(one.verdict for one in findings)
    totals = [counted(counts["copy"], "copy", "copies")]
    totals += [f"{counts[verdict]:,} {verdict}" for verdict in ("near", "new", "failed")]
    say(f"{counted(len(findings), 'file')}: {', '.join(totals)}.")
    if skipped := sum(findings.skipped.values()):
        say(
            f"Skipped {counted(skipped, 'other file')}: {', '.join(filter(None, findings.skipped))}"
        )


def _remark(one: "Finding") -> str:
    remark = one.reason
    if match := one.match:
        where = short_path(match.path)
        where = f"{match.part.label} in {where}" if match.part else where
        remark = {
            "copy": f"of {where}",
            "near": f"{where}: {one.difference}",
            "new": f"nearest: {where}",
        }[one.verdict]
    repeat = f"the same as {short_path(one.copy_of)} in this batch" if one.copy_of else None
    other = one.lookalike
    alike = f"{short_path(other.path)} looks like it at its own size" if other else None
    return "; ".join(filter(None, (remark, alike, repeat)))


def _as_dict(one: "Finding") -> dict[str, Any]:
    pictures = ("thumbnail", "match_thumbnail", "picture")
    return {name: value for name, value in asdict(one).items() if name not in pictures}
