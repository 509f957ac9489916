"""What a pass needs to measure again the shapes that an earlier version described."""

from collections.abc import Generator

from shapeseek.library.indexing.passes import Derived, derive, shapes_in
from shapeseek.library.indexing.tasks import DescribedShape, describe, describe_whole
from shapeseek.library.store import Connection, shapes
from shapeseek.library.store.lacking import Lacking
from shapeseek.workers import Workers


def describe_file(path: str, file: Lacking) -> Generator[DescribedShape, None, None]:
    for key, (whole, part) in zip(file.keys, shapes_in(path, file), strict=True):
        yield describe(part, key, None, up=whole.up) if part else describe_whole(whole, key, None)


def facts_of(file: Lacking, workers: Workers) -> Derived:
    return derive(file, workers, describe_file, lambda described: described)


def save_facts(db: Connection, derived: Derived) -> None:
    for described in derived.values:
        shapes.update(db, described.facts, described.thumbnail)
