"""Expands `~` and wildcards in paths on Windows, whose shells leave that to the program.

Typer would expand every word, also a pattern for `--exclude` and a name to `find`.
"""

import functools
import glob
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from typer.models import ArgumentInfo

from shapeseek.disk import as_path


def with_paths_expanded(command: Callable[..., None]) -> Callable[..., None]:
    def expanded(name: str, value: Any) -> Any:
        if not isinstance(value[0] if value and isinstance(value, list) else value, Path):
            return value
        if not isinstance(command.__annotations__[name].__metadata__[0], ArgumentInfo):
            return as_path(value)  # an output must never match a model
        if isinstance(value, list):
            return [path for pattern in value for path in _matches(pattern)]
        return found[0] if len(found := _matches(value)) == 1 else value

    @functools.wraps(command)
    def run(**values: Any) -> None:
        command(**{name: expanded(name, value) for name, value in values.items()})

    return run if sys.platform == "win32" else command


def _matches(path: Path) -> list[Path]:
    """Only * and ? are wildcards: no name can hold them, while many hold brackets."""
    if os.path.lexists(path):
        return [path]
    pattern = str(as_path(path)).replace("[", "[[]")
    return sorted(map(Path, glob.glob(pattern, recursive=True))) or [as_path(path)]  # noqa: PTH207
