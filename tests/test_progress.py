"""Every long job tells its watcher how far it has come, and stops when that cancels it."""

import pytest

from revenue import (
    Game,
    Position,
    advise,
    audit,
    finish,
    heat_map,
    hint,
    make_bot,
    play_out,
    simulate,
    solve,
)
from revenue.progress import Cancelled, checkpoint, part, report, watching


@pytest.fixture(scope="module")
def game():
    game = Game.new(["Ann", "Bob", "Cy"])
    play_out(game, [make_bot("random", seed) for seed in range(3)])
    return game.at(game.runs()[3].action - 1)


@pytest.mark.parametrize(
    ("job", "text"),
    [
        (lambda _: solve(Position.example("late")), ""),
        (lambda _: solve(Position.example("middle"), backend="ortools"), ""),
        (audit, "Comparing every run with the best"),
        (finish, "Playing OR 1.1"),
        (hint, "Weighing the moves"),
        (lambda _: list(simulate(2)), "Playing games"),
        (lambda _: list(simulate(2, jobs=2)), "Playing games"),
    ],
)
def test_a_job_reports_and_can_be_cancelled(game, job, text):
    heard, before = [], game.to_json()

    def cancel_at_second(progress):
        heard.append(str(progress))
        if len(heard) == 2 or not text:
            raise Cancelled

    with pytest.raises(Cancelled), watching(cancel_at_second):
        job(game)
    assert heard[0] == text and game.to_json() == before


@pytest.mark.parametrize(
    ("job", "text"),
    [
        (lambda: advise(Position.example("middle")), "Looking at later turns"),
        (lambda: advise(Game.new(["Ann", "Bob", "Cy"])), "Planning for each minor"),
        (lambda: heat_map(Position.example("middle")), "Pricing tokens"),
    ],
)
def test_advice_and_heat_maps_can_be_cancelled_part_way(job, text):
    def cancel_once_begun(progress):
        if progress.done:
            raise Cancelled(progress)

    with pytest.raises(Cancelled) as stopped, watching(cancel_once_begun):
        job()
    [progress] = stopped.value.args
    assert progress.doing == text and progress.done < progress.total


def test_a_part_hides_the_reports_inside_it_only_from_those_who_watch_the_whole():
    whole, inner = [], []
    with watching(whole.append):
        with part("Games", 1, 2), watching(inner.append):
            report("Playing", reached="OR 1.1")
        report("Saving")
    checkpoint()
    assert list(map(str, whole)) == ["Games", "Games", "Saving"]
    assert list(map(str, inner)) == ["Playing OR 1.1"]
