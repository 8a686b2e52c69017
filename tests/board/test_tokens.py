"""Where tokens go when a tile changes."""

from itertools import product

import pytest

from revenue import InputError, Position, solve
from revenue.board.lays import fitting_lays
from revenue.board.tiles import Laid

EARLY = Position.example("early").what_if(company="11", phase=3)


@pytest.mark.parametrize("hex_id", ["A10", "J5", "K14"])
def test_a_minor_ends_in_the_same_city_whatever_lay_there_before(hex_id):
    greens = fitting_lays(hex_id, None)
    browns = {brown for green in greens for brown in fitting_lays(hex_id, green)}
    for first, last in product([*greens, *browns], [None, *greens]):
        assert EARLY.with_tile(hex_id, first).with_tile(hex_id, last) == EARLY.with_tile(
            hex_id, last
        )


def test_turning_vienna_keeps_the_revenue_of_laying_it_so():
    assert (
        solve(EARLY.what_if(tiles={"K14": "581/0"}).what_if(tiles={"K14": "581/1"})).revenue == 70
    )


def test_a_city_is_never_guessed_in_silence():
    brown = Position.from_dict(
        {"phase": "5", "tiles": {"J5": "584/0"}, "companies": {"DR": {"tokens": ["J5"]}}}
    )
    assert brown.relaid("J5", Laid("581", 0))[1:] == (["DR"], [])
    with pytest.raises(InputError, match="several cities for the token of DR"):
        brown.what_if(tiles={"J5": "581/0"})
