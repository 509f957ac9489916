"""`shapeseek demo`: make a small library of generated parts, and search it in several ways."""

import contextlib
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from shapeseek.cli.check import print_findings
from shapeseek.cli.files import make_folder, write_bytes, write_picture
from shapeseek.cli.index import print_report
from shapeseek.cli.matches import folded, print_matches, sheet_row
from shapeseek.cli.output import announce_setup, say, short_path, staged_progress_bar
from shapeseek.cli.used import print_uses
from shapeseek.errors import ShapeseekError
from shapeseek.text import shell_word

_MARKER = "shapeseek-demo.txt"
_MATCHES = 5


def demo(
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new folder for it. By default, one in your cache."),
    ] = None,
) -> None:
    """Make a small sample library, and show searches in it.

    The demo has a library of its own; yours is not touched.
    """
    from shapeseek.demo import write_incoming, write_parts, write_plate, write_queries
    from shapeseek.encoders.cache import cache_folder
    from shapeseek.evaluation.sheet import draw_sheet
    from shapeseek.library import Library
    from shapeseek.reports import check_report

    folder = (out or cache_folder() / "demo").resolve()
    _claim(folder)
    parts, store, sheet = folder / "parts", folder / "demo.shapeseek", folder / "results.png"
    say(f"Making sample parts in {short_path(parts)} and indexing them")
    write_parts(parts)
    queries = write_queries(folder / "queries")
    plate = write_plate(folder / "plates")
    rows = []
    with Library(store) as library:
        announce_setup(library.model)
        with staged_progress_bar() as update:
            report = library.add(
                parts, plate.path, progress=lambda at: update(at.stage, at.done, at.total)
            )
        print_report(report)
        for query in queries:
            asked = library.read_query([query.path])
            groups, _ = folded(partial(library.search, asked), _MATCHES)
            say()
            say(f"Searching by {query.description} of {Path(query.source).name}")
            with contextlib.chdir(parts):  # for short paths
                print_matches(groups)
            rows.append(sheet_row(library, asked, query.path.name, query.description, groups))
        say()
        say('Finding "M8 nut" by name')
        with contextlib.chdir(parts):
            print_matches(folded(partial(library.find, "M8 nut"), _MATCHES)[0])
        say()
        say(f"Where {Path(plate.source).name} is used")
        with contextlib.chdir(folder):
            print_uses(library.where_used(parts / f"{plate.source}.stl"))
        say()
        say("Checking incoming parts")
        findings = library.check(write_incoming(folder / "incoming"))
        with contextlib.chdir(folder):
            print_findings(findings)
        write_bytes(folder / "report.html", check_report(library, findings).encode())
    write_picture(sheet, draw_sheet(rows))

    say()
    say(f"The searches, drawn:    {short_path(sheet)}")
    say(f"The check's report:     {short_path(folder / 'report.html')}")
    say(f"Browse these parts:     shapeseek serve --library {shell_word(short_path(store))}")
    say("Search your own:        shapeseek index FOLDER, then shapeseek search FILE")


def _claim(folder: Path) -> None:
    """Take an empty folder, or an earlier demo's. Anywhere else we might overwrite a model."""
    make_folder(folder)
    if not (folder / _MARKER).exists() and any(folder.iterdir()):
        raise ShapeseekError(f"{folder} holds other files; give the demo a new folder with --out")
    (folder / _MARKER).write_text("`shapeseek demo` made this folder, and rewrites it each time.\n")
