"""A script that kills the workers when their parent has gone, however it went.

A worker cannot see to this itself: native code that hangs holds the interpreter's lock. The parent
writes "+PID" and "-PID" lines here, and the system closes the pipe when the parent ends.
"""

import contextlib
import os
import signal
import sys

if __name__ == "__main__":
    living = set()
    for line in sys.stdin:
        if line.startswith("+"):
            living.add(int(line[1:]))
        else:
            living.discard(int(line[1:]))
    for pid in living:
        with contextlib.suppress(OSError):
            os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
