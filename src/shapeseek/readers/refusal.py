"""How readers say no. They know the cause; only the caller knows the file's name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from shapeseek.errors import ShapeError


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
    except ImportError as error:
        reason = f"the library that reads it does not load: {error}"
        raise ShapeError(path, reason, transient=True) from error
    except Exception as error:
        # Decoders raise OSError for bad content too, but never with an error number.
        if isinstance(error, OSError) and error.errno:
            reason = f"cannot be read: {error.strerror}"
            raise ShapeError(path, reason, transient=True) from error
        detail = f"no {error}" if isinstance(error, KeyError) else str(error)
        detail = " ".join(detail.split())[:160] or type(error).__name__
        raise ShapeError(path, f"damaged: {detail}") from error
