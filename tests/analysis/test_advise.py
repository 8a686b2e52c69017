"""Advice on bare positions, against plain loops that take no shortcut."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revenue import InputError, Position, solve
from revenue.analysis.advise import advise, appraisal
from revenue.analysis.bench.generator import generate
from revenue.board.names import token_text
from revenue.game import reach
from revenue.routes.checker import judge
from tests.support import suite


def position(company, trains, tokens, phase="3", tiles=None, rules="standard", **others):
    companies = {company: {"trains": trains, "tokens": tokens}}
    companies |= {name.removeprefix("m"): entry for name, entry in others.items()}
    data = {"phase": phase, "tiles": tiles or {}, "companies": companies, "rules": rules}
    return Position.from_dict(data | {"company": company})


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
    order = [(-option.revenue, option.cost) for option in advice.options]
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
    assert_exact(generate(seed, tiles, phase=phase))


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
    assert [(row.gain, row.rivals) for row in rows[:2]] == [(10, {}), (10, {"1": 80})]
    assert rows[0].equivalents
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
    idle = advise(blocker.what_if(trains=[]), top=None).options
    assert [o.tiles for o in idle if (o.token, o.cost, o.rivals) == ("B17", 0, {"14": -20})] == [{}]


@pytest.mark.parametrize(("rules", "consent"), [("standard", ("2",)), ("18xx.games", ())])
def test_a_reserved_hex_names_the_minor_to_ask(rules, consent):
    start = position("1", ["2"], ["A10-0"], "2", {"B9": "9/1"}, rules, m2={"tokens": ["C8"]})
    best = advise(start).options[0]
    assert (list(best.tiles), best.consent) == (["C8"], consent)
    assert best.actions[0].endswith("agreed") == bool(consent)


LINE = {"C8": "201/1", "B7": "4/2", "B9": "9/1"}  # Paris 40, Brussels 30, Lille 10, London 40


def offers(start):
    return [(t.train, t.revenue, t.cost, t.obstacle) for t in advise(start).trains]


def test_trains_on_sale_and_the_pullman():
    assert offers(position("BNR", ["2"], ["C8"], tiles=LINE)) == [
        ("3", 80 + 70, 200, None),
        ("P", 80 + 40, 100, None),
    ]
    assert offers(position("2", [], ["C8"], tiles=LINE)) == [
        ("3", 120, 200, None),
        ("P", 0, 100, "minor 2 has no train"),
    ]
    assert offers(position("2", ["2", "2", "P"], ["C8"], tiles=LINE)) == [
        ("3", 190, 200, "minor 2 is at its train limit")
    ]
    assert [offer[0] for offer in offers(position("2", ["2"], ["C8"], "2", LINE))] == ["3"]


def test_a_train_that_starts_a_phase_counts_what_rusts():
    start = position(
        "BNR", ["2", "2"], ["C8"], tiles=LINE, DR={"trains": ["3"] * 4}, FS={"trains": ["3"]}
    )
    offer = advise(start).trains[0]
    assert (offer.train, offer.phase, offer.trains, offer.gain) == ("4", "4", ("4",), 120 - 150)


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
    start, calls, best_run = Position.example("middle"), [], appraisal.best_run

    def interrupted_once(*arguments, **options):
        calls.append(1)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return best_run(*arguments, **options)

    monkeypatch.setattr(appraisal, "best_run", interrupted_once)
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
