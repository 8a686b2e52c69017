import csv
import json

import pytest

from tests.commands import games
from tests.support import run_program


@pytest.fixture
def saved(tmp_path):
    return games.write(tmp_path / "saved.json", games.with_missed_run())


def test_json_names_the_missed_run_by_an_id_that_at_takes(cli, saved):
    answer = cli("audit", saved, "--json").json
    missed = answer["runs"][1]
    assert answer["lost"] == 10
    assert [missed[key] for key in ("company", "player", "ran", "best")] == ["2", "P1", 40, 50]
    assert cli("solve", saved, "--at", missed["action"], "--json").json["revenue"] == 50
    assert cli("audit", saved, "--at", missed["action"], "--json").json["lost"] == 0


def test_the_table_shows_both_runs_and_ends_with_the_loss(cli):
    out = cli("audit", "-", stdin=json.dumps(games.exported())).out
    played, better = out.split("Played")[1].split("Better")
    assert "Rotterdam" in better and "Rotterdam" not in played
    assert "Difference: adds Rotterdam\n" in better
    assert out.endswith("1 of 2 runs below the best; 10 lost.\n")


def test_names_stay_text(cli, tmp_path):
    path = games.write(tmp_path / "g.json", games.with_missed_run(players=("=1+1\x1b[2J", "B")))
    rows = list(csv.DictReader(cli("audit", path, path, "--csv", "-j1").out.splitlines()))
    assert [row["lost"] for row in rows] == ["0", "10"] * 2
    assert rows[0]["player"] == "'=1+1\\x1b[2J"
    assert "\x1b" not in cli("audit", path).out


def test_a_differing_revenue_is_a_warning(cli):
    record = games.exported()
    games.site_runs(record)[0]["routes"][0]["revenue"] = 60
    outcome = cli("audit", "-", "--json", stdin=json.dumps(record))
    assert (outcome.code, outcome.json["runs"][0]["paid"]) == (0, 60)
    assert "60 was paid for a run that earns 40" in outcome.err


def test_bad_files_do_not_stop_the_others(saved, tmp_path):
    other = games.write(tmp_path / "other.json", games.exported() | {"title": "1830"})
    done = run_program("audit", other, saved, tmp_path / "absent.json", "--json", "--jobs", 2)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, second["lost"]) == (2, 10)
    assert "1830" in first["error"] and "absent.json" in third["error"]
    assert "Traceback" not in done.stderr


def test_several_files_are_added_up(cli, saved):
    assert cli("audit", saved, saved, "-j1").out.endswith("2 of 4 runs below the best; 20 lost.\n")


def test_the_report_is_written_but_never_over_a_game(cli, saved, tmp_path):
    report, other = tmp_path / "report.html", games.write(tmp_path / "b.json", games.exported())
    assert cli("audit", saved, "--html", report, "--json").json["lost"] == 10
    page = report.read_text("ascii")
    assert "saved.json" in page and str(tmp_path) not in page
    assert cli("audit", saved, "--html", "-").out == page
    before = other.read_bytes()
    assert cli("audit", "--html", other, saved).code == 2
    assert other.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["example:late"], "a game is needed"),
        (["-", "-"], "only once"),
        (["-", "--json", "--csv"], "only one of"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(cli, arguments, cause):
    outcome = cli("audit", *arguments)
    assert outcome.code == 2 and cause in outcome.err


def test_a_result_that_differs_from_ours_is_a_warning(cli):
    record = games.exported()
    record["actions"].append({"id": 9999, "type": "end_game", "entity": 1, "entity_type": "player"})
    text = json.dumps(record | {"status": "finished", "result": {"1": 12345}})
    [warning] = cli("audit", "-", "--json", stdin=text).json["warnings"]
    assert "12345" in warning and "12345" in cli("audit", "-", stdin=text).err
