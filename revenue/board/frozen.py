"""What positions, runs and results are made of, so that none of them can change."""

from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")

# For a frozen Struct, which is built ten times as fast as a frozen dataclass. With this,
# `dataclasses.replace` and `asdict` take it for one.
like_dataclass = dataclass(init=False, repr=False, eq=False, match_args=False)


# Not a MappingProxyType, which can be neither pickled nor copied, nor written as JSON.
class FrozenDict(dict[K, V]):
    __slots__ = ()

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a position cannot be changed; what_if gives a changed copy")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)
