"""Groups of copies as the rows of a table."""

from collections.abc import Iterable, Iterator

from shapeseek.library.results import DuplicateGroup

CSV_COLUMNS = (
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


def report_rows(groups: Iterable[DuplicateGroup]) -> Iterator[tuple[object, ...]]:
    """A row of CSV_COLUMNS for each member."""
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
