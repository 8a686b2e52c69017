"""`edit`, and `--phase` as a what-if."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Position
from revenue.formats.patching import patched
from tests.commands import games, samples
from tests.support import GAMES, needs_games

TYPED = """\
// Friday's game
{
  "$schema": "position.schema.json",
  "Phase": 3, # since Ann bought the train
  "tiles": {
    "Bruxelles": "201/2",
    "C6": "4/0" // laid by Ben
  },
  "companies": {
    "bnr": {"trains": "3", "tokens": ["Brussels"]},
    "M7": {"tokens": ["Berlin-1"],}, /* sleeps */
  },
}
"""


@pytest.fixture
def path(tmp_path):
    return games.write(tmp_path / "position.json", samples.POSITION)


def test_an_edit_is_the_what_if_made_lasting(cli, path):
    changes = ["--company", "7", "--lay", "C8:576/2", "--token", "J5-0", "--trains", "5,P"]
    changes += ["--phase", "5"]
    asked = cli("solve", path, *changes, "--json").json["run"]
    expected = Position.load(path).what_if(
        company="7", tiles={"C8": "576/2"}, tokens=["J5-0"], trains="5,P", phase=5
    )
    outcome = cli("edit", path, *changes)
    assert outcome.code == 0 and "Brussels (C8): tile 576/2" in outcome.out
    assert Position.load(path) == expected and cli("solve", path, "--json").json["run"] == asked


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_comments_layout_and_spellings_stay(cli, path, end):
    path.write_bytes(TYPED.replace("\n", end).encode())
    changes = "--phase 4 --lay C8:576/2 --lay C4:3/5 --remove-company 7"
    assert cli("edit", path, *changes.split()).code == 0
    expected = (
        TYPED.replace(": 3,", ': "4",')
        .replace("201/2", "576/2")
        .replace(" // laid by Ben", ', // laid by Ben\n    "C4": "3/5"')
        .replace('"M7": {"tokens": ["Berlin-1"],}, ', "")
    )
    assert path.read_bytes().decode() == expected.replace("\n", end)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("--lay B9:57/0", "B9 is a plain hex"),
        ("--lay A8:9/1", "leads off the map"),
        ("--lay C8:57/0", "label of tile 57"),
        ("--company 7 --token C8", "1 slot"),
        ("--token C6", "no city"),
        ("--company DR", "not in this position"),
        ("--trains 9", "unknown train"),
        ("--remove-tile D7", "has no tile"),
        ("--remove-token D7", "has no token"),
        ("--remove-company DR", "not in this position"),
    ],
)
def test_an_edit_that_the_board_cannot_take_changes_nothing(cli, path, change, message):
    before = path.read_bytes()
    outcome = cli("edit", path, "--phase", "4", "--lay", "B9:8/1", *change.split())
    assert outcome.code == 2 and message in outcome.err and path.read_bytes() == before


def test_a_minor_merges_and_a_slip_is_mended(cli, path):
    changes = "--remove-company 7 --company RPR --token J5-1 --remove-tile Lille"
    after = cli("edit", path, *changes.split(), "--json").json
    assert after["companies"]["RPR"]["tokens"] == ["J5-1"] and "7" not in after["companies"]
    assert "B7" not in after["tiles"] and after == Position.load(path).to_dict()
    assert "does not keep all the track" in cli("edit", path, "--lay", "C6:4/1").err
    assert cli("edit", path, "--lay", "A8:9/1", "--force").code == 0


def test_the_boxs_labels_are_typed_and_ours_are_saved(cli, path):
    path.write_text(Position.example("late").to_json())
    changes = "--labels box --remove-company KBS --company DR --remove-token F5 --remove-tile F5"
    assert cli("edit", path, *changes.split()).code == 0
    before, after = Position.example("late"), Position.load(path)
    assert before.tiles.keys() - after.tiles.keys() == {"E6"}
    assert (after.company, after.holders()["E6", 0]) == ("GSR", ["RPR"])


def test_only_a_position_of_ones_own_is_edited(cli, path):
    assert "nothing to change" in cli("edit", path).err
    assert "edit a copy" in cli("edit", "example:late", "--phase", 8).err
    for text in (games.opening().to_json(), f"{samples.case(1)}\n{samples.case(2)}"):
        path.write_text(text)
        assert cli("edit", path, "--phase", 8).code == 2 and path.read_text() == text
    piped = cli("edit", "-", "--phase", 8, stdin=samples.case("a", note="kept")).json
    assert (piped["id"], piped["note"], piped["position"]["phase"]) == ("a", "kept", "8")


GAPS = st.sampled_from(["", " ", "\n  ", "\r\n", " // a, }\n", '/* "b", */', " # c\r"])
BOARDS = st.fixed_dictionaries(
    {"phase": st.sampled_from("25")},
    optional={
        "tiles": st.dictionaries(st.sampled_from(["B9", "B11", "C10"]), st.just("8/1")) | st.none(),
        "companies": st.dictionaries(
            st.sampled_from(["DR", "7"]),
            st.fixed_dictionaries({}, optional={"trains": st.lists(st.just("5"), max_size=2)})
            | st.just({"tokens": None}),
        ),
    },
)


@given(BOARDS, BOARDS, st.data())
def test_any_change_fits_any_layout(old, new, data):
    def laid_out(value):
        if not isinstance(value, dict):
            return json.dumps(value)
        entries = [
            f'{data.draw(GAPS)}"{key}":{data.draw(GAPS)}{laid_out(item)}{data.draw(GAPS)}'
            for key, item in value.items()
        ]
        last = data.draw(st.sampled_from(["", ","])) if entries else ""
        return f"{{{','.join(entries)}{last}{data.draw(GAPS)}}}"

    text, wanted = laid_out(old), Position.from_dict(new)
    assert Position.from_json(patched(text, wanted)) == wanted


@pytest.mark.parametrize("command", ["solve", "advise --top 1", "bench", "show --svg -", "check -"])
def test_phase_is_a_what_if_wherever_trains_is(cli, path, command):
    name, *rest = command.split()
    london = {"tiles": {"B7": "58/0", "B9": "8/1"}, "company": "1"}
    london["companies"] = {"1": {"trains": ["5"], "tokens": ["A10-0"]}}
    games.write(path, london | {"phase": "4"})
    run = '{"routes": [{"train": 5, "stops": "Paris, London"}]}'
    before, what_if = (
        cli(name, path, *rest, *more, stdin=run).out for more in ([], ["--phase", 5])
    )
    games.write(path, london | {"phase": "5"})
    assert before != what_if == cli(name, path, *rest, stdin=run).out


@needs_games
def test_a_train_that_is_not_out_yet_is_also_priced_in_its_own_phase(cli):
    asked = ["solve", GAMES / "74045.json", "--at", 488, "--company", "DR", "--trains", "5"]
    answer = cli(*asked, "--json").json
    assert (answer["revenue"], answer["in_phase"]["revenue"]) == (230, 250)
    assert "phase 5, where the best run earns 250" in cli(*asked).out
    assert "in_phase" not in cli(*asked, "--phase", "4", "--json").json


def test_a_removal_that_works_with_the_printed_coordinates_says_so(cli, tmp_path):
    path = tmp_path / "late.json"
    Position.example("late").save(path)
    told = cli("edit", path, "--company", "DR", "--remove-token", "G4").err
    assert "(--labels box) this would work" in told
