"""The compiled core: machine code for this CPU, or WebAssembly for a browser."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from revenue.routes.solver.search.interface import ENTRY

# Where Pyodide looks for the bytes of `webassembly()`. A bundle puts them there.
WASM_FILE = Path(__file__).with_name("core.wasm")


@cache
def entry_point() -> Callable[[int, int], int]:
    """The core's `run`. A call releases the GIL."""
    prototype = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int)
    if sys.platform == "emscripten":
        return prototype((ENTRY, ctypes.CDLL(str(WASM_FILE))))
    from revenue.routes.solver.search.compiled.native import entry_address
    from revenue.routes.solver.search.compiled.store import NATIVE, cached_object

    return prototype(entry_address(cached_object(NATIVE)))


def webassembly() -> bytes:
    """The same core as a side module for Pyodide."""
    from revenue.routes.solver.search.compiled.store import WASM, cached_object
    from revenue.routes.solver.search.compiled.wasm import side_module

    return side_module(cached_object(WASM))
