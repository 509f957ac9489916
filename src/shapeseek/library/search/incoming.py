"""The files that a user means by some folders, files and shapes in memory."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library.indexing.walk import Root, walk
from shapeseek.library.store import paths
from shapeseek.readers import ADVICE, ARCHIVE_SUFFIXES, SHAPE_SUFFIXES, list_members, suffix_of
from shapeseek.readers.in_memory import Scratch, Thing
from shapeseek.workers import Workers


class Arrival(NamedTuple):
    path: Path  # to read it from
    refusal: str | None = None  # why that is of no use


@dataclass
class Incoming:
    arrivals: list[Arrival] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # what is no model, by extension


def gather(sources: Iterable[Thing], scratch: Scratch, workers: Workers) -> Incoming:
    """In the order given. A folder or an archive stands for its models, by their paths."""
    incoming = Incoming()
    for source in sources:
        path = paths.absolute(scratch.file(source))
        if path.is_dir():
            incoming.arrivals += _in_folder(path, incoming.skipped, workers)
        elif not Path(paths.split_archive(str(path))[0]).exists():
            raise LibraryError(f"{path}: no such file or folder")
        elif path.is_file() and suffix_of(path.name) in ARCHIVE_SUFFIXES:
            incoming.arrivals += _members(str(path), workers) or [Arrival(path)]
        else:
            incoming.arrivals.append(Arrival(path))
    incoming.arrivals = list(dict.fromkeys(incoming.arrivals))
    return incoming


def _in_folder(folder: Path, skipped: Counter[str], workers: Workers) -> list[Arrival]:
    """A native CAD file is listed too, or a report would be silent about a part."""
    seen = walk([Root(os.fspath(folder))], (), lambda count: None, fetch=True)
    skipped.update({suffix: n for suffix, n in seen.skipped.items() if suffix not in ADVICE})
    arrivals = [Arrival(Path(path), reason) for path, reason in seen.unreadable.items()]
    arrivals += [Arrival(Path(path), ADVICE[suffix_of(path)]) for path in seen.to_export]
    for path in (found.path for found in seen.files.values()):
        is_model = suffix_of(path) in SHAPE_SUFFIXES
        models = [Arrival(Path(path))] if is_model else _members(path, workers)
        skipped.update([] if models else [suffix_of(path)])
        arrivals += models
    return sorted(arrivals, key=lambda one: one.path)


def _members(file: str, workers: Workers) -> list[Arrival]:
    """Of an archive, or of text, which holds one model or none."""
    try:
        members = workers.run(list_members, file)
    except ShapeError as error:
        return [Arrival(Path(file), error.reason)]
    return [Arrival(Path(paths.member_path(file, member))) for member in sorted(members)]
