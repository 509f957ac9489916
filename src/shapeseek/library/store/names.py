"""The words in the names of files, their folders and their parts, for full-text search."""

import os
import re
import unicodedata
from collections.abc import Generator, Sequence
from itertools import pairwise
from pathlib import PurePath
from sqlite3 import Connection

from shapeseek.library.store import paths
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.rows import scalar
from shapeseek.library.store.schema import PARTS_PER_FILE

# Scripts without spaces count each character as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_RUN = re.compile(rf"\d+(?:\.\d+)?|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")


def save(db: Connection, file: int, path: str, names: Sequence[Sequence[str]]) -> None:
    """With the `names` of each of its occurrences. Folders count from the one that was added."""
    above = [os.fsencode(parent) for parent in paths.parents(path)]
    query = f"SELECT min(path) FROM roots WHERE path IN ({', '.join('?' * len(above))})"
    root = os.fsdecode(scalar(db, query, above) or above[0])
    *folders, own = PurePath(root).name, *PurePath(path[len(root) :]).parts
    rows = [
        (file * PARTS_PER_FILE + n, _indexed(*some), _indexed(own, *folders))
        if n
        else (file * PARTS_PER_FILE, _indexed(own, *some), _indexed(*folders))
        for n, some in enumerate(names)
    ]
    db.executemany(
        "INSERT INTO names (rowid, own, around) VALUES (?, ?, ?)", [row for row in rows if row[1]]
    )


def matching(
    db: Connection, text: str, filters: Filters
) -> Generator[tuple[int, int, int], None, None]:
    """The tier, file and part number of each name that has all the words, the best first.

    The tiers are a file's own name, a part's own name, and those with what lies around them.
    """
    words = [" OR ".join(f'"{way}"' for way in ways) for ways in _asked(text)]
    every = " AND ".join(f"({word})" for word in words)
    condition, values = filters.sql()
    tiers = [(f"own: ({every})", "number = 0"), (f"own: ({every})", "number"), (every, "1")]
    for tier, (expression, which) in enumerate(tiers if words else []):
        found = db.execute(
            f"""SELECT file, number FROM names CROSS JOIN occurrences
                ON file = names.rowid / {PARTS_PER_FILE} AND number = names.rowid % {PARTS_PER_FILE}
            CROSS JOIN files ON files.id = file
            {"CROSS JOIN shapes ON shapes.id = shape" if filters.by_size else ""}
            WHERE names.names MATCH ? AND {which} AND {condition}
            ORDER BY number > 0, rank, path""",
            [expression, *values],
        )
        yield from ((tier, row["file"], row["number"]) for row in found)


def purge(db: Connection) -> None:
    """Words of deleted rows linger in the index until it is merged."""
    db.execute("INSERT INTO names (names) VALUES ('optimize')")


def _indexed(*names: str) -> str:
    """Each word in order, and then the spellings that run two or more together."""
    runs = [run for name in names for run in _runs(name)]
    words = [piece for run in runs for piece in _pieces(run)]
    pairs = [a + b for a, b in pairwise(words) if (a + b).isascii() and (a + b).isalpha()]
    return " ".join(map(_folded, [*words, *pairs, *(run for run in runs if run not in words)]))


def _asked(text: str) -> list[set[str]]:
    """For each word, its spellings as phrases: "M6" is "m" and then "6"."""
    words = [_runs(word) for word in re.split(r"[\s_/\\-]+", text)]
    return [
        {" ".join(map(_folded, way)) for way in (runs, [p for run in runs for p in _pieces(run)])}
        for runs in words
        if runs
    ]


def _runs(text: str) -> list[str]:
    return _RUN.findall(unicodedata.normalize("NFKC", text))


def _pieces(run: str) -> list[str]:
    """As in "ISO", "Hex" and "Nut" of "ISOHexNut"."""
    cases = "".join("A" if letter.isupper() else "a" for letter in run)
    return [run[slice(*found.span())] for found in re.finditer("A+(?!a)|A?a+", cases)]


def _folded(word: str) -> str:
    """A folder of nuts holds a nut."""
    return re.sub(r"(?<=\w[^s])s$|(?:(?<=[xs])|(?<=[cs]h))es$", "", word.casefold())
