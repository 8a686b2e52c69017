"""A new phase rusts trains, on every path that gives a figure."""

import json
from pathlib import Path

import pytest

from revenue import Position, check, position_svg, solve
from tests.support import GAMES, needs_games

PHASE_3 = json.loads((Path(__file__).parent / "phase-3.json").read_text()) | {"company": "DR"}
STALE = PHASE_3 | {"phase": "4"}


@pytest.fixture
def write(tmp_path):
    def written(data):
        (tmp_path / "board.json").write_text(json.dumps(data))
        return tmp_path / "board.json"

    return written


def test_a_later_phase_rusts_trains_and_says_so(cli, write):
    answer = cli("solve", write(PHASE_3), "--phase", "4", "--json").json
    assert answer["revenue"] == 0
    assert answer["warnings"][0].startswith("phase 4: the 2-trains of minor 1, minor 3")
    companies = Position.from_dict(PHASE_3).what_if(phase=4).to_dict()["companies"]
    assert (companies["DR"]["trains"], companies["RBSR"]["trains"]) == ([], ["3"])


@pytest.mark.parametrize(
    ("rules", "kept"), [("standard", ("5", "4", "P")), ("rulebook", ("5", "4"))]
)
def test_a_pullman_that_counts_is_the_first_to_go_over_the_limit(rules, kept):
    position = Position.from_dict(STALE).what_if(trains="5,4,P", rules=rules)
    assert position.what_if(phase=5).companies["DR"].trains == kept


def test_a_rusted_train_in_a_file_does_not_run_and_stays_listed():
    position = Position.from_dict(STALE)
    result = solve(position)
    assert result.revenue == 0 and "without the rusted 2+2" in str(result)
    assert "without the rusted 2+2" in position_svg(position, result.run)
    [warning] = result.to_dict()["warnings"]
    assert "minor 14, BNR, DR" in warning and "does not run" in warning
    assert position.to_dict()["companies"] == PHASE_3["companies"]
    assert position.what_if(phase=3) == Position.from_dict(PHASE_3)
    [fault] = check(position, "2: Brussels, Cologne").violations
    assert "has rusted" in fault.message


@pytest.mark.parametrize("flags", [["--phase", "4"], []])
def test_rusted_trains_that_are_asked_about_run_as_a_what_if(cli, write, flags):
    path = write(PHASE_3 if flags else STALE)
    told = cli("solve", path, *flags, "--trains", "2,2,P").out
    assert "210, proved best, as a what-if" in told


@pytest.mark.parametrize(
    "command",
    [
        ["solve"],
        ["check", "--route", "2: Brussels, Cologne"],
        ["advise"],
        ["plan", "--turns", "1"],
        ["bench", "--company", "DR", "--trains", "3"],
        ["bench", "--heat", "tokens"],
    ],
)
def test_json_carries_the_warnings(cli, write, command):
    answer = cli(command[0], write(STALE), *command[1:], "--json").json
    assert answer["warnings"] == Position.from_dict(STALE).warnings()


def test_the_figure_for_a_later_phase_leaves_out_what_it_rusts(cli, write):
    answer = cli("solve", write(PHASE_3), "--trains", "2,4", "--json").json
    assert (answer["revenue"], answer["in_phase"]["revenue"]) == (230, 180)
    benched = cli("bench", write(PHASE_3), "--company", "DR", "--trains", "2,4", "--json").json
    assert benched["earnings"][1]["later_revenue"] == 180


@needs_games
def test_a_later_phase_rusts_the_trains_of_a_game(cli):
    flags = ["--at", "665", "--phase", "6", "--company", "BNR", "--json"]
    assert cli("solve", GAMES / "74045.json", *flags).json["revenue"] == 0


def test_edit_rusts_in_one_line_and_names_who_is_over_the_limit(cli, write):
    crowded = PHASE_3["companies"] | {"8": {"trains": ["3", "3"], "tokens": ["M16"]}}
    path = write(PHASE_3 | {"companies": crowded})
    _, news = cli("edit", path, "--phase", "4").out.splitlines()
    assert "the 2-trains of minor 1," in news and news.endswith("over the train limit: minor 8")
    assert json.loads(path.read_text())["companies"]["DR"]["trains"] == []


def test_a_train_starts_its_phase_in_edit(cli, write):
    path = write(PHASE_3)
    assert cli("edit", path, "--trains", "2,4").code == 0
    edited = Position.load(path)
    assert (edited.phase, edited.companies["DR"].trains, edited.warnings()) == ("4", ("4",), [])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--lay C8:582/0", "give --phase 5"),
        ("--lay C8:582/0 --phase 4", "give --phase 5"),
        ("--trains 5 --phase 4", "ahead of phase 4"),
        ("--trains 2 --phase 4", "have rusted"),
    ],
)
def test_edit_refuses_what_does_not_fit_the_phase(cli, write, flags, cause):
    outcome = cli("edit", path := write(PHASE_3), *flags.split())
    assert outcome.code == 2 and cause in outcome.err
    assert json.loads(path.read_text()) == PHASE_3
