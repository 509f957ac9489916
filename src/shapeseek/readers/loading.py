"""From a path to bytes and their digest, and from there to a scene or a shape."""

import hashlib
import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from shapeseek.disk import as_path
from shapeseek.errors import ShapeError
from shapeseek.readers import files, limits
from shapeseek.readers.archives import open_archive
from shapeseek.readers.detection import (
    ARCHIVE_SUFFIXES,
    CRASH_PRONE_READERS,
    Y_UP_SUFFIXES,
    check_suffix,
    reader_for,
    suffix_of,
)
from shapeseek.readers.refusal import Refusal, blaming, quoted

if TYPE_CHECKING:
    from shapeseek.geometry import Scene, Shape
    from shapeseek.readers.whole import Whole

StrPath = str | os.PathLike[str]


@dataclass(eq=False)
class Loaded:
    """A model's bytes, read once. What is wrong with the content comes out of `scene`."""

    path: Path  # inside an archive: kit.zip/inner/part.stl
    data: bytes = field(repr=False)
    digest: str = ""  # SHA-256 of the content, side files included
    sidecars: list[Path] = field(default_factory=list)  # files on disk, also missing ones
    side_data: dict[str, bytes] = field(default_factory=dict, repr=False)  # by the names it gives
    _refusal: Refusal | None = None

    def scene(self) -> "Scene":
        """The named components, with their coordinates as the file has them, even undefined."""
        with _parsing(self.path):
            if self._refusal:
                raise self._refusal
            reader = reader_for(self.path.name, self.data)
            module = import_module(f"shapeseek.readers.formats.{reader}")
            if reader == "gltf":
                return module.read(self.data, self.side_data)
            if reader == "e57":
                return module.read(self.data, self.path)
            return module.read(self.data)

    @property
    def may_crash(self) -> bool:
        """Could parsing it end this process?"""
        return not self._refusal and reader_for(self.path.name, self.data) in CRASH_PRONE_READERS

    def parse(self) -> "Shape":
        from shapeseek.readers.building import flatten

        scene = self.scene()
        with _parsing(self.path):
            return flatten(scene)

    def whole(self, simplify: bool = False) -> "Whole":
        from shapeseek.readers.whole import Whole

        scene = self.scene()
        with _parsing(self.path):
            return Whole.of(
                scene, "y" if suffix_of(self.path.name) in Y_UP_SUFFIXES else "z", simplify
            )

    def _gather(self, read_beside: Callable[[str], bytes | None]) -> "Loaded":
        """Read the side files, which only glTF has, and work out the digest."""
        digest = hashlib.sha256(self.data)
        try:
            if reader_for(self.path.name, self.data) == "gltf":
                from shapeseek.readers.formats.gltf_document import side_files

                size = 0
                for name in side_files(self.data):
                    if (content := read_beside(name)) is not None:
                        size += len(content)
                        limits.FILE_BYTES.check(size)
                        self.side_data[name] = content
                        digest.update(hashlib.sha256(content).digest())
        except Refusal as refusal:
            self._refusal = refusal
        self.digest = digest.hexdigest()
        return self


def read_shape(path: StrPath) -> "Shape":
    """The mesh or point cloud in a file. Raises ShapeError, and nothing else.

    A model in an archive has a path like `kit.zip/inner/part.stl`. An archive with a single
    model stands for that model.
    """
    loaded = load(path)
    if not loaded.may_crash:
        return loaded.parse()
    from shapeseek.readers.isolation import run_apart

    try:
        return run_apart(_parse, loaded.path)
    except ShapeError as error:  # under the caller's name for the file
        raise ShapeError(loaded.path, error.reason, error.transient) from None


def _parse(path: str) -> "Shape":
    from shapeseek.geometry import Mesh

    shape = load(path).parse()
    return shape.plain() if isinstance(shape, Mesh) else shape


def load(path: StrPath, member: str = "") -> Loaded:
    """Read the bytes of a file, or of one member of an archive, without parsing them."""
    with blaming(os.path.join(path, member) if member else path):  # noqa: PTH118
        file = as_path(path)
        if not member:
            file, member = _split_at_archive(file)
        if member or suffix_of(file.name) in ARCHIVE_SUFFIXES:
            return _load_member(file, member)
        files.check_plain_file(file)
        check_suffix(file.name)
        loaded = Loaded(file, files.read_file(file))

        def read_beside(name: str) -> bytes | None:
            loaded.sidecars.append(file.parent / name)
            return files.read_beside(file, name)

        return loaded._gather(read_beside)


def list_members(path: StrPath) -> dict[str, int]:
    """The size of each model in an archive, by the name that `load` takes.

    A file of text is its own only member, with an empty name, if it lists points.
    """
    with blaming(path):
        file = as_path(path)
        if suffix_of(file.name) in ARCHIVE_SUFFIXES:
            return open_archive(file).models()
        from shapeseek.readers.point_layout import SAMPLE_BYTES, holds_points

        size = files.check_plain_file(file)
        with file.open("rb") as stream:
            return {"": size} if holds_points(stream.read(SAMPLE_BYTES)) else {}


@contextmanager
def _parsing(path: Path) -> Iterator[None]:
    import numpy as np

    with blaming(path), np.errstate(all="ignore"):
        yield


def _split_at_archive(path: Path) -> tuple[Path, str]:
    for parent in reversed(path.parents):
        if suffix_of(parent.name) in ARCHIVE_SUFFIXES and parent.is_file():
            return parent, path.relative_to(parent).as_posix()
    return path, ""


def _load_member(path: Path, member: str) -> Loaded:
    outer = open_archive(path)
    member = member or _only_model(outer.models())
    archive, name = outer.find(member)
    if suffix_of(name) in ARCHIVE_SUFFIXES:
        return _load_member(path, f"{member}/{_only_model(archive.inner(name).models())}")
    check_suffix(name)

    def read_beside(side: str) -> bytes | None:
        side = posixpath.join(posixpath.dirname(name), side)
        return archive.read(side) if side in archive.sizes else None

    return Loaded(path / member, archive.read(name))._gather(read_beside)


def _only_model(models: dict[str, int]) -> str:
    if not models:
        raise Refusal("the archive holds no 3D model")
    if len(models) > 1:
        raise Refusal(
            f"the archive holds {len(models):,} models: name one by adding it to the path, "
            f"such as {quoted('/' + min(models))}"
        )
    return min(models)
