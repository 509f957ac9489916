"""`shapeseek used`: the files that hold a part."""

import io
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shapeseek.cli.files import check_output, write_csv, write_picture
from shapeseek.cli.matches import MOST_ON_A_SHEET
from shapeseek.cli.options import CsvOption, JsonOption, LibraryOption
from shapeseek.cli.output import (
    note,
    note_stale,
    note_unchecked,
    print_json,
    print_table,
    say,
    short_path,
)
from shapeseek.text import counted

if TYPE_CHECKING:
    from shapeseek.library import Library, Use, Uses

_CSV_COLUMNS = ("path", "relation", "count", "names", "is_whole_file", "difference")


def used(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A part. It need not be indexed.")],
    near: Annotated[
        bool, typer.Option(help="Also look for near copies, which takes longer.")
    ] = True,
    library: LibraryOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw the part in each of its holders.")
    ] = None,
) -> None:
    """List the assemblies and plates that hold a part."""
    from shapeseek.library import Library

    check_output(csv, ".csv", [file])
    check_output(sheet, ".png", [file])
    with Library(library, create=False) as opened:
        note_stale(opened.stale())
        uses = opened.where_used(file, near=near)
        everything = [*uses, *uses.mirrored, *uses.near]
        if sheet:
            _write_sheet(sheet, opened, file, uses, everything[:MOST_ON_A_SHEET])
    if csv:
        rows = (
            (u.path, u.relation, u.count, names(u), not u.part, u.difference) for u in everything
        )
        write_csv(csv, _CSV_COLUMNS, rows)
    if as_json:
        lists = {"uses": uses, "mirrored": uses.mirrored, "near": uses.near}
        lists_as_dicts = {name: [asdict(one) for one in listed] for name, listed in lists.items()}
        unchecked = [asdict(failure) for failure in uses.unchecked]
        print_json({"query": file, **lists_as_dicts, "unchecked": unchecked})
        return
    print_uses(uses)
    note_unchecked(uses.unchecked)
    for path in filter(None, (csv, sheet)):
        note(f"Wrote {path}")


def names(use: "Use") -> str:
    """What the holder calls the part."""
    return ", ".join(dict.fromkeys(name for part in use.parts for name in part.names))


def print_uses(uses: "Uses") -> None:
    if not uses:
        say("No other file holds a verified copy of it.")
    for heading, listed in (
        (f"Verified in {counted(len(uses), 'file')}:", uses),
        ("Mirrored, and so another part:", uses.mirrored),
        ("Near, and not proved the same:", uses.near),
    ):
        if listed:
            say(heading)
            rows = [(use.count, _label(use), _remark(use), short_path(use.path)) for use in listed]
            print_table(("count", "name", "note", "file"), rows, align=">")


def _label(use: "Use") -> str:
    text = names(use)
    return text if len(text) <= 48 else f"{text[:45]}..."


def _remark(use: "Use") -> str:
    if use.relation == "pieces":
        return "has all its parts"
    where = "" if use.part else "the whole file"
    return "; ".join(filter(None, (where, use.difference)))


def _write_sheet(
    path: Path, library: "Library", file: Path, uses: "Uses", shown: list["Use"]
) -> None:
    from PIL import Image

    from shapeseek.evaluation.sheet import BLUE, GREEN, GREY, Card, draw_sheet

    cards = []
    for use in shown:
        picture = library.thumbnail(use.id, use.part.number if use.part else 0)
        is_same = use.relation in ("same", "pieces")
        caption = _remark(use) or ("verified" if is_same else use.relation)
        detail = f"{use.count} \N{MULTIPLICATION SIGN} {_label(use) or 'part'}"
        colour = GREEN if is_same else GREY
        cards.append(
            Card([Image.open(io.BytesIO(picture))], use.path.name, caption, colour, detail)
        )
    asked = Card([Image.open(io.BytesIO(uses.thumbnail))], file.name, "the part", BLUE)
    write_picture(path, draw_sheet([(asked, cards)]))
