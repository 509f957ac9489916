"""Walk folders, and list each model file once."""

import copy
import fnmatch
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shapeseek.disk import is_placeholder, with_home
from shapeseek.library.store import paths, stamps
from shapeseek.readers import ADVICE, ARCHIVE_SUFFIXES, SHAPE_SUFFIXES, TABLE_SUFFIXES, suffix_of

# Recycle bins, the snapshots of NAS boxes and sync tools, and the stores of version control.
_CLUTTER = re.compile(
    r"""\$recycle\.bin | recycler | [.\#@]recycle | \.trash(es|-\d+)? | network\ trash\ folder
    | [.\#~]snapshots? | \.zfs | @recently-snapshot | @gmt-[\d.-]+ | @eadir | \.@__thumb
    | \.stversions | \.dropbox\.cache | __macosx | \.appledouble | system\ volume\ information
    | lost\+found | \.git | \.hg | \.svn | \.synologyworkingdirectory""",
    re.IGNORECASE | re.VERBOSE,
)
# The Linux desktop's bin, and Resilio Sync's old versions.
_BINS = tuple(
    os.sep + os.path.join(*path.split("/")) for path in (".local/share/Trash", ".sync/Archive")
)
_ICLOUD_STUB = re.compile(r"\.(.+)\.icloud")  # stands in for the file, before macOS 14
_SUFFIXES = SHAPE_SUFFIXES | TABLE_SUFFIXES | ARCHIVE_SUFFIXES


class Root:
    """A folder or file that was given to `add`, and the patterns to leave out below it."""

    def __init__(self, path: str, exclude: Sequence[str] = ()) -> None:
        self.path = self._base = path
        self.exclude = list(exclude)
        globs = [_composed(glob) for pattern in exclude for glob in self._globs(pattern)]
        self._pattern = re.compile("|".join(map(fnmatch.translate, globs)), re.IGNORECASE)

    def narrowed_to(self, path: str) -> "Root":
        """For something below it, where its patterns hold as before."""
        inner = copy.copy(self)
        inner.path = path
        return inner

    def excludes(self, path: str) -> bool:
        return bool(self.exclude and self._pattern.match(_composed(self._relative(path))))

    def _globs(self, pattern: str) -> list[str]:
        """A pattern matches at any depth, and takes with it all that lies below its match."""
        pattern = with_home(pattern)
        if os.path.isabs(pattern):
            inside = [p for p in paths.spellings(pattern) if p.startswith(self.path + os.sep)]
            glob = self._relative(inside[0]) if inside else pattern
        else:
            glob = "*/" + re.sub(r"^(\./|\*+/)+", "", pattern.replace(os.sep, "/")).rstrip("/")
        return [glob, glob + "/*"]

    def _relative(self, path: str) -> str:
        return path[len(self._base.rstrip(os.sep)) :].replace(os.sep, "/")


def _composed(name: str) -> str:
    """macOS stores "é" as two characters, and keyboards type it as one."""
    return unicodedata.normalize("NFC", name)


class Found(NamedTuple):
    """A file on disk, as it was during the walk."""

    path: str
    stamp: str
    size: int
    modified: float
    device: int
    inode: int
    mount: str
    root: Root

    @classmethod
    def at(cls, path: str, status: os.stat_result, mount: str, root: Root) -> "Found":
        facts = status.st_size, status.st_mtime, status.st_dev, stamps.inode(status)
        return cls(path, stamps.stamp(path, status), *facts, mount, root)

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for two names of one file. Some network drives repeat inodes, hence the stamp."""
        return (self.device, self.inode, self.stamp) if self.inode else (self.path,)


@dataclass
class Listing:
    """What a walk saw."""

    files: dict[tuple[object, ...], Found] = field(default_factory=dict)  # by identity
    folders: dict[str, int] = field(default_factory=dict)  # the inode of each
    left_out: set[str] = field(default_factory=set)  # files and folders, on purpose
    unreadable: dict[str, str] = field(default_factory=dict)  # with the reason
    skipped: Counter[str] = field(default_factory=Counter)  # other files, by extension
    to_export: list[str] = field(default_factory=list)  # those of them that ADVICE is for
    placeholders: set[str] = field(default_factory=set)  # files that are online only


def walk(
    roots: Sequence[Root], known: Container[str], tick: Callable[[int], None], fetch: bool
) -> Listing:
    """Of several names for one file, one in `known` wins, then one that is not a link.

    With `fetch`, a cloud's placeholders are files like any other.
    """
    walker = _Walker(roots, known, tick, fetch)
    for root in roots:
        walker.descend(root.path, root)
    while walker.links:
        link, root = walker.links.pop(0)
        # A link to a folder above the root would bring in everything beside the root.
        if os.path.realpath(link) in paths.parents(root.path):
            walker.result.left_out.add(link)
        else:
            walker.descend(link, root)
    return walker.result


class _Walker:
    def __init__(
        self, roots: Sequence[Root], known: Container[str], tick: Callable[[int], None], fetch: bool
    ) -> None:
        self.result = Listing()
        self.links: list[tuple[str, Root]] = []
        self._roots = {root.path for root in roots}
        self._known = known
        self._tick = tick
        self._fetch = fetch
        self._visited: set[str] = set()

    def descend(self, start: str, root: Root) -> None:
        if not os.path.isdir(start):
            self._note_file(start, paths.mount_point(start), root)
            return
        waiting: list[tuple[str, int | None, str]] = [(start, None, "")]
        while waiting:
            folder, device, mount = waiting.pop()
            try:
                status = os.stat(folder)
                # Not by inode: on some shares every folder has the same.
                identity = os.path.realpath(folder)
                if identity in self._visited:
                    self.result.left_out.add(folder)
                    continue
                self._visited.add(identity)
                if status.st_dev != device:
                    mount = paths.mount_point(folder)
                below = self._list(folder, mount, root)
            except OSError as error:
                self.result.unreadable[folder] = error.strerror or "it cannot be listed"
                continue
            self.result.folders[folder] = stamps.inode(status)
            waiting += [(path, status.st_dev, mount) for path in reversed(below)]

    def _list(self, folder: str, mount: str, root: Root) -> list[str]:
        """Note the files and links in a folder, and return its folders."""
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
        below = []
        for entry in entries:
            if entry.path in self._roots:
                continue  # it has a walk, and patterns, of its own
            if is_clutter(entry.path) or root.excludes(entry.path):
                self.result.left_out.add(entry.path)
            elif entry.is_symlink():
                self.links.append((entry.path, root))
            elif entry.is_dir():
                below.append(entry.path)
            else:
                self._note_file(entry.path, mount, root)
        return below

    def _note_file(self, path: str, mount: str, root: Root) -> None:
        self._tick(len(self.result.files))
        suffix, name = suffix_of(path), os.path.basename(path)
        if suffix not in _SUFFIXES:
            if stub := _ICLOUD_STUB.fullmatch(name):
                real = path.removesuffix(name) + stub[1]
                if suffix_of(real) in _SUFFIXES and not root.excludes(real):
                    self.result.placeholders.add(real)
            elif not name.startswith(".") and os.path.exists(path):
                self.result.skipped[suffix] += 1
                self.result.to_export += [path] if suffix in ADVICE else []
            return
        try:
            status = os.stat(path)
        except OSError as error:
            if path != root.path or not isinstance(error, FileNotFoundError):
                self.result.unreadable[path] = error.strerror or "it cannot be read"
            return
        if is_placeholder(status) and not self._fetch:
            self.result.placeholders.add(path)
            return
        found = Found.at(path, status, mount, root)
        first = self.result.files.setdefault(found.identity, found)
        if first is not found and not stamps.is_one_file(first.path, path):
            self.result.files[(path,)] = found
        elif first is not found:
            if path in self._known and first.path not in self._known:
                self.result.files[found.identity], found = found, first
            self.result.left_out.add(found.path)


def may_hold_models(path: str) -> bool:
    return os.path.isdir(path) or (suffix_of(path) in _SUFFIXES and os.path.lexists(path))


def is_clutter(path: str) -> bool:
    name = path.rpartition(os.sep)[2]
    return name.startswith("._") or bool(_CLUTTER.fullmatch(name)) or path.endswith(_BINS)
