import csv
import json

import pytest

from revenue import Game, InputError, LedgerLine, ledger
from tests.game.scores import MIDDLE
from tests.game.tables import play


@pytest.fixture
def game():
    table = Game.from_table(MIDDLE.replace("Cy", '"=Cy"'), options=["keep_score"])
    return play(table, "BNR: run for 100 then buy 3", "FS:", "set player Ann: cash 300")


def test_every_payment_is_listed_with_the_cash_after_it(game):
    assert ledger(game, player="Ann").lines == (
        LedgerLine(3, "OR 3.1", "bank", 0, 40, "dividend", "BNR", 10790, 340),
        LedgerLine(10, "OR 3.2", 0, "bank", 40, "correction", "", 300, 11000),
    )


def test_payments_add_up_by_round_and_are_picked_by_company_and_round(game):
    assert ledger(game).by_round()["OR 3.1"] == {"bank": 110, "BNR": -180, 0: 40, 1: 20, 2: 10}
    assert [line.amount for line in ledger(game, company="bnr").lines] == [20, 40, 20, 10, 200]
    assert [line.cause for line in ledger(game, round="or3.2").lines] == ["correction"]
    with pytest.raises(InputError, match="has no round"):
        ledger(game, round="OR 9.1")


def test_the_command_prints_text_json_and_csv_that_holds_no_formula(game, cli, tmp_path):
    game.save(path := tmp_path / "game.json")
    assert "correction" in cli("ledger", path).out
    rounds = json.loads(cli("ledger", path, "--json").out)["rounds"]
    assert rounds[0]["players"] == {"Ann": 40, "Bo": 20, "=Cy": 10}
    [row] = csv.DictReader(cli("ledger", path, "--csv", "--player", "=Cy").out.splitlines())
    assert (row["payee"], row["amount"], row["payee_cash"]) == ("'=Cy", "10", "110")
