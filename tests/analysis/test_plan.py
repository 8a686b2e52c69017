"""What `plan` promises beyond the best total: its limits, its alternatives and its ways."""

import json
from itertools import combinations

import pytest

from revenue import InputError, Position, solve
from revenue.analysis.plan.planning import plan
from revenue.building.builds import Build
from revenue.building.problem import Problem
from revenue.building.search.beam import Search
from revenue.building.search.shortlist import Shortlist, opening
from revenue.game.turn import Turn
from tests.analysis.boards import LINE, position, whole_game
from tests.game.tables import A, B, Table, every_preset
from tests.support import suite


def built(found):
    return [(dict(turn.tiles), turn.token) for turn in found.plans[0].turns]


def hexes(each):
    return [hex_id for turn in each.turns for hex_id in turn.tiles]


@pytest.mark.parametrize("case", suite("plans")[2::4], ids=lambda case: case["id"])
def test_three_turns_reach_the_known_total(case):
    assert plan(Position.from_dict(case["position"])).plans[0].total >= case["known"]


def replay(game, company, turns):
    """Play a plan in the engine, giving the company turn after turn. Yields cost and revenue."""
    for number, turn in enumerate(turns):
        if number:
            table = Table(game.rules)
            table.state = game.state.copy()
            game = table.turn(company, lays=0, first_turn=False, revenue=0)
        before = game.company(company).cash
        for action in turn.actions:
            if action.startswith("token") and game.turn.step == "track":
                game.apply("pass")
            game.apply(action)
        paid = sum(int(line.rpartition(" for ")[2]) for line in lays_paid(game, turn))
        yield paid, solve(game.position(), company).revenue
        assert paid <= before
        while game.turn.operating and game.turn.operating.name == company:
            if game.turn.step not in ("track", "token", "run", "dividend"):
                break
            game.apply({"run": "run best", "dividend": "payout"}.get(game.turn.step, "pass"))


def lays_paid(game, turn):
    lines = [line for line in game.log if " lays " in line and "lays no" not in line]
    return [line for line in lines[len(lines) - len(turn.tiles) :] if " for " in line]


@every_preset
def test_plans_replay_in_the_engine_with_their_revenues(rules):
    played = whole_game(rules)
    lays = [move.id for move in played.history() if str(move.action).startswith("lay")]
    for game in map(played.at, lays[:80:13]):
        found = plan(game, turns=2, trains=game.company(game.operating).trains)
        for each in found.plans:
            stated = [(turn.cost, turn.revenue) for turn in each.turns]
            assert list(replay(game.copy(), found.company, each.turns)) == stated


def test_a_corporation_spends_no_more_than_its_cash():
    def way(cash):
        table = Table("standard", "3", tiles={"E18": "201/2"})
        game = table.corporation("BNR", {A: 5}, "E18", cash=cash, trains="3").turn("BNR")
        return plan(game, to="E16", turns=1)

    assert way(120).plans[0].turns[0].cost == 120
    assert not way(119).plans
    assert way(119).way.obstacle == "the cheapest way there costs 120, and BNR has 119"


def test_a_minor_saves_half_of_its_revenue_for_terrain():
    table = Table("standard", tiles={"E18": "201/5", "E20": "57/0"}).minor("10", A, 30, "2")
    found = plan(table.turn("10"), to="F17", turns=5)
    revenue = solve(table.state.board, "10").revenue
    costs = [turn.cost for turn in found.plans[0].turns]
    assert revenue and found.way.turns > 1 and sum(costs) > 30
    earned = [turn.revenue // 2 for turn in found.plans[0].turns]
    assert all(sum(costs[: n + 1]) <= 30 + sum(earned[:n]) for n in range(5))


@pytest.mark.parametrize(("rules", "kept"), [("standard", True), ("18xx.games", False)])
def test_a_reserved_hex_is_left_alone_where_consent_is_needed(rules, kept):
    start = position("1", ["2"], ["A10-0"], "2", {"B9": "9/1"}, rules, m2={"tokens": ["C8"]})
    found = plan(start, turns=1)
    assert ("C8" not in hexes(found.plans[0])) == kept == ("left alone" in found.assumptions[-1])
    assert "Brussels" in found.assumptions[-1]


def test_a_hex_reserved_for_the_presidents_own_minor_is_free():
    def first(owner):
        table = Table("standard", tiles={"B9": "9/1"}).minor("1", A, trains="2").minor("2", owner)
        return hexes(plan(table.turn("1"), turns=1).plans[0])

    assert (first(A), first(B)) == (["C8"], [])


def test_a_plan_starts_with_what_is_left_of_the_turn():
    def first_turn(step):
        table = Table("standard", "3", tiles=LINE).corporation("BNR", {A: 5}, "C8", trains="3")
        return plan(table.turn("BNR", step), turns=2).plans[0].turns[0]

    assert first_turn("track").tiles and first_turn("run").tiles and not first_turn("token").tiles


def test_a_what_if_keeps_the_cash_and_the_second_lay():
    game = Table("standard").minor("2", A, 35).turn("2", set_number=1, first_turn=True)
    assert "has no train" in plan(game, turns=1).assumptions[-1]
    found = plan(game, turns=1, trains="2", phase=5)
    assert (found.cash, found.plans[0].total) == (35, 30 + 10 + 70)


def test_alternatives_build_in_other_places():
    found = plan(Position.example("late"), turns=2, top=5)
    places = [
        sorted(hexes(each)) + [t.token for t in each.turns if t.token] for each in found.plans
    ]
    assert len(places) == 5 and all(one != other for one, other in combinations(places, 2))


def test_a_plan_holds_no_move_that_it_can_do_without():
    start = position("2", ["2"], ["C8"], "2", {"C8": "201/2"})
    assert built(plan(start, turns=3, top=1))[0] == ({"B7": "4/2"}, None)
    assert plan(start, trains=[]).plans[0].turns[0].actions == ()


def test_a_longer_plan_starts_from_the_best_shorter_one():
    """With no work of its own, a fourth turn still keeps what three turns found."""
    start = Position.from_dict(suite("plans")[6]["position"])
    three = plan(start).plans[0]
    search = Search(Problem.of(Turn.of(start), 4), work=0, by_degrees=True)
    assert search.run()[0].total >= three.total + three.turns[-1].revenue
    assert Search(Problem.of(Turn.of(start), 4), work=0).run()[0].total < search.best()[0].total


def test_a_plan_that_swallows_the_shortlist_makes_room_for_others():
    blank = Build()
    places = iter(["a", "b", "c", "ab"])
    shortlist = Shortlist(2, lambda _: frozenset(next(places)))
    for total in (30, 20, 10, 50):
        shortlist.add(blank, total)
    assert ([entry.total for entry in shortlist.entries], shortlist.threshold) == ([50, 10], 10)


@pytest.mark.parametrize("calls", [3, 40])
def test_ctrl_c_in_a_long_search_gives_plans_of_the_full_length(calls):
    seen = []

    def progress(part, best):
        seen.append(best)
        if len(seen) == calls:
            raise KeyboardInterrupt

    best = plan(Position.example("middle"), turns=5, progress=progress).plans[0]
    assert (len(best.turns), best.total) == (5, seen[-1])


def test_the_same_question_gets_the_same_plans():
    first, second = (plan(Position.example("early"), turns=4).to_dict() for _ in range(2))
    assert first["plans"] == second["plans"]


def test_a_search_that_is_cut_short_is_not_called_optimal():
    found = plan(Position.example("late"), time_limit=0)
    assert not found.optimal and found.plans[0].total >= 3 * found.base
    assert "Not proved" in str(found) and json.dumps(found.to_dict())


def test_ctrl_c_keeps_the_best_plan_so_far():
    seen = []

    def progress(part, best):
        seen.append(best)
        if len(seen) == 8:
            raise KeyboardInterrupt

    found = plan(Position.example("middle"), progress=progress)
    assert found.interrupted and not found.optimal
    assert found.plans[0].total == seen[-1] > 3 * found.base


def test_a_little_work_gives_openings_for_other_trains_later():
    start = position("BNR", ["3"], ["C8"], tiles=LINE)
    problem = Problem.of(Turn.of(start), 3).starting_with(())
    entries = Search(problem, top=4, work=50, footprint=opening).run()
    assert len({entry.footprint for entry in entries}) == len(entries) > 1
    build = entries[0].build
    assert entries[0].total <= 2 * build.revenue  # nothing runs in the first turn


MINOR = position("1", ["2"], ["A10-0"], "2")


def test_a_way_says_how_many_turns_it_needs():
    found = plan(MINOR, to="Antwerp")
    assert (found.way.turns, found.way.at_least, found.turns) == (3, 3, 3)
    assert all("C6" in hexes(each) for each in found.plans)
    assert plan(MINOR, to="Antwerp", first_turn=True).way.turns == 2
    assert plan(MINOR, to="Paris").way.turns == 0


def test_a_plan_grows_to_the_turns_that_its_way_needs_unless_they_are_given():
    assert len(plan(MINOR, to="Cologne").plans[0].turns) == 4
    short = plan(MINOR, to="Cologne", turns=2)
    assert (short.plans, short.optimal, short.way.turns) == ((), False, 4)
    assert "needs 4 turns to reach Cologne (D7), which is more than the 2" in str(short)
    far = plan(MINOR, to="Warsaw")
    assert not far.plans and far.way.turns == len(far.way.plan.turns) > 5


def test_a_way_does_not_count_on_a_city_of_vienna_that_it_has_not_reached():
    way = plan(Position.from_dict(suite("plans")[0]["position"]), to="Hannover", turns=1).way
    assert way.turns == way.at_least == 6


def test_a_way_passes_every_place_asked_for():
    found = plan(MINOR, to=["London", "Brussels"], turns=4)
    assert found.plans and all({"B7", "C8"} <= {*hexes(each)} for each in found.plans)


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (position("1", ["2"], ["A10-0"], tiles=LINE, m2={"tokens": ["C8"]}), "minor lays only"),
        (position("BNR", [], ["A10-0"], "2", LINE, m2={"tokens": ["C8"]}), "needs a green tile"),
        (position("1", [], ["A10-1"], "2", m3={"tokens": ["J11"]}), "reserved"),
        (
            position("1", [], ["A10-0"], "2", {"B9": "9/1", "C8": "202/1"}, m2={"tokens": ["C8"]}),
            "full of other companies' tokens",
        ),
        (position("BNR", [], []), "has no token"),
    ],
)
def test_a_place_that_cannot_be_reached_gets_the_reason(start, reason):
    found = plan(start, to="Amsterdam")
    assert (found.plans, found.way.turns) == ((), None) and reason in found.way.obstacle


@pytest.mark.parametrize(
    "arguments",
    [
        {"turns": 50},
        {"turns": 0},
        {"turns": "3"},
        {"top": 0},
        {"to": "Atlantis"},
        {"to": ["A6", "B7", "C8", "D7", "E6", "J5"]},
        {"time_limit": -1},
        {"company": "GSR"},
        {"trains": "9"},
        {"phase": 7},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        plan(Position.example("middle"), **arguments)
