"""A plan on the map, with each move numbered by its turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from revenue.analysis.plan.text import moves_text
from revenue.draw import position_svg
from revenue.draw.marks import Mark, marked

if TYPE_CHECKING:
    from revenue.analysis.plan.found import Plan


def plan_marks(plan: Plan) -> list[Mark]:
    turns: dict[str, list[int]] = {}
    for number, turn in enumerate(plan.turns, 1):
        for hex_id in {*turn.tiles, *([turn.token.partition("-")[0]] if turn.token else [])}:
            turns.setdefault(hex_id, []).append(number)
    return [
        Mark(
            hex_id,
            ", ".join(map(str, numbers)),
            "; ".join(_turn_text(plan, number) for number in numbers),
        )
        for hex_id, numbers in sorted(turns.items())
    ]


def plan_svg(plan: Plan) -> str:
    """The board once all is built, with the last turn's run."""
    last, numbers = plan.turns[-1], range(1, len(plan.turns) + 1)
    caption = ". ".join(_turn_text(plan, number) for number in numbers)
    return marked(position_svg(last.position, last.run, caption=caption), plan_marks(plan))


def _turn_text(plan: Plan, number: int) -> str:
    turn = plan.turns[number - 1]
    return f"Turn {number}: {moves_text(turn.tiles, turn.token)}"
