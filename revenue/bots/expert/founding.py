"""The home of a new corporation: the minor that it grows from, or a free city."""

from collections.abc import Sequence

from revenue.board import reach
from revenue.board.hexes import Token, place_label
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.ruling import rule
from revenue.building.earnings import board_of
from revenue.forecasting.candidates import candidates
from revenue.forecasting.comparing import Trial
from revenue.game.actions import Action, Exchange, PlaceToken
from revenue.game.game import Game
from revenue.text import short_name

_SECOND_TOKENS = 6  # homes for which the best second token is looked for


def home(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    lines = candidates(game, actions)
    if not lines:
        return _home_city(game, [action for action in actions if isinstance(action, PlaceToken)])
    ruling = rule(Trial(game, seed), lines)
    assert isinstance(ruling.move, Exchange)
    minor = game.company(ruling.move.minor)
    text = f"{short_name(str(game.actor))} grows from minor {minor.name}, which brings it its city"
    return Hint(ruling.move, f"{text} and {minor.cash} in cash.{ruling}")


def _home_city(game: Game, actions: Sequence[PlaceToken]) -> Hint:
    """It runs first in its second turn, so a second token counts as well."""
    name, position = str(game.actor), game.board
    train = max(game.bank.next_train, "6")
    board = board_of(position)

    def city(action: PlaceToken) -> Token:
        return Token(action.hex, action.city or 0)

    def with_second(action: PlaceToken) -> int:
        seconds = reach.legal_tokens(position.with_token(name, city(action)), name)
        both = (board.revenue(name, train, (city(action), second)) for second in seconds)
        return max(both, default=first[action] - 10) + min(len(seconds), 4) * 5

    first = {action: board.revenue(name, train, (city(action),)) for action in actions}
    finalists = sorted(actions, key=lambda action: -first[action])[:_SECOND_TOKENS]
    best = max(finalists, key=lambda action: first[action] + 2 * with_second(action))
    return Hint(
        best,
        f"From {place_label(best.hex)} the {train}-train runs for {first[best]} on today's track,"
        f" and from the worst home for {min(first.values())}. This home does best once a second"
        " token is counted too.",
    )
