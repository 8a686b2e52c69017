"""Small helpers that several kernels share."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from revenue.compiled.jit import kernel, operation
from revenue.compiled.structs import Array, Int32
from revenue.routes.solver.search.interface import CODE_BITS, Memory

count_bits: Callable[[int], int] = operation(lambda builder, mask: builder.ctpop(mask), int, int)
# The index of the lowest bit that is set, or 64.
lowest_bit: Callable[[int], int] = operation(
    lambda builder, mask: builder.cttz(mask, ir.IntType(1)(0)), int, int
)


def _prefetch(builder: Any, table: Any, index: Any) -> Any:
    word = ir.IntType(32)
    address = builder.gep(builder.extract_value(table, 0), [builder.shl(index, index.type(2))])
    kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(hint, [address, word(0), word(3), word(1)])  # to read, soon, as data
    return index


# Has the CPU fetch an entry of a table while it does other work.
prefetch: Callable[[Array[Int32], int], int] = operation(_prefetch, int, Array[Int32], int)

# What a stage reports. One that is STARVED of memory is entered again when it has more.
FINISHED, UNFINISHED, STARVED, TOO_LARGE = range(4)


@kernel
def fits(memory: Memory, mark: int) -> bool:
    """Whether there was room for all that was taken since `mark`. If not, it is given back."""
    if memory.top <= memory.end:
        return True
    memory.wanted, memory.top = memory.top - mark + 64, mark
    return False


@kernel
def opposite(side: int) -> int:
    return side + 3 if side < 3 else side - 3


@kernel
def new_arc(child: int, code: int) -> int:
    return child << CODE_BITS | code


@kernel
def child_of(arc: int) -> int:
    return arc >> CODE_BITS


@kernel
def code_of(arc: int) -> int:
    return arc & (1 << CODE_BITS) - 1


@kernel
def mix(key: int) -> int:
    """Spread a key's bits for a hash table. The product wraps around."""
    key = (key ^ key >> 29) * 0x5851F42D4C957F2D
    return key ^ key >> 32


@kernel
def table_size(entries: int) -> int:
    """The power of two at which a hash table stays at most half full."""
    size = 16
    while size < 2 * entries:
        size *= 2
    return size


@kernel
def fill(numbers: Array[Int32], count: int, value: int) -> None:
    for index in range(count):
        numbers[index] = value


@kernel
def cutoff(ranks: Array[int], count: int, keep: int) -> tuple[int, int]:
    """The lowest rank among the `keep` highest of `ranks[:count]`, and how many may keep it."""
    low = high = ranks[0]
    for i in range(count):
        low, high = min(low, ranks[i]), max(high, ranks[i])
    if count <= keep:
        return low, count
    above = 0
    while low < high:
        middle = (low + high) >> 1
        higher, below, beyond = 0, low, high  # the ranks next to `middle` on either side
        for i in range(count):
            higher += ranks[i] > middle
            below = max(below, low if ranks[i] > middle else ranks[i])
            beyond = min(beyond, ranks[i] if ranks[i] > middle else high)
        if higher == keep:
            return beyond, keep
        if higher < keep:
            high, above = below, higher
        else:
            low = beyond
    return low, keep - above
