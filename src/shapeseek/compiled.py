"""Numba's compiler, with a cache that is never more than a saving of time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache


class _OptionalCache(FunctionCache):
    """On a full disk, or with a cache file that is cut short, the kernel is just compiled."""

    def load_overload(self, *arguments: Any) -> Any:
        with suppress(Exception):
            return super().load_overload(*arguments)

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`numba.njit`, cached wherever that is possible."""

    def compile_lazily(function: Callable[..., Any]) -> Any:
        dispatcher = njit(**options)(function)
        with suppress(RuntimeError):  # there is no folder that can be written to
            dispatcher._cache = _OptionalCache(function)
        return dispatcher

    return compile_lazily
