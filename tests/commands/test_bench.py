import csv
import io
import json

import pytest

from revenue import Game, Position, solve
from revenue.bots import SensibleBot, play_out
from tests.routes.brute_force import all_routes
from tests.support import GAMES, needs_games, suite

# Brussels 30, Antwerp 10 and Rotterdam 10 in a line: two routes.
LINE = {
    "phase": "2",
    "tiles": {"C8": "201/2", "C6": "4/0", "C4": "58/0"},
    "companies": {"2": {"trains": ["2"], "tokens": ["C8"]}},
}


def case_file(*cases):
    return "".join(json.dumps(case) + "\n" for case in cases)


def test_every_company_gets_its_own_trains_and_the_usual_sets(cli):
    position = Position.example("middle")
    earnings = cli("bench", "example:middle", "--json").json["earnings"]
    assert [e["company"] for e in earnings if e["owned"]] == list(position.companies)
    for earning in (e for e in earnings if e["company"] == position.company):
        assert earning["revenue"] == solve(position.what_if(trains=earning["trains"])).revenue
        longest = max(int(train) for train in earning["trains"] if train != "P")
        assert earning["routes"] == len(all_routes(position, position.company, longest))


def test_positions_are_compared_with_the_first(cli):
    shorter = {**LINE, "tiles": {"C8": "201/2", "C6": "4/0"}}
    cases = case_file({"id": "before", "position": shorter}, {"id": "after", "position": LINE})
    lines = cli("bench", "-", "--trains", "3+pullman", stdin=cases).out.splitlines()
    assert lines[0].split() == ["position", "company", "trains", "routes", "best", "with", "3+P"]
    assert lines[2].split() == ["before", "2", "2", "1", "40", "70"]
    assert lines[3].split() == ["after", "2", "2", "2", "50", "(+10)", "80", "(+10)"]


def test_csv_has_a_row_for_each_set_and_no_formula(cli):
    cases = case_file({"id": "=1+1", "position": LINE})
    rows = csv.DictReader(io.StringIO(cli("bench", "-", "--csv", "--trains", "5", stdin=cases).out))
    assert [(r["position"], r["trains"], r["revenue"], r["owned"]) for r in rows] == [
        ("'=1+1", "2", "50", "true"),
        ("'=1+1", "5", "50", "false"),
    ]


def test_a_case_file_on_processes_keeps_its_order_and_its_bad_line(cli):
    good = suite("real")[::25]
    cases = case_file(*good[:3], {"id": "bad", "position": {"phase": 7}}, *good[3:])
    outcome = cli("bench", "-", "--json", "--jobs", 2, "--trains", "2", stdin=cases)
    answers = outcome.lines
    assert (outcome.code, list(answers.pop(3))) == (2, ["id", "error"])
    assert [(a["id"], a["earnings"][0]["revenue"], len(a["earnings"])) for a in answers] == [
        (case["id"], case["best"], 2) for case in good
    ]


def test_what_is_not_proved_is_shown_as_a_range(cli):
    outcome = cli("bench", "--generate", 1, "--time-limit", 0, "--trains", "8")
    assert ".." in outcome.out.splitlines()[2]
    assert "not proved" in outcome.out


@needs_games
def test_a_game_at_two_moments(cli):
    answers = cli(
        *("bench", GAMES / "74045.json", "--at", 147, "--at", 151, "--company", 1, "--json")
    ).lines
    assert [answer["id"][-6:] for answer in answers] == ["at 147", "at 151"]
    assert [(a["earnings"][0]["revenue"], a["earnings"][0]["change"]) for a in answers] == [
        (90, None),
        (90, 0),
    ]


def test_timings_are_saved_and_compared(cli, tmp_path):
    saved = tmp_path / "timings.json"
    boards = ("bench", "--generate", 3, "--tiles", 12)
    report = cli(*boards, "--save", saved, "--json").json
    assert report == json.loads(saved.read_text())
    assert [(b["backend"], b["proved"]) for b in report["backends"]] == [
        ("numba", 3),
        ("ortools", 3),
    ]
    again = cli(*boards, "--backend", "numba", "--compare", saved).out
    assert f"Signature of numba: {report['backends'][0]['nodes']}\n" in again
    assert again.split()[-1] == "same"
    other = cli(*boards, "--seed", 1, "--compare", saved)
    assert (other.code, "other positions" in other.err) == (2, True)


def test_without_a_file_the_built_in_boards_are_timed(cli):
    [row] = csv.DictReader(io.StringIO(cli("bench", "--backend", "numba", "--csv").out))
    assert int(row["proved"]) == int(row["positions"]) >= 10
    assert 0 < float(row["median_seconds"]) <= float(row["worst_seconds"])


def test_save_does_not_overwrite_another_kind_of_file(cli, tmp_path):
    path = tmp_path / "position.json"
    path.write_text(json.dumps(LINE))
    assert cli("bench", "--save", path).code == 2
    assert json.loads(path.read_text()) == LINE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.json"], "missing.json: cannot be read"),
        (["example:late", "--trains", "7"], "unknown train"),
        (["example:late", "--trains", ""], "needs a train"),
        (["example:late", "--company", "3"], "minor 3 is not in this position"),
        (["example:late", "--at", 3], "--at needs a game"),
        (["--at", 3], "--at needs a game"),
        (["--tiles", 30], "need --generate"),
        (["--json", "--csv"], "choose one"),
        (["example:late", "--heat", "track", "--speed"], "choose one"),
        (["example:late", "example:early", "--heat", "track"], "needs one position"),
        (["example:late", "--svg", "-"], "needs --heat"),
        (["--every-run"], "needs one game"),
        (["--compare", "example:late"], "is not a result saved by"),
        (["example:late", "--scheduler", " "], "--scheduler: "),
    ],
)
def test_bad_input_is_named(cli, arguments, message):
    outcome = cli("bench", *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


LONDON = {**LINE, "tiles": {"C8": "201/2", "B7": "4/2"}}


def test_trains_ahead_of_the_phase_are_also_priced_in_their_own(cli):
    outcome = cli("bench", "-", "--trains", 5, stdin=json.dumps(LONDON))
    assert outcome.out.splitlines()[2].endswith("80 / 110") and "no 5-train yet" in outcome.err
    late = cli("bench", "-", "--trains", 5, "--phase", 5, "--json", stdin=json.dumps(LONDON)).json
    assert [(e["revenue"], e["later_phase"]) for e in late["earnings"]] == [(0, None), (110, None)]


def test_a_corporation_with_another_home_is_not_compared_by_its_name(cli):
    def at(home):
        return {**LONDON, "companies": {"DR": {"trains": ["2"], "tokens": [home]}}}

    cases = case_file(*({"id": n, "position": at(h)} for n, h in enumerate(["C8", "G12", "C8"])))
    answers = cli("bench", "-", "--json", stdin=cases).lines
    assert [answer["earnings"][0]["change"] for answer in answers] == [None, None, 0]


@pytest.fixture(scope="module")
def two_games(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("games") / f"{seed}.json" for seed in range(2)]
    for seed, path in enumerate(paths):
        game = Game.new(["A", "B", "C"])
        play_out(game, [SensibleBot(3 * seed + seat) for seat in range(3)])
        game.save(path)
    return paths


def test_games_are_compared_by_home_phase_and_trains_in_sorted_rows(cli, two_games):
    rows = list(csv.DictReader(io.StringIO(cli("bench", *two_games, "--trains", 5, "--csv").out)))
    first = {}
    # Two corporations may share a home, and then the one that the game lists first counts.
    listed = [(str(p), name) for p in two_games for name in Game.load(p).position().companies]
    for row in sorted(rows, key=lambda row: listed.index((row["position"], row["company"]))):
        like = row["home"], row["phase"], row["trains"]
        if row["position"] == str(two_games[0]):
            first.setdefault(like, int(row["revenue"]))
        elif like in first:
            assert int(row["change"]) == int(row["revenue"]) - first[like]
        else:
            assert row["change"] == ""
    assert any(row["change"] for row in rows)
    homes = [line.split()[1] for line in cli("bench", *two_games).out.splitlines() if "(" in line]
    assert homes == sorted(homes)


def test_every_run_of_some_games_is_grouped_with_its_like(cli, two_games):
    groups = cli("bench", *two_games, "--every-run", "--json").lines
    runs = [run for path in two_games for run in Game.load(path).runs()]
    assert sum(group["runs"] for group in groups) == len(runs)
    alike = [r.best for r in runs if r.company == "1" and r.position.phase == "2"]
    assert {key: groups[0][key] for key in ("minor", "phase", "runs", "lowest", "highest")} == {
        "minor": "1",
        "phase": "2",
        "runs": len(alike),
        "lowest": min(alike),
        "highest": max(alike),
    }
    assert "minor 15" in cli("bench", *two_games, "--every-run").out
    assert str(two_games[1]) in cli("bench", *two_games, "--every-run", "--csv").out


@pytest.mark.parametrize("use", [["--every-run"], ["--speed", "--backend", "numba"]])
def test_the_json_says_that_a_rusted_train_did_not_run(cli, tmp_path, use):
    path = tmp_path / "rusted.json"
    companies = {"2": {"trains": ["2", "3"], "tokens": ["C8"]}}
    path.write_text(json.dumps(LINE | {"phase": "4", "company": "2", "companies": companies}))
    outcome = cli("bench", path, *use, "--json")
    [answer] = outcome.lines
    assert "2-train has rusted" in answer["warnings"][-1]
    assert outcome.err.count("2-train has rusted") == 1


def test_a_heat_map_is_printed_and_drawn_but_not_over_other_work(cli, tmp_path):
    path = tmp_path / "heat.svg"
    outcome = cli("bench", "example:middle", "--heat", "track", "--svg", path)
    assert "Lyon (B17)" in outcome.out and ">+10<" in path.read_text()
    path.write_text(json.dumps(LINE))
    assert cli("bench", "example:middle", "--heat", "track", "--svg", path).code == 2
    assert json.loads(path.read_text()) == LINE
    assert cli("bench", "example:middle", "--heat", "tokens", "--csv").out.startswith("place,gain")
