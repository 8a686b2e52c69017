"""Each player's final worth with its range, and their chance to win."""

from dataclasses import dataclass

from revenue.forecasting.comparing import Trial
from revenue.forecasting.playouts import Playouts
from revenue.game.queries import GameView


@dataclass(frozen=True, slots=True)
class PlayerForecast:
    name: str
    worth: int  # at the end, to expect
    low: int  # of a range that holds four times in five
    high: int
    wins: float  # the chance, from 0 to 1


def chances(moment: GameView, *, seed: int = 0, playouts: int = 400) -> tuple[PlayerForecast, ...]:
    """The players' forecasts alone, for any moment of a game's history."""
    standing = Trial(moment, seed).standing
    standing.play(playouts)
    return players_of(standing)


def players_of(played: Playouts) -> tuple[PlayerForecast, ...]:
    players = []
    for seat, name in enumerate(played.moment.players):
        worths = sorted(played.worths[seat])
        count = len(worths)
        low, high = worths[count // 10], worths[-1 - count // 10]
        mean = min(max(sum(worths) // count, low), high)
        players.append(PlayerForecast(name, mean, low, high, round(played.chance(seat), 4)))
    return tuple(players)
