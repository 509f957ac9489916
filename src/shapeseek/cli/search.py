"""`shapeseek search`: the models most like a mesh, a scan or pictures."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from shapeseek.cli.files import check_output, write_picture
from shapeseek.cli.matches import (
    MOST_ON_A_SHEET,
    Copies,
    as_dict,
    folded,
    nothing_is_close,
    print_matches,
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
    SizeOption,
    UnderOption,
    WithinOption,
)
from shapeseek.cli.output import (
    announce_words_setup,
    note,
    note_stale,
    note_unchecked,
    print_json,
    progress_bar,
    say,
    short_path,
)
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.text import counted, shell_word

if TYPE_CHECKING:
    from shapeseek.library import Library
    from shapeseek.library.results import Failure
    from shapeseek.library.search.queries import Query

_FOR_PICTURES = ["shapeseek.library.search.tasks"]
_FOR_SHAPES = [
    "shapeseek.library.indexing.tasks",
    "shapeseek.render.raster",
    "shapeseek.readers.whole",
]
_MOST_ROWS = 30  # of a sheet


class _Answer(NamedTuple):
    files: list[Path]
    query: "Query"
    predicted_class: str | None
    groups: list[Copies]
    unchecked: list["Failure"]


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
    size: SizeOption = None,
    within: WithinOption = None,
    same_size: Annotated[
        bool, typer.Option("--same-size", help="Only models of about the query's size.")
    ] = False,
    each: Annotated[
        bool, typer.Option("--each", help="Search for each file, or each model in a folder.")
    ] = False,
    prove: Annotated[
        bool, typer.Option(help="Read the files of likely copies, to verify them.")
    ] = True,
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
    if not each and (folder := next(filter(Path.is_dir, query), None)):
        raise ShapeError(folder, "a folder: add --each, or use `shapeseek check`")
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
        sizes = {"min_size": min_size, "max_size": max_size, "dimensions": size, "within": within}
        options = sizes | {"under": under, "format": file_format, "same_size": same_size}
        ask = partial(_answer, opened, k, options | {"prove": prove})
        answers, errors = _answer_each(opened, query, ask) if each else ([ask(query)], [])
        if sheet and answers:
            _write_sheet(sheet, opened, answers[:_MOST_ROWS])
    if csv:
        searches = [(one.files if each else [], one.groups) for one in answers]
        write_matches(csv, searches, before=["query"] if each else [])

    if as_json:
        found = [_as_dict(one) for one in answers]
        failed = [{"query": [error.path], "reason": error.reason} for error in errors]
        print_json({"searches": found, "failed": failed} if each else found[0])
    else:
        for one in answers:
            _print(one, is_one_of_many=each)
    for error in errors:
        note(f"Could not search for {short_path(error.path)}: {error.reason}")
    for path in filter(None, (csv, sheet if answers else None)):
        note(f"Wrote {path}")
    if errors:
        raise typer.Exit(1)


def _answer(library: "Library", k: int, options: dict[str, Any], files: list[Path]) -> _Answer:
    query = library.read_query(files)
    odds = query.encoding.classes
    predicted = None if odds is None else library.model.card.classes[odds.argmax()]
    return _Answer(files, query, predicted, *folded(partial(library.search, query, **options), k))


def _answer_each(
    library: "Library", sources: list[Path], ask: "partial[_Answer]"
) -> tuple[list[_Answer], list[ShapeError]]:
    """On every core. A folder or an archive stands for its models."""
    from shapeseek.library.search.incoming import gather
    from shapeseek.readers.in_memory import Scratch
    from shapeseek.workers import in_threads

    files = [[one.path] for one in gather(sources, Scratch(), library.workers).arrivals]
    if not files:
        raise LibraryError(f"found no 3D model in {', '.join(map(str, sources))}")
    answers, errors = [], []
    with progress_bar("searching") as update:
        for done, result in enumerate(in_threads(ask, files, library.workers.count + 1), 1):
            errors.append(result) if isinstance(result, ShapeError) else answers.append(result)
            update(done, len(files))
    return answers, errors


def _write_sheet(path: Path, library: "Library", answers: list[_Answer]) -> None:
    from shapeseek.evaluation.sheet import draw_sheet

    rows = []
    for files, query, _, groups, _ in answers:
        title = files[0].name if len(files) == 1 else counted(len(files), "picture")
        caption = "query, with no close match" if nothing_is_close(groups) else "query"
        shown = groups[: max(10, MOST_ON_A_SHEET // len(answers))]
        rows.append(sheet_row(library, query, title, caption, shown))
    write_picture(path, draw_sheet(rows))


def _as_dict(answer: _Answer) -> dict[str, Any]:
    matches = [as_dict(group) for group in answer.groups]
    about = {"query": answer.files, "predicted_class": answer.predicted_class}
    return about | {"matches": matches, "unchecked": list(map(asdict, answer.unchecked))}


def _print(answer: _Answer, is_one_of_many: bool) -> None:
    if is_one_of_many:
        say(f"{short_path(answer.files[0])}:")
    if not answer.groups:
        say("No file in the library passes these filters.")
    else:
        if answer.predicted_class:
            say(f"The query's predicted class is {answer.predicted_class}.")
        if nothing_is_close(answer.groups):
            other = " else" if any(group[0].is_query for group in answer.groups) else ""
            say(f"Nothing{other} is close to the query. These are the nearest:")
        print_matches(answer.groups)
    note_unchecked(answer.unchecked)
    if is_one_of_many:
        say()
