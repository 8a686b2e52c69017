"""Advice between the operating rounds, against what the engine makes of the same moves."""

import json

from revenue import Game, advise, plan, solve
from tests.analysis.boards import LINE
from tests.game.tables import A, B, Table, every_preset, play


def with_a_minor_in_paris(rules, phase="3", trains="2", minor_trains="3", holdings=None):
    table = Table(rules, phase, tiles=LINE).minor("1", A, 70, minor_trains)
    return table.corporation("BNR", holdings or {B: 3}, "C8", 100, trains, operated=False)


@every_preset
def test_a_merger_adds_what_the_exchange_adds_in_the_engine(rules):
    game = with_a_minor_in_paris(rules).stock_round()
    [merger] = advise(game).mergers
    after = play(game.copy(), *merger.actions, f"token {merger.token}")
    assert (merger.minor, merger.corporation, merger.player) == ("1", "BNR", "A")
    assert merger.revenue == solve(after.position(), "BNR").revenue
    assert merger.gain == merger.revenue - solve(game.position(), "BNR").revenue > 0
    bnr = after.corporation("BNR")
    assert (merger.trains, merger.cash, merger.cash_gain) == (bnr.trains, bnr.cash, 70)


def test_the_token_is_weighed_by_itself_once_the_minor_has_gone():
    game = with_a_minor_in_paris("standard").stock_round()
    [before] = advise(game).mergers
    [now] = advise(play(game, *before.actions)).mergers
    assert (now.minor, now.revenue, now.actions) == (None, before.revenue, ("token A10-0",))
    assert now.gain == now.token_gain == before.token_gain


def test_another_players_merger_is_listed_without_a_move():
    game = play(with_a_minor_in_paris("standard").stock_round(), "pass")
    assert [(merger.player, merger.actions) for merger in advise(game).mergers] == [("A", ())]


def test_the_final_exchange_counts_discards_and_names_the_minors_that_close():
    table = with_a_minor_in_paris("standard", "5", "53", "4").minor("13", A)
    advice = advise(table.final_exchange())
    [merger] = advice.mergers
    assert (merger.trains, merger.discards) == (("5", "4"), ("3",))
    assert "Minor 13 cannot be exchanged" in str(advice)


def test_an_exchange_for_no_treasury_share_brings_nothing():
    table = with_a_minor_in_paris("standard", "5", "5", "4", {B: 6, A: 4})
    [merger] = advise(table.final_exchange()).mergers
    assert (merger.share, merger.token, merger.cash_gain, merger.trains) == (None, None, 0, ("5",))


@every_preset
def test_each_home_is_one_that_the_engine_offers(rules):
    table = Table(rules, "3", tiles=LINE).minor("1", A, 70, "2").minor("13", A, 5, "2")
    game = table.stock_round()
    ahead = advise(game).homes
    homes = advise(play(game, "par BNR 100"), top=None).homes
    assert {home.actions[0] for home in homes} == set(map(str, game.legal_actions()))
    assert [home.plan.total for home in homes] == [home.plan.total for home in ahead]
    best = homes[0]
    founded = play(game, *best.actions).position().what_if(company="BNR")
    assert (best.minor, best.cash, best.revenue) == ("1", 70, solve(founded).revenue)
    assert best.plan.total == plan(founded, turns=2, trains=best.expected_trains).plans[0].total


def test_from_phase_5_every_free_city_is_a_home():
    game = play(Table("standard", "5", tiles=LINE).stock_round(), "par BNR 100")
    homes = advise(game, top=None).homes
    assert len(homes) == len(game.legal_actions()) > 10 == len(advise(game).homes)
    assert homes[0].city in ("A10-0", "C8") and homes[0].expected_trains == ("5",)


def test_the_auction_gives_each_minors_first_two_turns():
    game = play(Game.new(["A", "B"]), "choose 2")
    advice = advise(game)
    minors = {option.minor: option for option in advice.minors}
    assert len(minors) == 15 and [m for m in minors if minors[m].on_sale] == ["2"]
    assert [turn.revenue for turn in minors["1"].plan.turns] == [90, 90]
    assert advice.optimal and "two tiles in its first turn" in str(advice)
    assert json.loads(json.dumps(advice.to_dict()))["company"] is None


def test_advice_with_no_time_says_that_it_was_cut_short():
    advice = advise(Game.new(["A", "B"]), time_limit=0)
    assert not advice.optimal and "cut short" in str(advice)
