"""Read or encode many files without a library, as evaluation and training do."""

import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from shapeseek.encoders import Encoding, Model, ModelCard, Prepared
from shapeseek.errors import ShapeError
from shapeseek.library import tasks
from shapeseek.library.workers import Workers, in_threads
from shapeseek.machine import core_count


def prepare_files(
    paths: Iterable[Path], card: ModelCard
) -> Iterator[tuple[Path, Prepared | ShapeError]]:
    """Each path, in order, with what a model of this card takes in."""
    paths, text = list(paths), card.to_json()
    with Workers() as workers:

        def read(path: Path) -> Prepared:
            return workers.run(tasks.prepare_model, path, text)

        yield from zip(paths, in_threads(read, paths, workers.count), strict=True)


def encode_files(
    paths: Iterable[Path], model: Model
) -> Iterator[tuple[Path, Encoding | ShapeError]]:
    """Each path, in order, with its encoding. Load the model with `parallel=True` for speed."""
    paths, text, cores = list(paths), model.card.to_json(), core_count()
    network = threading.Semaphore(cores)
    with Workers() as workers:

        def encode(path: Path) -> Encoding:
            prepared = workers.run(tasks.prepare_model, path, text)
            with network:
                return model.encode(prepared)

        yield from zip(paths, in_threads(encode, paths, cores + 1), strict=True)
