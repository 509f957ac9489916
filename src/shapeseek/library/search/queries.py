"""Turn the files that a user asks with into a query."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from shapeseek.encoders import Encoding, Model
from shapeseek.encoders.preprocessing import check_takes_pictures
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library.duplicates.leads import Specimen
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.indexing.known import Known, KnownToStore
from shapeseek.library.indexing.reading import Reader, Reading
from shapeseek.library.indexing.tasks import reader_version
from shapeseek.library.search import tasks
from shapeseek.library.store import Connection, Store, encoders, files, paths, shapes, stamps
from shapeseek.library.store.files import Content, FileRow, Occurrence
from shapeseek.library.store.holdings import part_of
from shapeseek.library.store.shapes import EncodedShape, ShapeFacts
from shapeseek.matching.partial.proxy import OPEN, Proxy
from shapeseek.readers import PICTURE_SUFFIXES, suffix_of
from shapeseek.readers.in_memory import Scratch, Thing, listed
from shapeseek.workers import Workers

MAX_PICTURES = 24
MAX_PARTS = 24  # of a query, the largest, that are searched for


@dataclass(frozen=True, eq=False)
class QueryFile:
    """The model that a query was read from."""

    path: Path
    content: Content
    specimen: Specimen
    entry_id: int | None  # if the file is itself in the library
    was_read: bool  # as opposed to taken from its entry
    proxy: Proxy | None

    @property
    def facts(self) -> ShapeFacts:
        return self.specimen.facts

    @property
    def is_open(self) -> bool:
        return bool(self.proxy and self.proxy.opening > OPEN)

    @property
    def is_scan(self) -> bool:
        return self.facts.kind == "cloud" or bool(self.proxy and self.proxy.is_scan)


@dataclass(frozen=True, eq=False)
class Query:
    """A shape or some pictures, read and encoded. Pictures have no file, and so no lengths."""

    encoding: Encoding
    thumbnails: list[bytes]  # WebP: one of the shape, or one of each picture
    file: QueryFile | None = None
    parts: list["Query"] = field(default_factory=list)
    scratch: Scratch | None = None  # keeps the file of what came from memory

    @property
    def kind(self) -> str:
        """One of "mesh", "cloud" and "pictures"."""
        return self.file.facts.kind if self.file else "pictures"

    @property
    def extents(self) -> tuple[float, ...] | None:
        return self.file.content.extents if self.file else None

    @property
    def size(self) -> float | None:
        return self.file.facts.size if self.file else None

    @property
    def dimensions(self) -> tuple[float, float, float] | None:
        return self.file.facts.dimensions if self.file else None

    @property
    def units(self) -> str | None:
        return self.file.content.units if self.file else None

    @property
    def faces(self) -> int:
        return self.file.facts.faces if self.file else 0

    @property
    def points(self) -> int:
        return self.file.content.points if self.file else 0


def read_query(
    asked: Thing | Sequence[Thing],
    store: Store,
    workers: Workers,
    model: Model,
    for_words: Siglip | None,
) -> Query:
    if not (things := listed(asked)):
        raise LibraryError("a query needs a 3D model, or one or more pictures")
    with Scratch() as scratch:
        names = [scratch.file(thing) for thing in things]
        others = [name for name in names if suffix_of(name.name) not in PICTURE_SUFFIXES]
        if not others:
            return _read_pictures(list(map(paths.absolute, names)), workers, model, for_words)
        if len(names) > 1:
            advice = "ask with one 3D model, or with pictures alone"
            raise ShapeError(others[-1], f"not a picture: {advice}")
        query = _read_shape(paths.absolute(names[0]), store, workers, model)
    return replace(query, scratch=scratch)


def entry_query(db: Connection, id: int, path: Path, model: Model) -> Query:
    """From what is stored of an entry. Its file is not read."""
    content, occurrences = files.holdings(db, id)
    held = _with_shapes(db, occurrences, Reading(), encoders.id_of(db, model))
    if not held:
        raise encoders.changed()
    return _query(path, content, held, id, was_read=False)


def _read_pictures(
    pictures: list[Path], workers: Workers, model: Model, for_words: Siglip | None
) -> Query:
    if len(pictures) > MAX_PICTURES:
        raise LibraryError(f"a query takes at most {MAX_PICTURES} pictures, not {len(pictures)}")
    check_takes_pictures(model.card)
    for_words = None if model.card.classes else for_words  # the classes say what a thing is
    with _warming(model):
        arguments = pictures[1:], model.preprocessing, bool(for_words)
        read = workers.run(tasks.read_pictures, pictures[0], *arguments)
    encoding = model.encode(read.prepared)
    if for_words:
        encoding = for_words.with_meaning(encoding, read.patches, read.are_drawn)
    return Query(encoding, read.thumbnails)


def _read_shape(path: Path, store: Store, workers: Workers, model: Model) -> Query:
    with store.reading() as db:
        encoder = encoders.id_of(db, model)
        own, is_current = own_row(db, path)
        if own and own.digest and is_current and not own.error:
            return entry_query(db, own.id, path, model)
    # What the library knew may be removed meanwhile. Then the file is read without its help.
    for known in (KnownToStore(store, encoder), Known()):
        with _warming(model):
            reading = Reader(workers, model, known).read(str(path), MAX_PARTS)
        if reading.error:
            raise ShapeError(path, reading.error, reading.transient)
        with store.reading() as db:
            if found := _completed(db, reading, encoder):
                break
    assert found
    return _query(path, *found, own.id if own else None, was_read=True)


def _query(
    path: Path,
    content: Content,
    held: list[tuple[Occurrence, EncodedShape]],
    entry_id: int | None,
    was_read: bool,
) -> Query:
    whole, queries = source_of(path, content, held[0][1].facts), []
    for number, (one, shape) in enumerate(held):
        part = part_of(number, one, shape.facts, content.units) if number else None
        source = replace(whole, key=shape.facts.key, part=part)
        specimen = Specimen(source, shape.facts, shape.fingerprint)
        file = QueryFile(path, content, specimen, entry_id, was_read, shape.proxy)
        queries.append(Query(shape.encoding, [shape.thumbnail], file))
    return replace(queries[0], parts=queries[1:])


def source_of(path: Path, content: Content, whole: ShapeFacts) -> Source:
    faces = whole.faces or content.points
    return Source(whole.key, content.digest, str(path), content.stated_units, faces, whole.is_exact)


def _completed(
    db: Connection, reading: Reading, encoder: int | None
) -> tuple[Content, list[tuple[Occurrence, EncodedShape]]] | None:
    """A file's content and shapes, with what was not read taken from the library."""
    if reading.content:
        content, occurrences = reading.content, reading.occurrences
    elif reading.digest and (twin := files.read_before(db, reading.digest, reader_version())):
        content, occurrences = files.holdings(db, twin)
    else:
        return None
    held = _with_shapes(db, occurrences, reading, encoder)
    return (content, held) if held else None


def _with_shapes(
    db: Connection, occurrences: list[Occurrence], reading: Reading, encoder: int | None
) -> list[tuple[Occurrence, EncodedShape]]:
    """There are none if a shape is neither in the reading nor in the library."""
    read, held = {shape.facts.key: shape for shape in reading.shapes}, []
    for number, one in enumerate(occurrences[: MAX_PARTS + 1]):
        twin = reading.fingerprints.get(one.key) if number else None
        key = shapes.find(db, one.key, twin, encoder) or one.key
        if not (shape := read.get(one.key) or shapes.load(db, key, encoder)):
            return []
        held.append((one, shape))
    return held


def own_row(db: Connection, path: Path) -> tuple[FileRow | None, bool]:
    """The library's row for this very file, under any of its names, and whether it is current."""
    file, member = paths.split_archive(str(path))
    try:
        status = Path(file).stat()
    except (OSError, ValueError):
        return None, False
    stamp = stamps.stamp(file, status)
    same_file = [
        row
        for row in files.with_inode(db, stamps.inode(status), status.st_mtime)
        if row.member == member and row.is_current(stamp) and stamps.is_one_file(file, row.file)
    ]
    if len(same_file) == 1:
        return same_file[0], True
    for name in paths.spellings(path):
        if row := files.at(db, name):
            return row, row.is_current(stamp)
    return None, False


@contextmanager
def _warming(model: Model) -> Iterator[None]:
    """Load the network while a worker reads: each takes most of a second."""
    model.build()
    with ThreadPoolExecutor(1) as executor:
        executor.submit(model.warm)  # if this fails, so does `encode`
        yield
