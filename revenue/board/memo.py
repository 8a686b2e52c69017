"""A cache that is a dict, for facts that are asked of every piece of a board."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Works out an entry when it is first asked for, and begins anew when it has `most`.

    Finding one takes half as long as with `lru_cache`.
    """

    def __init__(self, work_out: Callable[[K], V], most: int = 8192) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        self[key] = value = self._work_out(key)
        return value
