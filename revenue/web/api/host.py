"""What a route may ask of the host that runs it: the server, or the browser's worker."""

from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from revenue.web.api.documents import Opened


PROGRESS_SECONDS = 0.1  # a host passes on one report in this time


class Host(NamedTuple):
    opened: "Opened | None" = None  # the FILE of `serve`
    static: bool = False  # a bundle, which has no disk and cannot reach another site
    guest_path: str | None = None  # where the page opens without FILE, if the server has a key
    links: tuple[str, ...] = ()  # by which other devices reach the page, with the key


HOST = ContextVar("host", default=Host())  # noqa: B039, as a tuple cannot change
