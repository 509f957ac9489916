"""A run's output folder, which is never shared with another run or written over."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from shapeseek.disk import write_whole
from shapeseek.encoders.card import CARD_FILE
from shapeseek.errors import ShapeseekError
from shapeseek.training.recipe import Recipe

WORK = "unfinished-run"  # holds the checkpoints and, by default, the cache; goes when the run ends


def check_free(folder: Path, run: dict[str, Any]) -> None:
    """Raise unless the folder is new, empty, or holds an unfinished run that equals `run`."""
    started = folder / WORK / "run.json"
    if (folder / CARD_FILE).exists():
        raise ShapeseekError(f"{folder} holds a finished model; train into another folder")
    if started.exists():
        before = json.loads(started.read_bytes())
        # A key that an earlier version did not have takes its default.
        before["recipe"] = Recipe.model_validate(before["recipe"]).model_dump(mode="json")
        if changed := _differences(before, json.loads(json.dumps(run))):
            raise ShapeseekError(
                f"{folder} holds an unfinished run that differs in {', '.join(changed[:4])}; "
                "repeat its command to resume it, or train into another folder"
            )
    elif folder.exists() and not (folder.is_dir() and _is_empty(folder)):
        raise ShapeseekError(f"{folder} is not an empty folder; train into another one")


@contextmanager
def claimed(folder: Path, run: dict[str, Any]) -> Iterator[None]:
    """Keep other runs out of the folder, and record this one."""
    (folder / WORK).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / WORK / "lock").acquire(timeout=0)
    except Timeout:
        raise ShapeseekError(f"another run is training into {folder}") from None
    with lock:
        check_free(folder, run)
        write_whole(folder / WORK / "run.json", lambda file: file.write_text(json.dumps(run)))
        try:
            yield
        except ShapeseekError:
            # A run that was refused before its first epoch must not bar the corrected one.
            if not any((folder / WORK).glob("*.safetensors")):
                (folder / WORK / "run.json").unlink()
            raise


def _is_empty(folder: Path) -> bool:
    """Whether it holds nothing, or only what a run leaves that never reached a checkpoint."""
    names = {path.name for path in folder.iterdir()} - {".DS_Store"}
    return names <= {WORK}


def _differences(old: dict[str, Any], new: dict[str, Any], prefix: str = "") -> list[str]:
    keys = []
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            keys += _differences(before, after, f"{prefix}{key}.")
        elif before != after:
            keys.append(prefix + key)
    return keys
