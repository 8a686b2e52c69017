"""The progress of long work, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from revenue.commands import output
from revenue.progress import Progress, watching

if TYPE_CHECKING:
    from rich import progress as bars

_FIRST, _REDRAW, _NEW_LINE = 0.5, 0.1, 5.0  # seconds


@contextmanager
def ticking(patient: bool = False) -> Iterator[None]:
    """Show the progress of the work inside, which must print nothing itself."""
    with closing(Ticker(patient)) as ticker, watching(ticker):
        yield


class Ticker:
    """A watcher. A terminal gets a bar; a log a line now and then, if the user is `patient`."""

    def __init__(self, patient: bool = False) -> None:
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._wanted = patient or self._terminal
        self._due = monotonic() + _FIRST
        self._bar: bars.Progress | None = None

    def __call__(self, progress: Progress) -> None:
        if not (self._wanted and progress.doing and monotonic() >= self._due):
            return
        self._due = monotonic() + (_REDRAW if self._terminal else _NEW_LINE)
        if not self._terminal:
            done = f" ({progress.done / progress.total:.0%})" if progress.total else ""
            output.complain(f"{progress}{done}")
            return
        bar = self._bar = self._bar or _new_bar()
        bar.update(
            bar.task_ids[0],
            description=str(progress),
            completed=progress.done,
            total=progress.total or None,
        )
        bar.start()
        bar.refresh()

    def close(self) -> None:
        """Take the bar away, until there is news."""
        if self._bar and self._bar.live.is_started:
            self._bar.stop()


def _new_bar() -> "bars.Progress":
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    )
    bar.add_task("", total=None)
    return bar
