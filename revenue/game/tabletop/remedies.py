"""What to do about a table that is refused: add a line to its file, or fill in the page's form."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IN_FORM = ContextVar("in_form", default=False)


@contextmanager
def in_form() -> Iterator[None]:
    earlier = _IN_FORM.set(True)
    try:
        yield
    finally:
        _IN_FORM.reset(earlier)


def remedy(file: str, form: str) -> str:
    return form if _IN_FORM.get() else file
