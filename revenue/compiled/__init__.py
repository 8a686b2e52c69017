"""Compiled cores: machine code for this CPU, or WebAssembly for a browser (docs/core.md)."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache

from revenue.compiled.cores import ENTRY, Core


@cache
def entry_point(core: Core) -> Callable[[int, int], int]:
    """The core's `run`. A call releases the GIL."""
    prototype = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int)
    if sys.platform == "emscripten":
        return prototype((ENTRY, ctypes.CDLL(str(core.wasm_file))))
    from revenue.compiled.native import entry_address
    from revenue.compiled.store import NATIVE, cached_object

    return prototype(entry_address(cached_object(core, NATIVE)))


def webassembly(core: Core) -> bytes:
    """The same core as a side module for Pyodide."""
    from revenue.compiled.store import WASM, cached_object
    from revenue.compiled.wasm import side_module

    return side_module(cached_object(core, WASM))
