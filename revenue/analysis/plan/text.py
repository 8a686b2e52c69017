"""Plans as a player reads them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from revenue.board.hexes import HEXES, place_label
from revenue.board.rules import company_label
from revenue.text import capital, coordinate
from revenue.text.columns import columns_text

if TYPE_CHECKING:
    from revenue.analysis.plan.found import Plan, Planning, Way


def plans_text(found: Planning) -> str:
    parts = [_opening(found)]
    if found.way is not None:
        parts.append(way_text(found.way, found))
        if not found.plans and found.way.plan is not None:
            parts.append(_table(found.way.plan))
    for number, plan in enumerate(found.plans, 1):
        against = f"{abs(plan.gain)} {'less' if plan.gain < 0 else 'more'} than building nothing"
        title = f"Plan {number} makes {plan.total}, which is {against}:"
        builds = any(turn.actions for turn in plan.turns)
        parts.append(f"{title}\n{_table(plan)}" if builds else _idle(found))
    parts.append("\n".join([*filter(None, [proof_text(found)]), *found.assumptions]))
    return "\n\n".join(parts)


def plans_line(found: Planning) -> str:
    """Only the best plan, for a list of cases."""
    if found.way is not None and not found.plans:
        return way_text(found.way, found)
    best = found.plans[0]
    moves = "; ".join(moves_text(turn.tiles, turn.token) for turn in best.turns)
    proof = "" if found.optimal else " (not proved best)"
    who = company_label(found.company)
    return f"{who} makes {best.total} ({best.gain:+}) in {_turns(found.turns)}: {moves}{proof}"


def moves_text(tiles: Mapping[str, str], token: str | None) -> str:
    moves = [f"{laid} on {place_label(hex_id)}" for hex_id, laid in tiles.items()]
    if token is not None:
        moves.append(f"token in {city_label(token)}")
    return ", then ".join(moves) or "nothing"


def city_label(city: str) -> str:
    """`Paris (A10-1)`."""
    name = HEXES[city.partition("-")[0]].name
    return f"{name} ({coordinate(city)})" if name else coordinate(city)


def way_text(way: Way, found: Planning) -> str:
    who, where = company_label(found.company), " and ".join(map(place_label, way.places))
    if way.turns is None:
        return f"{capital(who)} cannot reach {where}: {way.obstacle}."
    if not way.turns:
        return f"{capital(who)} already reaches {where}."
    doubt = "" if way.turns == way.at_least else " by the quickest way found"
    late = "" if found.plans else f", which is more than the {found.turns} of this plan"
    return f"{capital(who)} needs {_turns(way.turns)} to reach {where}{doubt}{late}."


def proof_text(found: Planning) -> str:
    if not found.plans:
        return ""
    if found.optimal:
        return "No plan that gets there makes more." if found.way else "No plan makes more."
    cause = "Interrupted" if found.interrupted else "Not proved best"
    return f"{cause}: a longer time limit may find a plan that makes more."


def _opening(found: Planning) -> str:
    trains = ", ".join(found.position.companies[found.company].trains)
    having = f"with the trains {trains}" if "," in trains else f"with the train {trains}"
    earns = f"earns {found.base} a turn {having if trains else 'without a train'}"
    idle = f", or {found.base * found.turns} in {found.turns} turns" if found.turns > 1 else ""
    return f"{capital(company_label(found.company))} {earns}{idle}, if it builds nothing."


def _idle(found: Planning) -> str:
    nothing = "Nothing that it can build pays" if found.optimal else "Nothing was found that pays"
    return f"{nothing} within {_turns(found.turns)}."


def _table(plan: Plan) -> str:
    rows = [
        {
            "Turn": number,
            "Build": moves_text(turn.tiles, turn.token),
            "Cost": turn.cost,
            "Revenue": turn.revenue,
        }
        for number, turn in enumerate(plan.turns, 1)
    ]
    return columns_text(rows, list(rows[0]), left=2)


def _turns(count: int) -> str:
    return "1 turn" if count == 1 else f"{count} turns"
