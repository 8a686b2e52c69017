"""What has happened in a game since a player last moved."""

from collections.abc import Sequence
from itertools import takewhile

from revenue.game.actions import Correct
from revenue.game.history import Played
from revenue.game.log import log_lines
from revenue.web.api.records import Replayed
from revenue.web.api.requests import Json


def since(game: Replayed, seats: Sequence[int]) -> Json:
    """The log after the last move of any of `seats`, and the board as that move left it."""
    history = game.history()
    others = list(takewhile(lambda played: not _is_own(played, seats), reversed(history)))[::-1]
    events = (event for played in others for event in played.after.latest_events)
    before = others[0].before if others else game
    return {"log": log_lines(events, game.players), "before": before.position().to_dict()}


def _is_own(played: Played, seats: Sequence[int]) -> bool:
    """Anybody may have made a correction, whoever's turn it was."""
    return played.seat in seats and not isinstance(played.action, Correct)
