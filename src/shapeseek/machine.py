"""How many cores and how much memory this process may use, inside a container too."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

CGROUPS = Path("/sys/fs/cgroup")
MEMBERSHIP = Path("/proc/self/cgroup")

# The files that hold the limit and the use, and the line that counts the page cache in that use.
_MEMORY_FILES = [
    ("memory.max", "memory.current", "file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_cache"),
]


def core_count() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    for group in _control_groups("cpu"):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):
                quota, period = map(int, " ".join((group / n).read_text() for n in names).split())
                if quota > 0:
                    cores = min(cores, math.ceil(quota / period))
    return cores or 1


def spare_memory() -> int:
    """The bytes that can still be taken while leaving a margin. Negative inside that margin."""
    memory = psutil.virtual_memory()
    total, free = memory.total, memory.available
    for group in _control_groups("memory"):
        for limit_file, use_file, cache_line in _MEMORY_FILES:
            with suppress(OSError, ValueError, KeyError):
                limit = int((group / limit_file).read_text())
                words = (group / "memory.stat").read_text().split()
                cache = int(dict(zip(words[::2], words[1::2], strict=True))[cache_line])
                used = int((group / use_file).read_text()) - cache
                total, free = min(total, limit), min(free, limit - used)
    return free - min(max(total // 16, 200 * 2**20), 2**30)


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of the Linux control groups, of either version, that may limit this process."""
    if not MEMBERSHIP.exists():
        return
    for line in MEMBERSHIP.read_text().splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            for level in (group, *group.parents):
                yield CGROUPS / controllers / level
