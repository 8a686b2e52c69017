from dataclasses import replace

import pytest

from revenue import InputError
from revenue.board.rules import MINORS
from revenue.simulation.estimates import mean, share
from revenue.simulation.record import GameRecord, MinorRecord
from revenue.simulation.summary import summarise


def record(seed, *worths, end="bank", price=100):
    result = dict(zip(("$a$", "<b>"), worths, strict=True))
    minors = dict.fromkeys(MINORS, MinorRecord(0, price, 300))
    return GameRecord(seed, True, end, 700 + seed, result, "8", 12, minors)


RECORDS = [
    record(0, 9, 1, price=70),
    record(1, 5, 5),
    record(2, 0, 3, end="bankruptcy"),
    record(3, 2, 1, price=90),
    GameRecord(4, error="at action 1: broken"),
    replace(record(5, 0, 1), finished=False, end=None),
]


def test_intervals_equal_the_textbook_values():
    assert share(8, 10) == pytest.approx((0.8, 0.490, 0.943), abs=1e-3)
    assert share(0, 10) == pytest.approx((0, 0, 0.278), abs=1e-3)
    assert mean([1, 3]) == pytest.approx((2, 2 - 12.706, 2 + 12.706))
    assert mean([0, 2] * 5) == pytest.approx((1, 1 - 2.262 / 3, 1 + 2.262 / 3), abs=2e-3)
    assert mean([4]) == (4, None, None)


def test_only_finished_games_count_and_a_tie_is_split():
    summary = summarise(RECORDS)
    assert (summary.finished, summary.failed, summary.unfinished) == (4, (4,), (5,))
    assert [seat.wins.value for seat in summary.seats.values()] == [2.5 / 4, 1.5 / 4]
    assert [estimate.value for estimate in summary.minors["7"]] == [90, 300, 210]
    assert (summary.endings["bank"].value, summary.length["actions"].value) == (0.75, 701.5)
    assert "Failed: 1 (seeds 4)" in str(summary) and "75% (30 to 95)" in str(summary)


@pytest.mark.parametrize(("count", "kind", "start"), [(1, "png", b"\x89PNG"), (6, "SVG", b"<?xml")])
def test_the_plot_has_the_format_of_its_name(tmp_path, count, kind, start):
    summarise(RECORDS[:count]).plot(tmp_path / f"plot.{kind}")
    assert (tmp_path / f"plot.{kind}").read_bytes().startswith(start)


def test_without_a_finished_game_there_is_only_a_count(tmp_path):
    summary = summarise(RECORDS[4:5])
    assert str(summary) == "Finished games: 0\nFailed: 1 (seeds 4)"
    with pytest.raises(InputError, match="nothing to plot"):
        summary.plot(tmp_path / "plot.png")
