"""A built-in model's published files: found, fetched if need be, and checked."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from shapeseek.disk import as_path
from shapeseek.encoders.cache import cache_folder
from shapeseek.errors import ModelError


@dataclass(frozen=True)
class PinnedFile:
    hub_id: str
    revision: str
    name: str
    sha256: str
    folder: str = ""  # below the one that holds the files that were fetched by hand

    def path(self, again: bool = False) -> Path:
        """In the folder that SHAPESEEK_WEIGHTS names, in the cache, or on the hub."""
        named = os.environ.get("SHAPESEEK_WEIGHTS")
        by_hand = (as_path(named) if named else cache_folder()) / self.folder / self.name
        if by_hand.is_file():
            return by_hand
        address = f"https://huggingface.co/{self.hub_id}/resolve/{self.revision}/{self.name}"
        advice = f"download {address} to {by_hand}"
        if named:
            raise ModelError(f"SHAPESEEK_WEIGHTS names a folder without the weights: {advice}")

        from shapeseek.encoders.hub import hub_weights  # the hub's client is slow to import

        try:
            return hub_weights(self.hub_id, self.revision, again, self.name)
        except ModelError as error:
            raise ModelError(f"{error}. To do without, {advice}") from error

    def checked(self) -> Path:
        for again in (False, True):  # a bad download would otherwise stay in the hub's cache
            path = self.path(again)
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == self.sha256:
                    return path
        raise ModelError(f"{path} is not the weights file of {self.hub_id}: download it again")
