"""What commands print. Results go to standard output; progress and remarks go to standard error.

Every piece of text passes through `printable` and none is read as markup, so file names are safe.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shapeseek.text import counted, printable

if TYPE_CHECKING:
    from shapeseek.encoders import Model
    from shapeseek.library import Failure

_MOST_UNCHECKED = 10
WORDS_DOWNLOAD = "it downloads google/siglip-base-patch16-224 from huggingface.co, 813 MB, once"


def say(text: object = "") -> None:
    """Print one line of the result."""
    print(printable(text))


def note(text: object) -> None:
    """Print one line that is not part of the result."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


def announce_setup(model: "Model") -> None:
    """Explain the wait, if the default model is about to be used for the first time."""
    if not model.is_ready:
        note("Setting up the default model, which happens once (an 88 MB download) ...")


def announce_words_setup() -> None:
    """Likewise for the model for words."""
    from shapeseek.encoders.siglip.model import BuiltInSiglip

    if not BuiltInSiglip().is_ready:
        note(f"Setting up the model for words: {WORDS_DOWNLOAD} ...")


def note_stale(count: int) -> None:
    """Say that an upgrade has left `count` files out of the searches."""
    if count:
        note(f"After an upgrade, {counted(count, 'file')} cannot be found until `shapeseek index`.")


def note_unchecked(failures: Sequence["Failure"]) -> None:
    """Name the files that were likely matches, but could not be compared."""
    if failures:
        files = counted(len(failures), "file")
        note(f"{files} not compared (`shapeseek index` reads those that have changed):")
    for failure in failures[:_MOST_UNCHECKED]:
        note(f"  {short_path(failure.path)}: {failure.reason}")
    if len(failures) > _MOST_UNCHECKED:
        note("  ... --json lists them all")


def print_json(data: object) -> None:
    """Print ASCII-only JSON, from which Python gets every file name back exactly."""
    print(json.dumps(data, indent=2, default=_plain))


def _plain(value: Any) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else value.tolist()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str = "") -> None:
    """Print columns, aligned by one of "<" or ">" each (left if not given).

    Nothing is wrapped or cut, so a path can be copied or piped whole; put it in the last column.
    A column that is empty in every row is left out.
    """
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    columns = [c for c in range(len(header)) if any(line[c] for line in lines[1:])]
    widths = {c: max(cell_len(line[c]) for line in lines) for c in columns}

    def padded(line: list[str], column: int) -> str:
        gap = " " * (widths[column] - cell_len(line[column]))
        return gap + line[column] if align[column : column + 1] == ">" else line[column] + gap

    for line in lines if columns else []:
        print("  ".join(padded(line, column) for column in columns).rstrip())


def short_path(path: str | os.PathLike[str]) -> str:
    """The path from the current folder if it is below it, else the path as given."""
    full, here = Path(path), Path.cwd()
    below = here in full.parents and here != here.parent
    return str(full.relative_to(here) if below else full)


@contextmanager
def progress_bar(label: str, unit: str = "files") -> Iterator[Callable[[int, int], None]]:
    """Yield `update(done, total)`: `staged_progress_bar` for work of one stage."""
    with staged_progress_bar(unit) as update:
        yield partial(update, label)


@contextmanager
def staged_progress_bar(unit: str = "files") -> Iterator[Callable[[str, int, int], None]]:
    """Yield `update(stage, done, total)`, which draws a bar with the rate and the time left.

    A total of 0 is an unknown one. The bar starts afresh with each stage and goes away when the
    block ends. Outside a terminal nothing is drawn.
    """
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.fields[rate]}"),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("left"),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:

        def update(stage: str, done: int, total: int) -> None:
            if bar.tasks and bar.tasks[0].description != printable(stage):
                bar.remove_task(bar.tasks[0].id)
            if not bar.tasks:
                bar.add_task(printable(stage), total=None, completed=done, rate="")
            task = bar.tasks[0]
            rate = f"{task.speed:,.1f} {unit}/s" if task.speed else ""
            bar.update(task.id, completed=done, total=total or None, rate=rate)

        yield update
