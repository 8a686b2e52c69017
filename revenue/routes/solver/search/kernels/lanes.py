"""One vector operation on a whole row of completions, which numba does not find by itself."""

from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from revenue.routes.solver.search.kernels.jit import kernel
from revenue.routes.solver.search.records import Array, Int32

# A row has two lanes for each number of cities that a train may still count, from -1 to 8: the
# best completion without the Pullman, and the best with the Pullman still to be placed.
LANES = 20
_REAL = LANES - 2


@kernel
def lane(cities: int) -> int:
    return 2 * cities + 2


def _relax(context: Any, *given: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = builder.bitcast(builder.extract_value(arguments[0], 0), ir.IntType(32).as_pointer())
        target, current, source, gain, doubled = (
            context.cast(builder, value, kind, types.int64)
            for value, kind in zip(arguments[1:], signature.args[1:], strict=True)
        )
        whole = ir.IntType(32)
        row = ir.VectorType(whole, _REAL)

        def address(index: Any) -> Any:
            return builder.bitcast(builder.gep(data, [index]), row.as_pointer())

        def pick(one: Any, other: Any, lanes: list[int]) -> Any:
            return builder.shuffle_vector(one, other, ir.Constant(row, lanes))

        def spread(value: Any) -> Any:
            vector = builder.insert_element(row(None), builder.trunc(value, whole), whole(0))
            return pick(vector, vector, [0] * _REAL)

        def higher(one: Any, other: Any) -> Any:
            return builder.select(builder.icmp_signed(">", one, other), one, other)

        onward = builder.load(address(source), align=4)
        without = pick(onward, onward, [i & ~1 for i in range(_REAL)])
        extra = pick(row(None), spread(doubled), [i + (i & 1) * _REAL for i in range(_REAL)])
        best = builder.add(higher(onward, builder.add(without, extra)), spread(gain))
        builder.store(higher(builder.load(address(current), align=4), best), address(target), 4)

    return types.void(*given), generate


if TYPE_CHECKING:

    def relax(
        rest: Array[Int32], target: int, current: int, source: int, gain: int, doubled: int
    ) -> None:
        """`target = max(current, source + gain)` on the 18 lanes from each of these flat indices.

        A Pullman lane may also take its plain neighbour in `source`, plus `doubled`.
        """

else:

    @intrinsic
    def relax(context, rest, target, current, source, gain, doubled):
        return _relax(context, rest, target, current, source, gain, doubled)
