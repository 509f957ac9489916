"""The errors that a user can act on. Each message is one line that names the cause."""

import os


class ShapeseekError(Exception):
    """The base of every error that shapeseek raises on purpose."""


class ShapeError(ShapeseekError):
    """A file gives no shape or picture.

    `transient` is true when the same bytes may work next time, as after a read error or a time-out.
    """

    def __init__(self, path: str | os.PathLike[str], reason: str, transient: bool = False) -> None:
        super().__init__(path, reason, transient)
        self.path = os.fspath(path)
        self.reason = reason
        self.transient = transient

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


class LibraryError(ShapeseekError):
    """A library cannot be opened or changed, or cannot answer what was asked."""


class ModelError(ShapeseekError):
    """A model is missing or damaged, or does not take this kind of input."""
