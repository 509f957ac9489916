"""How readers say no. They know the cause; only the caller knows the file's name."""

import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from shapeseek.errors import ShapeError

Result = TypeVar("Result")

PASSWORD = "the archive is protected by a password"


class Refusal(Exception):
    """The content cannot be read, for the reason given."""


def cut_short(found: int, promised: int, things: str) -> Refusal:
    return Refusal(f"cut short: it holds {found:,} of its {promised:,} {things}")


def quoted(text: object) -> str:
    """Part of a file, made short and printable for a message."""
    text = text.decode(errors="replace") if isinstance(text, bytes) else str(text)
    return repr(text if len(text) <= 60 else text[:57] + "...")


@contextmanager
def blaming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn whatever goes wrong into a ShapeError about `path`."""
    try:
        yield
    except ShapeError:
        raise
    except Refusal as error:
        raise ShapeError(path, str(error)) from None
    except MemoryError:
        raise ShapeError(path, "too large for the memory that is free", transient=True) from None
    except Exception as error:
        detail = f"no {error}" if isinstance(error, KeyError) else str(error)
        detail = " ".join(detail.split())[:160] or type(error).__name__
        if _is_our_fault(error):
            reason = f"shapeseek's reader does not load, and the file is not at fault: {detail}"
            raise ShapeError(path, reason, transient=True) from error
        # Decoders raise OSError for bad content too, but never with an error number.
        if isinstance(error, OSError) and error.errno:
            reason = f"cannot be read: {error.strerror}"
            raise ShapeError(path, reason, transient=True) from error
        raise ShapeError(path, f"damaged: {detail}") from error


@contextmanager
def panics_as(reason: str, *errors: type[Exception]) -> Iterator[None]:
    """For libraries in Rust. A panic is no Exception, and its class cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException" and not isinstance(error, errors):
            raise
        raise Refusal(reason) from None


def unless_damaged(read: Callable[[str], Result], name: str) -> Result | None:
    """`read(name)`, or None if the content is at fault."""
    try:
        with blaming(name):
            return read(name)
    except ShapeError as error:
        if error.transient:
            raise error.__cause__ or MemoryError() from None
        return None


def _is_our_fault(error: Exception) -> bool:
    """Importing and compiling never see the file."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return isinstance(error, ImportError | NameError) or any(
        frame.f_code.co_name == "<module>"
        or frame.f_globals.get("__name__", "").startswith(("numba.", "llvmlite."))
        for frame in frames
    )
