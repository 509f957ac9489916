"""The groups of `Library.duplicates`."""

from collections.abc import Iterable, Iterator

from shapeseek.errors import ShapeError
from shapeseek.library import DuplicateGroup, Duplicates, Library
from shapeseek.reports.page import render
from shapeseek.text import csv_bytes
from shapeseek.workers import in_threads

_MOST_GROUPS, _MOST_PICTURES = 1000, 200  # on a page
_COLUMNS = (
    "group",
    "path",
    "relation",
    "scale",
    "deviation",
    "tolerance",
    "units",
    "file_size",
    "identical_to",
    "reachable",
    "turned",
    "difference",
)


def duplicates_report(library: Library, groups: Duplicates) -> str:
    """One HTML page: a summary, then each group's files, and how its near copies differ."""
    shown = groups[:_MOST_GROUPS]
    pairs = [(group.reference, near) for group in shown for near in group.near][:_MOST_PICTURES]
    drawn = in_threads(lambda pair: library.draw_changes(*pair), pairs, library.workers.count)
    pictures = {
        near.id: picture
        for (_, near), picture in zip(pairs, drawn, strict=True)
        if not isinstance(picture, ShapeError)
    }
    thumbnails = {m.id: library.thumbnail(m.id) for group in shown for m in group.members}
    values = {"groups": groups, "shown": shown, "pictures": pictures, "thumbnails": thumbnails}
    return render("duplicates.html", library, **values)


def duplicates_csv(groups: Iterable[DuplicateGroup]) -> bytes:
    """A row for each member."""
    return csv_bytes(_COLUMNS, _rows(groups))


def _rows(groups: Iterable[DuplicateGroup]) -> Iterator[tuple[object, ...]]:
    for number, group in enumerate(groups, 1):
        for m in group.members:
            measured = (float(f"{value:.6g}") for value in (m.scale, m.deviation, m.tolerance))
            about_file = (m.file_size, m.identical_to, m.reachable)
            yield (
                number,
                m.path,
                m.relation,
                *measured,
                group.units,
                *about_file,
                m.turned,
                m.difference,
            )
