"""From paths that changed on disk to the least that has to be looked at again."""

import os
from collections.abc import Iterable

from shapeseek.library.indexing.walk import Root, is_clutter, may_hold_models
from shapeseek.library.store import Connection, files, folders, paths


def roots_for(db: Connection, changed: Iterable[str]) -> list[Root]:
    """Each keeps the patterns of the added folder that it lies in. What lies in none is ignored."""
    added = {path: Root(path, exclude) for path, exclude in folders.roots(db).items()}
    # A glTF's buffer is no model, but the file that names it lies in its folder, or above.
    wanted = {os.path.dirname(path) if path.lower().endswith(".bin") else path for path in changed}
    roots = []
    for path in sorted(wanted):
        lineage = [path, *paths.parents(path)]
        owner = next((added[above] for above in lineage if above in added), None)
        if not owner or wanted.intersection(lineage[1:]):
            continue
        if owner.excludes(path) or any(map(is_clutter, lineage[: lineage.index(owner.path)])):
            continue
        if may_hold_models(path) or files.holds(db, path):
            roots.append(owner.narrowed_to(path))
    return roots
