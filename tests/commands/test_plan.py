import json

import pytest

from revenue.commands import ticker
from tests.commands.samples import case


def test_json_has_the_fixed_keys_and_each_turn_can_be_solved(cli):
    answer = cli("plan", "example:middle", "--json").json
    assert {"base", "optimal", "seconds", "plans"} <= set(answer)
    best, moves = answer["plans"][0], []
    for turn in best["turns"]:
        moves += [f"--lay={place}:{laid}" for place, laid in turn["tiles"].items()]
        moves += [f"--token={turn['token']}"] if "token" in turn else []
        assert cli("solve", "example:middle", "--json", *moves).json["revenue"] == turn["revenue"]
    assert len(best["turns"]) == 3
    assert (
        best["total"] == sum(t["revenue"] - t["cost"] for t in best["turns"]) > 3 * answer["base"]
    )


def test_the_text_says_what_it_assumes_and_how_far_a_place_is(cli):
    out = cli("plan", "example:middle", "--turns", 2, "--to", "marseille").out
    assert "Rivals build nothing" in out and "already reaches Marseille (B19)" in out


def test_what_ifs_change_the_trains_and_the_phase(cli):
    what_if = ("example:middle", "--trains", "5", "--phase", "5", "--json")
    answer = cli("plan", *what_if, "--turns", 1).json
    assert (answer["trains"], answer["base"]) == (["5"], cli("solve", *what_if).json["revenue"])


def test_a_case_file_gets_a_line_for_each_case(cli):
    cases = "\n".join([case("a"), json.dumps({"id": "b", "position": {}})])
    outcome = cli("plan", "-", "--turns", 1, stdin=cases)
    assert outcome.code == 2 and outcome.out.startswith("a: BNR makes ") and "b: " in outcome.err


def test_a_time_limit_shows_progress(cli, monkeypatch):
    monkeypatch.setattr(ticker, "_FIRST", 0)
    outcome = cli("plan", "example:late", "--turns", 5, "--time-limit", 0.3, "--json")
    assert outcome.err.startswith("Best total so far: ") and not outcome.json["optimal"]


def test_the_map_numbers_the_moves_by_turn(cli, tmp_path):
    path = tmp_path / "plan.svg"
    assert cli("plan", "example:middle", "--turns", 2, "--svg", path).code == 0
    assert "<title>Turn 2: " in path.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--turns", 50], "--turns"),
        (["--to", "Berlim"], "did you mean Berlin"),
        (["--top", 0], "--top"),
        (["--time-limit", "nan"], "time limit"),
        (["--svg", "-", "--json"], "--svg"),
    ],
)
def test_bad_options_are_refused_before_the_file_is_read(cli, arguments, message):
    outcome = cli("plan", "missing.json", *arguments)
    assert (outcome.code, outcome.out) == (2, "") and message in outcome.err


def test_a_company_without_a_train_plans_for_the_one_that_it_will_buy(cli):
    result = cli("plan", "example:middle", "--company", "3", "--turns", "1")
    assert "the 5-train that it is likely to buy" in result.out  # the four 4-trains are sold
