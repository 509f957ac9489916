"""`shapeseek search`: the models most like a mesh, a scan or pictures."""

from pathlib import Path
from typing import Annotated

import typer

from shapeseek.cli.files import check_output, write_picture
from shapeseek.cli.matches import (
    MOST_ON_A_SHEET,
    as_dict,
    nothing_is_close,
    print_matches,
    search_folded,
    sheet_row,
    write_matches,
)
from shapeseek.cli.options import (
    CountOption,
    CsvOption,
    DeviceOption,
    FormatOption,
    JsonOption,
    LibraryOption,
    MaxSizeOption,
    MinSizeOption,
    SheetOption,
    UnderOption,
)
from shapeseek.cli.output import announce_words_setup, note, note_stale, print_json, say, shell_word
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.text import counted

_FOR_PICTURES = ["shapeseek.library.search.tasks"]
_FOR_SHAPES = [
    "shapeseek.library.indexing.tasks",
    "shapeseek.render.raster",
    "shapeseek.readers.whole",
]


def search(
    query: Annotated[
        list[Path],
        typer.Argument(metavar="QUERY", help="A mesh, a scan, or pictures of one object."),
    ],
    k: CountOption = 10,
    library: LibraryOption = None,
    under: UnderOption = None,
    file_format: FormatOption = None,
    min_size: MinSizeOption = None,
    max_size: MaxSizeOption = None,
    same_size: Annotated[
        bool, typer.Option("--same-size", help="Only models of about the query's size.")
    ] = False,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    sheet: SheetOption = None,
    device: DeviceOption = "cpu",
) -> None:
    """Find the models most like a mesh, a scan or pictures."""
    from shapeseek.readers import PICTURE_SUFFIXES
    from shapeseek.workers import Workers

    if not any(path.exists() or path.suffix[1:2].isalpha() for path in query):
        words = " ".join(map(str, query))
        hint = f"to search by words, use `shapeseek find {shell_word(words)}`"
        raise ShapeError(query[0], f"no such file: {hint}")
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
        if is_picture and opened.has_words:
            announce_words_setup()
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
        write_matches(csv, groups)

    if as_json:
        matches = [as_dict(group) for group in groups]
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
