"""A dict that cannot change, for the pieces of a position."""

from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


# Not a MappingProxyType, which can be neither pickled nor copied, nor written as JSON.
class FrozenDict(dict[K, V]):
    __slots__ = ()

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a position cannot be changed; what_if gives a changed copy")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)
