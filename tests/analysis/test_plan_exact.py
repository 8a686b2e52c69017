"""Plans against a brute force that knows only the engine's lists of moves and `solve`."""

import random
from dataclasses import replace
from functools import cache

import pytest

from revenue import Position, solve
from revenue.analysis.bench.generator import generate
from revenue.analysis.plan.planning import plan
from revenue.board import reach
from revenue.board.hexes import HEXES
from revenue.board.rules import PRESETS
from revenue.board.switches import SWITCHES
from revenue.building.builds import Builder
from revenue.building.problem import Problem
from revenue.building.search import idle
from revenue.building.surroundings import HEX_BITS, NEAR
from revenue.game.turn import Turn
from revenue.routes.variations import Pricer, Variation
from tests.analysis.boards import position
from tests.support import suite


def ways_to_build(board, lays):
    """Each board that one turn can lead to, with its cost."""
    yield board, 0
    for city in reach.legal_tokens(board, board.company):
        yield board.with_token(board.company, city), 0
    for lay in reach.legal_lays(board, board.company) if lays else ():
        if lay.reserved_for is None or SWITCHES[board.rules].consent_assumed:
            for after, cost in ways_to_build(board.with_tile(lay.hex, lay.laid), lays - 1):
                yield after, cost + lay.cost


def brute_force(start, lays, places=()):
    """The best total over turns with these numbers of lays; None if the places are too far."""

    @cache
    def earns(board):
        return solve(board).revenue

    @cache
    def best(board, turn):
        if turn == len(lays):
            reached = {hex_id for hex_id, _ in reach.reach(board, board.company).nodes}
            return 0 if reached.issuperset(places) else None
        rests = ((b, cost, best(b, turn + 1)) for b, cost in ways_to_build(board, lays[turn]))
        totals = [earns(b) - cost + rest for b, cost, rest in rests if rest is not None]
        return max(totals, default=None)

    return best(start, 0)


def assert_sound(found, start, lays):
    """Every plan consists of legal moves, and earns what it says."""
    for each in found.plans:
        board = start
        for turn, allowed in zip(each.turns, lays, strict=True):
            after = board.what_if(tiles=turn.tiles, tokens=[turn.token] if turn.token else [])
            assert (after, turn.cost) in ways_to_build(board, allowed)
            assert (turn.revenue, turn.position) == (solve(after).revenue, after)
            board = after
        assert each.total == sum(turn.revenue - turn.cost for turn in each.turns)
    totals = [each.total for each in found.plans]
    assert totals == sorted(totals, reverse=True)


def assert_best(start, lays, to=(), **options):
    found = plan(start, turns=len(lays), first_turn=lays[0] == 2, to=to, **options)
    assert found.optimal and found.plans[0].total == brute_force(start, lays, to)
    assert_sound(found, start, lays)


@pytest.mark.parametrize("seed", range(18))
def test_one_and_two_turns_equal_brute_force(seed):
    start = generate(
        seed,
        3 + seed % 4,
        phase="3458"[seed % 4],
        tokens=1 + seed % 2,
        rivals=seed % 3,
        upgraded=0.2,
        around=["J5", "A10", "K14", None, None][seed % 5],
        rules=PRESETS[seed % 3],
    )
    assert_best(start, (1,))
    assert_best(start, (1, 1), top=1 + seed % 3)


@pytest.mark.parametrize("name", ["early", "middle"])
def test_one_turn_on_an_example_equals_brute_force(name):
    assert_best(Position.example(name), (1,))


@pytest.mark.parametrize(("minor", "home"), [("1", "A10-0"), ("2", "C8"), ("10", "E18")])
def test_a_minor_with_two_lays_in_its_first_turn(minor, home):
    start = position(minor, ["2"], [home], "2", m3={"tokens": ["A10-1"]})
    assert_best(start, (2,))
    assert_best(start, (2, 1))


def test_three_turns_are_proved_on_a_small_board():
    assert_best(position("13", ["2", "3"], ["G12"], tiles={"G12": "201/2"}), (1, 1, 1))


def test_four_turns_are_proved_on_a_smaller_board():
    assert_best(position("1", ["2"], ["A10-0"], "2"), (1, 1, 1, 1))


def test_an_idle_upgrade_frees_the_tile_that_pays():
    """All plain yellow tiles are on the map, and an 8 would join Paris to Lille."""
    plain = (h for h, place in HEXES.items() if (place.kind, place.colour) == ("track", "white"))
    far = [hex_id for hex_id in plain if HEXES[hex_id].column > 4]
    tiles = dict(zip(far, ["7/0"] * 4 + ["8/0"] * 14 + ["9/0"] * 15, strict=False))
    tiles |= {"B11": "8/0", "B7": "58/0", "B13": "3/2", "A10": "580/3"}
    start = position("BNR", ["3"], ["A10-0", "A10-1"], tiles=tiles)
    first, second = plan(start, turns=2).plans[0].turns
    assert (list(first.tiles), second.tiles) == (["B11"], {"B9": "8/1"})
    assert_best(start, (1, 1))


@pytest.mark.parametrize("seed", range(9))
def test_a_lay_outside_the_zone_of_an_idle_one_owes_it_nothing(seed):
    start = generate(seed, 6 + seed, phase="345"[seed // 3], upgraded=0.2, rules=PRESETS[seed % 3])
    builder = Builder(replace(Problem.of(Turn.of(start), 2), barred=frozenset()))
    alone = {lay[:2] for lay in reach.legal_lays(start, start.company)}
    pairs = [
        (first.tiles[0], lay[:2])
        for first in idle.worthwhile(builder, builder.blank, -1, 1)
        for zone in first.waiting
        for lay in reach.legal_lays(builder.position(first), start.company)
        if not zone & HEX_BITS[lay.hex]
    ]
    assert pairs and all(second in alone for _, second in pairs)
    prices = Pricer(start, start.company).prices
    assert prices(map(Variation, pairs)) == prices(Variation(pair[1:]) for pair in pairs)


@pytest.mark.parametrize("place", ["A6", "C6", "C10"])
def test_the_best_way_to_a_place_equals_brute_force(place):
    assert_best(position("1", ["2"], ["A10-0"], "2"), (2, 1), to=(place,))


def test_under_the_rulebook_a_token_can_be_what_reaches_a_place():
    """Track leads to Stettin through two cities of Berlin, so a route must start in Dresden."""
    tiles = {"J5": "581/0", "J7": "201/3", "K6": "7/1", "K4": "58/5"}
    start = position("BNR", ["3"], ["J5-0"], tiles=tiles, rules="rulebook")
    assert_best(start, (1,), to=("K4",))
    assert plan(start, turns=1, to="K4").plans[0].turns[0].token == "J7"


@pytest.mark.parametrize("seed", range(12))
def test_along_a_random_line_the_moves_and_the_keys_are_right(seed):
    """The planner's own list of moves is the engine's, and boards with one key earn the same."""
    dice = random.Random(seed)
    start = replace(Position.from_dict(suite("plans")[seed]["position"]), rules=PRESETS[seed % 3])
    builder = Builder(replace(Problem.of(Turn.of(start), 1), barred=frozenset()))
    build, builds = builder.blank, []
    for _ in range(10):
        board, offers = builder.position(build), builder.offers(build)
        legal = [lay[:3] for lay in reach.legal_lays(board, start.company)]
        assert [(offer.hex, offer.laid, offer.cost) for offer in offers] == legal
        assert list(builder.cities(build)) == reach.legal_tokens(board, start.company)
        children = [builder.lay(build, offer) for offer in offers]
        tokens = [builder.place(build, city) for city in builder.cities(build)]
        builds += children + tokens
        near = [child for child in children if NEAR[child.move.hex] & build.changed]
        build = dice.choice(dice.choice([each for each in (near, children, tokens) if each]))
    prices = Pricer(start, start.company).prices(Variation(d.tiles, d.tokens) for d in builds)
    keys = [build.key for build in builds]
    assert len({*keys}) == len({*zip(keys, prices, strict=True)}) < len(builds)
