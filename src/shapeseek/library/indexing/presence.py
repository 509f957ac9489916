"""Whether a file that is not in its folder is gone, or just cannot be seen now."""

import os
from functools import cache
from typing import NamedTuple

from shapeseek.library.store import Store, folders, paths, stamps

UNMOUNTED = "its drive is not mounted"
MISSING = "the folder is missing"
EMPTY = "the folder is empty, as if its drive were not mounted"


class Hidden(NamedTuple):
    """Why a file may still exist."""

    folder: str
    reason: str


class Disk:
    """It looks at each folder once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        with store.reading() as db:
            self.roots = set(folders.roots(db))
        self.hides = cache(self._hides)

    def _hides(self, folder: str, mount: str) -> Hidden | None:
        """None if what is not in this folder, which may itself be missing, is really gone."""
        lineage = [folder, *paths.parents(folder)]
        root = next((path for path in reversed(lineage) if path in self.roots), folder)
        if not (os.path.ismount(mount) and os.path.isdir(mount)):
            return Hidden(max(root, mount, key=len) if mount in lineage else root, UNMOUNTED)
        nearest = next((path for path in lineage if os.path.lexists(path)), lineage[-1])
        if len(nearest) < len(root):
            return Hidden(root, MISSING)
        try:
            with os.scandir(nearest) as listing:
                if any(not entry.name.startswith(".") for entry in listing):
                    return None
            inode = stamps.inode(os.stat(nearest))
        except NotADirectoryError:
            return None
        except OSError as error:
            return Hidden(nearest, error.strerror or "it cannot be listed")
        with self._store.reading() as db:
            replaced = folders.inode(db, nearest) not in (None, inode)
        return (
            Hidden(nearest, EMPTY) if replaced or (nearest == root and root in self.roots) else None
        )
