"""`shapeseek find`: the models that some words name or mean."""

from functools import partial
from typing import Annotated, Any

import typer

from shapeseek.cli.files import check_output, write_picture
from shapeseek.cli.matches import (
    MOST_ON_A_SHEET,
    as_dict,
    folded,
    nothing_is_close,
    print_matches,
    sheet_cards,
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
    SizeOption,
    UnderOption,
    WithinOption,
)
from shapeseek.cli.output import (
    WORDS_DOWNLOAD,
    announce_words_setup,
    note,
    note_stale,
    print_json,
    say,
)
from shapeseek.text import counted


def find(
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help="As in: hex nut M6")],
    k: CountOption = 10,
    library: LibraryOption = None,
    under: UnderOption = None,
    file_format: FormatOption = None,
    min_size: MinSizeOption = None,
    max_size: MaxSizeOption = None,
    size: SizeOption = None,
    within: WithinOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    sheet: SheetOption = None,
    device: DeviceOption = "cpu",
) -> None:
    """Find models by words: in their names, and in what they look like."""
    from shapeseek.library import Library

    check_output(csv, ".csv", [])
    check_output(sheet, ".png", [])
    phrase = " ".join(words)
    with Library(library, device=device, create=False) as opened:
        note_stale(opened.stale())
        if not opened.has_words:
            note("Names alone were searched. `shapeseek index --words` turns on meaning:")
            note(f"{WORDS_DOWNLOAD}.")
        else:
            announce_words_setup()
            if lacking := opened.without_meaning():
                note(f"{counted(lacking, 'shape')} will have a meaning after `shapeseek index`.")
        filters: dict[str, Any] = {
            "under": under,
            "format": file_format,
            "min_size": min_size,
            "max_size": max_size,
            "dimensions": size,
            "within": within,
        }
        groups, _ = folded(partial(opened.find, phrase, **filters), k)
        if sheet:
            from shapeseek.evaluation.sheet import BLUE, Card, draw_sheet

            asked = Card(
                [], phrase, "with no close match" if nothing_is_close(groups) else "", BLUE
            )
            write_picture(
                sheet, draw_sheet([(asked, sheet_cards(opened, groups[:MOST_ON_A_SHEET]))])
            )
    if csv:
        write_matches(csv, [((), groups)], after=["found_by"])

    if as_json:
        print_json({"words": phrase, "matches": [as_dict(group) for group in groups]})
    elif not groups:
        say("Nothing was found.")
    else:
        if nothing_is_close(groups):
            say("Nothing is close to these words. These are the nearest:")
        print_matches(groups)
    for path in filter(None, (csv, sheet)):
        note(f"Wrote {path}")
