"""The command line, the library and the page tell a file's kind alike."""

import gzip
import json
import re

import pytest

from revenue import Game, InputError, Position, Run, load_game, position_svg
from revenue.formats.streams import filled_lines
from revenue.text import printable
from revenue.text.columns import columns_text, csv_line
from revenue.web.api.dispatch import respond
from revenue.web.api.host import Host
from tests.commands import games, samples

DOWNLOAD = json.dumps(games.exported())
NOT_FOR_US = [
    (DOWNLOAD[:900], "download that is cut off.*Copy"),
    ('{\n  "id": 1,\n  "description": "Evening game ', "first #.*link"),
    (games.opening().to_json()[:-30], "ends too early"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "no file that 18eu reads"),
    (b"\xff\xd8\xff\xe0\0\x10JFIF\0\1", "no file that 18eu reads"),
    (b"\0\0\0\x18ftypheic\0\0\0\0", "no file that 18eu reads"),
    (b"%PDF-1.7\n%\xe2\xe3\n<< /Kids [3 0 R] >>", "no file that 18eu reads"),
    (gzip.compress(DOWNLOAD.encode(), mtime=0), "no file that 18eu reads"),
    ('{\\rtf1\\ansi \\{"phase": 2\\}}', "no file that 18eu reads"),
    ("\ufeff<!DOCTYPE html>\n<html><body>18xx.games", "no file that 18eu reads"),
    (f"<html><pre>\n{samples.case(1)}\n</pre>", "no file that 18eu reads"),
    ('<!doctype html>\n<html lang="en">\n<title>18EU audit: a</title>', "is an audit report"),
    (position_svg(Position.example("early")), "is a map drawn by 18eu"),
    ("https://18xx.games/game/7\n", "give the link itself"),
    ('{"error": "Game does not exist"}', "error message.*'Game does not exist'"),
    ('{"status": 404, "error": "Not found"}', "error message.*'Not found'"),
    ('{"company": "DR", "revenue": 0, "optimal": true}', "an answer that 18eu printed"),
    ('{"id": 1, "optimal": true}\n{"id": 2, "optimal": true}\n', "an answer that 18eu printed"),
    ('{"format": "18eu-bench", "version": 1}', "bench --compare"),
    ("[10:00] A operates FS\n[10:00] FS runs a 2 train for £60: G22-H19\n", "the log.*link"),
    ("2024-05-01\n-- Operating Round 1.1 (of 2) --\nA operates 1\n", "the log.*Copy"),
    ("Dear Ann, your turn.", "no file that 18eu reads"),
]


def on_the_page(path):
    return json.loads(respond("open", path.read_bytes(), Host()).text)


@pytest.mark.parametrize(("content", "message"), NOT_FOR_US, ids=[m for _, m in NOT_FOR_US])
def test_a_file_of_no_use_is_called_what_it_is(cli, tmp_path, content, message):
    path = tmp_path / "file.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    for command in ("solve", "audit", "undo"):
        outcome = cli(command, path)
        assert outcome.code == 2 and re.search(message, outcome.err)
    for load in (load_game, Game.load, Position.load):
        with pytest.raises(InputError, match=message):
            load(path)
    assert re.search(message, on_the_page(path)["error"])


@pytest.mark.parametrize(
    "data", [{"id": 1, "Position": samples.POSITION}, [{"id": 1, "position": samples.POSITION}]]
)
def test_one_case_is_its_position_everywhere(cli, tmp_path, data):
    path, position = games.write(tmp_path / "case.json", data), Position.from_dict(samples.POSITION)
    assert cli("solve", path, "--json").json["revenue"] == samples.BEST
    assert Position.load(path) == position
    assert on_the_page(path)["position"] == position.to_dict()


@pytest.mark.parametrize("stray", ["title", "format", "actions", "id", "players"])
def test_a_stray_key_leaves_a_position_a_position(cli, tmp_path, stray):
    path = games.write(tmp_path / "position.json", samples.POSITION | {stray: "Friday"})
    with pytest.raises(InputError) as raised:
        Position.load(path)
    for told in (cli("solve", path).err, str(raised.value), on_the_page(path)["error"]):
        assert f"unknown key '{stray}'" in told


def test_a_game_given_as_a_position_says_how_to_get_its_board(tmp_path):
    path = games.write(tmp_path / "game.json", games.opening())
    with pytest.raises(InputError, match=r"is a saved game.*load_game\(path\)\.position\(\)"):
        Position.load(path)


def test_lines_keep_their_numbers_across_long_gaps():
    text = "\n" * 99 + "a\n" + " \n" * 50 + " b \n\nc" + "\n" * 40
    for size in (7, 64, len(text)):
        pieces = [text[start : start + size] for start in range(0, len(text), size)]
        assert [line for lines in filled_lines(pieces) for line in lines] == [
            (100, "a"),
            (151, " b "),
            (153, "c"),
        ]


def test_only_control_characters_are_escaped():
    family = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
    assert printable(f"A\xa0B\u3000{family}") == f"A\xa0B\u3000{family}"
    assert printable("\x1b\x9b\n\u202e\ud800") == r"\x1b\x9b\n\u202e\ud800"
    assert columns_text([{"name": family, "n": 1}], ["name", "n"]).endswith(f"{family}    1")
    assert csv_line(["\xa0=1+1"]) == "'\xa0=1+1\n"


def test_an_answer_is_its_run_in_the_library_as_on_the_command_line(cli, tmp_path):
    answer = cli("solve", "example:early", "--json").json
    path = games.write(tmp_path / "answer.json", answer)
    assert Run.load(path) == Run.from_dict(answer["run"])
    assert cli("check", "example:early", path, "--json").json["gap"] == 0
