"""Each rule in which the printed rulebook differs, beside what the standard rules do instead."""

import pytest

from revenue import Game, IllegalAction, Position, check, solve
from revenue.board.reach import reach
from revenue.board.switches import RULEBOOK, STANDARD
from revenue.board.tiles import TILES
from revenue.game.actions import POOL
from tests.game.tables import A, B, C, Table, pass_until, play, refused, texts, trains
from tests.support import suite

# Track leaves the north of green Paris, comes back to its south, and goes on to Lyon.
LOOP = {"A10": "580/3", "B9": "7/0", "B11": "7/2"}
TO_LYON = {**LOOP, "A12": "9/0", "A14": "8/3", "B15": "8/0", "B17": "202/3"}


def cause(game, action):
    with pytest.raises(IllegalAction) as caught:
        game.apply(action)
    return str(caught.value)


def test_a_minor_may_be_exchanged_for_a_pool_share_in_a_stock_round():
    def game(rules):
        table = Table(rules, "3").minor("1", A, cash=70, trains="3")
        return table.corporation("BNR", {B: 3, POOL: 1}, "A10-1", operated=False).stock_round()

    assert refused(game(STANDARD), "exchange 1 BNR from pool") == "5.13"
    state = play(game(RULEBOOK), "exchange 1 BNR from pool").state
    assert (state.shares(A, "BNR"), state.shares(POOL, "BNR"), state.cash["BNR"]) == (1, 0, 0)
    assert not state.trains["BNR"] and [train.name for train in state.pool_trains] == ["3"]
    assert len(state.tokens("BNR")) == 1 and state.actor == B


def beyond_paris(rules, phase="3", home="B17", tiles=TO_LYON):
    table = Table(rules, phase, tiles=tiles).minor("1", A)
    return table.corporation("BNR", {B: 3}, home, operated=False)


def test_a_minor_is_not_connected_through_two_cities_of_paris():
    assert "exchange 1 BNR from treasury" in texts(beyond_paris(STANDARD).stock_round())
    game = beyond_paris(RULEBOOK).stock_round()
    assert not texts(game, "exchange")
    assert "only one city of Paris" in cause(game, "exchange 1 BNR")
    assert refused(game, "exchange 1 BNR") == "5.13"


def test_a_minor_without_a_legal_route_closes_in_the_final_exchange():
    assert texts(beyond_paris(STANDARD, "5").final_exchange()) == ["exchange 1 BNR from treasury"]
    assert texts(beyond_paris(RULEBOOK, "5").final_exchange()) == ["close 1"]


def test_sharing_a_hex_still_connects():
    assert texts(beyond_paris(RULEBOOK, home="A10-1", tiles={}).stock_round(), "exchange")


def test_a_token_needs_one_legal_route():
    def game(rules, tiles=TO_LYON, tokens="A10-0"):
        table = Table(rules, "3", tiles=tiles).corporation("BNR", {A: 5}, tokens)
        return table.turn("BNR", "token", waiting=[])

    assert texts(game(STANDARD), "token") == ["token B17"]
    assert not texts(game(RULEBOOK), "token")
    # Lyon is a legal route away from the south of Paris, though the north is reached too.
    assert texts(game(RULEBOOK, tokens="A10-0 A10-1"), "token") == ["token B17"]
    assert texts(game(RULEBOOK, tokens="B17"), "token") == ["token A10-1"]
    assert refused(game(RULEBOOK, tokens="B17"), "token A10-0") == "8.1"


def test_trains_over_the_limit_are_kept_until_the_stock_round_ends():
    def exchanged(rules):
        table = Table(rules, "4").minor("1", A, trains="4")
        table.corporation("BNR", {A: 5}, "A10-1", trains="333", operated=False)
        return play(table.stock_round(), "exchange 1 BNR")

    assert exchanged(STANDARD).state.step == "discard"
    game = play(exchanged(RULEBOOK), "pass")
    assert (game.state.step, trains(game, "BNR")) == ("shares", "4333")
    assert pass_until(game, "discard").state.round == "stock"
    game.apply("discard 3")
    assert (game.state.round, trains(game, "BNR")) == ("operating", "433")


def test_new_track_must_lengthen_a_legal_route():
    def game(rules):
        return Table(rules, "3", tiles=LOOP).minor("1", A).turn("1")

    assert "lay A12 9/0" in texts(game(STANDARD))
    assert not texts(game(RULEBOOK), "lay A12") and texts(game(RULEBOOK), "lay A8")
    assert refused(game(RULEBOOK), "lay A12 9/0") == "7.3"


@pytest.mark.parametrize(
    ("rules", "tiles", "allowed"),
    [(STANDARD, {}, True), (RULEBOOK, {}, False), (RULEBOOK, LOOP, False),
     (RULEBOOK, {"A8": "9/0"}, True)],
)  # fmt: skip
def test_an_upgrade_without_new_track_must_raise_what_a_route_pays(rules, tiles, allowed):
    table = Table(rules, "5", tiles={"A10": "580/3", **tiles})
    game = table.corporation("BNR", {A: 5}, "A10-0").turn("BNR")
    assert ("lay A10 583/3" in texts(game)) == allowed
    assert allowed or refused(game, "lay A10 583/3") == "7.3"


def test_a_home_city_without_a_tile_can_always_be_laid():
    assert texts(Table(RULEBOOK).minor("15", A).turn("15"), "lay B17")


def test_every_lay_adds_a_side_or_raises_a_city():
    """`reach.helps` rests on this."""
    for old in TILES.values():
        for new in map(TILES.get, old.upgrades):
            before, after = old.centres[0], new.centres[0]
            assert len(after.sides) > len(before.sides) or new.name == "583"
            assert before.kind != "city" or after.values > before.values


@pytest.mark.parametrize(("rules", "bonus"), [(STANDARD, 20), (RULEBOOK, 10)])
def test_the_red_to_red_bonus_has_a_ceiling(rules, bonus):
    tiles = {"B7": "4/2", "C8": "202/2", "D7": "57/1", "E6": "57/1", "F5": "8/1", "F3": "58/4"}
    company = {"trains": ["5"], "tokens": ["C8", "D7"]}
    data = {"phase": "4", "rules": rules, "company": "BNR", "companies": {"BNR": company}}
    position = Position.from_dict({**data, "tiles": tiles})
    result = solve(position)
    assert [route.bonus for route in result.run.routes] == [bonus]
    assert check(position, result.run).revenue == result.revenue


def running(rules, options=()):
    table = Table(rules, options=options, tiles={"B9": "8/1", "B7": "58/0"})
    return table.minor("1", A, trains="2").turn("1", "run")


def test_a_company_must_run_for_the_most_that_it_can_earn():
    assert play(running(STANDARD), "run 2: A10, B7").state.cash["1"] == 25
    game = running(RULEBOOK)
    assert texts(game) == ["run best"]
    assert refused(game, "run none") == "9.11"
    assert "earns 50, and the best run earns 90" in cause(game, "run 2: A10, B7")
    assert play(game, "run 2: A10, B7, A6").state.cash["1"] == 45


def test_without_hints_the_refusal_keeps_the_best_run_to_itself():
    game = running(RULEBOOK, ["no_hints"])
    assert "90" not in cause(game, "run 2: A10, B7")
    assert play(game, *game.legal_actions()).state.cash["1"] == 45


def test_whoever_is_over_the_limit_gives_up_the_pullman_first():
    def crowded(rules):
        table = Table(rules, "4", options=["pullman_in_limit"])
        table.state.trains_sold["4"] = 4
        table.corporation("BNR", {A: 5}, "C8", cash=500, trains="43")
        table.corporation("DR", {B: 5}, "D3", trains="43P")
        return play(table.turn("BNR", "train"), "buy 5", "discard 3")

    assert "discard 3-train from DR" in texts(crowded(STANDARD))
    game = crowded(RULEBOOK)
    assert texts(game) == ["discard Pullman from DR"] and refused(game, "discard 3") == "10.5"
    assert trains(play(game, "discard P"), "DR") == "43"


@pytest.mark.parametrize(
    ("rules", "order"), [(STANDARD, ["BNR", "DR", "FS"]), (RULEBOOK, ["DR", "FS", "BNR"])]
)
def test_after_a_phase_change_the_buyer_discards_first_and_the_order_wraps_round(rules, order):
    table = Table(rules, "4")
    table.state.trains_sold["4"] = 4
    table.corporation("BNR", {A: 5}, "C8", trains="433", price=100)
    table.corporation("DR", {B: 5}, "D3", cash=500, trains="43", price=90)
    table.corporation("FS", {C: 5}, "E18", trains="433", price=82)
    game, asked = play(table.turn("DR", "train", waiting=["FS"]), "buy 5"), []
    while game.state.step == "discard":
        asked.append(game.state.actor)
        game.apply("discard 3")
    assert asked == order


def buying(rules, owned, cash=1000, phase="4"):
    table = Table(rules, phase, cash=[400]).corporation("DR", {A: 5}, "D3", trains="3")
    return table.corporation("BNR", {A: 5}, "C8", cash=cash, trains=owned).turn("BNR", "pullman")


def test_a_pullman_takes_up_room():
    assert "buy Pullman from bank for 100" in texts(buying(STANDARD, "433"))
    assert not texts(buying(RULEBOOK, "433"), "buy")
    assert trains(play(buying(STANDARD, "43"), "buy P", "buy 4"), "BNR") == "443P"
    assert not texts(play(buying(RULEBOOK, "43"), "buy P"), "buy")


def test_a_company_buys_at_most_one_pullman_in_a_round():
    game = play(buying(RULEBOOK, "3"), "buy P")
    assert [refused(game, text) for text in ("buy P", "discard P")] == ["10.6", "10.7"]


def test_a_full_company_may_give_up_its_pullman_for_a_train():
    assert refused(buying(STANDARD, "43P"), "discard P") == "6.2"
    game = play(buying(RULEBOOK, "43P"), "discard P")
    assert texts(game) == [
        "buy 4-train from bank for 300",
        "buy 3-train from DR for 1 (up to 1000)",
    ]
    assert [refused(game, text) for text in ("pass", "buy P")] == ["10.7", "10.7"]
    assert trains(play(game, "buy 4"), "BNR") == "443"


def test_the_pullman_can_be_bought_again_where_rust_makes_room():
    table = Table(RULEBOOK, "3").corporation("BNR", {A: 5}, "C8", cash=400, trains="222P")
    table.state.trains_sold["3"] = 5
    game = play(table.turn("BNR", "pullman"), "discard P", "buy 4", "buy P")
    assert trains(game, "BNR") == "4P"


def test_a_pullman_stays_below_the_limit_or_where_no_train_could_follow():
    assert refused(buying(RULEBOOK, "3P"), "discard P") == "10.7"
    assert not texts(buying(RULEBOOK, "43P", cash=0), "discard")


@pytest.mark.parametrize(
    ("rules", "cash", "most"), [(STANDARD, 50, 200), (RULEBOOK, 50, 50), (RULEBOOK, 0, 200)]
)
def test_the_president_helps_with_a_trade_only_if_the_corporation_has_no_cash(rules, cash, most):
    game = buying(rules, "", cash)
    assert refused(game, f"buy 3 from DR for {most + 1}") == "10.9"
    assert play(game, f"buy 3 from DR for {most}").state.cash[A] == 400 - most + cash


def test_a_game_under_the_rulebook_is_saved_as_one():
    game = play(Game.new(["A", "B"], rules="Rulebook"), "bid 1 100")
    assert Game.from_json(game.to_json()).rules == RULEBOOK == game.position().rules


def on_some_route(position, company):
    """Every centre on a legal route from a token, by trying each route. Shares only the graph."""
    graph, found = position.graph(), set()

    def walk(node, path):
        found.add(node)
        facts = graph.nodes[node]
        full = facts["tokens"] and len(facts["tokens"]) == facts["slots"]
        ends = facts["kind"] in ("offboard", "port") and not facts["through"]
        if not ends and (not full or company in facts["tokens"]):
            for other in graph[node]:
                if other[0] not in path:
                    walk(other, path | {other[0]})

    for token in position.companies[company].tokens:
        walk(tuple(token), {token.hex})
    return found


def test_reach_is_what_some_legal_route_passes_on_real_boards():
    narrower = 0
    for case in suite("real")[::4]:
        loose = Position.from_dict(case["position"])
        if loose.phase in "345":
            strict = loose.what_if(rules=RULEBOOK)
            for company in strict.companies:
                nodes = reach(strict, company).nodes
                assert nodes == on_some_route(strict, company)
                narrower += nodes != reach(loose, company).nodes
    assert narrower
