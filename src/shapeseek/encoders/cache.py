"""Where shapeseek keeps what it can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from shapeseek.disk import as_path


def cache_folder() -> Path:
    named = os.environ.get("SHAPESEEK_CACHE")
    return as_path(named) if named else user_cache_path("shapeseek", appauthor=False)
