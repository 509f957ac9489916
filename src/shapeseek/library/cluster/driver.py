"""The Ray Data job: a task for the driver process, and the actor that runs on the nodes."""

import os
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from shapeseek.encoders import ModelCard, load_model
from shapeseek.errors import LibraryError, ShapeseekError
from shapeseek.library.cluster import rows
from shapeseek.library.pipeline import Reader
from shapeseek.library.versions import Version
from shapeseek.workers import Limits, Workers

_FILES_PER_TASK = 8  # a task's rows arrive together, and are redone together if its node is lost
_FILES_PER_DATASET = 100_000


def drive(
    _: str, address: str, files: list[str], setup: dict[str, Any]
) -> Generator[Any, None, None]:
    """Yield each file's number and packed reading, in any order."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        yield from _run(address, files, setup)
    except Exception as error:  # Ray's errors have no common base, and end with their cause
        cause = str(error).strip().rpartition("\n")[2] or type(error).__name__
        raise LibraryError(f"the Ray job at {address} failed: {cause}") from None


def _run(address: str, files: list[str], setup: dict[str, Any]) -> Iterator[Any]:
    import ray.data

    ray.init(address, log_to_driver=False)
    ray.data.DataContext.get_current().enable_progress_bars = False
    shared = [ray.put(setup)]  # in a list, or Ray would copy it into each actor's description
    for start in range(0, len(files), _FILES_PER_DATASET):
        numbers = range(start, min(start + _FILES_PER_DATASET, len(files)))
        items = [{"number": n, "path": os.fsencode(files[n])} for n in numbers]
        tasks = -(-len(items) // _FILES_PER_TASK)
        # Ray Data hangs if actors hold every CPU.
        actors = max(1, min(tasks, int(ray.cluster_resources().get("CPU", 0)) - 1))
        dataset = ray.data.from_items(items, override_num_blocks=tasks).map(
            Node,
            fn_constructor_args=[shared],
            compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=actors, max_size=actors),
            num_cpus=1,
        )
        batch: Any
        for batch in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
            for row in batch.to_pylist():
                if row["problem"]:
                    raise LibraryError(row["problem"])
                yield row["number"], row["reading"]


class Node:
    """One actor, with a guarded reader process of its own: a bad file comes back as a row."""

    def __init__(self, shared: list[Any]) -> None:
        import ray

        self._setup = setup = ray.get(shared[0])
        with tempfile.TemporaryDirectory(prefix="shapeseek-", ignore_cleanup_errors=True) as name:
            ModelCard.from_json(setup["card"]).write(Path(name))
            for file, graph in setup["graphs"].items():
                Path(name, file).write_bytes(graph)
            model = load_model(name, parallel=True)
            self._version = Version.of(model)
            model.warm()
        self._reader = Reader(Workers(1, Limits(**setup["limits"])), model, self._is_known)

    def __call__(self, item: dict[str, Any]) -> dict[str, Any]:
        row = {"number": item["number"], "reading": b"", "problem": ""}
        if self._version != self._setup["version"]:
            return row | {"problem": "a node has another version of shapeseek than this machine"}
        try:
            return row | {"reading": rows.pack(self._reader.read(os.fsdecode(item["path"])))}
        except ShapeseekError as error:
            return row | {"problem": str(error)}

    def _is_known(self, digest: str) -> bool:
        known, key = self._setup["known"], rows.digest_keys([digest])
        return bool(np.searchsorted(known, key, "right")[0] > np.searchsorted(known, key)[0])
