"""Moves on which 18xx.games breaks down, once a bankrupt player has been left with shares (11.8).

The site counts seats among the solvent players to find a new president, and fails if the old
president or a largest holder is bankrupt. Nor does it let anybody go bankrupt twice.
"""

from revenue.game.actions import Action, Bankrupt
from revenue.game.state import State

CAUSE = "18xx.games cannot move a presidency to or from a bankrupt player"


def possible(state: State) -> bool:
    if not state.bankrupt or not state.rules.register_lags:
        return False
    return any(_heirs(state, name) for name in state.corporations)


def _heirs(state: State, corporation: str) -> list[int]:
    """The bankrupt players who hold enough to be president."""
    return [seat for seat in state.bankrupt if state.registered(seat, corporation) >= 2]


def happens(before: State, action: Action, after: State) -> bool:
    if isinstance(action, Bankrupt) and before.seat_of(before.actor) in before.bankrupt:
        return True
    return any(_stuck(before, after, name) for name in before.corporations if _heirs(before, name))


def _stuck(before: State, after: State, name: str) -> bool:
    president = before.presidents[name]
    if name not in after.corporations:
        return True
    if president in before.bankrupt:
        return after.presidents[name] != president
    most = max(after.registered(seat, name) for seat in range(len(after.names)))
    tied = (after.registered(seat, name) == most for seat in _heirs(before, name))
    return after.registered(president, name) < most and any(tied)
