"""Advice in games: it offers exactly what the engine lets the company do."""

import pytest

from revenue import Game, InputError, solve
from revenue.analysis.advise import advise
from revenue.bots import SensibleBot, play_out
from revenue.game.actions import Lay, PlaceToken
from tests.game.tables import A, B, Table, both_presets


def reachable(game):
    """The board and the cost after each sequence of lays and tokens that the engine lists."""
    company, boards = game.state.operating, {}

    def go(now):
        if now.state.operating != company or now.state.step not in ("track", "token"):
            return
        for action in now.legal_actions():
            after = now.copy()
            after.apply(action)
            if isinstance(action, Lay | PlaceToken):
                paid = [line for line in after.log[len(game.log) :] if " lays " in line]
                cost = sum(int(line.rpartition(" for ")[2]) for line in paid if " for " in line)
                boards[outcome(after, company)] = cost
            go(after)

    go(game)
    return boards


def outcome(game, company):
    board = game.position()
    return frozenset(board.tiles.items()), board.companies[company].tokens


@both_presets
def test_the_options_are_the_engines_own_moves(rules):
    played = Game.new(["A", "B", "C"], rules=rules)
    play_out(played, [SensibleBot(seat) for seat in range(3)])
    moments = [p.move.id for p in played.history() if p.before.step in ("track", "token")]
    for game in map(played.at, moments[2::19]):
        company, offered = game.state.operating, {}
        for row in advise(game, top=None).options:
            for option in (row, *row.equivalents):
                after = game.copy()
                if option.token and not option.tiles and after.state.step == "track":
                    after.apply("pass")
                for action in option.actions:
                    after.apply(action)
                assert solve(after.position(), company).revenue == option.revenue
                offered[outcome(after, company)] = option.cost
        assert offered == reachable(game)


def test_a_lay_must_be_paid_for():
    def places(cash):
        game = Table("standard", "3", tiles={"E18": "201/2"}).minor("10", A, cash, "2").turn("10")
        return {(*option.tiles, option.cost) for option in advise(game, top=None).options}

    assert places(120) - places(119) == {("D17", 120), ("E16", 120)}


def test_the_step_decides_what_is_left():
    def at(step):
        setup = Table("standard", "3", tiles={"C8": "201/1", "B7": "4/2", "B9": "9/1"})
        setup.corporation("BNR", {A: 5}, "C8", cash=150, trains="2")
        return advise(setup.turn("BNR", step), top=None)

    assert {(bool(o.tiles), bool(o.token)) for o in at("track").options} >= {(1, 0), (0, 1)}
    assert [option.actions for option in at("token").options] == [("token A10-0",)]
    assert at("run").options == ()
    assert [offer.obstacle for offer in at("train").trains] == ["BNR has only 150", None]
    assert at("issue").trains[1].obstacle == "BNR is past its train step"


def test_another_company_is_advised_for_its_next_turn():
    setup = Table("standard").minor("2", A, trains="2").minor("13", B, trains="2")
    game = setup.turn("2", waiting=["13"], set_number=1, first_turn=True)
    assert len(advise(game, "13").options[0].tiles) == 2
    game.apply("lay C8 201/2")
    assert {len(option.tiles) for option in advise(game, top=None).options} == {1}


def test_a_game_needs_a_company_outside_operating_rounds():
    game = Table("standard").minor("2", A, trains="2").stock_round()
    with pytest.raises(InputError, match="no company is operating, as this is the stock round"):
        advise(game)
    assert advise(game, "2").options
    game.apply("end agreed")
    assert (advise(game, "2").options, advise(game, "2").trains) == ((), ())


@pytest.mark.parametrize(("cash", "obstacle"), [(50, None), (49, "BNR has only 150")])
def test_the_president_helps_with_a_forced_purchase(cash, obstacle):
    setup = Table("standard", "3", tiles={"C8": "201/1", "B7": "4/2"})
    game = setup.corporation("BNR", {A: 5}, "C8", cash=150).turn("BNR", "train")
    game.state.cash[A] = cash
    assert advise(game).trains[0].obstacle == obstacle
