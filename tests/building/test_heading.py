"""The guess at where new track heads."""

from revenue import Position
from revenue.board.tiles import Laid
from revenue.building.heading import Falloff, Heading, stop_value

WHOLE_WORTH_NEXT_DOOR = Falloff(hexes=3, scale=2, offset=2)
STRAIGHT = Laid("9", 0)  # on B9, between Lille (B7) and B11


def attractions(worth, tiles=None, closed=(), upgrades=True):
    heading = Heading(tiles or {}, worth, WHOLE_WORTH_NEXT_DOOR, upgrades)
    return sorted(heading.attractions("B9", STRAIGHT, closed))


def test_a_stop_attracts_less_the_further_it_is_from_an_end():
    assert attractions({"B7": 60}) == [20, 60]


def test_an_end_that_leads_to_a_closed_hex_counts_for_nothing():
    assert attractions({"B7": 60}, closed={"B7"}) == [20]


def test_an_end_that_needs_an_upgrade_counts_half_and_only_for_who_can_make_it():
    turned_away = {"B7": Laid("3", 3)}
    assert attractions({"B7": 60}, turned_away) == [20, 30]
    assert attractions({"B7": 60}, turned_away, upgrades=False) == [20]


def test_a_stop_without_a_tile_is_worth_what_its_yellow_tile_pays():
    bare = Position("2", {}, {})
    assert [stop_value(bare, hex_id) for hex_id in ("B9", "B7", "B19", "C8")] == [0, 10, 20, 30]
