"""Who gets how much of a run, for each way of sharing it."""

from typing import NamedTuple

from revenue.board.rules import MINORS, paid_out
from revenue.game.actions import DIVIDENDS
from revenue.game.queries import GameView
from revenue.game.steps import dividend


class Payout(NamedTuple):
    kind: str  # `payout`, `half` or `withhold`
    players: tuple[int, ...]  # what each seat gets
    company: int  # what it keeps, and what its own shares earn
    per_share: int | None  # None for a minor, like `price`
    price: int | None  # the share price afterwards


def payouts(game: GameView, revenue: int) -> list[Payout]:
    """If the operating company ran for `revenue`. A minor, or a run for 0, leaves no choice."""
    name, before = game.operating, game.state
    if not name:
        return []
    if name in MINORS:
        kinds = ["half"]
    else:
        kinds = [choice.kind for choice in DIVIDENDS] if revenue else ["withhold"]
    found = []
    for kind in kinds:
        state, paid = before.copy(), paid_out(kind, revenue)
        state.revenue = revenue
        dividend.share(state, paid)
        gains = {holder: cash - before.cash[holder] for holder, cash in state.cash.items()}
        players = tuple(gains[seat] for seat in range(len(state.names)))
        each, price = (None, None) if name in MINORS else (paid // 10, state.price(name))
        found.append(Payout(kind, players, gains[name], each, price))
    return found
