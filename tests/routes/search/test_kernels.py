import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from types import FunctionType

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Position, solve
from revenue.board.hexes import HEXES
from revenue.board.rules import PHASES
from revenue.board.tiles import TILES
from revenue.routes.solver.search.common import cutoff
from revenue.routes.solver.search.jit import kernel
from revenue.routes.solver.search.network import UNIT
from tests.support import ROOT, run_program, suite


def test_the_data_is_as_the_search_assumes():
    assert len(HEXES) <= 128
    for place in (*HEXES.values(), *TILES.values()):
        assert len({centre.values for centre in place.centres}) <= 1
        assert all(value % UNIT == 0 for centre in place.centres for value in centre.values)
    for phase in PHASES.values():
        assert phase.bonus % UNIT == 0
        assert phase.site_bonus_cap in [phase.bonus * tokens for tokens in range(1, 8)]


@given(st.lists(st.integers(-20, 20), min_size=1), st.integers(1, 12))
def test_cutoff_keeps_exactly_the_highest(ranks, keep):
    lowest, ties = cutoff.py_func(np.array(ranks), len(ranks), keep)
    kept = [rank for rank in ranks if rank > lowest] + [lowest] * min(ties, ranks.count(lowest))
    assert sorted(kept) == sorted(ranks)[-keep:]


def test_warming_up_leaves_nothing_to_compile_on_the_clock():
    for case in suite("dense")[:10]:
        solve(Position.from_dict(case["position"]))
    kernels = {
        item
        for name, module in list(sys.modules.items())
        if name.startswith("revenue.routes.solver.search")
        for item in vars(module).values()
        if getattr(item, "targetoptions", {}).get("nogil")
    }
    assert [len(each.signatures) for each in kernels] == [1] * 9


def test_two_first_runs_at_once_where_the_package_cannot_be_written(tmp_path):

    for folder in ("revenue", "maps"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__py*__"))
    # A file in its place keeps even root from making the folder.
    (tmp_path / "revenue/routes/solver/search/__pycache__").touch()
    env = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    env |= {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "home/cache")}

    def solved(_=None):
        return run_program("solve", "example:late", "--json", cwd=tmp_path, env=env)

    with ThreadPoolExecutor() as pool:
        firsts = list(pool.map(solved, range(2)))
    later = solved()
    assert [json.loads(run.stdout)["revenue"] for run in (*firsts, later)] == [970] * 3
    assert all(run.stderr.count("\n") == run.stderr.count("Compiling") <= 1 for run in firsts)
    assert any(run.stderr for run in firsts)
    assert later.stderr == ""


def doubled(number):
    return 2 * number


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Gives a kernel as a new process would meet it."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return lambda: kernel(FunctionType(doubled.__code__, globals()))


@pytest.mark.parametrize(("files", "size"), [("*.nbi", 0), ("*.nbi", 40), ("*.nbc", 1000)])
def test_a_damaged_cache_is_compiled_again_and_mended(fresh_kernel, tmp_path, files, size):
    assert fresh_kernel()(2) == 4
    (path,) = tmp_path.rglob(files)
    os.truncate(path, size)
    again, later = fresh_kernel(), fresh_kernel()
    assert (again(3), later(4)) == (6, 8)
    assert not again.stats.cache_hits and later.stats.cache_hits


def test_a_full_disk_costs_only_the_cache(fresh_kernel, tmp_path, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert fresh_kernel()(2) == 4
    assert not list(tmp_path.rglob("*.nb?"))
