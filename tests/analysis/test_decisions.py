"""The audit's estimates: the chances in each round, and the costly decisions."""

import csv
import json

import pytest

from revenue import Game, InputError, audit, forecast
from revenue.analysis.audit.page import audit_page
from revenue.progress import Cancelled, watching
from tests.commands import games
from tests.game.tables import play

LAST_ROUND = """
round: OR 6.2
bank: broken
priority: Ann
pool trains: 5 5 5 6 6
player Ann: cash 1000, BNR 60%
player Bo: cash 1900, BNR 10%
BNR: price 100 row 3, cash 0, trains 8 8, tokens Brussels, pool 30%
tiles: C8 582/0, B7 4/2, B9 9/1
"""


DOOMED = """
round: SR 6
priority: Ann
pool trains: 4 4 4 5 5 5 6 6
player Ann: cash 150, BNR 10%
player Bo: cash 400, BNR 40%
player Cy: cash 400, DR 60%
BNR: price 100 row 3, cash 0, trains 4, tokens Brussels, pool 20%, treasury 30%
DR: price 122 row 3, cash 800, trains none, tokens Berlin-0, pool 40%
tiles: C8 582/0, B7 4/2, B9 9/1
"""


def last_round(dividend, **setup):
    game = Game.from_table(LAST_ROUND, **setup)
    return play(game, f"BNR: run for 1000 agreed then {dividend}")


def test_a_needless_withhold_is_priced_with_the_better_move():
    game, better = last_round("withhold"), last_round("payout")
    [decision] = audit(game, decisions=True).decisions
    assert (decision.player, decision.move_text, decision.better_text) == (
        "Ann",
        "withhold",
        "payout",
    )
    assert str(game.at(decision.action).step) == "dividend"
    lead = [each.result()["Ann"] - each.result()["Bo"] for each in (game, better)]
    assert decision.cost == pytest.approx(lead[1] - lead[0], abs=decision.noise + 10)
    assert decision.cost > decision.noise and decision.wins > 0.9


def test_the_best_move_is_not_flagged():
    assert audit(last_round("payout"), decisions=True).decisions == ()


def test_a_second_share_is_priced_with_the_dump_that_it_allowed():
    def cost(reply):
        game = play(Game.from_table(DOOMED), "buy BNR from pool", reply)
        return sum(d.cost for d in audit(game, decisions=True).decisions if d.player == "Ann")

    assert cost("sell BNR 4") > 3_000 > 1_000 > cost("pass")  # the dump makes Ann bankrupt


def test_a_cost_is_discounted_where_the_playouts_disagree():
    game = play(Game.from_table(DOOMED), "buy BNR from pool", "pass")
    [decision] = [d for d in audit(game, decisions=True).decisions if d.player == "Bo"]
    plain = (
        forecast(game.at(decision.action), after=[decision.move, *decision.better]).after[1].gain
    )
    assert decision.noise < decision.cost < plain.lead - plain.noise


def test_the_chances_begin_each_round_and_end_with_the_winner():
    game = games.with_missed_run()
    chances = audit(game, chances=True).chances
    assert [each.round for each in chances] == ["auction", "OR 1.1", "OR 1.2", "now"]
    assert game.at(chances[1].action) == game.at("OR 1.1")
    assert all(sum(each.wins.values()) == pytest.approx(1, abs=0.001) for each in chances)
    assert chances == audit(game, chances=True).chances
    end = audit(last_round("payout"), chances=True).chances[-1]
    assert (end.round, end.wins["Ann"]) == ("end", 1)


def test_no_hints_means_no_estimates_while_the_game_goes_on(cli, tmp_path):
    game = games.opening(options=["no_hints"])
    for asked in ("chances", "decisions"):
        with pytest.raises(InputError, match="hints are off"):
            audit(game, **{asked: True})
    report = cli("audit", games.write(tmp_path / "g.json", game), "--html", "-").out
    assert "Worth after every round" in report and "Chances" not in report


def test_judging_decisions_can_be_cancelled():
    def cancel(progress):
        if progress.doing == "Pricing every decision" and progress.done:
            raise Cancelled

    with pytest.raises(Cancelled), watching(cancel):
        audit(last_round("withhold"), decisions=True)


def test_the_command_and_the_report_call_them_estimates(cli, tmp_path):
    game = last_round("withhold")
    path = games.write(tmp_path / "g.json", game)
    answer = json.loads(cli("audit", path, "--decisions", "--json").out)
    assert answer["decisions"][0]["better"] == ["payout"] and answer["chances"]
    assert "decisions" not in cli("audit", path, "--json").json
    [row] = csv.DictReader(cli("audit", path, "--decisions", "--csv").out.splitlines())
    assert (row["move"], row["better"]) == ("withhold", "payout")
    report = audit_page([("g", audit(game, chances=True, decisions=True))])
    for text in (cli("audit", path, "--decisions").out, report):
        assert "BNR: withhold" in text and "These are estimates" in text
