"""Advice in games: it offers exactly what the engine lets the company do."""

import pytest

from revenue import Game, InputError, load_game, make_bot, solve
from revenue.analysis.advise.advising import advise
from revenue.building.trains import Depot, Fleet
from revenue.game.actions import BuyTrain, Lay, PlaceToken
from revenue.game.turn import Turn
from tests.analysis.boards import LINE, whole_game
from tests.game.tables import A, B, Table, every_preset
from tests.support import GAMES, needs_games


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


@every_preset
def test_the_options_are_the_engines_own_moves(rules):
    played = whole_game(rules)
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


def test_a_company_can_be_named_outside_operating_rounds_and_must_be_after_the_game():
    game = Table("standard").minor("2", A, trains="2").stock_round()
    assert advise(game, "2").options
    game.apply("end agreed")
    with pytest.raises(InputError, match="no company is operating, as the game is over"):
        advise(game)
    assert (advise(game, "2").options, advise(game, "2").trains) == ((), ())


@pytest.mark.parametrize(("cash", "obstacle"), [(50, None), (49, "BNR has only 150")])
def test_the_president_helps_with_a_forced_purchase(cash, obstacle):
    setup = Table("standard", "3", tiles={"C8": "201/1", "B7": "4/2"})
    game = setup.corporation("BNR", {A: 5}, "C8", cash=150).turn("BNR", "train")
    game.state.cash[A] = cash
    assert advise(game).trains[0].obstacle == obstacle


def corporation(rules="standard", phase="5", step="track", **equipment):
    table = Table(rules, phase, tiles=LINE).corporation("BNR", {A: 4, B: 2}, "C8", **equipment)
    return table.turn("BNR", step, revenue=150 * (step == "dividend"))


@pytest.mark.parametrize(
    ("cash", "trains", "expected"),
    [(0, "", "5"), (499, "4", "4P"), (99, "4", "4"), (500, "4", "54"), (600, "", "5P")],
)
def test_the_expected_trains_are_those_that_it_must_or_can_buy(cash, trains, expected):
    assert "".join(advise(corporation(cash=cash, trains=trains)).expected_trains) == expected


@every_preset
def test_a_purchase_leaves_the_trains_that_the_engine_leaves(rules):
    game, bot, phases = Game.new(["A", "B", "C", "D"], rules=rules), make_bot("sensible", 1), set()
    while not game.finished:
        actions = game.legal_actions()
        for buy in (a for a in actions if isinstance(a, BuyTrain) and a.source in ("bank", "pool")):
            turn, after = Turn.of(game), game.after(buy)
            fleet = Depot(turn).buy(Fleet.of(turn), buy.train)
            assert buy.train in Depot(turn).on_sale(Fleet.of(turn))
            assert fleet.phase == after.phase
            if turn.company in after.companies and turn.company not in after.over_train_limit:
                assert fleet.trains == after.company(turn.company).trains
            phases.add(fleet.phase)
        game.apply(bot.choose(game, actions))
    assert phases >= set("3456")


def test_no_purchase_is_expected_after_the_train_step_or_with_trains_given():
    table = Table("standard", "5", tiles=LINE).corporation("BNR", {A: 5}, "C8", 900, "4")
    assert advise(table.turn("BNR", "issue")).expected_trains == ("4",)
    advice = advise(corporation(cash=900), trains="3")
    assert (advice.expected_trains, advice.cash) == (("3",), 900)


def test_a_pullman_that_was_given_up_for_a_train_cannot_be_bought_back_first():
    game = corporation("rulebook", step="pullman", cash=900, trains="4P")
    game.apply("discard P")
    five, pullman = advise(game).trains
    assert five.obstacle is None and "must buy a train first" in pullman.obstacle


def test_a_what_if_keeps_the_second_lay():
    game = Table("standard").minor("1", A, trains="2").turn("1", set_number=1, first_turn=True)
    assert advise(game, trains="2").options[0].gain == advise(game).options[0].gain == 90


def test_a_lay_that_eats_into_the_price_of_the_train_says_so():
    table = Table("standard", "3", tiles={"E18": "201/2"}).corporation("BNR", {A: 5}, "E18", 230)
    options = advise(table.turn("BNR"), top=None).options
    assert {(option.cost, option.shortfall) for option in options} == {(0, 0), (120, 90)}


@every_preset
def test_each_dividend_leaves_what_the_engine_leaves(rules):
    game = corporation(rules, step="dividend", cash=420, trains="4")
    dividends = advise(game).dividends
    assert [(d.kind, d.lacking) for d in dividends] == [
        ("payout", 20),
        ("half", 0),
        ("withhold", 0),
    ]
    for option in dividends:
        after = game.copy()
        after.apply(option.kind)
        paid = {name: after.player(name).cash - game.player(name).cash for name in "AB"}
        assert (option.players, option.price) == (paid, after.corporation("BNR").price)
        assert option.cash == after.corporation("BNR").cash
        assert option.player_cash["A"] == after.player("A").cash


@pytest.mark.parametrize(
    ("trains", "wanted", "lacking"),
    [("5", "5", 20), ("5P", "5", 20), ("33", "8", 320), ("54", "8", 320), ("55", None, 0)],
)
def test_a_dividend_is_weighed_against_a_train_that_there_is_room_for(trains, wanted, lacking):
    advice = advise(corporation("rulebook", phase="5", step="dividend", cash=420, trains=trains))
    payout = advice.dividends[0]
    assert (payout.next_train, payout.lacking) == (wanted, lacking)
    assert ("short" in str(advice)) == bool(wanted)


def test_rusting_says_when_and_what_is_left():
    game = corporation(phase="4", trains="43")
    found = [(r.train, r.by, r.sales_before) for r in advise(game).rusting]
    assert found == [("3", "6", 4 + 3), ("4", "8", 4 + 3 + 2)]
    assert [bool(r.revenue) for r in advise(game).rusting] == [True, False]


@needs_games
def test_the_advice_in_a_real_game_is_for_the_whole_turn():
    game = load_game(GAMES / "74045.json")
    new = advise(game.at(674))
    best = new.options[0]
    assert (new.expected_trains, best.tiles, best.expected_gain) == (("8", "P"), {"F5": "8/1"}, 180)
    assert advise(game.at(211)).options[0].later_gain == 40
    for moment in (567, 573):
        offer = advise(game.at(moment)).trains[-1]
        assert (offer.trains, offer.revenue, offer.obstacle) == (("5", "4"), 450, None)
    text = str(advise(game.at(665)))
    assert "Its 4-trains rust with the first 8-train, after 2 more" in text and "396 short" in text
    payout = advise(game.at(647)).dividends[0]
    assert (payout.next_train, payout.lacking) == ("8", 64)
    assert advise(game.at(353)).homes and advise(game.at(503)).mergers
