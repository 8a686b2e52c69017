"""Puts an object file into memory, ready to be called.

LLVM's loader can do that anywhere, but importing it takes longer than all the rest of a command.
The core calls nothing outside itself, so on x86-64 Linux a few lines do instead.
"""

import ctypes
import mmap
import os
import sys
from struct import Struct, pack_into, unpack_from
from typing import NamedTuple

from revenue.routes.solver.search.interface import ENTRY

LINKS_ITSELF = sys.platform == "linux" and os.uname().machine == "x86_64" and sys.maxsize > 2**32

# From the ELF specification and its supplement for x86-64.
_SYMBOLS, _RELOCATIONS = 2, 4  # kinds of section
_WRITTEN, _LOADED = 1, 2  # flags of a section
_RELATIVE = (2, 4)  # R_X86_64_PC32 and R_X86_64_PLT32: the target less the place, in 32 bits
_SECTION, _SYMBOL, _RELOCATION = Struct("<4xIQ8xQQIIQ8x"), Struct("<I2xHQ8x"), Struct("<QIIq")

_alive: list[object] = []  # what holds the code, for as long as the process lives


class _Section(NamedTuple):
    kind: int
    flags: int
    start: int
    size: int
    link: int
    info: int
    alignment: int


def entry_address(code: bytes) -> int:
    linked = _link(code) if LINKS_ITSELF else None
    if linked is None:
        return _load_with_llvm(code)
    image, entry = linked
    block = mmap.mmap(-1, len(image), access=mmap.ACCESS_COPY)
    block.write(image)
    address = ctypes.addressof(ctypes.c_char.from_buffer(block))
    span = ctypes.c_void_p(address), ctypes.c_size_t(len(image))
    if ctypes.CDLL(None).mprotect(*span, mmap.PROT_READ | mmap.PROT_EXEC):
        return _load_with_llvm(code)
    _alive.append(block)
    return address + entry


def _link(code: bytes) -> tuple[bytearray, int] | None:
    """An image that runs at any address, and its entry point; None if it needs a real loader."""
    table, count = unpack_from("<Q12xH", code, 0x28)
    headers = _SECTION.iter_unpack(code[table : table + count * _SECTION.size])
    sections = [_Section(*header) for header in headers]

    def contents(section: _Section) -> bytes:
        return code[section.start : section.start + section.size]

    image, places = bytearray(), {}
    for index, section in enumerate(sections):
        if section.flags & _LOADED and not section.flags & _WRITTEN:
            image += bytes(-len(image) % max(section.alignment, 1))
            places[index] = len(image)
            image += contents(section)
    listed = next(section for section in sections if section.kind == _SYMBOLS)
    symbols, names = list(_SYMBOL.iter_unpack(contents(listed))), contents(sections[listed.link])
    for section in sections:
        if section.kind == _RELOCATIONS and section.info in places:
            for offset, kind, symbol, addend in _RELOCATION.iter_unpack(contents(section)):
                _, home, value = symbols[symbol]
                if kind not in _RELATIVE or home not in places:
                    return None
                place = places[section.info] + offset
                pack_into("<i", image, place, places[home] + value + addend - place)
    wanted = ENTRY.encode() + b"\0"
    _, home, value = next(symbol for symbol in symbols if names.startswith(wanted, symbol[0]))
    return image, places[home] + value


def _load_with_llvm(code: bytes) -> int:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _alive.append(engine)
    return int(engine.get_function_address(ENTRY))
