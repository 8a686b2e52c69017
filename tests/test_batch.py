"""Workers are new processes, so the functions sent to them come from the standard library."""

import itertools
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from revenue import batch
from revenue.batch import BatchError, WorkerDied, run_batch
from tests.support import ROOT

PID = "__import__('os').getpid()"
SLEEP = "__import__('time').sleep({})"
DIE = "__import__('os')._exit(1)"


def values(outcomes):
    return [outcome.result() for outcome in outcomes]


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_their_order_and_a_failure_stays_with_its_item(jobs):
    items = [SLEEP.format(0.1), "1/0", *map(str, range(40))]
    slow, failed, *rest = run_batch(eval, items, jobs=jobs)
    assert (slow.value, slow.error) == (None, None)
    assert (failed.item, type(failed.error)) == ("1/0", ZeroDivisionError)
    assert values(rest) == list(range(40))


def test_one_job_or_one_item_needs_no_process():
    assert values(run_batch(eval, [PID, PID], jobs=1)) == [os.getpid()] * 2
    assert values(run_batch(eval, [PID], jobs=4)) == [os.getpid()]
    assert os.getpid() not in values(run_batch(eval, [PID, PID], jobs=2))
    assert values(run_batch(eval, [PID], jobs=1, isolate=True)) != [os.getpid()]
    assert values(run_batch(eval, [], jobs=2)) == []


def test_input_is_read_only_a_little_ahead():
    numbers = itertools.count()
    with closing(run_batch(abs, numbers, jobs=2)) as outcomes:
        assert values(itertools.islice(outcomes, 5)) == [0, 1, 2, 3, 4]
    assert next(numbers) < 30


def test_closing_ends_busy_workers():
    before = set(multiprocessing.active_children())
    with closing(run_batch(time.sleep, [0, 600, 600, 600], jobs=2)) as outcomes:
        next(outcomes)
    assert set(multiprocessing.active_children()) <= before


def test_only_the_item_that_kills_its_worker_fails():
    outcomes = list(run_batch(eval, [SLEEP.format(0.2), DIE, *map(str, range(30))], jobs=2))
    assert [type(o.error) for o in outcomes if o.error] == [WorkerDied]
    assert outcomes[1].error
    assert values(outcomes[2:]) == list(range(30))


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal to a process group")
def test_ctrl_c_ends_the_batch_quietly():
    script = (
        "import time; from revenue.batch import run_batch\n"
        "try:\n"
        "    for _ in run_batch(time.sleep, [0, 600, 600], jobs=2): print('on', flush=True)\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == "on\n"
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == ("stopped\n", "")


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed():
    distributed = pytest.importorskip("distributed")
    items = ["1/0", *(f"{SLEEP.format(0.01)} or {n}" for n in range(100))]
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        outcomes = run_batch(eval, items, scheduler=cluster.scheduler_address)
        assert isinstance(next(outcomes).error, ZeroDivisionError)
        os.kill(cluster.workers[0].pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        assert values(outcomes) == list(range(100))


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(batch, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(BatchError, match=f"no Dask scheduler answers at '{address}'"):
            next(run_batch(abs, [1], scheduler=address))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BatchError, match=r"\[cluster\]"):
        next(run_batch(abs, [1], scheduler="unused"))
