"""What the commands that run batches share: `--jobs`, `--scheduler` and a progress bar."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing, contextmanager, nullcontext
from itertools import count, islice
from typing import TYPE_CHECKING, Any, TypeVar

import click

from revenue.commands.ticker import Ticker
from revenue.errors import InputError
from revenue.progress import part, watching
from revenue.text import printable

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
    """The items, with a bar while each is awaited. A single one shows its own progress."""
    rest = iter(items)
    with closing(Ticker()) as ticker:
        for done in count():
            counting = part(label if total else f"{label}: {done}", done, total or 0)
            with watching(ticker), nullcontext() if total == 1 else counting:
                following = list(islice(rest, 1))
            if not following:
                return
            if sys.stdout.isatty():  # the caller may print now, on the same terminal
                ticker.close()
            yield from following
