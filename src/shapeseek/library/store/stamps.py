"""How a change to a file on disk is noticed, without reading it."""

import os


def stamp(status: os.stat_result) -> str:
    """Changes when the file does. Tools that restore the modified time cannot restore the last."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def current_stamp(path: str) -> str:
    try:
        return stamp(os.stat(path))
    except OSError:
        return "missing"


def inode(status: os.stat_result) -> int:
    """Cut to what SQLite holds. It is 0 on file systems that have none."""
    return status.st_ino & (2**63 - 1)
