"""Run a function over many items, on local processes or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar, cast

from revenue.progress import checkpoint

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 5.0
_AHEAD = 8  # items for each worker, so that a slow one does not leave the others idle


class BatchError(Exception):
    """The batch as a whole cannot go on."""


class WorkerDied(Exception):
    """An item's process ended without an answer, also when the item was tried again alone."""


@dataclass(frozen=True, slots=True)
class Outcome(Generic[T, R]):
    """An item, with either the function's value or the exception that it raised."""

    item: T
    value: R | None = None
    error: Exception | None = None

    def result(self) -> R:
        """The value; raises the error if there is one."""
        if self.error is not None:
            raise self.error
        return cast(R, self.value)


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def run_batch(
    function: Callable[[T], R],
    items: Iterable[T],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    isolate: bool = False,
) -> Generator[Outcome[T, R], None, None]:
    """An outcome for each item, in order, as they come. Closing the generator stops the workers.

    `jobs` is the number of processes, by default one for each core. With `scheduler`, the address
    of a Dask scheduler, its workers are used instead. Function, items and values must pickle.
    One job or one item runs in this process, unless `isolate` asks for a new one.
    """
    if scheduler is not None:
        with closing(_Cluster(function, scheduler)) as cluster:
            yield from _in_order(cluster, items)
        return
    rest = iter(items)
    # Windows cannot wait for more than 61 processes.
    first = list(islice(rest, min(jobs or usable_cores(), 61 if os.name == "nt" else 1024)))
    if len(first) < (1 if isolate else 2):
        for item in chain(first, rest):
            yield _outcome(item, partial(function, item))
    else:
        with closing(_Processes(function, len(first))) as processes:
            yield from _in_order(processes, chain(first, rest))


def _outcome(item: T, get: Callable[[], R]) -> Outcome[T, R]:
    try:
        return Outcome(item, get())
    except Exception as error:
        return Outcome(item, error=error)


def _in_order(
    workers: "_Processes[T, R] | _Cluster[T, R]", items: Iterable[T]
) -> Iterator[Outcome[T, R]]:
    for item in items:
        workers.submit(item)
        if len(workers.waiting) >= workers.ahead:
            yield workers.take()
    while workers.waiting:
        yield workers.take()


class _Processes(Generic[T, R]):
    def __init__(self, function: Callable[[T], R], jobs: int) -> None:
        self.function = function
        self.jobs = jobs
        self.ahead = _AHEAD * jobs
        self.waiting: deque[tuple[T, Future[R]]] = deque()
        self._open()

    def _open(self) -> None:
        # A fork would copy locks that numba's or OR-Tools's threads hold.
        context = multiprocessing.get_context("spawn")
        self.watched, self.lifeline = context.Pipe(duplex=False)
        self.pool = ProcessPoolExecutor(self.jobs, context, _start_worker, (self.watched,))

    def close(self) -> None:
        if self.waiting:
            self.lifeline.close()
        self.pool.shutdown(cancel_futures=True)
        self.lifeline.close()
        self.watched.close()

    def submit(self, item: T) -> None:
        self.waiting.append((item, self._start(item)))

    def take(self) -> Outcome[T, R]:
        if _lost(self.waiting[0][1]):
            self._recover()
        item, future = self.waiting.popleft()
        return _outcome(item, future.result)

    def _start(self, item: T) -> Future[R]:
        try:
            with _ctrl_c_held():
                return self.pool.submit(self.function, item)
        except (BrokenExecutor, OSError):  # the latter if the pool breaks during the call
            return _failed(BrokenExecutor())

    def _recover(self) -> None:
        """One dead worker fails every item. Try the first alone, to learn if it was the cause."""
        item = self.waiting[0][0]
        self._reopen()
        self.waiting[0] = item, self._start(item)
        if _lost(self.waiting[0][1]):
            self.waiting[0] = item, _failed(WorkerDied("its worker process died, twice"))
            self._reopen()
        self.waiting = deque(
            (item, future if future.done() and not _lost(future) else self._start(item))
            for item, future in self.waiting
        )

    def _reopen(self) -> None:
        self.close()
        self._open()


def _failed(error: Exception) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_exception(error)
    return future


def _wait(future: Any) -> object:
    """For a future of the pool's or of Dask's. Gives what it failed with, if it did."""
    while True:
        checkpoint()
        try:
            return future.exception(0.2)  # on Windows, Ctrl-C cannot end a wait that has no limit
        except Exception as error:
            if not isinstance(error, TimeoutError):
                return error


def _lost(future: Future[Any]) -> bool:
    """Wait for an item, and say whether its pool broke first."""
    return isinstance(_wait(future), BrokenExecutor) or future.cancelled()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started inside never sees Ctrl-C, not even while it is still importing."""
    mask = getattr(signal, "pthread_sigmask", None)
    before = mask(signal.SIG_BLOCK, [signal.SIGINT]) if mask else None
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and end as soon as it lets go of the lifeline or dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class _Cluster(Generic[T, R]):
    """Dask itself runs again whatever a lost worker had."""

    def __init__(self, function: Callable[[T], R], address: str) -> None:
        self.function = function
        self.client = _connect(address)
        self.waiting: deque[tuple[T, Any]] = deque()
        threads = sum(self.client.nthreads().values())
        self.ahead = _AHEAD * max(threads, 8)  # workers may still be on their way
        if not threads:
            logging.getLogger(__name__).warning("waiting for a worker to join the Dask cluster")

    def close(self) -> None:
        self.client.close()

    def submit(self, item: T) -> None:
        try:
            # As an argument, the item would be searched for Dask's own keys and tasks.
            future = self.client.submit(partial(self.function, item), pure=False)
        except Exception as error:
            raise BatchError(f"the Dask scheduler takes no work: {error}") from None
        self.waiting.append((item, future))

    def take(self) -> Outcome[T, R]:
        item, future = self.waiting.popleft()
        _wait(future)
        outcome: Outcome[T, R] = _outcome(item, future.result)
        if isinstance(outcome.error, CancelledError):
            raise BatchError("the connection to the Dask scheduler was lost")
        return outcome


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise BatchError("Dask is not installed; install 18eu with its extra [cluster]") from None
    if not address.strip():
        raise BatchError("the address is empty")  # Dask would start a cluster of its own
    client: Any = distributed.Client
    try:
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise BatchError(f"no Dask scheduler answers at {address!r}: {error}") from None
