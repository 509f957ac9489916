"""An older library becomes the current format. The caller holds the one transaction that it takes.

Verdicts are dropped, since they were reached by an earlier rule.
"""

import os
from contextlib import closing
from sqlite3 import Connection, connect

import numpy as np

from shapeseek.library.store import codes, names, schema
from shapeseek.library.store.encoders import SHAPE_ROLE
from shapeseek.library.store.rows import pack_doubles, scalar

_CACHES = ["verdicts", "sketches", "anchors"]
_BLOBS = ["vectors", "details", "thumbnails", "measures"]
_KEPT = [*_BLOBS, "files", "shapes", "state", "roots", "folders", "archives"]  # children first
_STEP = 10_000  # shapes moved at a time, so that each step takes the pages that the last one freed

# Shapes of an earlier model belong to no file, and can never be asked for again.
_SHAPES = """INSERT INTO shapes (id, unused_since, key, version, kind, faces, size, dimensions,
        axes, radius, area, spread, measures)
    SELECT id, unused_since, digest, 1, kind, faces, size, dimensions(size, x, y, z),
        doubles(1, 0, 0, 0, 1, 0, 0, 0, 1), radius(data), area, spread, data
    FROM old_shapes JOIN old_vectors ON old_vectors.shape = id
        JOIN old_measures ON old_measures.shape = id
    WHERE encoder = (SELECT encoder FROM old_state)"""
_BLOB_STEPS = [
    """INSERT INTO vectors (id, shape, encoder, predicted_class, vector, signature, classes)
    SELECT id, id, (SELECT id FROM encoders), predicted_class, vector, signature, classes
    FROM shapes JOIN old_shapes USING (id) JOIN old_vectors ON shape = id
    WHERE id BETWEEN ? AND ?""",
    """INSERT INTO details (id, arrays)
    SELECT id, data FROM shapes JOIN old_details ON shape = id
    WHERE id BETWEEN ? AND ? AND data != CAST('[]' || char(10) AS BLOB)""",
    """INSERT INTO thumbnails (id, webp)
    SELECT id, data FROM shapes JOIN old_thumbnails ON shape = id WHERE id BETWEEN ? AND ?""",
    *(f"DELETE FROM old_{table} WHERE shape BETWEEN ? AND ?" for table in _BLOBS),
]
_FILES = [
    "INSERT INTO roots (path, exclude) SELECT path, exclude FROM old_roots",
    "INSERT INTO folders (path, inode) SELECT path, inode FROM old_folders",
    """INSERT INTO files (id, path, member, folded_name, format, stamp, sidecars, reader, file_size,
        modified, inode, mount, error, transient, digest, points, stated_units, extents,
        is_supported, parts_left_out)
    SELECT old_files.id, path, member, name, format, stamp, sidecars, '1.1', bytes, modified, inode,
        mount, error, transient, digest, points, units,
        CASE WHEN shape THEN doubles(x, y, z) END, 0, 0
    FROM old_files LEFT JOIN old_shapes ON old_shapes.id = shape""",
    """INSERT INTO occurrences (file, number, shape, names, count, extents)
    SELECT id, 0, shape, '[]', 1, extents FROM old_files JOIN files USING (id)
    WHERE shape NOTNULL""",
    # An entry's id is never given to another path, even if its file was removed.
    "DELETE FROM sqlite_sequence WHERE name = 'files'",
    "UPDATE sqlite_sequence SET name = 'files' WHERE name = 'old_files'",
]


def upgrade(db: Connection) -> None:
    """Another process may have done it meanwhile."""
    version = scalar(db, "PRAGMA user_version")
    if version < schema.FORMAT_VERSION:
        (_from_format_1 if version == 1 else _from_format_2)(db)


def _from_format_2(db: Connection) -> None:
    """Format 3 only adds to it, so the schema itself says what is missing."""
    with closing(connect(":memory:")) as new:
        for statement in [*schema.TABLES, *schema.TRIGGERS]:
            new.execute(statement)
        for name, statement in new.execute("SELECT name, sql FROM sqlite_master WHERE sql NOTNULL"):
            if not scalar(db, "SELECT 1 FROM sqlite_master WHERE name = ?", (name,)):
                db.execute(statement)
            columns = f"PRAGMA table_info({name})"
            added = new.execute(columns).fetchall()[len(db.execute(columns).fetchall()) :]
            for _, column, kind, is_required, default, _ in added:
                rule = "NOT NULL" * is_required + f" DEFAULT {default}" * (default is not None)
                db.execute(f"ALTER TABLE {name} ADD COLUMN {column} {kind} {rule}")
    db.execute("DELETE FROM verdicts")
    db.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")


def _from_format_1(db: Connection) -> None:
    """It had one shape for each digest, and never stored geometry.

    So the digest stands in as the shape's key until its file is read again. The codes of a large
    library are made anew.
    """
    db.create_function("doubles", -1, lambda *values: pack_doubles(values))
    db.create_function("radius", 1, lambda blob: float(np.exp(np.frombuffer(blob, "<f8")[0])))
    db.create_function("dimensions", 4, _rough_dimensions)
    query = (
        "SELECT type, name FROM sqlite_master WHERE type IN ('trigger', 'index') AND sql NOTNULL"
    )
    for row in db.execute(query).fetchall():
        if row["name"] != "files_by_shape":  # dropping the old shapes needs it
            db.execute(f'DROP {row["type"]} "{row["name"]}"')
    for table in _CACHES:
        db.execute(f"DROP TABLE {table}")
    for table in _KEPT:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in schema.TABLES:
        db.execute(statement)

    db.execute(
        """INSERT INTO encoders (role, fingerprint, name, folder)
        SELECT ?, encoder, model_name, model_folder FROM old_state WHERE encoder NOTNULL""",
        (SHAPE_ROLE,),
    )
    db.execute(_SHAPES)
    for first in range(0, scalar(db, "SELECT coalesce(max(id), 0) FROM old_shapes") + 1, _STEP):
        for statement in _BLOB_STEPS:
            db.execute(statement, (first, first + _STEP - 1))
    for statement in [*_FILES, *(f"DROP TABLE old_{table}" for table in _KEPT), *schema.TRIGGERS]:
        db.execute(statement)
    for row in db.execute("SELECT id, path FROM files WHERE digest NOTNULL").fetchall():
        names.save(db, row["id"], os.fsdecode(row["path"]), [()])
    while codes.update_step(db):
        pass


def _rough_dimensions(size: float, *extents: float) -> bytes:
    """Right for a file that is drawn square to its axes."""
    shortest, middle, _ = sorted(extents)
    return pack_doubles([size, min(size, middle), min(size, shortest)])
