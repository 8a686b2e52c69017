"""Advice on bare positions, against plain loops that take no shortcut."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revenue import InputError, Position, solve
from revenue.analysis.advise import appraisal, spending
from revenue.analysis.advise.advising import advise
from revenue.analysis.bench.generator import generate
from revenue.analysis.plan.planning import plan
from revenue.board import reach
from revenue.board.names import token_text
from revenue.board.rules import PRESETS
from revenue.board.switches import SWITCHES
from revenue.game.turn import Turn
from revenue.routes.checker import judge
from revenue.routes.variations import Pricer, Variation
from tests.analysis.boards import LINE, position
from tests.support import suite


def everything(advice):
    return [each for option in advice.options for each in (option, *option.equivalents)]


def key(tiles, token):
    return frozenset(tiles.items()), token


def plain_loop(start, lays=1):
    """Every option with its cost and the position after it."""
    found = {}

    def go(board, tiles, cost):
        found[key(tiles, None)] = cost, board
        for city in reach.legal_tokens(board, start.company):
            token = token_text(city, board.tiles)
            found[key(tiles, token)] = cost, board.what_if(tokens=[token])
        for lay in reach.legal_lays(board, start.company) if len(tiles) < lays else ():
            tile = {lay.hex: str(lay.laid)}
            go(board.what_if(tiles=tile), tiles | tile, cost + lay.cost)

    go(start, {}, 0)
    del found[key({}, None)]
    return found


def assert_exact(start, first_turn=False):
    advice = advise(start, top=None, first_turn=first_turn)
    expected, options = plain_loop(start, 1 + first_turn), everything(advice)
    assert advice.optimal and advice.base == solve(start).revenue
    assert advice.tried == len(options) == len(expected)
    rivals = {name: solve(start, name).revenue for name in start.companies if name != start.company}
    for option in options:
        cost, board = expected.pop(key(option.tiles, option.token))
        changes = {name: solve(board, name).revenue - before for name, before in rivals.items()}
        assert (option.revenue, option.cost) == (solve(board).revenue, cost)
        assert option.rivals == {name: change for name, change in changes.items() if change}
        assert judge(board, option.run, start.company).revenue == option.revenue
    order = [(-option.expected_gain, -option.revenue, option.cost) for option in advice.options]
    assert order == sorted(order)
    for option in advice.options:
        outcomes = {
            (each.revenue, each.cost, str(each.rivals), each.consent)
            for each in (option, *option.equivalents)
        }
        assert len(outcomes) == 1


@pytest.mark.parametrize("case", suite("real")[5::23], ids=lambda case: case["id"])
def test_every_option_on_a_real_position_equals_a_plain_loop(case):
    assert_exact(Position.from_dict(case["position"]))


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.integers(5, 40), st.sampled_from("3458"))
def test_every_option_on_a_generated_board_equals_a_plain_loop(seed, tiles, phase):
    assert_exact(generate(seed, tiles, phase=phase, rivals=seed % 9, rules=PRESETS[seed % 3]))


@pytest.mark.parametrize(("minor", "home"), [("1", "A10-0"), ("2", "C8"), ("13", "G12")])
def test_a_first_turn_tries_every_pair(minor, home):
    rival = {"trains": ["2"], "tokens": ["A10-1"]}
    assert_exact(position(minor, ["2"], [home], phase="2", m3=rival), first_turn=True)


def test_two_tiles_take_minor_2_to_london():
    start = position("2", ["2"], ["C8"], phase="2")
    best = advise(start, first_turn=True).options[0]
    assert (list(best.tiles), best.revenue) == (["C8", "B7"], 30 + 10 + 40)
    assert advise(start).options[0].revenue == 0


def test_options_that_differ_only_for_a_rival_stay_apart():
    start = position(
        "BNR",
        ["2"],
        ["C8"],
        tiles={"C8": "201/2", "B7": "4/2", "B9": "9/1"},
        m1={"trains": ["3"], "tokens": ["A10-0"]},
    )
    rows = [o for o in advise(start, top=None).options if list(o.tiles) == ["C8"] and not o.token]
    assert sorted((row.gain, *row.rivals.values()) for row in rows[:2]) == [(10,), (10, 80)]
    assert any(row.equivalents for row in rows[:2])
    assert_exact(start)


def test_a_token_takes_from_the_rival_that_it_blocks():
    start = position(
        "BNR",
        ["2"],
        ["A10-0"],
        tiles={"C8": "201/1", "B7": "4/2", "B9": "9/1", "A10": "580/3"},
        DR={"trains": ["3"], "tokens": ["A10-1"]},
    )
    assert_exact(start)
    blocker = position(
        "BNR",
        ["2"],
        ["B19"],
        tiles={"B19": "57/0", "B17": "202/4", "C16": "4/1", "D15": "58/1", "D13": "202/0"},
        m14={"trains": ["3"], "tokens": ["D13"]},
    )
    [token] = [option for option in advise(blocker, top=None).options if not option.tiles]
    assert (token.token, token.revenue, token.rivals) == ("B17", 80, {"14": -20})
    # Without a train every lay is idle and so is the token, which still has just one row.
    idle = advise(blocker, top=None, trains=[]).options
    assert [o.tiles for o in idle if (o.token, o.cost, o.rivals) == ("B17", 0, {"14": -20})] == [{}]


@pytest.mark.parametrize(("rules", "consent"), [("standard", ("2",)), ("18xx.games", ())])
def test_a_reserved_hex_names_the_minor_to_ask(rules, consent):
    start = position("1", ["2"], ["A10-0"], "2", {"B9": "9/1"}, rules, m2={"tokens": ["C8"]})
    best = advise(start).options[0]
    assert (list(best.tiles), best.consent) == (["C8"], consent)
    assert best.actions[0].endswith("agreed") == bool(consent)


def offers(start):
    """With no tile left to lay, so that the track stays as it is."""
    turn = Turn.of(start)._replace(lays=0, token=False)
    pricer, base = Pricer(start, start.company), solve(start).revenue
    return list(spending.offers(turn, pricer, Variation(), base, 0))


def figures(start):
    return [(t.train, t.revenue, t.cost, t.obstacle) for t in offers(start)]


def test_trains_on_sale_and_the_pullman():
    assert figures(position("BNR", ["2"], ["C8"], tiles=LINE)) == [
        ("3", 80 + 70, 200, None),
        ("P", 80 + 40, 100, None),
    ]
    assert figures(position("2", [], ["C8"], tiles=LINE)) == [
        ("3", 120, 200, None),
        ("P", 0, 100, "minor 2 has no train"),
    ]
    assert [offer.train for offer in offers(position("2", ["2"], ["C8"], "2", LINE))] == ["3"]


def test_a_train_over_the_limit_is_priced_in_place_of_the_shortest():
    [offer] = offers(position("2", ["2", "2", "P"], ["C8"], tiles=LINE))
    assert (offer.trains, offer.discards) == (("3", "2", "P"), ("2",))
    assert offer.obstacle == "minor 2 is at its train limit"


@pytest.mark.parametrize("rules", PRESETS)
def test_a_pullman_makes_room_only_where_it_counts(rules):
    [offer] = offers(position("BNR", ["4", "P"], ["C8"], "5", LINE, rules))
    counts = SWITCHES[rules].pullman_in_limit
    assert (offer.trains, offer.obstacle) == (("5", "4") if counts else ("5", "4", "P"), None)


def test_a_train_that_starts_a_phase_counts_what_rusts():
    start = position(
        "BNR", ["2", "2"], ["C8"], tiles=LINE, DR={"trains": ["3"] * 4}, FS={"trains": ["3"]}
    )
    offer = offers(start)[0]
    assert (offer.train, offer.phase, offer.trains, offer.gain) == ("4", "4", ("4",), 120 - 150)
    assert offer.rusts == ("2", "2")


def test_a_train_is_priced_after_the_best_option():
    advice = advise(Position.example("middle"))
    best, offer = advice.options[0], advice.trains[0]
    built = advice.position.what_if(tiles=best.tiles, trains=offer.trains, phase=offer.phase)
    assert offer.revenue == solve(built).revenue == best.revenue + offer.gain
    assert offer.revenue > solve(advice.position.what_if(trains=offer.trains, phase=5)).revenue


def test_a_corporation_without_a_train_is_advised_for_the_next_one():
    start = position("BNR", [], ["C8"], tiles={"C8": "201/2"})
    advice = advise(start, top=None)
    assert advice.expected_trains == ("3",) and advice.options[0].expected_gain == 80
    for option in everything(advice):
        built = start.what_if(tiles=option.tiles, trains="3")
        assert (option.gain, option.expected_gain) == (0, solve(built).revenue)


@pytest.mark.parametrize("case", suite("real")[7::41], ids=lambda case: case["id"])
def test_a_tie_goes_to_the_option_with_the_best_next_turn(case):
    start = Position.from_dict(case["position"])
    advice = advise(start)
    looked = [option for option in everything(advice) if option.later_gain is not None][:6]
    for option in looked:
        built = start.what_if(tiles=option.tiles, tokens=[option.token] if option.token else [])
        assert option.later_gain == plan(built, turns=1, top=1).plans[0].gain
    for best in advice.options[:1]:
        tied = [o for o in everything(advice) if (o.gain, o.cost) == (best.gain, best.cost)]
        assert len(tied) == 1 or best.later_gain == max(option.later_gain for option in tied)


def test_track_that_pays_only_in_two_turns_beats_track_that_leads_nowhere():
    start = position("6", ["2"], ["K14-1"], "2", {"K12": "4/0"})
    best = advise(start).options[0]
    built = start.what_if(tiles=best.tiles)
    assert best.gain == 0 < plan(built, turns=2).plans[0].gain


def assert_honest(advice, start):
    exact = {o.actions: o.revenue for o in everything(advise(start, top=None))}
    assert not advice.optimal and advice.unproved == sum(not o.optimal for o in everything(advice))
    for option in everything(advice):
        board = start.what_if(tiles=option.tiles, tokens=[option.token] if option.token else [])
        assert judge(board, option.run, start.company).revenue >= option.revenue
        assert option.revenue == exact[option.actions] or not option.optimal
    assert ">=" in str(advice) and "unproved" in str(advice)
    json.dumps(advice.to_dict())


def test_what_the_time_limit_leaves_unproved_is_marked():
    start = Position.example("middle")
    assert_honest(advise(start, top=None, time_limit=0), start)


def test_ctrl_c_keeps_what_is_solved(monkeypatch):
    start, calls, prices = Position.example("late"), [], Pricer.prices

    def interrupted_once(pricer, variations):
        calls.append(1)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return prices(pricer, variations)

    monkeypatch.setattr(Pricer, "prices", interrupted_once)
    monkeypatch.setattr(appraisal, "_BATCH", 4)
    advice = advise(start, top=None)
    assert advice.interrupted and 0 < advice.unproved < advice.tried
    assert_honest(advice, start)


@pytest.mark.parametrize(
    "arguments",
    [{"top": 0}, {"time_limit": float("nan")}, {"first_turn": True}, {"company": "GSR"}],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        advise(Position.example("middle"), **arguments)
