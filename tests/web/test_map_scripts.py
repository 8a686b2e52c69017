"""Tracing, tapped routes and the marks on the map, without a browser."""

import random

import pytest

from revenue import Position, Route, Run, check
from revenue.draw.geometry import middle
from tests.web.scripts import in_node

MIDDLE = Position.example("middle")

# The track of `middle` as its picture shows it. A~B is the edge between two hexes.
LINES = [
    "A6 B7 B9 A10",
    "A10 B11 B13 C14 D15 C16 B17 B19 B21",
    "D15 D13 E12 F11 G12 G10 F9 E8 E8~D7",
    "E6~F5 E6 D7 C8 C6 D5 C4 D3 E4 F3 G2",
    "G2 G4 G6 H7 I6 J5 I4 H3 G2",
    "J3~I4 J3 J5 K4 L5 M6 N5",
    "J5 J7 I8 I10 J11 K12 K14",
    "K14 K16 J17 I18 H19 G20 F21 F19 E18 E20 E22",
    "N17 M16 L17 K18 J19 I18 I20",
    "H19 H21 G22",
]
LOOSE_ENDS = ["A10 A10~A8", "A10~A12 A10", "C8 C8~B7", "J5 J5~K6"]

_TRACE = """
const { hexAt } = await page("map/places");
const { extended, guessesOn, trace, upgradesOn } = await page("map/tracing");
return data.drawings.map((strokes) => {
  const [position, guessed] = [{ phase: data.phase, tiles: {}, companies: {} }, {}];
  for (const [start, ...rest] of strokes) {
    trace(position, guessed, rest.reduce(extended, { hexes: [hexAt(start)], start, tip: start }));
  }
  const [guesses, upgrades] = [guessesOn, upgradesOn].map((find) => find(position, guessed));
  return { tiles: position.tiles, guesses, upgrades };
});
"""


def _stroke(line, chance):
    points = []
    for word in line.split():
        ends = [middle(hex_id) for hex_id in word.split("~")]
        point = sum(ends) / len(ends) + complex(chance.uniform(-9, 9), chance.uniform(-9, 9))
        points.append({"x": point.real, "y": point.imag})
    return points if chance.random() < 0.5 else points[::-1]


def _traced(lines, times=1, phase="4"):
    """In any order and direction, and with ends that fall short of an edge or overshoot it."""
    chance = random.Random(18)
    drawings = [
        [_stroke(line, chance) for line in chance.sample(lines, len(lines))] for _ in range(times)
    ]
    return in_node(_TRACE, drawings=drawings, phase=phase)


def _track(tiles):
    board = Position.from_dict({"phase": 4, "tiles": tiles})
    return {
        hex_id: (laid.tile, sorted(sorted(centre.sides) for centre in board.centres(hex_id)))
        for hex_id, laid in board.tiles.items()
    }


def test_track_drawn_as_it_looks_gives_its_tiles_in_any_order_and_direction():
    for traced in _traced(LINES + LOOSE_ENDS, times=40):
        assert _track(traced["tiles"]) == _track(MIDDLE.to_dict()["tiles"])


def test_a_capital_without_its_loose_ends_is_asked_about_where_the_total_depends_on_it(api):
    (traced,) = _traced(LINES)
    companies = {"BNR": MIDDLE.to_dict()["companies"]["BNR"]}
    position = {"phase": 4, "company": "BNR", "companies": companies, "tiles": traced["tiles"]}
    assert {"A10", "K14"} <= {guess["hex"] for guess in traced["guesses"]}
    (paris,) = api("guesses", position=position, tiles=traced["guesses"])["guesses"]
    assert paris["hex"] == "A10"
    assert [(c["tile"], c["revenue"]) for c in paris["choices"]] == [(None, 170), ("580/3", 210)]


@pytest.mark.parametrize(
    ("company", "unsure"),
    [("BNR", ["B17", "B19"]), ("DR", ["C8", "D3", "D7", "E6"])],
)
def test_a_city_that_may_lack_a_loose_end_is_asked_about_where_it_would_pay(api, company, unsure):
    (traced,) = _traced([*LINES, *LOOSE_ENDS[:2], LOOSE_ENDS[3]])
    assert traced["tiles"]["C8"].startswith("201/")  # and is green on the table
    position = {**MIDDLE.to_dict(), "company": company, "tiles": traced["tiles"]}
    position["companies"] = {name: position["companies"][name] for name in ("BNR", "DR", "14")}
    answer = api("guesses", position=position, tiles=[], upgrades=traced["upgrades"])
    assert [each["hex"] for each in answer["unsure"]] == unsure


def test_nothing_is_in_doubt_before_there_are_green_tiles():
    (traced,) = _traced(["B7~B9 B9 A10", "B17 B19 B21"], phase="2")
    assert not [guess for guess in traced["guesses"] if guess["hex"] == "A10"]
    assert traced["upgrades"] == []


@pytest.mark.parametrize(
    ("places", "tapped", "then", "revenue"),
    [
        ("D3 F3 G2 J5", "H3", "D3 F3 G2 H3 J5", 120),
        ("D3 G2 J5", "E4", "D3 E4 G2 J5", 140),
        ("D3 G2 H3 J5", "I6", "D3 G2 I6 J5", 140),
        ("D3 G2 I4 J5", "H3", "D3 G2 H3 I4 J5", 120),
    ],
)
def test_a_plain_hex_goes_between_the_stops_that_its_track_joins(places, tapped, then, revenue):
    assert _passing(places, tapped) == then.split()
    assert check(MIDDLE, Run((Route("4", stops=tuple(then.split())),)), "DR").revenue == revenue


def test_a_plain_hex_may_lead_on_from_the_last_stop_but_not_lie_elsewhere():
    assert _passing("D3 G2", "I4") == ["D3", "G2", "I4"]
    assert _passing("D3 G2", "K18") is None


def _passing(places, tapped):
    body = 'return (await page("core/passing")).passing(data.position, data.places, data.hex)'
    return in_node(body, position=MIDDLE.to_dict(), places=places.split(), hex=tapped)


def test_a_token_that_only_moves_with_its_tile_is_not_marked_as_new():
    before = {"phase": 3, "companies": {"7": {"tokens": ["J5-1"]}, "DR": {"tokens": []}}}
    companies = {"7": {"tokens": ["J5-0"]}, "DR": {"tokens": ["C8"]}}
    after = before | {"tiles": {"J5": "581/1"}, "companies": companies}
    body = 'return (await page("map/changes")).changesBetween(data.before, data.after)'
    brussels = {"x": middle("C8").real, "y": middle("C8").imag}
    found = in_node(body, before=before | {"tiles": {}}, after=after)
    assert found == {"hexes": ["J5"], "tokens": [brussels]}
