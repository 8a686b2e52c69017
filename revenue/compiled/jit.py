"""Teaches numba the records and arrays of `structs.py`, and marks functions as kernels.

Every number that a kernel reads is a 64-bit integer or a float, whatever its size in memory. With
NUMBA_BOUNDSCHECK=1, numba checks every index.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_args, get_origin

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.typing import templates

from revenue.compiled.structs import Array, CoreRecord, Memory, layout_of

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Item = TypeVar("_Item")

# numba's extension interface has no type annotations.
_extending: Any = extending
_templates: Any = templates
_cgutils: Any = cgutils
_Type: Any = types.Type
_LONG = ir.IntType(64)
_ADDRESS = ir.IntType(8).as_pointer()
_CACHE_LINE = 64
_SIMPLE: dict[Any, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    None: types.none,
}

KERNELS: set[Callable[..., Any]] = set()
STAGES: set[Callable[..., Any]] = set()


def kernel(function: _Function) -> _Function:
    """A function of a core. It becomes a part of its callers."""
    KERNELS.add(function)
    return function


def stage(function: _Function) -> _Function:
    """A kernel that stays a function of its own. Only between stages may memory change its type."""
    STAGES.add(function)
    return kernel(function)


def operation(generate: Callable[..., Any], result: Any, *kinds: Any) -> Any:
    """A function of one or two arguments, as `generate(builder, *arguments)` writes it in LLVM."""
    signature = numba_type(result)(*map(numba_type, kinds))
    typed = signature, lambda context, builder, _, arguments: generate(builder, *arguments)
    if len(kinds) == 1:
        return _extending.intrinsic(lambda context, one: typed)
    return _extending.intrinsic(lambda context, one, other: typed)


def vector_type(vector: Any) -> Callable[[type[_Item]], type[_Item]]:
    """Lets an empty class stand for one of LLVM's vector types in annotations."""

    def register(named: type[_Item]) -> type[_Item]:
        kind = type(named.__name__, (_Type,), {})
        model = _extending.models.PrimitiveModel
        _extending.register_model(kind)(lambda manager, each: model(manager, each, vector))
        _SIMPLE[named] = kind(named.__name__)
        return named

    return register


class _RecordType(_Type):  # type: ignore[misc]
    def __init__(self, record: type[CoreRecord]) -> None:
        self.record = record
        super().__init__(record.__name__)


class _ArrayType(_Type):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        named = item.__name__ if isinstance(item, type) else layout_of(item).code
        super().__init__(f"Array_{named}")


@_extending.register_model(_RecordType)
class _RecordModel(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _ADDRESS)


@_extending.register_model(_ArrayType)
class _ArrayModel(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.LiteralStructType([_ADDRESS, _LONG]))


def numba_type(kind: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return numba_type(inner[0])
    if origin is Array:
        return _ArrayType(inner[0])
    if origin is tuple:
        return _extending.types.Tuple([numba_type(part) for part in inner])
    return _SIMPLE[kind] if kind in _SIMPLE else _RecordType(kind)


def _array(builder: Any, address: Any, length: Any) -> Any:
    return _cgutils.make_anonymous_struct(builder, [address, length])


def _moved(builder: Any, address: Any, offset: int) -> Any:
    return builder.gep(address, [_LONG(offset)], inbounds=True)


def _stored_as(kind: Any) -> Any:
    return ir.DoubleType() if kind is float else ir.IntType(8 * layout_of(kind).size)


def _apart(builder: Any, access: Any, name: str) -> Any:
    """Tell LLVM that accesses of different names never meet, so fields can stay in registers."""
    module = builder.module
    node = module.add_metadata([name, module.add_metadata(["records"]), _LONG(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, _LONG(0)]))
    return access


def _load(builder: Any, address: Any, kind: Any, name: str) -> Any:
    if isinstance(numba_type(kind), _RecordType):
        return address
    if get_origin(kind) is Array:
        start, length = (_load(builder, _moved(builder, address, at), int, name) for at in (0, 8))
        return _array(builder, builder.inttoptr(start, _ADDRESS), length)
    if isinstance(numba_type(kind), _ArrayType):
        return _array(builder, address, _LONG(get_args(kind)[1]))
    pointer = builder.bitcast(address, _stored_as(kind).as_pointer())
    value = _apart(builder, builder.load(pointer), name)
    if kind in (int, float):
        return value
    return (builder.zext if layout_of(kind).code == "B" else builder.sext)(value, _LONG)


def _store(builder: Any, address: Any, kind: Any, name: str, value: Any) -> None:
    if isinstance(numba_type(kind), _RecordType):
        whole = ir.VectorType(ir.IntType(8), layout_of(kind).size).as_pointer()
        copy = builder.load(builder.bitcast(value, whole), align=1)
        builder.store(copy, builder.bitcast(address, whole), align=1)
    elif get_origin(kind) is Array:
        start, length = builder.extract_value(value, 0), builder.extract_value(value, 1)
        _store(builder, address, int, name, builder.ptrtoint(start, _LONG))
        _store(builder, _moved(builder, address, 8), int, name, length)
    else:
        narrow = value if kind in (int, float) else builder.trunc(value, _stored_as(kind))
        pointer = builder.bitcast(address, narrow.type.as_pointer())
        _apart(builder, builder.store(narrow, pointer), name)


@_templates.infer_getattr
class _Fields(_templates.AttributeTemplate):  # type: ignore[misc]
    key = _RecordType

    def generic_resolve(self, owner: Any, name: str) -> Any:
        return numba_type(owner.record.FIELDS[name][1]) if name in owner.record.FIELDS else None


def _get_field(context: Any, builder: Any, owner: Any, address: Any, name: str) -> Any:
    offset, kind = owner.record.FIELDS[name]
    return _load(builder, _moved(builder, address, offset), kind, f"{owner}.{name}")


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    owner, given = signature.args
    offset, kind = owner.record.FIELDS[name]
    value = context.cast(builder, arguments[1], given, numba_type(kind))
    _store(builder, _moved(builder, arguments[0], offset), kind, f"{owner}.{name}", value)


def item_address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        _cgutils.do_boundscheck(context, builder, index, builder.extract_value(array, 1))
    offset = builder.mul(index, _LONG(layout_of(kind.item).size))
    return builder.gep(builder.extract_value(array, 0), [offset], inbounds=True)


def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    return _load(builder, item_address(context, builder, kind, *arguments), kind.item, kind.name)


def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    address = item_address(context, builder, kind, *arguments[:2])
    _store(builder, address, kind.item, kind.name, arguments[2])
    return context.get_dummy_value()


def _get_length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


def _teach(function: Any, signature_for: Callable[[Any], Any], lower: Any, *more: Any) -> None:
    """Make a builtin function or an operator work on arrays."""

    class Template(_templates.AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, keywords: Any) -> Any:
            return signature_for(arguments[0]) if isinstance(arguments[0], _ArrayType) else None

    _templates.infer_global(function)(Template)
    _extending.lower_builtin(function, _ArrayType, *more)(lower)


_extending.lower_getattr_generic(_RecordType)(_get_field)
_extending.lower_setattr_generic(_RecordType)(_set_field)
_teach(len, types.int64, _get_length)
_teach(
    operator.getitem,
    lambda array: _templates.signature(numba_type(array.item), array, types.int64),
    _get_item,
    types.int64,
)
_teach(
    operator.setitem,
    lambda array: _templates.signature(types.none, array, types.int64, numba_type(array.item)),
    _set_item,
    types.int64,
    types.Any,
)


def _take(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    memory, _, length = arguments
    field, name = _moved(builder, memory, Memory.offset("top")), "Memory.top"
    top = builder.add(_load(builder, field, int, name), _LONG(_CACHE_LINE - 1))
    start = builder.and_(top, _LONG(-_CACHE_LINE))
    size = builder.mul(length, _LONG(layout_of(signature.return_type.item).size))
    _store(builder, field, int, name, builder.add(start, size))
    return _array(builder, builder.inttoptr(start, _ADDRESS), length)


if TYPE_CHECKING:

    def take(memory: Memory, like: Array[_Item], length: int) -> Array[_Item]:
        """A new array, not cleared. It may be used only once `fits` has said so."""

else:

    @extending.intrinsic
    def take(context, memory, like, length):
        return _templates.signature(like, memory, like, types.int64), _take
