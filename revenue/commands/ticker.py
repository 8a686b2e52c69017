"""One line of progress on standard error, for work that takes a while."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from revenue.commands import output
from revenue.progress import Progress, watching

_FIRST, _REDRAW, _NEW_LINE = 0.5, 0.1, 5.0  # seconds


@contextmanager
def ticking(patient: bool = False) -> Iterator[None]:
    """Show the progress of the work inside, which must print nothing itself."""
    ticker = _Ticker(patient)
    try:
        with watching(ticker.tick):
            yield
    finally:
        ticker.clear()


class _Ticker:
    """A terminal gets the line redrawn. A log gets one now and then, if the user is `patient`."""

    def __init__(self, patient: bool) -> None:
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._wanted = patient or self._terminal
        self._due: float | None = None
        self._width = 0

    def clear(self) -> None:
        if self._width:
            self._redraw("")

    def tick(self, progress: Progress) -> None:
        now = monotonic()
        if self._due is None:
            self._due = now + _FIRST
        elif self._wanted and progress.doing and now >= self._due:
            self._due = now + (_REDRAW if self._terminal else _NEW_LINE)
            text = (
                f"{progress} ({progress.done / progress.total:.0%})"
                if progress.total
                else str(progress)
            )
            (self._redraw if self._terminal else output.complain)(text)

    def _redraw(self, text: str) -> None:
        with suppress(OSError):
            sys.stderr.write(f"\r{text:<{self._width}}\r{text}")
            sys.stderr.flush()
        self._width = len(text)
