import json

import pytest

from tests.commands.samples import BEST, RUN, case, position
from tests.support import SUITES, suite

KEYS = ("legal", "revenue", "earns", "best", "gap")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "position.json").write_text(position())
    return tmp_path / "position.json"


def figures(answer):
    return [answer[key] for key in KEYS], [fault["code"] for fault in answer["violations"]]


@pytest.mark.parametrize(
    "route", ["3:C4 C6 C8", "3: Rotterdam, Antwerp, Brussels", "3: bruxelles -> rotterdam"]
)
def test_a_legal_run_and_its_gap(cli, file, route):
    outcome = cli("check", file, "--route", route, "--claim", "50", "--json")
    assert (outcome.code, figures(outcome.json)) == (0, ([True, 50, 50, BEST, 10], []))
    assert sorted(outcome.json["run"]["routes"][0]["hexes"]) == ["C4", "C6", "C8"]


def test_a_wrong_claim(cli, file):
    outcome = cli("check", file, "-", "--claim", "70", "--json", stdin=json.dumps(RUN))
    assert outcome.code == 1
    assert figures(outcome.json) == ([False, None, 50, BEST, 10], ["wrong_claim"])


def test_an_illegal_run(cli, file):
    outcome = cli("check", file, "--route", "4: C4 C6", "--pullman", "Brussels", "--json")
    faults = ["train_not_owned", "no_token", "pullman", "pullman"]
    assert (outcome.code, figures(outcome.json)) == (1, ([False, None, None, BEST, None], faults))


def test_text_shows_the_better_run_only_where_there_is_one(cli, file):
    weak = cli("check", file, "--route", "3: Rotterdam, Brussels").out
    assert "50, which is 10 below the best of 60" in weak and "Lille 10" in weak
    best = cli("check", file, "--route", "3: Rotterdam, Lille, ", "--json").json
    assert "through Brussels (C8)" in best["violations"][0]["message"]
    assert "Best run" not in cli("check", file, "--route", "3: Rotterdam, Brussels, Lille").out


def test_what_if(cli, file):
    flags = ["--trains", "2,P", "--lay", "C8:578/2", "--route", "2:C8 B7", "--pullman", "C8"]
    assert figures(cli("check", file, *flags, "--json").json) == ([True, 90, 90, 110, 20], [])


@pytest.mark.parametrize("flags", [[], ["--company", "RPR"]])
def test_takes_the_whole_answer_of_solve_with_its_company(cli, flags):
    solved = cli("solve", "example:late", "--json", *flags)
    answer = cli("check", "example:late", "-", "--json", stdin=solved.out).json
    assert (answer["revenue"], answer["gap"]) == (solved.json["revenue"], 0)


def test_the_whole_suite_as_a_case_file(cli):
    outcome = cli("check", SUITES / "checks.jsonl", "--json")
    assert outcome.code == 1
    expected = [(given["id"], given["revenue"]) for given in suite("checks")]
    assert [(line["id"], line["revenue"]) for line in outcome.lines] == expected


def test_a_bad_line_outranks_an_illegal_run(cli):
    good, illegal = case("a", run=RUN), case("b", run=RUN | {"revenue": 10})
    assert cli("check", "-", stdin=good).code == 0
    assert cli("check", "-", stdin=f"{illegal}\n{good}").code == 1
    outcome = cli("check", "-", "--json", stdin=f"{case('c')}\n{case('d', run=[])}\n{illegal}")
    assert outcome.code == 2
    assert "line 1: there is no run to check" in outcome.lines[0]["error"]
    assert "line 2: run: expected an object" in outcome.lines[1]["error"]
    assert outcome.lines[2]["earns"] == 50


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "there is no run to check"),
        (["-", "--route", "3: C8 C6"], "not both"),
        (["-"], "standard input: routes[0]: unknown key 'hexs'; did you mean hexes"),
        (["missing.json"], "missing.json: cannot be read"),
        (["--route", "3: Brusels, Lille"], "--route: unknown hex 'Brusels'; did you mean Brussels"),
        (["--route", "3: C8 C6", "--claim", "lots"], "--claim: expected a whole number"),
        (["--route", "3: C8 C6", "--pullman", "Z9"], "--pullman: unknown hex"),
        (["--route", "3: C8 C6"] * 25, "limit of 24"),
    ],
)
def test_bad_input_names_the_place(cli, file, flags, message):
    outcome = cli("check", file, *flags, stdin='{"routes": [{"train": 3, "hexs": []}]}')
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
