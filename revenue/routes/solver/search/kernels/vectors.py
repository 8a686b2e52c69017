"""Vector operations on a node's whole row of completions, which numba does not find by itself.

A row has two columns of 16 bits for each number of cities that a train may still count: the best
completion without the Pullman, and the best with the Pullman still to be placed. Sums saturate.
At the low end that only raises a bound, and the high end is out of a route's reach (see `prices`).
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from llvmlite import ir

from revenue.compiled.jit import operation, vector_type
from revenue.compiled.structs import Array, CoreRecord, Short
from revenue.routes.solver.search.interface import LONGEST_TRAIN

_WIDTH = 2 * LONGEST_TRAIN
HOPELESS = -(1 << 15)  # no completion
HIGHEST = (1 << 15) - 1

_SHORT, _INDEX = ir.IntType(16), ir.IntType(32)
_VECTOR = ir.VectorType(_SHORT, _WIDTH)


class Row(CoreRecord):
    completions: Annotated[Array[Short], _WIDTH]  # [2 * cities + with_pullman]


@vector_type(_VECTOR)
class Vector:
    """A row's worth of numbers, in registers."""


def _pick(builder: Any, one: Any, other: Any, columns: Iterable[int]) -> Any:
    """Columns of the two vectors, those of `other` being numbered after those of `one`."""
    return builder.shuffle_vector(
        one, other, ir.Constant(ir.VectorType(_INDEX, _WIDTH), [*columns])
    )


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), builder.trunc(value, _SHORT), _INDEX(0))
    return _pick(builder, first, first, [0] * _WIDTH)


def _higher(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.icmp_signed(">", one, other), one, other)


def _lower(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.icmp_signed("<", one, other), one, other)


def _plus(builder: Any, vector: Any, amount: Any) -> Any:
    name, kind = f"llvm.sadd.sat.v{_WIDTH}i16", ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
    add = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(add, [vector, _spread(builder, amount)])


def _after_city(builder: Any, vector: Any) -> Any:
    return _pick(builder, _VECTOR([HOPELESS] * _WIDTH), vector, range(_WIDTH - 2, 2 * _WIDTH - 2))


def _placed(builder: Any, vector: Any) -> Any:
    hopeless = _VECTOR([HOPELESS] * _WIDTH)
    return _pick(builder, hopeless, vector, [_WIDTH + i - 1 if i & 1 else i for i in range(_WIDTH)])


def _load(builder: Any, row: Any) -> Any:
    return builder.load(builder.bitcast(row, _VECTOR.as_pointer()), align=16)


def _store(builder: Any, row: Any, vector: Any) -> Any:
    builder.store(vector, builder.bitcast(row, _VECTOR.as_pointer()), align=16)
    return vector


spread: Callable[[int], Vector] = operation(_spread, Vector, int)
higher: Callable[[Vector, Vector], Vector] = operation(_higher, Vector, Vector, Vector)
lower: Callable[[Vector, Vector], Vector] = operation(_lower, Vector, Vector, Vector)
plus: Callable[[Vector, int], Vector] = operation(_plus, Vector, Vector, int)
load: Callable[[Row], Vector] = operation(_load, Vector, Row)
store: Callable[[Row, Vector], Vector] = operation(_store, Vector, Row, Vector)
# The completions that first count a city.
after_city: Callable[[Vector], Vector] = operation(_after_city, Vector, Vector)
# In each column with the Pullman, the completion that follows once it is placed.
placed: Callable[[Vector], Vector] = operation(_placed, Vector, Vector)
