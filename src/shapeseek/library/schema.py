"""The tables of a library. Paths are blobs, since file names need not be valid text."""

APPLICATION_ID = 0x53685365  # "ShSe"
FORMAT_VERSION = 1

# Blobs of a few kB fill small pages almost exactly; the default 4 kB would waste a fifth.
PAGE_SIZE = 1024

BLOCK = 2048  # shape ids in one row of `sketches`

STATEMENTS = [
    # One row. `revision` rises whenever a search could answer differently.
    """CREATE TABLE state (
        revision INTEGER NOT NULL, encoder TEXT, reader TEXT, model_name TEXT, model_folder BLOB
    )""",
    "INSERT INTO state (revision) VALUES (0)",
    # What was given to `add`, with its patterns as JSON.
    "CREATE TABLE roots (path BLOB PRIMARY KEY, exclude TEXT NOT NULL) WITHOUT ROWID",
    # A folder that was emptied keeps its inode; a mount point without its drive has another.
    "CREATE TABLE folders (path BLOB PRIMARY KEY, inode INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE archives (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, members TEXT NOT NULL)",
    # A row with neither shape nor error waits to be encoded again.
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        path BLOB NOT NULL UNIQUE,  -- ends with the member, if there is one
        member BLOB NOT NULL,
        name TEXT NOT NULL,  -- folded, for the name filter
        format TEXT NOT NULL,
        stamp TEXT NOT NULL,  -- empty when the file has to be read again
        sidecars TEXT,  -- JSON: the stamp of each side file
        bytes INTEGER NOT NULL,
        modified REAL NOT NULL,
        inode INTEGER NOT NULL,
        mount BLOB NOT NULL,
        shape INTEGER REFERENCES shapes,
        error TEXT,
        transient INTEGER NOT NULL
    )""",
    "CREATE INDEX files_by_shape ON files (shape)",
    "CREATE INDEX files_by_inode ON files (inode)",
    "CREATE INDEX failed_files ON files (path) WHERE error IS NOT NULL",
    # One row for each content and way of encoding it. Only `unused_since` ever changes.
    """CREATE TABLE shapes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        digest TEXT NOT NULL,
        encoder TEXT NOT NULL,
        reader TEXT NOT NULL,
        kind TEXT NOT NULL,
        faces INTEGER NOT NULL,
        points INTEGER NOT NULL,
        units TEXT,
        x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
        size REAL NOT NULL,
        area REAL,
        predicted_class TEXT,
        unused_since INTEGER
    )""",
    "CREATE INDEX shapes_by_digest ON shapes (digest)",
    "CREATE INDEX unused_shapes ON shapes (unused_since) WHERE unused_since IS NOT NULL",
    # Each kind of blob has a table of its own, so that scanning one does not read the others.
    """CREATE TABLE vectors (
        shape INTEGER PRIMARY KEY REFERENCES shapes ON DELETE CASCADE,
        spread BLOB NOT NULL, vector BLOB NOT NULL, signature BLOB, classes BLOB
    )""",
    *(
        f"""CREATE TABLE {table} (
            shape INTEGER PRIMARY KEY REFERENCES shapes ON DELETE CASCADE, data BLOB NOT NULL
        )"""
        for table in ("details", "thumbnails", "measures")
    ),
    # What comparing two contents showed, as JSON.
    """CREATE TABLE verdicts (
        first TEXT NOT NULL, second TEXT NOT NULL, rule TEXT NOT NULL, verdict TEXT NOT NULL,
        PRIMARY KEY (first, second, rule)
    )""",
    "CREATE INDEX verdicts_by_second ON verdicts (second)",
    # A cache for large libraries: see the package `sketch`.
    """CREATE TABLE anchors (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        encoder TEXT NOT NULL, ready INTEGER NOT NULL, shapes TEXT NOT NULL, points BLOB NOT NULL
    )""",
    """CREATE TABLE sketches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        block INTEGER NOT NULL,
        anchor INTEGER NOT NULL REFERENCES anchors ON DELETE CASCADE,
        data BLOB NOT NULL,
        UNIQUE (block, anchor)
    )""",
    *(
        f"""CREATE TRIGGER shape_{name} AFTER {event} ON shapes BEGIN
            DELETE FROM sketches WHERE block = {row}.id / {BLOCK};
        END"""
        for name, event, row in [("added", "INSERT", "new"), ("removed", "DELETE", "old")]
    ),
    """CREATE TRIGGER file_added AFTER INSERT ON files WHEN new.shape IS NOT NULL BEGIN
        UPDATE state SET revision = revision + 1;
        UPDATE shapes SET unused_since = NULL WHERE id = new.shape AND unused_since IS NOT NULL;
    END""",
    """CREATE TRIGGER file_changed AFTER UPDATE OF shape ON files BEGIN
        UPDATE state SET revision = revision + 1;
        UPDATE shapes SET unused_since = NULL WHERE id = new.shape AND unused_since IS NOT NULL;
        UPDATE shapes SET unused_since = strftime('%s')
            WHERE id = old.shape AND NOT EXISTS (SELECT 1 FROM files WHERE shape = old.shape);
    END""",
    """CREATE TRIGGER file_removed AFTER DELETE ON files BEGIN
        UPDATE state SET revision = revision + 1;
        UPDATE shapes SET unused_since = strftime('%s')
            WHERE id = old.shape AND NOT EXISTS (SELECT 1 FROM files WHERE shape = old.shape);
    END""",
    """CREATE TRIGGER shape_unused AFTER UPDATE OF unused_since ON shapes
    WHEN new.unused_since IS NOT NULL BEGIN
        DELETE FROM verdicts WHERE first = new.digest OR second = new.digest;
    END""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
]
