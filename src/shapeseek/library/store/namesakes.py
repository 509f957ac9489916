"""Files that are one part in several formats, as bracket.step and bracket.stl are.

This goes by names and measures. It is for display, and proves nothing.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection

from shapeseek.library.store import rows
from shapeseek.library.store.entries import WHOLES
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.rows import AMONG, among

_ALIKE = 1.01  # the most by which a side or the area differs between exports, as a factor
_STEM = "substr(folded_name, 1, length(folded_name) - length(format))"


@dataclass(frozen=True)
class _File:
    file: int
    stem: str
    format: str
    dimensions: tuple[float, float, float]
    area: float

    def is_export_of(self, other: "_File") -> bool:
        pairs = zip((*self.dimensions, self.area), (*other.dimensions, other.area), strict=True)
        return all(max(pair) <= _ALIKE * min(pair) for pair in pairs)


def groups(db: Connection, filters: Filters, ids: Iterable[int] | None) -> list[list[int]]:
    """The entry ids of each such part, among those that pass, in the order of their paths."""
    condition, values = filters.sql()
    if ids is not None:
        condition, values = f"{condition} AND files.id {AMONG}", [*values, among(ids)]
    else:  # few names come in two formats, and reading every file's measures is slow
        condition += f""" AND {_STEM} IN (SELECT {_STEM} FROM files
            GROUP BY 1 HAVING min(format) != max(format))"""
    source = f"""(SELECT file, format, dimensions, area, path, {_STEM} AS stem
        FROM {WHOLES} WHERE {condition} AND area NOTNULL) ORDER BY +path"""
    by_stem: dict[str, list[list[_File]]] = defaultdict(list)
    for one in rows.select(db, _File, source, values):
        # A name such as "base" is met in many folders, and a part's own files lie near each other.
        for group in by_stem[one.stem][:-9:-1]:
            if one.format not in (other.format for other in group) and one.is_export_of(group[0]):
                group.append(one)
                break
        else:
            by_stem[one.stem].append([one])
    return [[one.file for one in group] for some in by_stem.values() for group in some if group[1:]]
