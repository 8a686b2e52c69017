"""The price chart (section 4). A cell is a row and a column, from the top left."""

from functools import cache

from revenue.board.data import load_data
from revenue.game.presets import Ruleset

Cell = tuple[int, int]

_DATA = load_data("market.json")
_PRICES: list[list[int]] = _DATA["prices"]

PAR_CELLS: dict[int, Cell] = dict(
    sorted((_PRICES[row][column], (row, column)) for row, column in _DATA["par_cells"])
)


def price_at(rules: Ruleset, cell: Cell) -> int:
    printed = _PRICES[cell[0]][cell[1]]
    return rules.price_225 if printed == 225 else printed


def chart(rules: Ruleset) -> list[list[int]]:
    return [
        [price_at(rules, (row, column)) for column in range(len(prices))]
        for row, prices in enumerate(_PRICES)
    ]


def _exists(row: int, column: int) -> bool:
    return 0 <= row < len(_PRICES) and 0 <= column < len(_PRICES[row])


def up(cell: Cell) -> Cell:
    row, column = cell
    return (row - 1, column) if _exists(row - 1, column) else cell


def down(cell: Cell, times: int = 1) -> Cell:
    row, column = cell
    for _ in range(times):
        row += _exists(row + 1, column)
    return row, column


@cache
def right(cell: Cell) -> Cell:
    row, column = cell
    return (row, column + 1) if _exists(row, column + 1) else up(cell)


@cache
def left(cell: Cell) -> Cell:
    row, column = cell
    return (row, column - 1) if column else down(cell)


def after_dividend(cell: Cell, price: int, paid: int) -> Cell:
    """`paid` is what all ten shares get together (9.14)."""
    if not paid:
        return left(cell)
    return right(cell) if paid >= price else cell
