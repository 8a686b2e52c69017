"""Resolves a record's `undo` and `redo` actions, in time linear in its length."""

from bisect import bisect_right
from typing import Any, NamedTuple

from revenue.errors import InputError, within
from revenue.game.saved import convert
from revenue.site.format import Envelope


class Survivor(NamedTuple):
    id: int
    data: Any


def survivors(actions: list[Any]) -> list[Survivor]:
    """The actions that stand, in order."""
    messages: list[Survivor] = []
    stack: list[Survivor] = []  # only the first `top` stand; `redo` may bring back the rest
    top, tops, last_id = 0, list[int](), 0
    for data in actions:
        action = _read_envelope(data, last_id)
        last_id = action.id or last_id + 1
        if action.type == "message":
            messages.append(Survivor(last_id, data))
        elif action.type == "undo":
            tops.append(top)
            if action.action_id is not None:
                top = bisect_right(stack, action.action_id, hi=top, key=lambda kept: kept.id)
            elif (top := top - 1) < 0:
                raise InputError("there is nothing to undo", f"action {last_id} (undo)")
        elif action.type == "redo":
            if not tops:
                raise InputError("there is nothing to redo", f"action {last_id} (redo)")
            top = tops.pop()
        else:
            stack[top:] = [Survivor(last_id, data)]
            top += 1
            tops.clear()
    return sorted(stack[:top] + messages, key=lambda kept: kept.id)


def _read_envelope(data: object, last_id: int) -> Envelope:
    try:
        action = convert(data, Envelope)
    except InputError:
        given = data.get("id") if isinstance(data, dict) else None
        known = isinstance(given, int) and 0 < given < 10**9
        with within(f"action {given}" if known else f"the action after {last_id}"):
            raise
    if action.id is not None and action.id <= last_id:
        raise InputError(f"its id is not above {last_id}, the one before", f"action {action.id}")
    return action
