"""Put what was read into the store."""

from collections.abc import Callable
from dataclasses import replace

from shapeseek.library.indexing.planning import Outcome
from shapeseek.library.indexing.reading import Reading
from shapeseek.library.indexing.tasks import reader_version
from shapeseek.library.store import Connection, Store, codes, files, fingerprints, shapes
from shapeseek.library.store.files import FileState, Occurrence

# Seconds between commits. Other processes read in the gaps, and a crash costs no more than this.
BEAT = 0.2
CODES_EVERY = 60  # seconds


def save(db: Connection, outcome: Outcome, encoder: int) -> bool:
    """False, with the file left as it was, if the reading relies on something not stored."""
    state, reading = _state(outcome), outcome.reading
    if reading.error:
        # What could not be read today is still what it was, unless its bytes say otherwise.
        before = files.at(db, state.path)
        if (
            reading.transient
            and before
            and before.digest
            and reading.digest in (None, before.digest)
        ):
            files.save(db, state, *files.holdings(db, before.id))
        else:
            files.save(db, state)
        return True
    assert reading.digest
    if reading.content is None:
        twin = files.read_before(db, reading.digest, state.reader)
        if twin is not None:
            files.save(db, state, *files.holdings(db, twin))
        return twin is not None
    occurrences = _stored_occurrences(db, reading, encoder)
    if occurrences:
        files.save(db, state, reading.content, occurrences)
    return bool(occurrences)


def _stored_occurrences(db: Connection, reading: Reading, encoder: int) -> list[Occurrence]:
    """With the keys that their shapes are stored under. There are none if one is not stored."""
    found = []
    for number, one in enumerate(reading.occurrences):
        twin = reading.fingerprints[one.key] if number else None
        if not (key := shapes.find(db, one.key, twin, encoder)):
            return []
        found.append(replace(one, key=key))
    return found


def save_shapes(db: Connection, reading: Reading, encoder: int) -> None:
    """A mesh is stored once: a part yields to its twin, and a whole takes the place of a part."""
    for shape in reading.shapes:
        key, twin = shape.facts.key, shape.fingerprint
        if key == reading.occurrences[0].key:
            part = twin and fingerprints.twin(db, twin, encoder, part_only=True)
            # A migration put the shape under its file's digest.
            shapes.save(db, shape, encoder, former_key=part or reading.digest or "")
        elif not shapes.find(db, key, twin, encoder):
            shapes.save(db, shape, encoder)
    reading.shapes = []  # the file may have to wait for another's, and be saved again


def update_codes(store: Store, tick: Callable[[], object] = lambda: None) -> None:
    """Each step is a transaction of its own, so that searches go on meanwhile."""
    while True:
        with store.writing() as db:
            if not codes.update_step(db):
                return
        tick()


def _state(outcome: Outcome) -> FileState:
    found, reading = outcome.file.found, outcome.reading
    return FileState(
        path=outcome.file.path,
        member=outcome.file.member,
        stamp=found.stamp,
        sidecars=reading.sidecars or None,
        reader=reader_version(),
        file_size=outcome.file.size,
        modified=found.modified,
        inode=found.inode,
        mount=found.mount,
        error=reading.error,
        transient=reading.transient,
    )
