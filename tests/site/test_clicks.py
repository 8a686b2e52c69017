"""The clicks for a run. The counts of clicks are those that the site's own route code needs."""

import pytest

from revenue import Game, InputError, Position, Route, Run, brief
from revenue.site.clicks import _leg, clicks_for
from revenue.site.importing import import_game
from tests.commands import games

CITY = "Paris (A10), the city with track to the"
PARIS = {"A8": "82/3", "A10": "583/3", "B7": "147/4", "B9": "544/0", "C8": "582/1", "D7": "513/0"}
POLAND = {"K4": "142/2", "L5": "141/5", "L7": "9/0", "L9": "82/3", "L11": "80/3", "M6": "81/0"}
POLAND |= {"M8": "82/0", "M10": "146/0"}


def clicks(tiles, *routes, pullman=()):
    run = Run(tuple(Route("8", tuple(hexes.split())) for hexes in routes), pullman)
    found = clicks_for(Position.from_dict({"phase": 8, "tiles": tiles}), run)
    return [(train.train, *map(str, train.stops)) for train in found]


def test_a_hex_of_several_cities_names_the_city_for_train_and_pullman():
    paris = f"{CITY} northeast"
    assert clicks({"B7": "58/0", "B9": "8/1"}, "A10 B9 B7 A6", pullman=("A10",)) == [
        ("8", paris, "Lille (B7)", "London (A6)"),
        ("P", paris),
    ]


def test_a_way_that_another_train_needs_is_clicked_past():
    first, second = clicks(PARIS, "A6 B7 A8 A10", "A10 B9 C8 D7")
    assert first[-1] == f"{CITY} north, twice, until the route runs over A8"
    assert second == ("8", f"{CITY} northeast", "Brussels (C8)", "Cologne (D7)")


def test_the_sites_first_way_will_do_where_nothing_else_needs_it():
    assert clicks(PARIS, "B7 A8 A10") == [("8", "Lille (B7)", f"{CITY} northeast")]


def test_a_way_that_the_same_train_needs_later_is_clicked_past():
    [(_, _, krakau, _)] = clicks(POLAND, "L5 L7 L9 L11 M10 M8 M6 N5")
    assert krakau == "Krakau (M10), 3 times, until the route runs over L11"


@pytest.mark.parametrize(
    ("tiles", "ways"),
    [
        (
            {"A10": "583/3", "A12": "545/3", "B13": "147/2", "B11": "83/2", "C12": "544/1"},
            ["A10 A12 B13", "A10 B11 A12 B13", "A10 B11 C12 B13", "A10 A12 B11 C12 B13"],
        ),
        ({"F9": "513/0", "G8": "8/1", "G6": "141/0", "F7": "81/0"}, ["F9 G8 G6", "F9 F7 G6"]),
        ({"F3": "142/1"}, ["F3 G2", "F3 G2"]),
    ],
    ids=["ties go by the tile's sides", "a junction is longer", "Hamburg comes twice"],
)
def test_ways_are_offered_in_the_sites_order(tiles, ways):
    position = Position.from_dict({"phase": 8, "tiles": tiles})
    assert [" ".join(way) for way in _leg(position, tuple(ways[0].split())).offered] == ways


def test_a_briefing_follows_the_turn():
    game = import_game(games.exported())
    run = game.runs()[1].action
    building, running, after = (brief(game.at(run + step)) for step in (-1, 0, -4))
    assert (building.player, building.company, building.result.revenue) == ("P1", "2", 40)
    assert "before it builds" in str(building) and "earns 50." in str(running)
    assert {stop.hex for stop in running.clicks[0].stops} == {"C4", "C6", "C8"}
    assert after.company != "2" and "has no route" in str(after) and not after.clicks


def test_only_a_game_from_the_site_gets_clicks_and_none_without_hints_gets_a_run():
    own = brief(games.opening(*games.FIRST_TURN[:2]))
    assert own.result.revenue == 40 and not own.clicks
    assert brief(games.opening(*games.FIRST_TURN[:2], options=["no_hints"])).result is None
    assert str(brief(Game.new("A,B"))) == "A's turn, auction: A must act in the auction."
    with pytest.raises(InputError, match="load_game"):
        brief("game.json")
