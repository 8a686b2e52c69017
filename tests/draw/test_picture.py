import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Position, Route, Run, solve
from revenue.board.hexes import HEXES, centres_on
from revenue.board.lays import distinct, fitting_lays
from revenue.draw import position_svg
from revenue.draw.board import labels_on
from revenue.draw.geometry import middle, spots
from revenue.draw.layout import Box
from revenue.draw.lettering import Marks, hex_labels
from revenue.draw.marks import Mark, marked
from revenue.draw.palette import LINES
from revenue.draw.picture import board_svg
from revenue.draw.routes import run_marks
from tests.support import suite

LATE = Position.example("late")


def _words(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def _marked(svg, kind):
    return ElementTree.fromstring(svg).findall(f".//*[@class='{kind}']")


def test_the_map_names_every_place_with_its_terrain_values_and_reservations():
    words = _words(position_svg(Position("2")))
    assert {place.name for place in HEXES.values() if place.kind != "port"} - {*words} == {None}
    assert words.count("120") == sum(place.terrain == 120 for place in HEXES.values())
    assert words.count("60") == sum(place.terrain == 60 for place in HEXES.values()) + 1  # the key
    assert {"M3", "M7", "M10", "70", "A", "22"} <= {*words}


def test_a_reservation_ends_with_its_minor():
    assert "M10" not in _words(position_svg(LATE))
    assert "M10" in _words(position_svg(LATE.what_if(company="10", tokens="Genoa")))


def test_a_run_has_its_routes_pullman_bonus_and_legend():
    position = LATE.what_if(trains="8,5,P")
    result = solve(position)
    svg = position_svg(position, result.run)
    assert [route.get("data-train") for route in _marked(svg, "route")] == ["8", "5"]
    assert len(_marked(svg, "bonus")) == 1
    assert {f"Run for DR: {result.revenue}", "Paris counts again", "×2"} <= {*_words(svg)}
    assert len(_marked(svg, "pullman")) == 3  # on Paris, in the key and in the legend


def test_a_legal_route_is_one_unbroken_line():
    for case in suite("real")[::15]:
        position = Position.from_dict(case["position"])
        run = solve(position).run
        lines = _marked(position_svg(position, run), "route")
        starts = [line.find(".//{*}path").get("d").count("M") for line in lines]
        assert starts == [1] * len(run.routes)


def test_a_legal_run_with_a_wrong_total_is_not_called_illegal():
    routes = solve(LATE).run.routes
    told = " ".join(_words(position_svg(LATE, Run(routes, (), 990))))
    assert "Run for DR, with a wrong total" in told and "Illegal" not in told
    assert "Illegal run for DR" in " ".join(_words(position_svg(LATE, Run(routes[:1] * 2))))


def test_routes_differ_without_colour():
    assert len({line.dashes for line in LINES}) == len(LINES)
    position = LATE.what_if(trains="8,8")
    words = _words(position_svg(position, solve(position).run))
    assert min(words.count("8a"), words.count("8b")) >= 2  # on the map and in the legend


def test_pictures_can_share_a_page():
    nodes = list(ElementTree.fromstring(position_svg(LATE, solve(LATE).run)).iter())
    assert not [n for n in nodes if {"id", "style"} & {*n.attrib} or n.tag.endswith("style")]


def test_each_child_of_the_pages_map_has_a_line_and_an_edit_changes_few():
    def lines_of(position):
        svg = marked(board_svg(position, solve(position).run, "DR"), [Mark("A10", "1", "a\nb")])
        lines = svg.split("\n")[1:-1]
        assert len(lines) == len(set(lines)) == len(ElementTree.fromstring(svg))
        return {ElementTree.canonicalize(line) for line in lines}

    before, after = lines_of(LATE), lines_of(LATE.relaid("C4", None)[0].relaid("J5", None)[0])
    assert 0 < len(after - before) < len(after) / 4


@pytest.mark.parametrize("hex_id", ["A10", "J5", "D13", "D3", "B19", "E6", "H7", "A6", "N17"])
def test_every_tile_has_room_for_its_name_and_value_or_pullman(hex_id):
    lays, level = {None}, [None]
    while level := distinct(tuple(new for old in level for new in fitting_lays(hex_id, old))):
        lays.update(level)
    for laid in lays:
        value = max((centre.values[1] for centre in centres_on(hex_id, laid)), default=0)
        for pullmans in range(1 + bool(value and HEXES[hex_id].kind != "town")):
            labels = hex_labels(hex_id, laid, True, None, Marks(pullmans))
            assert HEXES[hex_id].name in labels.markup
            assert not value or f">{value}<" in labels.markup
            assert not pullmans or any(box[1:] == (16, 26) for box in labels.boxes), laid


def _hides(hex_id, boxes, curves):
    at = middle(hex_id)
    points = [Box(at + curve.at(step / 30), 8, 8) for curve in curves for step in range(31)]
    return any(box.overlaps(point) for box in boxes for point in points)


def test_semmering_stands_beside_its_track_and_leaves_an_upgrade_bare():
    labels = hex_labels("K16", None, False, None, Marks())
    assert ">Semmering<" in labels.markup
    assert ">60<" in labels.markup
    assert not _hides("K16", labels.boxes, spots("K16", None)[0].track())
    assert "Semmering" not in _words(position_svg(Position.example("dense")))


def test_a_towns_name_hides_other_track_rather_than_the_route():
    position = Position.from_dict({"phase": 5, "tiles": {"I14": "146/3"}})
    spot = spots("I14", position.tiles["I14"])[0]
    for side in (0, 3):
        run = Run((Route("2", ("I14", HEXES["I14"].neighbours[side])),))
        name = labels_on(position, "I14", run_marks(run)).boxes[0]
        assert not _hides("I14", [name], [spot.spoke(side)])


_PLACES = st.lists(st.sampled_from([*HEXES][:30]), max_size=5).map(tuple)


@given(st.text(st.characters()), _PLACES, _PLACES)
def test_any_caption_and_any_run_give_well_formed_svg(caption, hexes, doubled):
    run = Run((Route("8", hexes), Route("5", stops=doubled)), doubled[:2])
    assert "18EU" in _words(position_svg(LATE, run, caption=caption))


def test_show_draws_a_position_and_the_answer_of_solve(cli, tmp_path):
    answer, out = tmp_path / "answer.json", tmp_path / "map.svg"
    answer.write_text(json.dumps(solve(LATE, "BNR").to_dict()))
    assert not _marked(cli("show", "example:late", "--svg", "-").out, "route")
    assert cli("show", "example:late", "--run", answer, "--svg", out).code == 0
    assert f"Run for BNR: {solve(LATE, 'BNR').revenue}" in _words(out.read_text(encoding="utf-8"))
