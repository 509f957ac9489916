"""The Ray Data job: a task for the driver process, and the actor that runs on the nodes."""

import os
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from shapeseek.encoders import ModelCard, load_model
from shapeseek.encoders.siglip.model import Siglip
from shapeseek.errors import LibraryError, ShapeseekError
from shapeseek.library.indexing.known import Known, KnownOrTaken
from shapeseek.library.indexing.meanings import meanings_of
from shapeseek.library.indexing.reading import Reader
from shapeseek.library.indexing.tasks import FileHashed, ShapeHashed, reader_version
from shapeseek.workers import Limits, Workers, channel

_FILES_PER_TASK = 8  # a task's rows arrive together, and are redone together if its node is lost
_FILES_PER_DATASET = 100_000


@dataclass(frozen=True, eq=False)
class Setup:
    """What each node needs. The model travels too, so that all encode with the same graphs."""

    card: ModelCard
    graphs: dict[str, bytes]
    for_words: bool  # the pass for meanings, and not the reading of shapes
    versions: tuple[str, str]  # of the model and the readers
    limits: Limits
    known: np.ndarray  # the digests and shape keys that the library has, `shortened`


def shortened(hashes: Iterable[str]) -> np.ndarray:
    """The first 128 bits of each, sorted."""
    return np.sort(np.fromiter((bytes.fromhex(text[:32]) for text in hashes), "S16"))


def drive(
    _: str, address: str, files: list[Any], setup: Setup
) -> Generator[tuple[int, bytes], None, None]:
    """Yield each file's number and packed result, in any order. A file is a path, or `Lacking`."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        yield from _run(address, files, setup)
    except Exception as error:  # Ray's errors have no common base, and end with their cause
        cause = str(error).strip().rpartition("\n")[2] or type(error).__name__
        raise LibraryError(f"the Ray job at {address} failed: {cause}") from None


def _run(address: str, files: list[Any], setup: Setup) -> Iterator[tuple[int, bytes]]:
    import ray.data

    ray.init(address, log_to_driver=False)
    ray.data.DataContext.get_current().enable_progress_bars = False
    shared = [ray.put(setup)]  # in a list, or Ray would copy it into each actor's description
    for start in range(0, len(files), _FILES_PER_DATASET):
        numbers = range(start, min(start + _FILES_PER_DATASET, len(files)))
        items = [{"number": n, "file": channel.dumps(files[n])} for n in numbers]
        tasks = -(-len(items) // _FILES_PER_TASK)
        # Ray Data hangs if actors hold every CPU.
        actors = max(1, min(tasks, int(ray.cluster_resources().get("CPU", 0)) - 1))
        dataset = ray.data.from_items(items, override_num_blocks=tasks).map(
            ReadingActor,
            fn_constructor_args=[shared],
            compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=actors, max_size=actors),
            num_cpus=1,
        )
        batch: Any
        for batch in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
            for row in batch.to_pylist():
                if row["problem"]:
                    raise LibraryError(row["problem"])
                yield row["number"], row["result"]


class ReadingActor:
    """It has a guarded reader process of its own, so a bad file comes back as a row."""

    def __init__(self, shared: list[Any]) -> None:
        import ray

        setup: Setup = ray.get(shared[0])
        with tempfile.TemporaryDirectory(prefix="shapeseek-", ignore_cleanup_errors=True) as name:
            setup.card.write(Path(name))
            for file, graph in setup.graphs.items():
                Path(name, file).write_bytes(graph)
            model = (
                Siglip(Path(name), setup.card, "cpu", True)
                if setup.for_words
                else load_model(name, parallel=True)
            )
            self._agrees = setup.versions == (model.fingerprint, reader_version())
            model.warm()
        workers = Workers(1, setup.limits)
        self._read: Callable[[Any], object]
        if isinstance(model, Siglip):
            self._read = partial(meanings_of, workers=workers, model=model)
        else:
            self._read = Reader(workers, model, KnownOrTaken(_KnownAtStart(setup.known))).read

    def __call__(self, item: dict[str, Any]) -> dict[str, Any]:
        row = {"number": item["number"], "result": b"", "problem": ""}
        if not self._agrees:
            return row | {"problem": "a node has another version of shapeseek than this machine"}
        try:
            return row | {"result": channel.dumps(self._read(channel.loads(item["file"])))}
        except ShapeseekError as error:
            return row | {"problem": str(error)}


class _KnownAtStart(Known):
    def __init__(self, known: np.ndarray) -> None:
        self._known = known

    def has(self, asked: FileHashed | ShapeHashed) -> bool:
        short = shortened([asked.hash])
        return bool(self._known.searchsorted(short, "right") > self._known.searchsorted(short))
