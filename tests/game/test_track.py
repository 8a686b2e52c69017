from collections import Counter

import pytest

from revenue import Position
from revenue.board import reach
from revenue.board.hexes import HEXES, Token
from revenue.board.lays import distinct, fitting_lays
from revenue.board.rules import PHASES, SITE, STANDARD
from revenue.board.tiles import COLOURS, TILES
from revenue.game.actions import Lay
from tests.game.tables import A, B, Table, every_preset, play, refused, texts, tokens


def towards_brussels(rules, owner):
    return Table(rules, tiles={"B9": "9/1"}).minor("1", A).minor("2", owner).turn("1")


@every_preset
def test_a_player_may_lay_on_a_hex_reserved_for_their_own_minor(rules):
    game = towards_brussels(rules, A)
    assert game.consenters("lay C8 201/1") == ()
    assert "C8" in play(game, "lay C8 201/1").position().tiles


def test_another_players_reserved_hex_needs_consent_except_on_the_site():
    game = towards_brussels(STANDARD, B)
    assert "lay C8 201/1 agreed" in texts(game) and game.status()["reserved"] == {"C8": "2"}
    assert (game.consenters("lay C8 201/1"), refused(game, "lay C8 201/1")) == ((B,), "7.9")
    assert "C8" in play(game, "lay C8 201/1 agreed").position().tiles
    assert "C8" in play(towards_brussels(SITE, B), "lay C8 201/1").position().tiles


@every_preset
def test_green_berlin_keeps_both_tokens_on_their_track_and_adds_a_city(rules):
    table = Table(rules, "3", tiles={"J7": "576/0"}).minor("7", B).minor("9", B)
    game = play(table.corporation("BNR", {A: 5}, "J7").turn("BNR"), "lay J5 581/1")
    position = game.position()
    sides = {m: position.centres("J5")[position.companies[m].tokens[0].city].sides for m in "79"}
    assert sides == {"7": (1, 2), "9": (3, 4)}
    assert texts(game) == ["token J5-2", "pass"]
    assert refused(game, "token J5-0") == "8.1"
    assert tokens(play(game, "token Berlin-2"), "BNR") == ["J7", "J5-2"]


@pytest.mark.parametrize(
    ("company", "lay", "rule"),
    [
        ("1", "A10 580/3", "7.1"),
        ("1", "F7 9/0", "7.3"),
        ("1", "B9 9/0", "7.3"),
        ("1", "B9 57/1", "7.4"),
        ("1", "A6 9/0", "7.6"),
        ("BNR", "D3 576/1", "7.5"),
        ("BNR", "D3 582/0", "7.5"),
        ("BNR", "D3 578/3", "7.6"),
    ],
)
def test_bad_lays(company, lay, rule):
    table = Table(STANDARD, "3", tiles={"D3": "202/3"}).minor("1", A)
    assert refused(table.corporation("BNR", {A: 5}, "D3").turn(company), f"lay {lay}") == rule


@every_preset
def test_only_a_minors_first_turn_has_two_lays(rules):
    game = Table(rules).minor("1", A).minor("4", A).turn("1", waiting=["4"], first_turn=True)
    assert play(game, "lay B9 9/1").state.actor == "1"
    assert play(game, "lay C8 201/1", "lay J7 201/0").state.round_name == "OR 2.2"


def test_tiles_run_out():
    tiles = dict.fromkeys(["F5", "F7", "G4", "H5"], "7/0")
    game = Table(STANDARD, tiles=tiles).minor("1", A).turn("1")
    assert (texts(game, "lay B9 7"), refused(game, "lay B9 7/0")) == ([], "7.7")


@every_preset
def test_a_mountain_costs_120_and_then_60(rules):
    table = Table(rules, "3", tiles={"E18": "202/3"})
    game = table.corporation("BNR", {A: 5}, "E18", cash=190, trains="3").turn("BNR")
    assert play(game, "lay E16 9/0").state.cash["BNR"] == 70
    while game.state.step != "track":
        game.apply("pass")
    assert play(game, "lay E16 82/0").state.cash["BNR"] == 10


@pytest.mark.parametrize(("rules", "cash"), [(STANDARD, 100), (SITE, 40)])
def test_on_the_site_the_charge_travels_with_the_tile(rules, cash):
    table = Table(rules, "3", tiles={"E18": "202/3", "F19": "9/2"})
    table.state.charges = {("9", 0): 60}
    game = table.corporation("BNR", {A: 5}, "E18", cash=100, trains="3").turn("BNR")
    assert play(game, "lay F19 82/2").state.cash["BNR"] == cash


@pytest.mark.parametrize(("rules", "waits"), [(STANDARD, False), (SITE, True)])
def test_only_the_site_waits_at_a_track_step_with_no_affordable_lay(rules, waits):
    table = Table(rules, tiles={"E18": "201/3"}).minor("10", A).minor("1", A)
    assert (table.turn("10", waiting=["1"]).state.actor == "10") == waits


def test_the_site_keeps_a_stale_answer_about_tokens_until_something_is_laid():
    def table():
        table = Table(SITE, "3", tiles={"D7": "57/1", "E6": "57/1"})
        table.state.token_tests = {"BNR": False}
        return table.corporation("BNR", {A: 5}, "D7", trains="3")

    assert play(table().turn("BNR"), "pass").state.step == "run"
    assert play(table().turn("BNR"), "lay F5 9/1").state.step == "token"


def test_reach_ends_at_full_cities_and_red_areas_but_passes_hamburg():
    tiles = {"D7": "57/1", "E6": "57/1", "F5": "9/1", "G4": "8/1", "H3": "8/0"}
    companies = {"BNR": {"tokens": ["D7"]}}
    position = Position.from_dict({"phase": "3", "tiles": tiles, "companies": companies})
    assert ("H3", 0) in reach.reach(position, "BNR").nodes
    assert reach.legal_tokens(position, "BNR") == [Token("E6")]
    blocked = position.what_if(company="DR", tokens=["E6"])
    assert reach.reach(blocked, "BNR").nodes == {("D7", 0), ("E6", 0)}
    assert {option.hex for option in reach.legal_lays(blocked, "BNR")} == {"C8", "D7", "E6"}
    london = {"A8": "9/0", "B7": "4/2", "A10": "580/3"}  # track on both of its sides
    data = {"phase": "3", "tiles": london, "companies": {"BNR": {"tokens": ["A10-0"]}}}
    assert reach.reach(Position.from_dict(data), "BNR").nodes == {("A10", 0), ("A8", 0), ("A6", 0)}


@pytest.mark.parametrize("name", ["middle", "late"])
def test_the_lays_listed_are_those_after_which_the_new_track_is_reached(name):
    """7.3 read plainly: lay the tile, then look."""
    position = Position.example(name)
    company = position.company
    listed = {Lay(option.hex, option.laid) for option in reach.legal_lays(position, company)}
    laid_out = Counter(laid.tile for laid in position.tiles.values())
    colours = COLOURS[: COLOURS.index(PHASES[position.phase].colour) + 1]
    tiles = {t.name for t in TILES.values() if t.colour in colours and laid_out[t.name] < t.count}
    plain = {
        Lay(hex_id, laid)
        for hex_id in HEXES
        for laid in distinct(fitting_lays(hex_id, position.tiles.get(hex_id)))
        if laid.tile in tiles
        and any(
            h == hex_id for h, _ in reach.reach(position.with_tile(hex_id, laid), company).nodes
        )
    }
    assert listed and listed == plain
