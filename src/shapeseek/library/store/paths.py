"""How paths are spelt in the library.

Paths are plain strings here: `Path` objects would double the time that a large scan takes.
"""

import os
import unicodedata
from collections.abc import Iterator
from os.path import abspath, dirname, isdir, isfile, join, realpath, split
from pathlib import Path

from shapeseek.disk import as_path, with_home
from shapeseek.readers import ARCHIVE_SUFFIXES, suffix_of

StrPath = str | os.PathLike[str]

UNDER = "(path = ? OR (path >= ? AND path < ?))"


def absolute(path: StrPath) -> Path:
    return as_path(path).absolute()


def canonical(path: StrPath) -> str:
    """Absolute, with links to folders resolved. A link to a file keeps its own name and suffix."""
    full = with_home(path)
    if isfile(full):
        folder, name = split(full)
        return join(realpath(folder), name)
    return realpath(full)


def spellings(path: StrPath) -> list[str]:
    """The names that `path` may be stored under: links inside an added folder are not resolved."""
    literal = abspath(with_home(path))
    resolved_so_far = [realpath(above) + literal[len(above) :] for above in parents(literal)][:-1]
    return list(dict.fromkeys([canonical(path), literal, *resolved_so_far]))


def span(path: str) -> tuple[bytes, bytes, bytes]:
    """The parameters of UNDER: `path` itself, and the range of everything below it."""
    first = os.fsencode(join(path, ""))
    return os.fsencode(path), first, first[:-1] + bytes([first[-1] + 1])


def parents(path: str) -> Iterator[str]:
    """The folders above `path`, nearest first."""
    while (parent := dirname(path)) != path:
        yield parent
        path = parent


def member_path(file: str, member: str) -> str:
    return file + os.sep + member.replace("/", os.sep) if member else file


def file_of(path: str, member: str) -> str:
    """The file on disk: the inverse of `member_path`."""
    return path[: -len(member) - 1] if member else path


def split_archive(path: str) -> tuple[str, str]:
    """The file on disk and the member, for a path that may lead into an archive."""
    for parent in parents(path):
        if suffix_of(parent) in ARCHIVE_SUFFIXES and isfile(parent):
            return parent, path[len(parent) + 1 :].replace(os.sep, "/")
    return path, ""


def folded(name: str) -> str:
    """Valid text that ignores case, and the two ways in which systems spell accents."""
    return unicodedata.normalize("NFC", name.casefold()).encode(errors="replace").decode()


def mount_point(path: str) -> str:
    path = realpath(path)
    return next((p for p in (path, *parents(path)) if os.path.ismount(p) and isdir(p)), path)
