"""Put what was read into the store."""

from collections.abc import Callable

from shapeseek.library.indexing.planning import Outcome
from shapeseek.library.indexing.tasks import FACTS_VERSION, reader_version
from shapeseek.library.store import Connection, Store, codes, files, shapes
from shapeseek.library.store.files import FileState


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
    for shape in reading.shapes:
        shapes.save(db, shape, encoder, former_key=reading.digest)
    is_whole = all(shapes.has(db, one.key, FACTS_VERSION, encoder) for one in reading.occurrences)
    if is_whole:
        files.save(db, state, reading.content, reading.occurrences)
    return is_whole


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
