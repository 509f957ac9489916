"""Find a stored mesh again in another pose."""

from sqlite3 import Connection

import numpy as np

from shapeseek.geometry.fingerprint import SAME_SCALE, Fingerprint

_JOINED = "fingerprints CROSS JOIN shapes USING (id)"


def save(db: Connection, shape: int, fingerprint: Fingerprint) -> None:
    db.execute(
        "REPLACE INTO fingerprints (id, faces, scale, sketch) VALUES (?, ?, ?, ?)",
        (shape, fingerprint.faces, fingerprint.scale, fingerprint.sketch.astype("<f4").tobytes()),
    )


def of(db: Connection, key: str) -> Fingerprint | None:
    query = "SELECT fingerprints.* FROM shapes JOIN fingerprints USING (id) WHERE key = ?"
    row = db.execute(query, (key,)).fetchone()
    return row and Fingerprint(row["faces"], row["scale"], np.frombuffer(row["sketch"], "<f4"))


def twin(
    db: Connection, asked: Fingerprint, encoder: int | None, part_only: bool = False
) -> str | None:
    """The key of an encoded shape with this mesh. `part_only`: one that is no file's whole."""
    least = "(SELECT min(number) FROM occurrences WHERE shape = shapes.id) > 0" if part_only else 1
    found = db.execute(
        f"""SELECT key, scale, sketch FROM {_JOINED}
        WHERE fingerprints.faces = ? AND scale BETWEEN ? AND ? AND {least}
            AND EXISTS (SELECT 1 FROM vectors WHERE shape = shapes.id AND encoder = ?)
        ORDER BY unused_since NOTNULL, key""",
        (asked.faces, *(asked.scale * (1 + s * SAME_SCALE) for s in (-1, 1)), encoder),
    )
    for row in found.fetchall():
        if asked.matches(
            Fingerprint(asked.faces, row["scale"], np.frombuffer(row["sketch"], "<f4"))
        ):
            return row["key"]
    return None
