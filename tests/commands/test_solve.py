import json
import os
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from revenue import Position, solve
from revenue.commands import solve as command
from tests.commands.samples import BEST, POSITION, case, position
from tests.support import run_program


def test_json_has_the_fixed_keys(cli):
    outcome = cli("solve", "-", "--json", stdin=position())
    answer = outcome.json
    assert (outcome.code, outcome.err) == (0, "")
    assert [answer[key] for key in ("company", "revenue", "optimal", "upper_bound", "backend")] == [
        *("BNR", BEST, True, BEST, "numba")
    ]
    [route] = answer["run"]["routes"]
    assert sorted(route["stops"]) == sorted(route["hexes"]) == ["B7", "C4", "C6", "C8"]
    assert (route["revenue"], route["bonus"]) == (BEST, 0)


def test_text_can_be_read_out(cli):
    out = cli("solve", "-", "--trains", "3,P", stdin=position()).out
    for words in ("Antwerp 10", "Brussels again = 30", "90, proved best", "9 a share in full"):
        assert words in out


@pytest.mark.parametrize(
    ("flags", "revenue"),
    [
        (["--trains", "2, 3, pullman"], 120),
        (["--trains", ""], 0),
        (["--lay", "Brussels:#578/2"], 70),
        (["--lay", "c8 578/2", "--lay", "D7=57/1"], 80),
        (["--company", "m7"], 0),
        (["--company", "7", "--lay", "C8:582/0", "--token", "Bruxelles"], 80),
        (["--trains", "3,P,P", "--rules", "18xx.games"], 120),
        (["--pin", "3:C8 C6"], 40),
        (["--pin", "3: Rotterdam, Brussels", "--trains", "3,2"], 90),
        (["--backend", "ORTOOLS", "--time-limit", "20"], BEST),
    ],
)
def test_what_if(cli, flags, revenue):
    answer = cli("solve", "-", "--json", *flags, stdin=position()).json
    assert (answer["revenue"], answer["optimal"]) == (revenue, True)


def test_an_illegal_pin_is_a_broken_rule(cli):
    outcome = cli("solve", "-", "--json", "--pin", "3: C6 C4", stdin=position())
    assert (outcome.code, outcome.out) == (1, "")
    assert "no_token" in outcome.err


def test_without_a_company_each_one_with_a_train_gets_a_line(cli):
    lines = cli("solve", "-", "--json", stdin=position(company=None)).lines
    assert [(line["company"], line["revenue"]) for line in lines] == [("7", 0), ("BNR", BEST)]
    assert len(cli("solve", "-", stdin=position(company=None)).out.splitlines()) == 2
    assert cli("solve", "-", "--trains", "5", stdin=position(company=None)).code == 2


def test_warnings_go_to_standard_error(cli):
    outcome = cli("solve", "-", "--json", stdin=position(phase=6))
    assert (outcome.code, outcome.json["revenue"]) == (0, 0)
    assert "the 3-train has rusted" in outcome.err


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("best run please", [], "no file that 18eu reads"),
        ("", [], "is empty"),
        ("[1, 2]", [], "expected an object"),
        ('{"phase": 2, "phase": 3}', [], "'phase' is given twice"),
        (position(compnay="BNR"), [], "did you mean company"),
        (position(tiles={"C9": "8/0"}), [], "tiles: unknown hex 'C9'; did you mean C8 or C10"),
        (position(tiles={"C8": "210/2"}), [], "tiles.C8: unknown tile '210'"),
        (position(companies={"BRN": {}}), [], "did you mean BNR"),
        (position(companies={"BNR": {"trains": [7]}}), [], "BNR.trains[0]: unknown train"),
        (position(companies={"BNR": {"tokens": ["B9"]}}), [], "tokens[0]: B9 has no city"),
        (position(companies={"BNR": {"tokens": ["Paris"]}}), [], "say A10-0"),
        (position(tiles={"\x1b[2J": "8/0"}), [], "'\\x1b[2J'"),
        (position(), ["--company", "SNFC"], "--company: unknown company 'SNFC'; did you mean SNCF"),
        (position(), ["--company", "DR"], "DR is not in this position"),
        (position(), ["--trains", "8,9"], "--trains[1]: unknown train '9'"),
        (position(), ["--trains", "8", "--trains", "5"], "--trains: is given twice"),
        (position(), ["--pin", "3:C8 C6"] * 25, "more than the limit of 24"),
        (position(), ["--lay", "C8"], "--lay: 'C8' needs a hex and a tile"),
        (position(), ["--lay", "B9:57/0"], "B9 is a plain hex"),
        (position(), ["--token", "A10"], "say A10-0"),
        (position(), ["--pin", "C8 C6"], "--pin: 'C8 C6' must start with its train"),
        (position(), ["--rules", "house"], "choose from rulebook, 18xx.games"),
        (position(), ["--time-limit", "nan"], "--time-limit"),
        (position(), ["--time-limit", "-1"], "--time-limit"),
        (position(), ["--at", "3"], "--at needs a game"),
        (f"{case(1)}\n{case(2)}", ["--svg", "map.svg"], "several cases"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_names_the_place(cli, text, flags, message):
    outcome = cli("solve", "-", *flags, stdin=text)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_draws_the_run_but_never_over_the_input(cli, tmp_path):
    file = tmp_path / "position.json"
    file.write_text(position())
    assert cli("solve", file, "--json", "--svg", tmp_path / "run.svg").json["revenue"] == BEST
    assert "<svg" in (tmp_path / "run.svg").read_text(encoding="utf-8")
    assert cli("solve", file, "--svg", file).code == 2
    assert file.read_text() == position()


def test_ctrl_c_prints_the_best_so_far_and_stops_the_batch(cli, monkeypatch):
    cut_short = replace(solve(Position.from_dict(POSITION)), upper_bound=90, interrupted=True)
    monkeypatch.setattr(command, "solve", lambda *_, **__: cut_short)
    one = cli("solve", "-", stdin=position())
    assert one.code == 0
    assert "not proved best (interrupted); no run earns more than 90" in one.out
    batch = cli("solve", "-", "--json", stdin=f"{case(1)}\n{case(2)}")
    assert (batch.code, batch.json["id"], batch.json["optimal"]) == (130, 1, False)


def test_one_position_loads_no_library_that_it_does_not_need():
    script = """
import sys
from revenue.commands.main import main
try:
    main(["solve", "example:early"])
finally:
    heavy = {"rich", "numpy", "networkx", "ortools", "matplotlib", "httpx", "revenue.game"}
    heavy |= {"csv", "revenue.analysis.comparison", "revenue.routes.checker.tracing"}
    print(sorted(heavy & set(sys.modules)))
"""
    out = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert out.splitlines()[-1] == "[]"


def test_an_ascii_terminal_gets_plain_letters(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    tiles, owner = {"D13": "202/3", "E14": "4/2"}, {"BNR": {"trains": [2], "tokens": ["D13"]}}
    text = position(tiles=tiles, companies=owner)
    done = run_program("check", "-", "--route", "2: D13 E14", input=text)
    assert done.returncode == 0
    assert "Zurich 10" in done.stdout


def test_a_pipe_is_answered_line_by_line_and_may_be_closed():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    program = [sys.executable, "-m", "revenue", "solve", "-", "--json"]
    with subprocess.Popen(program, text=True, **pipes) as process:
        print(case("first"), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["id"] == "first"
        process.stdout.close()
        print(case("second"), file=process.stdin, flush=True)
        process.stdin.close()
        assert "Error" not in process.stderr.read()
    assert process.returncode == 141


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_a_closed_pipe_is_no_broken_rule(option):
    reading, writing = os.pipe()
    os.close(reading)
    done = run_program(option, capture_output=False, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize("command", ["solve", "show"])
@pytest.mark.parametrize("text", ['{"format": "18eu-game", "act', '// mine\n{"phase": 2}'])
def test_a_drawing_replaces_a_drawing_but_no_data(cli, tmp_path, command, text):
    path = tmp_path / "out"
    assert [cli(command, "example:early", "--svg", path).code for _ in range(2)] == [0, 0]
    path.write_text(text, "utf-16")
    assert cli(command, "example:early", "--svg", path).code == 2
    assert path.read_text("utf-16") == text


def test_a_drawing_on_standard_output_is_utf_8_whatever_the_terminal(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    drawn = run_program("show", "example:early", "--svg", "-", encoding=None).stdout
    assert "Zürich" in "".join(ElementTree.fromstring(drawn).itertext())
