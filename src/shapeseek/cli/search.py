"""`shapeseek search`: the models most like a mesh, a scan or pictures."""

from pathlib import Path
from typing import Annotated, Any

import typer

from shapeseek.cli.files import check_output, write_csv, write_picture
from shapeseek.cli.matches import (
    MOST_ON_A_SHEET,
    Copies,
    nothing_is_close,
    print_matches,
    search_folded,
    sheet_row,
)
from shapeseek.cli.options import CsvOption, DeviceOption, JsonOption, LibraryOption
from shapeseek.cli.output import note, note_stale, print_json, say
from shapeseek.errors import LibraryError
from shapeseek.text import counted

_FOR_PICTURES = ["shapeseek.library.search.tasks"]
_FOR_SHAPES = [
    "shapeseek.library.indexing.tasks",
    "shapeseek.render.raster",
    "shapeseek.readers.whole",
]
_CSV_COLUMNS = ("rank", "score", "path", "is_query", "is_close", "copy", "predicted_class")


def search(
    query: Annotated[
        list[Path],
        typer.Argument(metavar="QUERY", help="A mesh, a scan, or pictures of one object."),
    ],
    k: Annotated[int, typer.Option("-k", min=1, metavar="N", help="How many matches.")] = 10,
    library: LibraryOption = None,
    under: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Only files in this folder.")
    ] = None,
    file_format: Annotated[
        str | None, typer.Option("--format", metavar="EXT", help="Only files of this format.")
    ] = None,
    min_size: Annotated[
        float | None, typer.Option(min=0, metavar="LENGTH", help="Longest side at least this.")
    ] = None,
    max_size: Annotated[
        float | None, typer.Option(min=0, metavar="LENGTH", help="Longest side at most this.")
    ] = None,
    same_size: Annotated[
        bool, typer.Option("--same-size", help="Only models of about the query's size.")
    ] = False,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw the query beside its matches.")
    ] = None,
    device: DeviceOption = "cpu",
) -> None:
    """Find the models most like a mesh, a scan or pictures."""
    from shapeseek.readers import PICTURE_SUFFIXES
    from shapeseek.workers import Workers

    check_output(csv, ".csv", query)
    check_output(sheet, ".png", query)
    workers = Workers()
    # Imports are most of a search's time, and the worker's and ours can go side by side.
    is_picture = query[0].suffix.lower() in PICTURE_SUFFIXES
    workers.start_early(*(_FOR_PICTURES if is_picture else _FOR_SHAPES))
    from shapeseek.library import Library

    with workers, Library(library, device=device, create=False, workers=workers) as opened:
        note_stale(opened.stale())
        if not len(opened):
            raise LibraryError(f"{opened.path} has nothing to find; run `shapeseek index FOLDER`")
        asked = opened.read_query(query)
        odds = asked.encoding.classes
        predicted = None if odds is None else opened.model.card.classes[odds.argmax()]
        groups = search_folded(
            opened,
            asked,
            k,
            under=under,
            format=file_format,
            min_size=min_size,
            max_size=max_size,
            same_size=same_size,
        )
        if sheet:
            from shapeseek.evaluation.sheet import draw_sheet

            title = query[0].name if len(query) == 1 else counted(len(query), "picture")
            caption = "query, with no close match" if nothing_is_close(groups) else "query"
            row = sheet_row(opened, asked, title, caption, groups[:MOST_ON_A_SHEET])
            write_picture(sheet, draw_sheet([row]))
    if csv:
        _write_csv(csv, groups)

    if as_json:
        matches = [_as_dict(group) for group in groups]
        print_json({"query": query, "predicted_class": predicted, "matches": matches})
    elif not groups:
        say("No file in the library passes these filters.")
    else:
        if predicted:
            say(f"The query's predicted class is {predicted}.")
        if nothing_is_close(groups):
            other = " else" if any(group[0].is_query for group in groups) else ""
            say(f"Nothing{other} is close to the query. These are the nearest:")
        print_matches(groups)
    for path in filter(None, (csv, sheet)):
        note(f"Wrote {path}")


def _as_dict(group: Copies) -> dict[str, Any]:
    from dataclasses import asdict

    first, *others = group
    fields = {"path": first.path, "score": first.score} | asdict(first)
    return fields | {"identical_files": [other.path for other in others]}


def _write_csv(path: Path, groups: list[Copies]) -> None:
    rows = (
        (
            rank,
            round(match.score, 6),
            *(getattr(match, name) for name in _CSV_COLUMNS[2:]),
            *(match.part or match).extents,
            match.units,
            match.faces,
            *((match.part.number, match.part.name) if match.part else (None, None)),
            match.count,
            *((match.fit.share, match.fit.error, match.fit.scale) if match.fit else [None] * 3),
        )
        for rank, group in enumerate(groups, 1)
        for match in group
    )
    about = ("x", "y", "z", "units", "faces", "part", "part_name", "count")
    write_csv(path, (*_CSV_COLUMNS, *about, "fit_share", "fit_error", "fit_scale"), rows)
