"""The tables of a library. A file holds occurrences of shapes, and a shape has vectors.

An older library gains the tables, indexes and columns that it lacks. So a new column comes last in
its table, and has a default.
"""

APPLICATION_ID = 0x53685365  # "ShSe"
FORMAT_VERSION = 3

# Blobs of a few kB fill small pages almost exactly; the default 4 kB would waste a fifth.
PAGE_SIZE = 1024

BLOCK = 2048  # shape ids in one row of `code_blocks`
PARTS_PER_FILE = 2**20  # a row of `names` is a file's id times this, plus its occurrence's number

TABLES = [
    # One row. `revision` rises whenever a search could answer differently.
    "CREATE TABLE state (revision INTEGER NOT NULL)",
    "INSERT INTO state (revision) VALUES (0)",
    # The model that fills each role. Its vectors go when it does.
    """CREATE TABLE encoders (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        role TEXT NOT NULL UNIQUE,
        fingerprint TEXT NOT NULL,
        name TEXT NOT NULL,
        folder BLOB
    )""",
    # What was given to `add`, with its patterns as JSON.
    "CREATE TABLE roots (path BLOB PRIMARY KEY, exclude TEXT NOT NULL) WITHOUT ROWID",
    # A folder that was emptied keeps its inode; a mount point without its drive has another.
    "CREATE TABLE folders (path BLOB PRIMARY KEY, inode INTEGER NOT NULL) WITHOUT ROWID",
    """CREATE TABLE archives (
        path BLOB PRIMARY KEY, stamp TEXT NOT NULL, reader TEXT NOT NULL, members TEXT NOT NULL
    )""",
    # The fields of files.FileState, then those of files.Content. A file has a digest if and only
    # if it has occurrences. With neither digest nor error, it waits to be encoded again.
    """CREATE TABLE files (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        path BLOB NOT NULL UNIQUE,
        member BLOB NOT NULL,
        folded_name TEXT NOT NULL,
        format TEXT NOT NULL,
        stamp TEXT NOT NULL,
        sidecars TEXT,
        reader TEXT NOT NULL,
        file_size INTEGER NOT NULL,
        modified REAL NOT NULL,
        inode INTEGER NOT NULL,
        mount BLOB NOT NULL,
        error TEXT,
        transient INTEGER NOT NULL,
        digest TEXT,
        points INTEGER,
        stated_units TEXT,
        extents BLOB,
        is_supported INTEGER,
        parts_left_out INTEGER
    )""",
    "CREATE INDEX files_by_digest ON files (digest)",
    "CREATE INDEX files_by_inode ON files (inode)",
    "CREATE INDEX failed_files ON files (path) WHERE error IS NOT NULL",
    # The fields of shapes.ShapeFacts.
    """CREATE TABLE shapes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        unused_since INTEGER DEFAULT (strftime('%s')),
        key TEXT NOT NULL UNIQUE,
        version INTEGER NOT NULL,
        kind TEXT NOT NULL,
        faces INTEGER NOT NULL,
        size REAL NOT NULL,
        dimensions BLOB NOT NULL,
        axes BLOB NOT NULL,
        radius REAL NOT NULL,
        area REAL,
        spread BLOB NOT NULL,
        measures BLOB NOT NULL,
        is_exact INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX unused_shapes ON shapes (unused_since) WHERE unused_since IS NOT NULL",
    "CREATE INDEX shapes_by_version ON shapes (version)",
    "CREATE INDEX shapes_by_radius ON shapes (radius)",
    # Number 0 is the whole file; the higher ones are its parts. The fields of files.Occurrence.
    """CREATE TABLE occurrences (
        file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
        number INTEGER NOT NULL,
        shape INTEGER NOT NULL REFERENCES shapes,
        names TEXT NOT NULL,
        count INTEGER NOT NULL,
        extents BLOB NOT NULL,
        mask BLOB,
        PRIMARY KEY (file, number)
    ) WITHOUT ROWID""",
    "CREATE INDEX occurrences_by_shape ON occurrences (shape)",
    """CREATE TABLE vectors (
        id INTEGER PRIMARY KEY,
        shape INTEGER NOT NULL REFERENCES shapes ON DELETE CASCADE,
        encoder INTEGER NOT NULL REFERENCES encoders ON DELETE CASCADE,
        predicted_class TEXT,
        vector BLOB NOT NULL,
        signature BLOB,
        classes BLOB,
        UNIQUE (shape, encoder)
    )""",
    # Large blobs have tables of their own, so that scanning the others does not read them.
    """CREATE TABLE details (
        id INTEGER PRIMARY KEY REFERENCES vectors ON DELETE CASCADE, arrays BLOB NOT NULL
    )""",
    """CREATE TABLE thumbnails (
        id INTEGER PRIMARY KEY REFERENCES shapes ON DELETE CASCADE, webp BLOB NOT NULL
    )""",
    """CREATE TABLE fingerprints (
        id INTEGER PRIMARY KEY REFERENCES shapes ON DELETE CASCADE,
        faces INTEGER NOT NULL, scale REAL NOT NULL, sketch BLOB NOT NULL
    )""",
    "CREATE INDEX fingerprints_by_size ON fingerprints (faces, scale)",
    # The fields of matching.partial.Proxy. Surfels number 0 are the whole's.
    """CREATE TABLE proxies (
        id INTEGER PRIMARY KEY REFERENCES shapes ON DELETE CASCADE,
        diameter REAL NOT NULL, is_scan INTEGER NOT NULL, opening REAL NOT NULL,
        histograms BLOB NOT NULL
    )""",
    """CREATE TABLE surfels (
        shape INTEGER NOT NULL REFERENCES proxies ON DELETE CASCADE,
        number INTEGER NOT NULL,
        arrays BLOB NOT NULL,
        PRIMARY KEY (shape, number)
    )""",
    # The words of each occurrence's own names, and of the folders and the file around it.
    """CREATE VIRTUAL TABLE names USING fts5(
        own, around, tokenize = "unicode61 remove_diacritics 2 tokenchars '.'"
    )""",
    # The rest are caches. What comparing two shapes showed, as JSON:
    """CREATE TABLE verdicts (
        first TEXT NOT NULL, second TEXT NOT NULL, rule TEXT NOT NULL, verdict TEXT NOT NULL,
        PRIMARY KEY (first, second, rule)
    )""",
    "CREATE INDEX verdicts_by_second ON verdicts (second)",
    # and the codes of a large library: see ranking/codes.py.
    """CREATE TABLE codebooks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        encoder INTEGER NOT NULL REFERENCES encoders ON DELETE CASCADE,
        ready INTEGER NOT NULL DEFAULT 0,
        arrays BLOB NOT NULL
    )""",
    """CREATE TABLE code_blocks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        block INTEGER NOT NULL,
        codebook INTEGER NOT NULL REFERENCES codebooks ON DELETE CASCADE,
        codes BLOB NOT NULL,
        UNIQUE (block, codebook)
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
]

TRIGGERS = [
    """CREATE TRIGGER occurrence_added AFTER INSERT ON occurrences BEGIN
        UPDATE state SET revision = revision + 1;
        UPDATE shapes SET unused_since = NULL WHERE id = new.shape AND unused_since IS NOT NULL;
    END""",
    f"""CREATE TRIGGER occurrence_removed AFTER DELETE ON occurrences BEGIN
        DELETE FROM names WHERE rowid = old.file * {PARTS_PER_FILE} + old.number;
        UPDATE state SET revision = revision + 1;
        UPDATE shapes SET unused_since = strftime('%s')
            WHERE id = old.shape AND NOT EXISTS (SELECT 1 FROM occurrences WHERE shape = old.shape);
    END""",
    """CREATE TRIGGER shape_removed AFTER DELETE ON shapes BEGIN
        DELETE FROM verdicts WHERE first = old.key OR second = old.key;
    END""",
    *(
        f"""CREATE TRIGGER vector_{name} AFTER {event} ON vectors BEGIN
            DELETE FROM code_blocks WHERE block = {row}.shape / {BLOCK}
                AND codebook IN (SELECT id FROM codebooks WHERE encoder = {row}.encoder);
        END"""
        for name, event, row in [("added", "INSERT", "new"), ("removed", "DELETE", "old")]
    ),
]
