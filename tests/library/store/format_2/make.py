"""Writes default.db and default.json. It must run on commit 25f7355, which made format 2.

The models are indexed under /srv/cad, so that the library holds no path of anyone's machine.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

from shapeseek import Library

HERE, CAD = Path(__file__).parent, Path("/srv/cad")

shutil.copytree(HERE / "cad", CAD)
with Library(HERE / "default.db") as library:
    library.add(CAD)
    entries = library.entries()
    answers = {
        "shapes": library.info().shapes,
        "entries": [asdict(entry) for entry in entries],
        "scores": [[(m.id, m.score) for m in library.search_by_id(e.id)] for e in entries],
        "duplicates": [sorted(path.name for path in group.paths) for group in library.duplicates()],
    }
(HERE / "default.json").write_text(json.dumps(answers, default=str) + "\n")
shutil.rmtree(CAD)
