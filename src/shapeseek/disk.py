"""Paths and files, where Windows and macOS have ways of their own."""

import os
import sys
import uuid
from collections.abc import Callable
from pathlib import Path

_RECALLED = 0x1000 | 0x40000 | 0x400000  # Windows: offline, or recalled when it is opened or read
_DATALESS = 0x40000000  # macOS


def with_home(path: str | os.PathLike[str]) -> str:
    """With `~` expanded, but not the start of a name such as "~old.stl".

    Windows would take that for a user, and `Path.expanduser` fails on it elsewhere.
    """
    text = os.fspath(path)
    if sys.platform == "win32" and text[1:2] not in ("", "/", "\\"):
        return text
    return os.path.expanduser(text)  # noqa: PTH111


def as_path(path: str | os.PathLike[str]) -> Path:
    return Path(with_home(path))


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """Write beside `path` and rename, so that a kill never leaves half a file there."""
    unfinished = path.with_stem(f"{path.stem}.{uuid.uuid4().hex}.part")
    write(unfinished)
    unfinished.replace(path)


def is_placeholder(status: os.stat_result) -> bool:
    """Whether the file's bytes are in a cloud, so that reading it would download it."""
    on_windows, on_macos = (getattr(status, name, 0) for name in ("st_file_attributes", "st_flags"))
    return bool(on_windows & _RECALLED or on_macos & _DATALESS)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateFileW.restype = wintypes.HANDLE
    _READ_ATTRIBUTES, _SHARE_ALL, _OPEN_EXISTING, _NO_RECALL = 0x80, 7, 3, 0x100000
    _TICKS_TO_1970 = 116_444_736 * 10**9  # of 100 ns, from 1601

    def changed_ns(path: str | os.PathLike[str], status: os.stat_result) -> int:
        """When the file was last written or replaced, whatever its modified time was set to.

        `st_ctime` is the time of creation here, which serves on file systems that keep no other.
        """
        name, times = ctypes.c_wchar_p(os.fspath(path)), (ctypes.c_int64 * 5)()  # FILE_BASIC_INFO
        access = _READ_ATTRIBUTES, _SHARE_ALL, None, _OPEN_EXISTING, _NO_RECALL, None
        handle = wintypes.HANDLE(_kernel.CreateFileW(name, *access))
        if handle.value != wintypes.HANDLE(-1).value:
            _kernel.GetFileInformationByHandleEx(handle, 0, times, ctypes.sizeof(times))
            _kernel.CloseHandle(handle)
        return max(100 * (times[3] - _TICKS_TO_1970), status.st_ctime_ns)

else:

    def changed_ns(path: str | os.PathLike[str], status: os.stat_result) -> int:
        """When the file was last written or replaced, whatever its modified time was set to."""
        return status.st_ctime_ns
