"""Gives a record's trains the ids that today's site would give them.

The site sells the trains of a type in one order, new or from the pool. Older records have another:
the site once sold the optional trains first, and our earlier exports ordered the pool differently.
Equal trains differ only in their ids, so two of them may swap names for the rest of the record.
"""

from typing import Any

from revenue.game.actions import BANK, POOL
from revenue.game.presets import EXTRA_TRAINS
from revenue.game.queries import GameView, Train
from revenue.site.format import read_site_train, train_id


class TrainNames:
    def __init__(self) -> None:
        self._ours: dict[str, str] = {}

    def renamed(self, game: GameView, kind: str, fields: dict[str, Any]) -> dict[str, Any]:
        """A move's fields with today's ids. What is malformed is left for its reader to refuse."""
        if kind == "buy_train" and isinstance(given := fields.get("train"), str):
            self._settle(game, given)
        if not self._ours:
            return fields
        if isinstance(routes := fields.get("routes"), list):
            return {**fields, "routes": [self._rename(route) for route in routes]}
        return dict(self._rename(fields))

    def _rename(self, fields: Any) -> Any:
        given = fields.get("train") if isinstance(fields, dict) else None
        known = isinstance(given, str) and given in self._ours
        return {**fields, "train": self._ours[str(given)]} if known else fields

    def _settle(self, game: GameView, given: str) -> None:
        named = read_site_train(self._ours.get(given, given))
        source = POOL if named in game.trains_at(POOL) else BANK if _unsold(game, named) else None
        if source is None:
            return
        first = next((t for t in game.trains_at(source) if t.name == named.name), named)
        if first != named:
            wanted = train_id(*first)
            owner = next((old for old, new in self._ours.items() if new == wanted), wanted)
            self._ours[given], self._ours[owner] = wanted, train_id(*named)


def _unsold(game: GameView, train: Train) -> bool:
    """Whether it is a new train of a type that has optional ones in this game."""
    if train.name not in map(EXTRA_TRAINS.get, game.options):
        return False
    supply, left = game.ruleset.supply(train.name) or 0, game.bank.new_trains[train.name] or 0
    return supply - left <= train.copy < supply
