"""Compiles kernels, and keeps numba's cache honest."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]

# In a kernel: a 64-bit integer, where numba would otherwise keep an array's narrow type.
wide = cast(Callable[[Any], int], np.int64)

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba notices changes only in a kernel's own file. With this stamp in every kernel's name, an
# edit to any file here gives every kernel a new cache entry.
_STAMP = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


class _ForgivingCache(FunctionCache):
    """A damaged entry or a full disk costs a compilation, and never the answer."""

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):  # saving reads the index too, which may still be damaged
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


def kernel(function: _Function) -> _Function:
    """A cached entry point that releases the GIL."""
    function.__qualname__ += f"_{_STAMP:08x}"
    options: dict[str, Any] = {**_OPTIONS, "nogil": True}
    compiled: Any = numba.njit(**options)(function)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache can be written
        # `cache=True` does the same with numba's own class.
        compiled._cache = _ForgivingCache(function)  # type: ignore[no-untyped-call]
    return cast(_Function, compiled)


def helper(function: _Function) -> _Function:
    """A function that only kernels call. It is cached as a part of them."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(_Function, numba.njit(**options)(function))
