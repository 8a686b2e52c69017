"""The engine's rules and the fitted model, as the ledger reads them."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import COMPANIES, CORPORATION_TOKENS, PHASES, PULLMAN, TRAINS
from revenue.compiled.structs import c_type
from revenue.forecasting.interface import NOBODY, Model, Rules
from revenue.game import market, presets
from revenue.game.depot import list_price

MODEL_FILE = Path(__file__).with_name("model.json")  # written by benchmarks/calibration.py
FIRM_NUMBERS = {name: number for number, name in enumerate(COMPANIES)}
TRAIN_NUMBERS = {name: number for number, name in enumerate(TRAINS)}
_COLUMNS = 20


def cell_number(cell: market.Cell) -> int:
    return cell[0] * _COLUMNS + cell[1]


def fleet_number(trains: Iterable[str]) -> int:
    return sum([1 << 8 * TRAIN_NUMBERS[train] for train in trains if train != PULLMAN])


@cache
def rules_table(ruleset: presets.Ruleset) -> Any:
    rules, phases = c_type(Rules)(), list(PHASES.values())
    for row, prices in enumerate(market.chart(ruleset)):
        for column, price in enumerate(prices):
            moves = (market.up, market.down, market.left, market.right)
            neighbours = (cell_number(move((row, column))) for move in moves)
            rules.chart[cell_number((row, column))] = price, column, *neighbours
    rules.pars[:] = [cell_number(cell) for cell in reversed(market.PAR_CELLS.values())]
    rules.prices[:] = [list_price(train) for train in TRAINS]
    rules.rusts[:] = [TRAIN_NUMBERS[phase.rusts] if phase.rusts else NOBODY for phase in phases]
    rules.minor_limit[:] = [phase.minor_limit for phase in phases]
    rules.corporation_limit[:] = [phase.corporation_limit for phase in phases]
    rules.permanent = TRAIN_NUMBERS[min(PERMANENT_TRAINS)]
    rules.late = [phase.late for phase in phases].index(True)
    rules.pool_limit, rules.holding_limit = presets.POOL_LIMIT, presets.HOLDING_LIMIT
    rules.unsold_at_float, rules.token_fee = presets.UNSOLD_AT_FLOAT, presets.TOKEN_FEE
    rules.tokens, rules.pullman_in_limit = CORPORATION_TOKENS, ruleset.pullman_in_limit
    rules.minors_are_certificates = ruleset.minors_are_certificates
    return rules


def model_table(figures: Mapping[str, int | list[int]]) -> Any:
    ordered = (figures[name] for name in Model.FIELDS)
    return c_type(Model)(*(tuple(f) if isinstance(f, list) else f for f in ordered))


@cache
def fitted_model() -> Any:
    return model_table(json.loads(MODEL_FILE.read_bytes()))
