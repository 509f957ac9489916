"""Ids for the library's folders, so that no request has to name a path."""

import hashlib
import os
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path

from fastapi import HTTPException

from shapeseek.library import Library
from shapeseek.web import schemas


class Folders:
    """An id is a digest for each level, joined by dots, so it outlives the server."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._paths: dict[str, Path] = {}

    def roots(self, counts: Mapping[Path, int]) -> list[schemas.Folder]:
        folders = self._name(counts, parent="")
        for folder in folders:
            folder.reachable = not folder.models or _has_content(self._paths[folder.id])
        return folders

    def inside(self, folder_id: str) -> list[schemas.Folder]:
        return self._name(self._library.subfolders(self.path(folder_id)), f"{folder_id}.")

    def path(self, folder_id: str) -> Path:
        """An id from an old link is found by listing the folders on the way to it."""
        parent = ""
        for step in accumulate(folder_id.split("."), "{}.{}".format):
            if step not in self._paths and parent:
                self.inside(parent)
            elif step not in self._paths:
                self._name(self._library.info().folders, parent)
            if step not in self._paths:
                raise HTTPException(404, "The library has no such folder.")
            parent = step
        return self._paths[folder_id]

    def _name(self, counts: Mapping[Path, int], parent: str) -> list[schemas.Folder]:
        folders = []
        for path in sorted(counts, key=lambda path: path.name.casefold()):
            folder_id = parent + hashlib.sha256(os.fsencode(path)).hexdigest()[:10]
            self._paths[folder_id] = path
            name = path.name or str(path)
            folders.append(
                schemas.Folder(id=folder_id, name=name, path=str(path), models=counts[path])
            )
        return folders


def _has_content(root: Path) -> bool:
    """An unplugged drive often leaves its mount point behind, as an empty folder."""
    try:
        with os.scandir(root) as entries:
            return any(entries)
    except OSError:
        return os.path.isfile(root)  # noqa: PTH113 (Path.is_file raises on a stale mount)
