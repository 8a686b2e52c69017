"""How long work tells how far it has come, and how it is cancelled.

The work calls `report` or `checkpoint`. Whoever waits for it is `watching`, and may raise
`Cancelled`. Nothing has to be handed down through the functions between the two.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple


class Cancelled(BaseException):
    """The answer is no longer wanted. As with Ctrl-C, `except Exception` lets it pass."""


class Progress(NamedTuple):
    doing: str = ""
    done: int = 0
    total: int = 0  # 0 where it is not known
    reached: Any = None  # completes `doing`: the round being played, or the best total so far

    def __str__(self) -> str:
        return self.doing if self.reached is None else f"{self.doing} {self.reached}"


Watcher = Callable[[Progress], object]


@dataclass(slots=True)
class _Watch:
    watcher: Watcher
    outer: "_Watch | None"
    latest: Progress
    within_part: bool = False


_WATCH: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Work on this thread calls `watcher` every few milliseconds, with its latest `Progress`."""
    outer = _WATCH.get()
    earlier = _WATCH.set(outer if watcher is None else _Watch(watcher, outer, Progress()))
    try:
        yield
    finally:
        _WATCH.reset(earlier)


def is_watched() -> bool:
    """If not, work need not prepare its reports."""
    return _WATCH.get() is not None


def checkpoint() -> None:
    """A place where work may be cancelled. It is cheap, and every step of the core has one."""
    watch = _WATCH.get()
    while watch:
        watch.watcher(watch.latest)
        watch = watch.outer


def report(doing: str, done: int = 0, total: int = 0, reached: object = None) -> None:
    """A checkpoint with news."""
    for watch in _listening():
        watch.latest = Progress(doing, done, total, reached)
    checkpoint()


@contextmanager
def part(doing: str, done: int = 0, total: int = 0) -> Iterator[None]:
    """Report one part of a larger job. Reports from inside it count only as checkpoints."""
    report(doing, done, total)
    watches = list(_listening())
    for watch in watches:
        watch.within_part = True
    try:
        yield
    finally:
        for watch in watches:
            watch.within_part = False


def _listening() -> Iterator[_Watch]:
    watch = _WATCH.get()
    while watch:
        if not watch.within_part:
            yield watch
        watch = watch.outer
