"""One line of progress on standard error, for a search whose best answer keeps changing."""

import sys
from contextlib import suppress
from time import monotonic
from typing import Self

from revenue.commands import output

_FIRST, _REDRAW, _NEW_LINE = 0.5, 0.1, 5.0  # seconds


class Ticker:
    """A terminal gets the line redrawn. A log gets one now and then, if the user is `patient`."""

    def __init__(self, patient: bool) -> None:
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._wanted = patient or self._terminal
        self._due: float | None = None
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._redraw("")

    def tick(self, text: str) -> None:
        now = monotonic()
        if self._due is None:
            self._due = now + _FIRST
        elif self._wanted and now >= self._due:
            self._due = now + (_REDRAW if self._terminal else _NEW_LINE)
            (self._redraw if self._terminal else output.complain)(text)

    def _redraw(self, text: str) -> None:
        with suppress(OSError):
            sys.stderr.write(f"\r{text:<{self._width}}\r{text}")
            sys.stderr.flush()
        self._width = len(text)
