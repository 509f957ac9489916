"""How a change to a file on disk is noticed, without reading it."""

import filecmp
import os

from shapeseek.disk import changed_ns


def stamp(path: str, status: os.stat_result) -> str:
    """Changes when the file does. Tools that restore the modified time cannot restore the last."""
    return f"{status.st_size} {status.st_mtime_ns} {changed_ns(path, status)}"


def current_stamp(path: str) -> str:
    try:
        return stamp(path, os.stat(path))
    except OSError:
        return "missing"


def is_one_file(first: str, second: str) -> bool:
    """For two names with the same inode and stamp. On some shares every file has one inode."""
    try:
        if os.path.realpath(first) == os.path.realpath(second) or os.stat(first).st_nlink > 1:
            return True
        return filecmp.cmp(first, second, shallow=False)
    except OSError:
        return False


def inode(status: os.stat_result) -> int:
    """Cut to what SQLite holds. It is 0 on file systems that have none."""
    return status.st_ino & (2**63 - 1)


def identity_of(path: os.PathLike[str]) -> tuple[int, int] | None:
    """Differs once another file or folder has taken its place. None if it is out of reach."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino
