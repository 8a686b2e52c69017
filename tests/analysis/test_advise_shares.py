"""Advice on shares and bids, and on what a train rusts for the others."""

import csv

import pytest

from revenue import Game, advise, load_game, solve
from tests.analysis.boards import LINE
from tests.commands import games
from tests.game.scores import MIDDLE
from tests.game.tables import A, B, Table, play
from tests.support import GAMES, needs_games


def stock_round(holdings, operated=True, players="ABC"):
    table = Table("rulebook", "3", players, tiles=LINE)
    return table.corporation("BNR", holdings, "C8", 150, "32", operated=operated).stock_round()


def test_a_corporation_s_row():
    game = stock_round({B: 4, A: 1})
    [row] = advise(game).shares
    revenue = solve(game.position(), "BNR").revenue
    assert (row.price, row.revenue, row.per_share, row.held) == (100, revenue, revenue // 10, 1)
    assert [(each.train, each.by) for each in row.rusting] == [("2", "4"), ("3", "6")]
    assert (row.next_train, row.lacking, row.treasury_shares) == ("3", 50, 5)
    assert row.actions == ("buy BNR from treasury",)


@pytest.mark.parametrize(
    ("holdings", "operated", "now", "after_buying"),
    [
        ({B: 4, A: 2}, True, "B", "B"),
        ({B: 4, A: 1}, True, None, "B"),
        ({B: 5}, True, None, None),
        ({B: 4, A: 2}, False, None, None),
        ({B: 3, A: 2, 2: 3}, True, None, None),
        ({A: 4, B: 2}, True, None, None),
    ],
)
def test_who_could_leave_a_corporation_to_you(holdings, operated, now, after_buying):
    game = stock_round(holdings, operated)
    [row] = advise(game).shares
    assert (row.could_leave_it, row.could_leave_it_if_you_buy) == (now, after_buying)
    if after_buying:
        play(game, "buy BNR", "sell BNR 4")
        assert game.corporation("BNR").president.name == "A"


def test_a_corporation_without_a_home_yet_has_a_row():
    game = play(Table("rulebook", "5", tiles=LINE).stock_round(), "par BNR 100")
    assert [(row.revenue, row.floated) for row in advise(game, top=1).shares] == [(0, False)]


def test_minors_are_ranked_by_their_worth_over_a_game_with_the_most_to_bid():
    advice = advise(Game.new(["A", "B", "C", "D"]))
    order = [option.minor for option in advice.minors]
    assert order.index("14") < 4 and order.index("5") > 7
    bids = [option.most_to_bid for option in advice.minors]
    assert bids == sorted(bids, reverse=True) and 1400 - 15 * 5 < sum(bids) <= 1400
    assert "is an estimate" in str(advice)


def test_nobody_is_told_to_bid_more_than_they_have_or_need():
    game = play(Game.new(["A", "B"]), "bid 1 700", "pass")
    bids = {option.minor: option.most_to_bid for option in advise(game, time_limit=0).minors}
    assert (bids["1"], bids["14"]) == (None, 55)


def test_a_train_that_starts_a_phase_is_priced_for_everybody():
    game = Game.from_table(MIDDLE.replace("pool trains:", "pool trains: 3 3 3"))
    offer = next(each for each in advise(game, top=1).trains if each.train == "4")
    [loss] = offer.rivals
    assert (loss.company, loss.player, loss.loses, loss.trains) == ("FS", "Bo", ("2",), ("3",))


@needs_games
def test_the_real_game_s_first_4_train_and_fifth_stock_round():
    game = load_game(GAMES / "74045.json")
    before = game.at(429)
    losses = advise(before).trains[0].rivals
    after = play(before.copy(), "buy 4")
    for loss in losses:
        assert loss.revenue == solve(after.position(), loss.company).revenue
    assert {loss.company: loss.gain for loss in losses}["DR"] == -210
    assert len(advise(game.at(622)).shares) == 8


def test_advice_as_csv_keeps_names_as_text(cli, tmp_path):
    table = MIDDLE.replace("OR 3.1", "SR 3").replace("Ann", "@Ann")
    path = games.write(tmp_path / "g.json", Game.from_table(table))
    first, second = csv.DictReader(cli("advise", path, "--csv").out.splitlines())
    assert (first["section"], first["president"], second["price"]) == ("shares", "'@Ann", "82")
    rows = list(csv.DictReader(cli("advise", path, "--company", "all", "--csv").out.splitlines()))
    assert {row["company"] for row in rows} == {"BNR", "FS"}
    assert cli("advise", path, "--csv", "--json").code == 2
