"""The stored shapes that lack something, each with a file to read it from."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple


class Lack(NamedTuple):
    condition: str  # on `shapes`, with one parameter
    value: object


@dataclass(frozen=True)
class Lacking:
    """A file, and those of its shapes that are to be read from it."""

    path: str
    digest: str
    numbers: list[int]  # of their occurrences
    keys: list[str]


def lacking(db: Connection, lack: Lack, reader: str, but: Iterable[str] = ()) -> list[Lacking]:
    """Each such shape once, from a file that this reader has read and that is not among `but`."""
    found = db.execute(
        f"""SELECT path, digest, number, key FROM shapes
            CROSS JOIN occurrences ON shape = shapes.id CROSS JOIN files ON files.id = file
        WHERE {lack.condition} AND reader = ? ORDER BY number = 0, path DESC""",
        (lack.value, reader),
    )
    tried = set(map(os.fsencode, but))
    best = {row["key"]: row for row in found if row["path"] not in tried}  # a whole, if any
    rows = sorted(best.values(), key=lambda row: (row["path"], row["number"]))
    files = [list(some) for _, some in groupby(rows, lambda row: row["path"])]
    return [
        Lacking(
            os.fsdecode(some[0]["path"]),
            some[0]["digest"],
            [row["number"] for row in some],
            [row["key"] for row in some],
        )
        for some in files
    ]
