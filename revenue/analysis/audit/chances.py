"""How each player's chance to win went, from round to round. These are estimates."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from revenue.analysis.forecast import require_hints
from revenue.forecasting.chances import chances
from revenue.game.game import Game
from revenue.game.queries import GameView
from revenue.progress import part

_PLAYOUTS = 1_000


@dataclass(frozen=True, slots=True)
class RoundChances:
    round: str  # at its start; the last of a game is `end`, or `now`
    action: int | None  # the id of its first action
    wins: Mapping[str, float]  # by name, from 0 to 1


def chances_by_round(game: Game, seed: int = 0) -> tuple[RoundChances, ...]:
    """A round in which nobody had a choice has no entry."""
    require_hints(game)
    rounds = groupby(game.history(), key=lambda played: played.round.name)
    firsts = (next(moves) for _, moves in rounds)
    moments: list[tuple[str, int | None, GameView]]
    moments = [(first.round.name, first.id, first.before) for first in firsts]
    moments.append(("end" if game.finished else "now", None, game))
    found: list[RoundChances] = []
    for name, action, moment in moments:
        with part("Forecasting each round", len(found), len(moments)):
            players = chances(moment, seed=seed, playouts=_PLAYOUTS)
        found.append(RoundChances(name, action, {player.name: player.wins for player in players}))
    return tuple(found)
