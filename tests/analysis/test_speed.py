import json
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import InputError
from revenue.analysis.bench.speed import Timing, backend_times, changes, contradict, read_report

SAVED = json.loads((Path(__file__).parent / "samples" / "bench-v1.json").read_text("utf-8"))
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def with_summary(**fields):
    return {**SAVED, "backends": [{**SAVED["backends"][0], **fields}]}


def test_a_summary():
    timings = [Timing(50, 50, 1, 10, 90), Timing(50, 60, 8, 20, 120), Timing(0, 0, 2, 0, None)]
    summary = backend_times("numba", ["a", "b", "c"], timings)
    assert msgspec.structs.astuple(summary) == ("numba", 3, 2, 2, 8, 11, "b", 30, 120)


def test_back_ends_contradict_only_where_a_run_beats_a_bound():
    proved = Timing(50, 50, 1, 1, None)
    assert not contradict([proved, Timing(40, 70, 1, 1, None)])
    assert contradict([proved, Timing(60, 70, 1, 1, None)])


def test_version_1_is_read_and_compared():
    earlier = read_report(SAVED)
    now = read_report(with_summary(median_seconds=earlier.backends[0].median_seconds / 2, nodes=1))
    [change] = changes(now, earlier)
    assert (change.median_speedup, change.total_speedup) == (pytest.approx(2), 1)
    assert change.same_signature is False
    assert changes(earlier, earlier)[0].same_signature is True
    assert changes(read_report(with_summary(proved=0)), earlier)[0].same_signature is None


@given(st.sampled_from([*SAVED, *SAVED["backends"][0]]), ANYTHING)
def test_any_saved_result_compares_or_is_refused(key, value):
    data = {**SAVED, key: value} if key in SAVED else with_summary(**{key: value})
    with suppress(InputError):
        assert all(c.median_speedup > 0 for c in changes(read_report(SAVED), read_report(data)))
