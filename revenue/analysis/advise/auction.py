"""What a minor is worth over a game, and the most to bid for it. Both are estimates."""

from revenue.board.rules import MINORS
from revenue.game.presets import RAISE, STARTING_CASH
from revenue.game.queries import GameView

# The column Worth of `18eu simulate --games 80 --players 4 --rules rulebook`, for minors 1 to 15.
# Each is good to about 35 either way, and so is rounded.
GAMES = 80
_MEANS = (750, 660, 620, 600, 530, 580, 640, 460, 590, 260, 530, 670, 590, 660, 590)
WORTHS = dict(zip(MINORS, _MEANS, strict=True))

_DEAREST = 1.5  # times its rate at the opening; what is not bid founds a corporation sooner


def most_to_bid(game: GameView, minor: str) -> int | None:
    """For the player in turn; None once it is sold.

    Every minor is worth many times its price, so cash sets the limit. A minor's rate is its part,
    by worth, of the cash that is left to buy the unsold ones with. Above that, others are cheaper.
    """
    unsold = [name for name in MINORS if name not in game.companies]
    if minor not in unsold:
        return None
    cash, seats = [player.cash for player in game.seats], len(game.players)
    rate = sum(cash) * WORTHS[minor] / sum(WORTHS[name] for name in unsold)
    opening = seats * STARTING_CASH[seats] * WORTHS[minor] / sum(WORTHS.values())
    own = cash.pop(game.seat_in_turn)
    return int(min(rate, _DEAREST * opening, own, max(cash) + RAISE)) // RAISE * RAISE
