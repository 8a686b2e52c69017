"""What the commands that run batches share: `--jobs`, `--scheduler` and a progress bar."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from revenue.errors import InputError, printable

if TYPE_CHECKING:
    from revenue.batch import Outcome

T = TypeVar("T")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

MAX_JOBS = 256


def batch_options(command: F) -> F:
    """Give a command the arguments `jobs: int | None` and `scheduler: str | None`."""
    jobs = click.option(
        "--jobs",
        "-j",
        type=click.IntRange(1, MAX_JOBS),
        metavar="J",
        help="The number of local processes to use.",
    )
    scheduler = click.option(
        "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."
    )
    return jobs(scheduler(command))


@contextmanager
def batch(
    function: Callable[[T], R],
    items: Iterable[T],
    label: str,
    *,
    jobs: int | None,
    scheduler: str | None,
    total: int | None = None,
    isolate: bool = False,
) -> Iterator[Iterator["Outcome[T, R]"]]:
    """`with batch(...) as outcomes:` is `run_batch` with a progress bar and our own errors."""
    import logging

    from revenue.batch import BatchError, run_batch

    # Dask logs tracebacks when it loses its scheduler; our own error says that in one line.
    logging.getLogger("distributed.client").disabled = True
    if total is None and isinstance(items, Sized):
        total = len(items)
    outcomes = run_batch(function, items, jobs=jobs, scheduler=scheduler, isolate=isolate)
    try:
        with closing(outcomes), closing(with_bar(outcomes, label, total)) as shown:
            yield shown
    except BatchError as error:
        raise InputError(printable(str(error)), "--scheduler") from None


def with_bar(items: Iterable[T], label: str, total: int | None) -> Generator[T, None, None]:
    """The items, with a bar on standard error if that is a terminal."""
    if not sys.stderr.isatty() or total == 1:
        yield from items
        return
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn(label, markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn() if total else bars.TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    with bar:
        task = bar.add_task(label, total=total)
        for item in items:
            # The caller may print now, so the bar must be out of the way on a shared terminal.
            if sys.stdout.isatty():
                bar.stop()
            yield item
            bar.advance(task)
            bar.start()
