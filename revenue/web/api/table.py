"""A game that starts from a written table."""

from collections.abc import Sequence
from typing import Annotated

from revenue.board.rules import COMPANIES, company_label
from revenue.errors import within
from revenue.game.game import Game
from revenue.game.tabletop import phrases
from revenue.game.tabletop.remedies import in_form
from revenue.storage.reading import read_mapping
from revenue.web.api.records import game_text
from revenue.web.api.requests import Json


def from_table(
    table: Annotated[dict[str, object], read_mapping],
    operated: Sequence[str] = (),  # which of the answer's `unsure` have had their turn
) -> Json:
    given = _with_sums({str(key): value for key, value in table.items()})
    with in_form():
        game = Game.from_table(given)
        unsure = game.unsure if game.operating == given.get("turn") else []
        if unsure and game.turn:
            waiting = [name for name in game.turn.waiting if name not in {*unsure} & {*operated}]
            game = Game.from_table(given | {"waiting": waiting})
    return {
        "unsure": unsure,
        "game": game_text(game),
        "text": game.to_table(),
        "warnings": game.warnings(),
        "bank": game.table and game.table.bank,
    }


def _with_sums(table: Json) -> Json:
    """The form sends its sums as they were typed, and they are read as in a table's file."""
    if isinstance(bank := table.get("bank"), str):
        with within("the bank"):
            table["bank"] = phrases.balance(phrases.one_spelling(bank))
    for key in ("players", "companies"):
        for holder in table[key] if isinstance(table.get(key), list) else ():
            if isinstance(holder, dict) and isinstance(cash := holder.get("cash"), str):
                name = str(holder.get("name"))
                known = key == "companies" and name in COMPANIES
                with within(f"the cash of {company_label(name) if known else name}"):
                    holder["cash"] = phrases.number(
                        phrases.one_spelling(cash).removeprefix("cash ")
                    )
    return table
