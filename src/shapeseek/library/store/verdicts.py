"""What comparing two shapes showed. A verdict goes by their keys, so no change can outdate it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from sqlite3 import Connection
from typing import Any

from shapeseek.library.store.rows import AMONG, among
from shapeseek.matching.results import Change, Verdict

Case = tuple[str, str, str]  # the first shape's key, the second's, and the rule


def load(db: Connection, keys: Iterable[str], rule_start: str) -> dict[Case, Verdict | None]:
    """All that have one of these shapes as their first. Other rules may have other fields."""
    found = {}
    query = f"SELECT * FROM verdicts WHERE first {AMONG} AND instr(rule, ?) = 1"
    for row in db.execute(query, (among(keys), rule_start)):
        fields = json.loads(row["verdict"])
        found[row["first"], row["second"], row["rule"]] = fields and _verdict(**fields)
    return found


def save(db: Connection, verdicts: Mapping[Case, Verdict | None]) -> None:
    """Those on shapes that the library does not hold are left out."""
    db.executemany(
        """REPLACE INTO verdicts (first, second, rule, verdict) SELECT a.key, b.key, ?3, ?4
        FROM shapes AS a, shapes AS b WHERE a.key = ?1 AND b.key = ?2""",
        [(*case, json.dumps(verdict and asdict(verdict))) for case, verdict in verdicts.items()],
    )


def _verdict(changes: list[dict[str, Any]], **fields: Any) -> Verdict:
    return Verdict(**fields, changes=tuple(Change(**change) for change in changes))
