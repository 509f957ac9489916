"""A worker process: runs the tasks that arrive on its standard input, one at a time."""

import gc
import inspect
import os
import sys
from importlib import import_module
from typing import IO, Any

from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.workers.channel import GREETING, receive, send


def main() -> None:
    gc.set_threshold(50_000)  # at the usual 700, collecting takes a quarter of the imports' time
    # Native readers print, so the channel moves to descriptors that they know nothing of.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    outbox.write(b"\n%s%d\n" % (GREETING, os.getpid()))
    outbox.flush()
    for module in sys.argv[1:]:
        import_module(module)
    while True:
        send(outbox, _outcome(receive(inbox), inbox, outbox))


def _outcome(request: list[Any], inbox: IO[bytes], outbox: IO[bytes]) -> list[Any]:
    module, name, path, *arguments = request
    try:
        result = getattr(import_module(module), name)(path, *arguments)
        if not inspect.isgenerator(result):
            return ["result", result]
        try:
            question = next(result)
            while True:
                send(outbox, ["question", question])
                question = result.send(receive(inbox))
        except StopIteration as stop:
            return ["result", stop.value]
    except ShapeError as error:
        return ["ShapeError", error.path, error.reason, error.transient]
    except ShapeseekError as error:
        return [type(error).__name__, str(error)]
    except MemoryError:
        return ["ShapeError", path, "reading it needs more memory than is free", True]
    except Exception as error:
        # Not a verdict on the file, so it is tried again next time.
        reason = " ".join(f"unexpected {type(error).__name__}: {error}".split())
        return ["ShapeError", path, reason, True]


if __name__ == "__main__":
    main()
