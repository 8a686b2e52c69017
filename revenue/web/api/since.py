"""What has happened in a game since a player last moved."""

from collections.abc import Sequence

from revenue.game.log import log_lines
from revenue.web.api.records import Replayed
from revenue.web.api.requests import Json


def since(game: Replayed, seats: Sequence[int]) -> Json:
    """The log after the last move of any of `seats`, and the board as that move left it."""
    history = game.history()
    own = max((n for n, played in enumerate(history) if played.seat in seats), default=-1)
    others = history[own + 1 :]
    events = (event for played in others for event in played.after.latest_events)
    before = others[0].before if others else game
    return {"log": log_lines(events, game.players), "before": before.position().to_dict()}
