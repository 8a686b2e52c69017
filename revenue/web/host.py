"""What a route may ask of the host that runs it: the server, or the browser's worker."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from revenue.web.documents import Opened


PROGRESS_SECONDS = 0.1  # a host passes on one report in this time


class Cancelled(BaseException):
    """The player no longer wants the answer. As with Ctrl-C, `except Exception` lets it pass."""


class Host(NamedTuple):
    opened: "Opened | None" = None  # the FILE of `serve`
    static: bool = False  # a bundle, which has no disk and cannot reach another site
    on_progress: Callable[[int, int, str], object] | None = None


HOST = ContextVar("host", default=Host())  # noqa: B039, as a tuple cannot change


def progress(done: int, total: int, text: str = "") -> None:
    """Tell the player how far long work has come, or raise `Cancelled` if they have stopped it.

    It is cheap, so call it for every piece. `total` is 0 where it is not known.
    """
    if report := HOST.get().on_progress:
        report(done, total, text)
