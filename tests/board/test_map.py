"""The map and the tile set, their names, and the lays that fit."""

import pytest

from revenue.board.hexes import HEXES, MINOR_HOMES, opposite
from revenue.board.lays import distinct, fitting_lays, next_tiles
from revenue.board.names import read_company, read_hex, read_trains
from revenue.board.rules import SITE, STANDARD, half_dividend, red_to_red_bonus
from revenue.board.tiles import COLOURS, TILES, Laid
from tests.support import suite


def test_neighbours_are_mutual():
    assert HEXES["C8"].neighbours == ("C10", "B9", "B7", "C6", "D7", "D9")
    for place in HEXES.values():
        for side, other in enumerate(place.neighbours):
            assert other is None or HEXES[other].neighbours[opposite(side)] == place.id


def test_each_minor_has_a_city_of_its_own():
    assert len(set(MINOR_HOMES.values())) == 15
    assert {HEXES[home.hex].centres[home.city].kind for home in MINOR_HOMES.values()} == {"city"}


def test_an_upgrade_is_the_next_colour_of_the_same_kind():
    for tile in TILES.values():
        for new in map(TILES.get, tile.upgrades):
            assert COLOURS.index(new.colour) == COLOURS.index(tile.colour) + 1
            assert (new.label, new.centres[0].kind) == (tile.label, tile.centres[0].kind)


def test_every_spelling_of_a_name_means_its_own_hex():
    for place in HEXES.values():
        for name in filter(None, (place.id, place.name, *place.also)):
            assert read_hex(name) == read_hex(name.upper()) == place.id


@pytest.mark.parametrize(
    ("name", "hex_id"),
    [
        ("Wien", "K14"),
        ("koln", "D7"),
        ("Koeln", "D7"),
        ("Ko\u0308ln", "D7"),
        ("Zurich", "E14"),
        ("Muenchen", "G12"),
        ("Strassburg", "D13"),
        ("Krakow", "M10"),
        ("Genova port", "E22"),
        ("Vienna (K14)", "K14"),
    ],
)
def test_names_with_and_without_accents(name, hex_id):
    assert read_hex(name) == hex_id


def test_companies_and_trains_as_people_write_them():
    assert [read_company(name) for name in (7, "m7", "Minor #7", " sncf")] == [*"777", "SNCF"]
    assert read_trains("6+5, pullman") == read_trains(["6-train", 5, "p"]) == ("6", "5", "P")
    assert read_trains("") == ()


def test_lays_keep_track_and_stay_on_the_map():
    assert next_tiles("C8", None) == ("201", "202")
    assert fitting_lays("A10", None) == (Laid("580", 3),)
    assert fitting_lays("A6", None) == ()
    assert len(distinct(fitting_lays("D9", None))) == 6 + 6 + 3
    assert Laid("9", 1) not in fitting_lays("A12", None)


def test_every_tile_of_the_real_games_can_be_reached_by_fitting_lays():
    seen = {item for case in suite("real") for item in case["position"]["tiles"].items()}
    for hex_id, laid in seen:
        level, reachable = {None}, set()
        while level := {new for old in level for new in fitting_lays(hex_id, old)}:
            reachable |= set(map(str, level))
        assert laid in reachable, hex_id


def test_the_site_caps_the_bonus():
    assert [red_to_red_bonus(STANDARD, phase, 5) for phase in "2358"] == [0, 50, 100, 150]
    assert [red_to_red_bonus(SITE, phase, 5) for phase in "2358"] == [0, 10, 80, 150]


def test_a_half_dividend_rounds_for_the_shareholders():
    assert [half_dividend(revenue) for revenue in (0, 10, 90, 100)] == [0, 10, 50, 50]
