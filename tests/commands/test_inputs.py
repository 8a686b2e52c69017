"""How FILE is told apart and read."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import InputError, Position
from revenue.board.data import examples
from revenue.formats.inputs import read_source
from revenue.storage.files import MAX_FILE_BYTES
from revenue.storage.reading import parse_json
from revenue.text import printable
from tests.board.mangling import mangled
from tests.commands.samples import BEST, POSITION, case, position, short_game
from tests.support import GAMES, needs_games, suite


def read_position(file):
    return read_source(file).only_case().position


def answers(cli, text):
    outcome = cli("solve", "-", "--json", stdin=text)
    return outcome.code, [(line["id"], line.get("revenue")) for line in outcome.lines]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_case_file_as_people_save_it(cli, encoding, end):
    lines = ["# ours", "", case("Köln") + ",", "/* not", case(0), "*/", f"{case(2)} // last", " "]
    assert answers(cli, end.join(lines).encode(encoding)) == (0, [("Köln", BEST), (2, BEST)])


def test_a_stray_byte_spoils_only_its_own_case(cli):
    text = f"{case('Köln')}\n".encode() + b"\x81\xff\x8d\n" + case("Zürich").encode("cp1252")
    assert answers(cli, text) == (2, [("Köln", BEST), (None, None), ("Zürich", BEST)])


@pytest.mark.parametrize(
    "text",
    [
        case("a"),
        json.dumps({"ID": "a", "Position": POSITION, "note": 1}, indent=2),
        f"[\n{case('a')}\n]",
        f"```json\n{case('a', title='ours')}\n```",
    ],
)
def test_one_case_however_it_is_laid_out(cli, text):
    assert answers(cli, text) == (0, [("a", BEST)])


@pytest.mark.parametrize("index", [0, 1, 2])
@pytest.mark.parametrize(
    ("bad", "name"),
    [
        ("not JSON", None),
        ("[1]", None),
        (case("x")[:60], "x"),
        (case("x", position={"phase": 9}), "x"),
        (case("x").replace('"phase"', '"phase": 2, "phase"'), "x"),
        (case("x").replace("position", "positon"), "x"),
        (case(float("nan")), None),
        ('{"id": 7}', 7),
        ("[" * 10**5, None),
        ('{"meta": {"id": "no"}, "ID": [1.5], "position": {"phase": 5, "phase": 6}}', [1.5]),
        ('{"note": "{", "position": {"id": "no"}, "id": "x", "run', "x"),
        ('{"position": {}, "id": 12', None),
    ],
    ids=range(12),
)
def test_a_bad_line_anywhere_spoils_only_itself(cli, bad, name, index):
    lines, expected = [case(1), case(2)], [(1, BEST), (2, BEST)]
    lines.insert(index, bad)
    expected.insert(index, (name, None))
    assert answers(cli, "\n".join(lines)) == (2, expected)
    assert f"line {index + 1}" in cli("solve", "-", stdin="\n".join(lines)).err


@pytest.mark.parametrize("tail", [", // one", ", /* one */", " /* one\n{}\ntwo */", ",\xa0"])
def test_what_may_follow_a_case_on_its_line(cli, tail):
    text = "".join(f"{case(name)}{tail}\n" for name in ("/*", 2))
    assert answers(cli, text) == (0, [("/*", BEST), (2, BEST)])


LISTS = {
    "one line": lambda cases: f"[{', '.join(cases)}]",
    "a line each": lambda cases: "[\r\n" + ",\r\n".join(cases) + ",\r\n]",
    "indented": lambda cases: "[" + ",".join(cases).replace('{"', '{\n  "') + "]",
    "comments": lambda cases: (
        "// ours\n[" + "".join(f"{c}, // {case(0)}\n/* {c}, */" for c in cases) + f"] // {case(0)}"
    ),
}


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr("revenue.formats.streams._PIECE_BYTES", 401)
    monkeypatch.setattr("revenue.formats.case_lists._AT_ONCE", 401)


@pytest.mark.parametrize("form", LISTS)
def test_a_list_of_cases_is_read_piece_by_piece(cli, small_pieces, monkeypatch, form):
    monkeypatch.setattr("revenue.formats.case_lists.MAX_FILE_BYTES", 12_000)
    ids = [f"{'Köln' * (number % 7)} {number}" for number in range(150)]
    cases = [case(name).replace("\\u00f6", "ö") for name in ids]
    assert answers(cli, LISTS[form](cases).encode()) == (0, [(name, BEST) for name in ids])


def test_a_list_is_not_cut_inside_a_case(cli, small_pieces):
    cases = [case(number, notes=[{"id": 1}, {"id": 2}]) for number in range(40)]
    assert answers(cli, LISTS["one line"](cases)) == (0, [(number, BEST) for number in range(40)])


@pytest.mark.parametrize("form", ["one line", "indented"])
@pytest.mark.parametrize("slip", ['"phase" 2, "phase"', '"phase": 2, "phase"'])
def test_a_mistake_late_in_a_list_is_placed_in_the_whole_file(cli, small_pieces, form, slip):
    cases = [case(number) for number in range(40)]
    cases[30] = cases[30].replace('"phase"', slip)
    text = LISTS[form](cases)
    with pytest.raises(InputError) as whole:
        parse_json(text)
    outcome = cli("solve", "-", "--json", stdin=text)
    assert (outcome.code, outcome.err) == (2, f"error: standard input: {whole.value}\n")
    assert len(outcome.lines) > 20


def test_a_bad_line_of_a_list_spoils_no_other_case(cli, small_pieces):
    cases = [case(number) if number != 30 else case(30)[:60] for number in range(40)]
    code, told = answers(cli, LISTS["a line each"](cases))
    assert (code, [name for name, best in told if best]) == (2, [*range(30), *range(31, 40)])


def test_each_line_is_answered_even_if_all_misspell_the_key(cli):
    text = f"{case(1)}\n{case(2)}".replace("position", "postion")
    assert answers(cli, text) == (2, [(1, None), (2, None)])


def test_a_run_in_place_of_the_position_is_called_a_run(cli):
    outcome = cli("check", "-", stdin='{"routes": []}')
    assert outcome.code == 2 and "is a run, and a position or a game is needed" in outcome.err


def test_a_comment_left_open_does_not_hide_cases_silently(cli):
    assert answers(cli, f"{case(1)}\n/* later\n{case(2)}") == (2, [(1, BEST), (None, None)])


def test_the_size_limit_is_for_a_line_not_for_a_case_file(cli):
    huge = case(1, note="x" * MAX_FILE_BYTES)
    assert answers(cli, f"{huge}\n{case(2)}") == (2, [(1, None), (2, BEST)])
    outcome = cli("solve", "-", stdin=position() + " " * MAX_FILE_BYTES)
    assert outcome.code == 2 and "limit of 16 MB" in outcome.err


def test_a_case_with_an_empty_id_is_called_by_its_line(cli):
    assert cli("solve", "-", stdin=case("")).out.startswith("standard input: line 1: BNR earns")


def test_an_id_cannot_drive_the_terminal(cli):
    assert cli("solve", "-", stdin=case("a\x1b[2J\nb")).out.startswith(
        "a\\x1b[2J\\nb: BNR earns 60"
    )


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("example:lat", "did you mean late"),
        ("late", "did you mean example:late"),
        (".", "cannot be read"),
        ("", "cannot be read"),
    ],
)
def test_a_file_that_is_not_there(file, message):
    with pytest.raises(InputError, match=message):
        read_position(file)


def test_a_saved_game_at_one_of_its_actions(cli):
    game = short_game()
    text, run_id = game.to_json(), len(game.actions)
    assert cli("solve", "-", "--at", run_id, "--json", stdin=text).json["revenue"] == 90
    played = cli("check", "-", "--at", run_id, "--json", stdin=text).json
    assert (played["company"], played["revenue"], played["gap"]) == ("1", 50, 40)
    early = ["--at", run_id - 1, "--lay", "B7:58/0", "--json"]
    assert cli("solve", "-", *early, stdin=text).json["revenue"] == 90
    assert "there is no run to check" in cli("check", "-", *early, stdin=text).err
    unknown = cli("solve", "-", "--at", run_id + 5, stdin=text)
    assert unknown.code == 2 and f"id {run_id + 5}" in unknown.err


@needs_games
def test_a_site_export_at_one_of_its_actions(cli):
    weak = next(c for c in suite("real") if c.get("revenue", c["best"]) < c["best"])
    game, _, action = weak["id"].rpartition("-")
    answer = cli("check", GAMES / f"{game}.json", "--at", action, "--json").json
    assert (answer["revenue"], answer["best"]) == (weak["revenue"], weak["best"])


def test_a_position_is_no_game(cli):
    assert "unknown key 'title'" in cli("solve", "-", stdin=position(title="Friday")).err
    assert "is a position, and a game is needed" in cli("status", "example:early").err


def test_examples_are_listed_and_printed(cli):
    listing = cli("examples").out
    for name in examples():
        assert f"example:{name}" in listing
        assert Position.from_json(cli("examples", name).out) == read_position(f"example:{name}")
    assert {line["id"] for line in cli("examples", "--json").lines} == set(examples())
    assert cli("examples", "../board").code == 2


LINES = mangled({"id": 1, "position": POSITION}).map(json.dumps) | st.text()


@given(st.lists(LINES, max_size=3).map(lambda lines: "\n".join(lines).encode()) | st.binary())
def test_any_file_gives_positions_or_input_errors(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any-input"
    path.write_bytes(data)
    with suppress(InputError):
        for read in read_source(str(path)).cases:
            assert isinstance(read.content, Position | InputError)
            assert read.label == printable(read.label)


@pytest.mark.parametrize("beside", [{"rules": "18xx.games"}, {"phase": 5}, {"company": "7"}])
def test_a_key_beside_the_position_that_asks_another_question_is_refused(cli, beside):
    notes = {"rules": "ours", "phase": 3}
    outcome = cli("solve", "-", "--json", stdin=case("a", **beside) + "\n" + case("b", **notes))
    refused, answered = outcome.lines
    assert outcome.code == 2 and "move it into 'position'" in refused["error"]
    assert answered["optimal"]
