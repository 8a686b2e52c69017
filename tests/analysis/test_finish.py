"""Scoring the last rounds."""

import re

import pytest

from revenue import Game, InputError, Position, finish
from revenue.board.rules import PRESETS
from tests.game.written import EARLY, LATE, MANUAL
from tests.released.test_games import SAVES
from tests.support import GAMES, needs_games


@needs_games
def test_the_worths_of_a_real_game_from_the_middle_of_its_last_set(cli):
    answer = cli("finish", GAMES / "74045.json", "--at", 760, "--json").json
    assert list(answer["worth"].values()) == [6324, 6520, 6359, 6947]
    assert answer["winners"] == ["Player D"] and answer["operated"] == ["FS", "RBSR", "RPR"]


@needs_games
def test_a_bank_that_only_just_lasts_shows_the_ending_that_the_real_game_had(cli):
    answer = cli("finish", GAMES / "74045.json", "--at", 677, "--json").json
    assert answer["bank_lasts"]["round"] == answer["other_ending"]["last_round"] == "OR 6.2"


def test_both_endings_are_scored_on_either_side_of_the_bank_s_last_coin():
    def scored(poorer):
        table = LATE.replace(": SR 6", ": OR 7.2").replace("bank: 2788", "")
        return finish(Game.from_table(table.replace("cash 3029", f"cash {3029 - poorer}")))

    short = scored(0).bank_short
    breaks, lasts = scored(short - 1), scored(short)
    assert (breaks.last_round, breaks.bank_short, breaks.bank_lasts) == ("OR 7.2", 1, None)
    assert (lasts.last_round, lasts.bank_lasts) == ("OR 8.2", ("OR 7.2", 0))
    for one, other in ((breaks, lasts), (lasts, breaks)):
        assert one.other_ending.last_round == other.last_round
        assert one.other_ending.worth["Bo"] == other.worth["Bo"] != one.worth["Bo"]
    assert "pays out 1 more, the game ends with OR 7.2" in str(lasts)
    assert "pays out 1 less, the game ends with OR 8.2" in str(breaks)
    assert scored(short + 2000).other_ending is None


def test_the_manual_s_examples(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.txt").write_text(LATE, "utf-8")
    shown = re.search(r"\$ 18eu finish table.txt\n(.*?)```", MANUAL, re.S)[1]
    outcome = cli("finish", "table.txt")
    assert (outcome.code, outcome.out, outcome.err) == (0, shown, "")
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], {})
    assert [path.name for path in tmp_path.iterdir()] == ["table.txt"]


def test_each_player_gets_a_tenth_of_every_run_for_each_share():
    game = Game.from_table(LATE)
    score = finish(game)
    for before, after in zip(game.seats, score.players, strict=True):
        paid = (n * r.pays[name] // 10 for name, n in before.shares.items() for r in score.rounds)
        assert (after.cash, after.shares) == (before.cash + sum(paid), before.shares)
    assert game == Game.from_table(LATE) and not score.forced


def test_the_bank_breaks_when_it_does():
    richer = LATE.replace("bank: 2788", "").replace("cash 3029", "cash 29")
    score = finish(Game.from_table(richer.replace("cash 2145", "cash 145")))
    assert [paid.round for paid in score.rounds] == ["OR 7.1", "OR 7.2", "OR 8.1", "OR 8.2"]
    assert score.bank_breaks == "OR 8.1"


def test_a_run_that_is_made_but_not_yet_paid_counts_as_it_was_made():
    game = Game.from_table("rules: standard\n" + LATE.replace(": SR 6", ": OR 7.2"))
    while game.turn.step != "run":
        game.apply("pass")
    game.apply("run 6: Berlin, Dresden")
    assert finish(game).rounds[0].pays["RBSR"] == game.turn.revenue < 520


def test_a_corporation_without_a_train_buys_one_with_its_president_s_money():
    score = finish(Game.from_table(LATE.replace("trains 8 8", "trains none")))
    assert score.forced == (
        "OR 7.1: Ann contributes 720",
        "OR 7.1: RPR buys an 8-train from the bank for 800",
    )
    assert "RPR" not in score.rounds[0].pays and score.rounds[1].pays["RPR"] > 0


def test_a_player_over_the_limit_sells_no_more_than_the_excess():
    text = LATE.replace("GSR 50%", "GSR 70%").replace("pool 30%", "pool 10%")
    text = text.replace("cash 369", "cash 369, pool 20%").replace("cash 612", "cash 612, pool 20%")
    score = finish(Game.from_table(text.replace("AIRS 20%, SNCF 20%, ", "")))
    assert score.forced == ("SR 6: Ann sells 1 share of GSR for 135",)


def test_a_game_in_which_nothing_earns_is_scored_as_it_stands():
    score = finish(Game.new(["A", "B"]))
    assert (score.ending, score.winners) == ("deadlock", ["A", "B"])
    assert "never breaks" in str(score) and "A and B share the win" in str(score)
    assert str(score).startswith("No company can run without building")


def test_many_equal_rounds_share_a_line():
    score = finish(Game.from_table(EARLY))
    assert len(score.rounds) > 100 and len(str(score).splitlines()) < 25


@pytest.mark.parametrize("name", ["standard-2", "site-rules-1002"])
def test_any_moment_of_a_game_can_be_finished(name):
    game = Game.from_dict(SAVES[name]["game"])
    assert finish(game).worth == game.result()
    steps = {played.before.step: played.id for played in game.history()}
    for action in [*steps.values(), *(played.id for played in game.history()[300::40])]:
        score = finish(game.at(action))
        assert score.optimal and f"with {max(score.worth.values())}." in str(score)


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("options", ["", "no_hints"])
def test_every_preset_can_be_finished(rules, options):
    game = Game.from_table(f"{LATE}\nrules: {rules}\noptions: {options}")
    assert finish(game).winners == ["Ann"]


def test_a_position_cannot_be_finished(cli):
    with pytest.raises(InputError, match="expected a Game"):
        finish(Position.example("late"))
    assert cli("finish", "example:late").code == 2
