"""Reads what the routes for advice, plans and heat maps share: a position or a game."""

from collections.abc import Mapping

from revenue.board.names import read_company
from revenue.board.position import Position
from revenue.errors import InputError
from revenue.game.game import Game
from revenue.web.fields import read_flag, read_position
from revenue.web.records import replayed, with_figures

SUBJECT_KEYS = ("position", "game", "company", "first_turn", "time_limit")


def warnings_of(subject: Position | Game) -> list[str]:
    if isinstance(subject, Position):
        return subject.warnings()
    return [*subject.warnings(), *subject.position().warnings()]


def read_subject(fields: Mapping[str, object]) -> tuple[Position | Game, str | None, bool]:
    """What is asked about, the company if one is named, and whether a minor lays two tiles."""
    if ("position" in fields) == ("game" in fields):
        raise InputError("give either 'position' or 'game'")
    subject = replayed(fields["game"], "game") if "game" in fields else read_position(fields)
    if isinstance(subject, Game):
        with_figures(subject)
    company = read_company(fields["company"], "company") if "company" in fields else None
    return subject, company, read_flag(fields.get("first_turn", False), "first_turn")
