"""Makes a WebAssembly object file into a module that Pyodide's `ctypes.CDLL` loads.

The core has no data and calls nothing outside itself, so there is nothing to link. The object is
a valid module already; it lacks only the mark of an Emscripten side module, and the name under
which Emscripten lends its memory. The formats are those of WebAssembly's tool conventions.
"""

from collections.abc import Iterator

_HEADER = 8  # bytes
_CUSTOM, _IMPORTS, _DATA = 0, 2, 11  # kinds of section
_MEMORY_INFO = b"\x01\x04\x00\x00\x00\x00"  # it asks for no memory and no table of its own


def side_module(code: bytes) -> bytes:
    parts = [code[:_HEADER], bytes([_CUSTOM]), _sized(_sized(b"dylink.0") + _MEMORY_INFO)]
    for kind, body in _sections(code):
        if kind == _DATA:
            raise RuntimeError("the core has constant data, which only a linker could place")
        if kind == _IMPORTS:
            body = body.replace(_sized(b"__linear_memory"), _sized(b"memory"))
        if kind != _CUSTOM:  # those are for a linker
            parts += bytes([kind]), _sized(body)
    return b"".join(parts)


def _sections(code: bytes) -> Iterator[tuple[int, bytes]]:
    at = _HEADER
    while at < len(code):
        kind, size, shift, more = code[at], 0, 0, True
        while more:
            at += 1
            size, shift, more = size | (code[at] & 127) << shift, shift + 7, code[at] > 127
        yield kind, code[at + 1 : at + 1 + size]
        at += 1 + size


def _sized(data: bytes) -> bytes:
    """Bytes after their number, which takes seven bits to a byte."""
    size, digits = len(data), bytearray()
    while size > 127:
        digits.append(size & 127 | 128)
        size >>= 7
    return bytes([*digits, size]) + data
