"""Notice changes in a folder: by the system's events, or by polling a share, which sends none."""

import logging
import os
import re
import threading
from collections.abc import Callable
from pathlib import Path

import psutil
import watchfiles

from shapeseek.library.store.stamps import identity_of

_SHARES = re.compile(r"nfs|cifs|smb|afp|dav|fuse(?!blk)|9p|vboxsf|drvfs|virtiofs|ceph|lustre", re.I)
_LOOK_SECONDS = 1  # between looks at whether the folder is still the one that is watched

logging.getLogger("watchfiles").setLevel(logging.ERROR)


def watch(
    folder: Path, poll_seconds: float, tell: Callable[[set[Path]], None], stop: threading.Event
) -> None:
    """Call `tell` with what changed until `stop` is set, starting with the folder itself.

    The folder is told again whenever its drive comes or goes.
    """
    polling = is_on_a_share(folder)
    while not stop.is_set():
        identity, untold = identity_of(folder), {folder}
        try:
            for changes in watchfiles.watch(
                folder,
                watch_filter=_may_matter,
                stop_event=stop,
                force_polling=polling or None,
                poll_delay_ms=round(1000 * poll_seconds),
                rust_timeout=1000 * _LOOK_SECONDS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                if identity_of(folder) != identity:
                    break
                # The folder only now, so that nothing changes unseen between the two.
                if changed := untold | {Path(path) for _, path in changes}:
                    tell(changed)
                untold = set()
        except (OSError, RuntimeError):
            if identity and not polling:  # as when the system's limit on watches is reached
                polling = True
                continue
            tell({folder})
            while identity_of(folder) == identity and not stop.wait(_LOOK_SECONDS):
                pass


def is_on_a_share(folder: Path) -> bool:
    if folder.drive.startswith("\\\\"):
        return True
    holders = [one for one in psutil.disk_partitions(True) if folder.is_relative_to(one.mountpoint)]
    own = max(reversed(holders), key=lambda one: len(one.mountpoint), default=None)
    return bool(own and (_SHARES.search(own.fstype) or "remote" in own.opts.split(",")))


def _may_matter(change: watchfiles.Change, path: str) -> bool:
    """A folder is modified whenever a file in it is, which is told too."""
    return change != watchfiles.Change.modified or not os.path.isdir(path)  # noqa: PTH112
