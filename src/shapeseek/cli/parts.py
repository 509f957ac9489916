"""`shapeseek parts`: the parts list of an assembly or a plate."""

import io
import re
import tempfile
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shapeseek.cli.files import check_output, make_folder, write_bytes, write_csv, write_picture
from shapeseek.cli.matches import MOST_ON_A_SHEET
from shapeseek.cli.options import CsvOption, JsonOption, LibraryOption
from shapeseek.cli.output import note, note_unchecked, print_json, print_table, say, short_path
from shapeseek.errors import ShapeseekError
from shapeseek.text import counted, printable, size_text

if TYPE_CHECKING:
    from shapeseek.library import Library, Part, Parts

_FILES_SHOWN = 3
_CSV_COLUMNS = ("number", "name", "count", "size", "x", "y", "z", "units", "faces", "file")


def parts(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="It need not be indexed.")],
    library: LibraryOption = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    sheet: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw the parts.")] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each part there as an STL file.")
    ] = None,
) -> None:
    """List a file's parts, and the library's files that are those parts."""
    from shapeseek.library import Library, default_path

    check_output(csv, ".csv", [file])
    check_output(sheet, ".png", [file])
    with ExitStack() as stack:
        is_without = library in (None, default_path()) and not default_path().exists()
        if is_without:  # a list of parts is of use before anything is indexed
            library = Path(stack.enter_context(tempfile.TemporaryDirectory()), "empty")
        opened = stack.enter_context(Library(library, create=is_without))
        found = opened.parts(file)
        if export:
            _export(export, opened, file, found)
    if sheet:
        _write_sheet(sheet, file, found)
    if csv:
        rows = (
            (p.number, p.name, p.count, p.size, *p.extents, p.units, p.faces, path)
            for p in found
            for path in [str(match.path) for match in p.matches] or [""]
        )
        write_csv(csv, _CSV_COLUMNS, rows)
    if as_json:
        about = {"file": file, "is_supported": found.is_supported, "left_out": found.left_out}
        unchecked = [asdict(failure) for failure in found.unchecked]
        print_json(about | {"parts": [asdict(part) for part in found], "unchecked": unchecked})
        return
    _print_parts(found)
    note_unchecked(found.unchecked)
    for path in filter(None, (csv, sheet, export)):
        note(f"Wrote {path}")


def _print_parts(found: "Parts") -> None:
    rows: list[tuple[object, ...]] = []
    for part in found:
        files = [short_path(match.path) for match in part.matches[:_FILES_SHOWN]]
        if rest := part.matches[_FILES_SHOWN:]:
            files.append(f"and {len(rest):,} more; --json and --csv list them")
        size = size_text(part.dimensions, part.units)
        rows.append((part.number or "", part.count, size, part.name, *(files[:1] or [""])))
        rows += [("", "", "", "", name) for name in files[1:]]
    print_table(("#", "count", "size", "name", "in the library as"), rows, align=">>")
    if not found[0].number:
        say("The file is one part.")
        return
    total = f"{sum(part.count for part in found):,} in all"
    say(f"{counted(len(found), 'part')}, {total}{', on print supports' * found.is_supported}.")
    if found.left_out:
        say(f"That is the most for one file: {found.left_out:,} smaller ones are left out.")


def _export(folder: Path, library: "Library", file: Path, found: "Parts") -> None:
    from shapeseek.readers.formats.stl import encode

    paths = [folder / _file_name(part, len(found)) for part in found]
    if taken := [path for path in paths if path.exists() or path.is_symlink()]:
        raise ShapeseekError(f"will not overwrite {taken[0]}: export to a new folder")
    meshes = library.read_parts(file)
    if [len(mesh.faces) for mesh in meshes] != [part.faces for part in found]:
        raise ShapeseekError(f"{file} changed while it was read: try again")
    make_folder(folder)
    for path, mesh in zip(paths, meshes, strict=True):
        write_bytes(path, encode(mesh))


def _file_name(part: "Part", count: int) -> str:
    """The number keeps names apart, and off those that Windows reserves."""
    name = re.sub(r"[^\w.+-]+", "_", printable(part.name))[:50].strip("._") or "part"
    return f"{part.number:0{len(str(count))}}_{name}.stl"


def _write_sheet(path: Path, file: Path, found: "Parts") -> None:
    from PIL import Image

    from shapeseek.evaluation.sheet import BLUE, GREEN, GREY, Card, draw_sheet

    cards = []
    for part, thumbnail in zip(found[:MOST_ON_A_SHEET], found.thumbnails, strict=False):
        title = f"{part.count} \N{MULTIPLICATION SIGN} {part.name or f'part {part.number}'}"
        caption = part.matches[0].path.name if part.matches else "not in the library"
        colour, size = GREEN if part.matches else GREY, size_text(part.dimensions, part.units)
        cards.append(Card([Image.open(io.BytesIO(thumbnail))], title, caption, colour, size))
    whole = Image.open(io.BytesIO(found.thumbnail))
    write_picture(
        path, draw_sheet([(Card([whole], file.name, counted(len(found), "part"), BLUE), cards)])
    )
