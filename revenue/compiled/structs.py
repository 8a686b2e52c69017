"""Named records and arrays in plain memory, declared as annotated classes.

The classes are never instantiated. They give a layout, as C would choose it, by which the kernels
reach fields (see `jit.py`) and Python packs bytes.

    class HexSpot(CoreRecord):
        value: Byte                         # one byte in memory, and an int once it is read
        links: Annotated[Array[Short], 6]   # six numbers, within the record
        steps: Array[WalkStep]              # the address and the length of an array elsewhere
"""

import ctypes
from functools import cache
from struct import Struct, calcsize
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar, get_args, get_origin

Byte = Annotated[int, "B"]  # without a sign, unlike the others
Short = Annotated[int, "h"]
Int32 = Annotated[int, "i"]

_Item = TypeVar("_Item")
_C_NUMBERS = {"B": ctypes.c_uint8, "h": ctypes.c_int16, "i": ctypes.c_int32, "q": ctypes.c_int64}


class Array(Generic[_Item]):
    """Indices count from 0 only. Storing a record copies it."""

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, index: int) -> _Item:
        raise NotImplementedError

    def __setitem__(self, index: int, item: _Item) -> None:
        raise NotImplementedError


class Packing(NamedTuple):
    code: str  # for the `struct` module
    size: int
    alignment: int


class CoreRecord:
    FIELDS: ClassVar[dict[str, tuple[int, Any]]]  # the offset and the annotation of each
    LAYOUT: ClassVar[Packing]

    def __init_subclass__(cls) -> None:
        cls.FIELDS, code, size, alignment = {}, "", 0, 1
        for name, kind in cls.__annotations__.items():
            field = layout_of(kind)
            gap = -size % field.alignment
            cls.FIELDS[name] = size + gap, kind
            code, size = f"{code}{gap}x{field.code}", size + gap + field.size
            alignment = max(alignment, field.alignment)
        gap = -size % alignment
        cls.LAYOUT = Packing(f"{code}{gap}x", size + gap, alignment)

    @classmethod
    def packer(cls) -> Struct:
        """Packs all numbers of the record, in the order in which they are declared."""
        return Struct("=" + cls.LAYOUT.code)

    @classmethod
    def offset(cls, field: str) -> int:
        return cls.FIELDS[field][0]


def layout_of(kind: Any) -> Packing:
    if get_origin(kind) is Array:
        return Packing("qq", 16, 8)
    if get_origin(kind) is Annotated:
        inner, detail = get_args(kind)
        if inner is int:
            return Packing(detail, calcsize(detail), calcsize(detail))
        item = layout_of(get_args(inner)[0])
        return Packing(item.code * detail, item.size * detail, item.alignment)
    if kind in (int, float):
        return Packing("q" if kind is int else "d", 8, 8)
    layout: Packing = kind.LAYOUT
    return layout


@cache
def c_type(kind: Any) -> Any:
    """A record as a `ctypes` structure, by which Python reads and writes its fields by name."""
    if get_origin(kind) is Annotated and get_args(kind)[0] is not int:
        array, length = get_args(kind)
        return c_type(get_args(array)[0]) * length
    if not hasattr(kind, "FIELDS"):
        return _C_NUMBERS[layout_of(kind).code]
    fields = [(name, c_type(field)) for name, (_, field) in kind.FIELDS.items()]
    return type(kind.__name__, (ctypes.Structure,), {"_fields_": fields, "__slots__": ()})


class Memory(CoreRecord):
    """A block that each question fills anew. After NEEDS_MEMORY the caller puts another here.

    The one before it stays in use until the question at hand is answered.
    """

    start: int
    top: int
    end: int
    wanted: int  # the least size of that block
