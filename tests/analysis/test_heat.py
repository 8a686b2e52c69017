from xml.etree import ElementTree

import pytest

from revenue import InputError, Position, solve
from revenue.analysis.bench.heat import heat_map
from revenue.board import reach
from tests.analysis.boards import LINE, position


def test_each_free_city_gains_what_a_token_there_gains():
    start = Position.example("middle").what_if(trains="4,4")
    heat = heat_map(start, "tokens")
    free = [spot for spot in heat.spots if spot.obstacle != "full"]
    for spot in free:
        assert spot.gain == solve(start.what_if(tokens=[spot.place])).revenue - heat.base
    assert any(spot.gain for spot in free) and heat.base == solve(start).revenue
    legal = [spot for spot in heat.spots if spot.obstacle is None]
    assert len(legal) == len(reach.legal_tokens(start, start.company))


def test_a_full_city_shows_what_its_tokens_deny():
    start = position("BNR", ["3"], ["A10-0"], tiles=LINE, m2={"tokens": ["C8"]})
    best = heat_map(start).spots[0]
    assert (best.place, best.gain, best.obstacle) == ("C8", 10 + 40, "full")


def test_each_hex_shows_its_best_tile_or_the_pair_that_pays():
    start = Position.example("middle")
    heat, best = heat_map(start, "track"), {}
    for lay in reach.legal_lays(start, start.company):
        gain = solve(start.with_tile(lay.hex, lay.laid)).revenue - heat.base
        best[lay.hex] = max(gain, best.get(lay.hex, 0))
    assert {spot.place for spot in heat.spots} >= set(best)
    for spot in heat.spots:
        assert spot.gain == solve(start.what_if(tiles=spot.tiles)).revenue - heat.base
        assert spot.gain == best[spot.place] if len(spot.tiles) == 1 else spot.gain > 0
    assert [spot.gain for spot in heat.spots] == sorted((s.gain for s in heat.spots), reverse=True)


def test_a_company_without_a_train_gets_the_next_one_and_sees_two_tiles_ahead():
    heat = heat_map(position("1", [], ["A10-0"], "2"), "track")
    assert heat.trains == ("3",)
    assert (heat.spots[0].gain, heat.spots[0].tiles) == (90, {"B9": "8/1", "B7": "58/0"})
    texts = [node.text for node in ElementTree.fromstring(heat.to_svg()).iter()]
    assert texts.count("+90") == 2


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="tokens"):
        heat_map(Position.example("middle"), "token")
