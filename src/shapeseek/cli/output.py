"""What commands print. Results go to standard output; progress and remarks go to standard error.

Every piece of text passes through `printable` and none is read as markup, so file names are safe.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from shapeseek.text import printable


def say(text: object = "") -> None:
    """Print one line of the result."""
    print(printable(text))


def note(text: object) -> None:
    """Print one line that is not part of the result."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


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
    """Yield `update(done, total)`, which draws a bar with the rate and the time left.

    The bar goes away when the block ends. Outside a terminal nothing is drawn.
    """
    if not sys.stderr.isatty():
        yield lambda done, total: None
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
        task = bar.add_task(printable(label), total=None, rate="")

        def update(done: int, total: int) -> None:
            speed = bar.tasks[0].speed
            rate = f"{speed:,.1f} {unit}/s" if speed else ""
            bar.update(task, completed=done, total=total or None, rate=rate)

        yield update
