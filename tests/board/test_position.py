import copy
import dataclasses
import json
import operator
import pickle
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given

from revenue import InputError, Position
from revenue.board.data import examples
from revenue.board.hexes import HEXES, Token
from revenue.board.tiles import TILES
from tests.board.mangling import mangled
from tests.support import suite

CLEAN = {
    "phase": "5",
    "tiles": {"C8": "201/2", "C6": "4/0", "D7": "57/1"},
    "companies": {
        "BNR": {"trains": ["5", "4", "P"], "tokens": ["C8", "A10-1"]},
        "7": {"trains": [], "tokens": ["J5-1"]},
    },
    "company": "BNR",
    "rules": "standard",
}
POSITION = Position.from_dict(CLEAN)


def bnr(**fields):
    return {"companies": {"BNR": fields}}


def test_every_position_of_the_suites_round_trips():
    for case in suite("real")[::5] + suite("dense"):
        position = Position.from_dict(case["position"])
        again = Position.from_json(position.to_json())
        assert (again, hash(again)) == (position, hash(position))
        assert position.to_dict()["tiles"] == case["position"]["tiles"]


def test_equal_positions_give_equal_text(tmp_path):
    backwards = {key: dict(reversed(CLEAN[key].items())) for key in ("tiles", "companies")}
    Position.from_dict(CLEAN | backwards).save(tmp_path / "p.json")
    assert (tmp_path / "p.json").read_text() == POSITION.to_json() + "\n"
    assert Position.load(tmp_path / "p.json") == POSITION


@pytest.mark.parametrize("name", examples())
def test_the_examples_could_arise_in_play(name):
    assert Position.example(name).warnings() == []


def test_a_position_typed_by_hand_equals_the_clean_one():
    text = """\ufeff{ # at Anna's
      "Phase": 5, /* brown */
      "tiles": {"Bruxelles": "#201/2", " c6 ": "4 / 0", "KÖLN": "57/1",},
      "companies": {"bnr": {"trains": [5, 4.0, "pullman"], "tokens": ["brussels", "Paris-1"]},
                    "Minor 7": {"tokens": "berlin - 1"}},
      "company": " Bnr ", "rules": "Standard",
    }"""
    assert Position.from_json(text) == POSITION


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"phase": 7}, "phase: unknown phase '7'; choose from 2, 3, 4, 5, 6, 8"),
        ({"phase": None}, "phase is missing"),
        ({"tils": {}}, "unknown key 'tils'; did you mean tiles"),
        ({"PHASE": "5"}, "'phase' is given twice"),
        ({"rules": "18xx.game"}, "did you mean 18xx.games"),
        ({"company": "DR"}, "company: DR is not in this position"),
        ({"company": "BRN"}, "did you mean BNR"),
        ({"tiles": {"C9": "8/0"}}, "tiles: unknown hex 'C9'; did you mean C8 or C10"),
        ({"tiles": {"C8": "201/2", "Brussels": "202/2"}}, r"Brussels \(C8\) is given twice"),
        ({"tiles": {"C8": "2011/2"}}, "tiles.C8: unknown tile '2011'; did you mean 201"),
        ({"tiles": {"C8": "201"}}, "needs a rotation"),
        ({"tiles": {"C8": "201/6"}}, "needs a rotation from 0 to 5"),
        ({"tiles": {"B9": "57/0"}}, "is a city tile, and B9 is a plain hex"),
        ({"tiles": {"A6": "8/0"}}, "is a red hex"),
        ({"tiles": {"C8": "580/3"}}, "only for Paris"),
        ({"tiles": {"A10": "57/0"}}, "takes 580 and 583"),
        ({"tiles": []}, "tiles: expected an object"),
        ({"companies": {"16": {}}}, "unknown company '16'"),
        ({"companies": {"BNR": {}, "bnr": {}}}, "BNR is given twice"),
        (bnr(train=[]), "companies.BNR: unknown key 'train'; did you mean trains"),
        (bnr(trains=["7"]), r"companies.BNR.trains\[0\]: unknown train '7'"),
        (bnr(trains=["Pulman"]), "did you mean Pullman"),
        (bnr(trains=["2"] * 13), "limit of 12"),
        (bnr(tokens=["C6"]), r"Antwerp \(C6\) has no city"),
        (bnr(tokens=["G2"]), "has no city"),
        (bnr(tokens=["A10"]), "has 2 cities; say A10-0 .* or A10-1"),
        (bnr(tokens=["A10-2"]), "has 2 cities"),
        (bnr(tokens=["C8-1"]), "has only one city"),
        (bnr(tokens=["C8", "C8"]), "two tokens in the same city"),
        ({"companies": {"BNR": {"tokens": ["E6"]}, "2": {"tokens": ["E6"]}}}, "1 slot but 2"),
    ],
)
def test_refuses_what_has_no_meaning(change, message):
    with pytest.raises(InputError, match=message):
        Position.from_dict(CLEAN | change)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (
            {"tiles": dict.fromkeys(["D9", "D11", "E8", "E10", "F7"], "7/0")},
            "tile 7 is laid 5 times",
        ),
        ({"tiles": {"D7": "513/0"}}, "a gray tile is ahead of phase 5"),
        ({"tiles": {"C8": "57/0"}}, "the label of tile 57"),
        ({"tiles": {"A12": "9/1"}}, "leads off the map"),
        (bnr(trains=["2"]), "the 2-train has rusted"),
        (bnr(trains=["8"]), "the 8-train is ahead of phase 5"),
        (bnr(trains=["5", "4", "3"]), "3 trains are over the limit of 2"),
        (bnr(trains=["5", "P", "P"]), "only one Pullman counts"),
        (bnr(tokens=["C8", "D7", "E6", "F9", "D3", "G12"]), "6 tokens are more than the 5"),
    ],
)
def test_only_warns_of_what_is_out_of_reach(change, warning):
    [given] = Position.from_dict(CLEAN | change).warnings()
    assert warning in given


def test_what_if_changes_a_copy():
    changed = POSITION.what_if(company="m7", trains="8+P", tiles={"E6": "57/1"}, tokens=["E6"])
    assert changed.company == "7"
    assert changed.to_dict()["companies"]["7"] == {"trains": ["8", "P"], "tokens": ["J5-1", "E6"]}
    assert Position.from_dict(CLEAN) == POSITION


def test_what_if_can_start_a_company_from_a_token():
    assert POSITION.what_if(company="DR", tokens=["D7"]).companies["DR"].tokens == (Token("D7"),)
    with pytest.raises(InputError, match="DR is not in this position"):
        POSITION.what_if(company="DR", trains="5")
    with pytest.raises(InputError, match="1 slot but 2 tokens"):
        POSITION.what_if(company="DR", tokens=["C8"])


def test_tokens_follow_their_track_through_an_upgrade():
    both = POSITION.what_if(company="7", tokens=["J5-0"])
    green = both.what_if(tiles={"J5": "581/0"})
    for old, new in zip(both.companies["7"].tokens, green.companies["7"].tokens, strict=True):
        assert set(both.centres("J5")[old.city].sides) < set(green.centres("J5")[new.city].sides)
    assert green.what_if(tiles={"J5": "584/0"}).companies["7"].tokens == (Token("J5"),)
    with pytest.raises(InputError, match="several cities for the token of BNR"):
        POSITION.what_if(tiles={"A10": "580/0"})


def test_a_token_is_not_put_in_a_guessed_city_when_a_lay_splits_its_own():
    merged = Position.from_dict(CLEAN).what_if(tiles={"J5": "584/0"}, tokens=["J5"])
    with pytest.raises(InputError, match="several cities for the token of BNR"):
        merged.what_if(tiles={"J5": "581/0"})


def test_trains_may_be_spoken_in_one_line():
    position = Position.from_dict(CLEAN)
    assert position.what_if(trains="5 Train, 4 train pullman") == position


def test_the_graph_joins_centres_whose_track_meets():
    graph = POSITION.graph()
    assert set(graph["C8", 0]) == {("C6", 0)}
    assert graph.nodes["C8", 0]["tokens"] == ("BNR",)
    assert graph.nodes["A6", 0]["value"] == 70


@given(mangled(CLEAN))
def test_any_json_is_a_position_or_an_input_error(data):
    with suppress(InputError):
        position = Position.from_dict(data)
        assert Position.from_json(position.to_json()) == position
        assert all(warning.isprintable() for warning in position.warnings())


@pytest.mark.parametrize(
    "change",
    [
        lambda pieces: pieces.clear(),
        lambda pieces: pieces.pop(next(iter(pieces))),
        lambda pieces: pieces.popitem(),
        lambda pieces: pieces.update(X=1),
        lambda pieces: pieces.setdefault("X"),
        lambda pieces: operator.setitem(pieces, "X", 1),
        lambda pieces: operator.delitem(pieces, next(iter(pieces))),
        lambda pieces: operator.ior(pieces, {"X": 1}),
    ],
)
def test_a_position_cannot_be_changed_however_it_was_made(change):
    read = Position.from_dict(CLEAN)
    built = Position("5", dict(read.tiles), dict(read.companies), "BNR")
    for position in (read, built, read.what_if(trains="8"), pickle.loads(pickle.dumps(read))):
        before = position.to_json()
        for pieces in (position.tiles, position.companies):
            with pytest.raises(TypeError, match="what_if"):
                change(pieces)
        assert position.to_json() == before


def test_a_position_does_not_follow_the_dict_that_it_was_built_from():
    tiles = dict(Position.from_dict(CLEAN).tiles)
    position = Position("5", tiles)
    tiles.clear()
    assert len(position.tiles) == 3 and copy.deepcopy(position) == position


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_may_be_bytes_with_a_comment(encoding):
    text = "// Köln\n" + json.dumps(CLEAN)
    assert Position.from_json(text.encode(encoding)) == Position.from_dict(CLEAN)


@pytest.mark.parametrize(("given", "way"), [(CLEAN, "from_dict"), (Path("a.json"), "load")])
def test_from_json_says_where_other_things_belong(given, way):
    with pytest.raises(InputError, match=f"pass it to {way}"):
        Position.from_json(given)


def _spaced(data):
    """The same meaning in no spelling of ours, which has to be read word by word."""
    if isinstance(data, dict):
        return {f"{key} ": _spaced(item) for key, item in data.items()}
    if isinstance(data, list):
        return [_spaced(item) for item in data]
    return f"{data} " if isinstance(data, str) and data else data


def _outcome(data):
    try:
        return Position.from_dict(data)
    except InputError as error:
        return error.place


def test_our_own_spelling_is_read_as_any_other_for_every_tile_and_city():
    for hex_id, tile in product(HEXES, TILES):
        data = {"phase": "8", "tiles": {hex_id: f"{tile}/1"}}
        assert _outcome(data) == _outcome(_spaced(data))
    for lays in ({}, {"A10": "583/3", "J5": "584/1", "K14": "581/1"}):
        for hex_id, city in product(HEXES, ["", "-0", "-1", "-2", "-3"]):
            company = {"trains": ["8"], "tokens": [hex_id + city]}
            data = {"phase": "8", "tiles": lays, "companies": {"DR": company}}
            assert _outcome(data) == _outcome(_spaced(data))


def test_the_tools_for_dataclasses_take_a_position_and_its_companies():
    position = Position.example("late")
    changed = dataclasses.replace(position, tiles={}, company=None)
    assert (changed.phase, changed.tiles, changed.company) == (position.phase, {}, None)
    with pytest.raises(TypeError):
        changed.tiles["B9"] = "8/1"
    assert dataclasses.asdict(position.companies["DR"])["trains"] == position.companies["DR"].trains


def test_a_company_that_was_read_before_is_still_held_to_this_board():
    listed = {"BNR": {"trains": ["3"], "tokens": ["J5-1"]}}
    assert Position.from_dict({"phase": "3", "companies": listed}).companies["BNR"].trains == ("3",)
    assert Position.from_dict({"phase": "6", "companies": listed}).companies["BNR"].trains == ()
    with pytest.raises(InputError, match="has only one city"):
        Position.from_dict({"phase": "3", "tiles": {"J5": "584/0"}, "companies": listed})
