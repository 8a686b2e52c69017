"""Bidding. Every minor is worth several times its price, so the aim is to get most for the cash."""

from collections.abc import Sequence

from revenue.bots.chance import draw
from revenue.bots.expert.choice import Hint
from revenue.game.actions import Action, Bid, Choose, Pass
from revenue.game.game import Game
from revenue.game.presets import OPENING_BID, RAISE

# For each minor, by estimate: what it runs for in its first four turns, and what its city and
# track are worth to a corporation.
_MINORS = {
    "1": (90, 60),
    "2": (72, 55),
    "3": (72, 65),
    "4": (66, 40),
    "5": (70, 5),
    "6": (60, 30),
    "7": (75, 45),
    "8": (60, 5),
    "9": (65, 35),
    "10": (68, 0),
    "11": (56, 25),
    "12": (86, 40),
    "13": (74, 25),
    "14": (100, 50),
    "15": (80, 20),
}
# Minors that soon meet, and so can found one corporation.
_NEIGHBOURS = [("1", "2"), ("1", "3"), ("2", "12"), ("3", "14"), ("3", "15"), ("4", "6")]
_NEIGHBOURS += [("4", "7"), ("6", "11"), ("7", "9"), ("8", "11"), ("13", "14"), ("14", "15")]
_SHARE = 90  # what the share that a minor becomes is worth
_TURNS = 3  # its earnings, counted as so many whole runs
_PARTNER = 70
_TASTE = 12
_SURE = 70  # the percent by which minors that cash guarantees count, beside its fair share


def bid(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    assert game.turn is not None and game.turn.auction is not None
    lot, me = game.turn.auction, game.turn.player
    worths = {minor: _worth(minor, me.minors, seed, me.seat) for minor in lot.unsold}
    rivals = [player.cash for player in game.seats if player.seat != me.seat]
    minor = lot.minor or max(worths, key=worths.__getitem__)
    limit = _limit(minor, worths, me.cash, rivals)
    if lot.minor is None and limit < min(max(rivals), OPENING_BID) - 10:
        # Somebody else will get this one, so the best are kept for when the rivals are poorer.
        minor = min(worths, key=worths.__getitem__)
        limit = _limit(minor, worths, me.cash, rivals)
    facts = (
        f"Minor {minor} runs for about {_MINORS[minor][0]} a turn and later becomes a share."
        f" Cash sets the limit: you have {me.cash} against {', '.join(map(str, rivals))}, with"
        f" {len(worths)} unsold, so the expert pays up to {limit}."
    )
    offer = Bid(minor, lot.price)
    if lot.price <= limit and offer in actions:
        if lot.leader is not None or not _safe_to_wait(game, lot.price):
            return Hint(offer, facts)
        facts += " No rival can pay the next price, so it will come round cheaper."
    elif lot.price > limit:
        facts += f" A bid now would be {lot.price}."
    return Hint(Pass() if lot.minor else Choose(minor), facts)


def _worth(minor: str, owned: Sequence[str], seed: int, seat: int) -> int:
    partners = sum(minor in pair and any(m in pair for m in owned) for pair in _NEIGHBOURS)
    taste = draw(2 * _TASTE + 1, seed, seat, "minor", minor) - _TASTE
    run, place = _MINORS[minor]
    return _SHARE + _TURNS * run + 3 * place // 2 + _PARTNER * min(partners, 2) + taste


def _safe_to_wait(game: Game, price: int) -> bool:
    """Whether the minor is sure to be offered to the bot again, for less."""
    assert game.turn is not None and game.turn.auction is not None
    count, chooser, me = len(game.seats), game.turn.auction.chooser.seat, game.turn.player.seat

    def place(seat: int) -> int:
        return (seat - chooser) % count

    if price <= 10 and me != chooser:
        return False
    return all(
        player.cash < max(10, price - 10 * (place(player.seat) < place(me)))
        for player in game.seats
        if player.seat != me
    )


def _limit(minor: str, worths: dict[str, int], cash: int, rivals: list[int]) -> int:
    """The highest price at which having the minor is better than the richest rival having it."""
    left = len(worths) - 1
    usual = (sum(worths.values()) - worths[minor]) // max(left, 1)
    for price in range(min(cash, worths[minor]) // RAISE * RAISE, 0, -RAISE):
        poorer = sorted(rivals)
        poorer[-1] -= min(price, poorer[-1])
        having = worths[minor] + _prospects(cash - price, rivals, left, usual)
        if having >= _prospects(cash, poorer, left, usual):
            return price
    return 0


def _prospects(cash: int, rivals: list[int], left: int, usual: int) -> int:
    """What the cash will yet buy. At any price, the rivals can take only what they can pay for."""
    sure = 0
    while sure < left:
        price = cash // (sure + 1) // 10 * 10
        if not price or sum(other // (price + RAISE) for other in rivals) > left - sure - 1:
            break
        sure += 1
    fair = 100 * left * cash // max(1, cash + sum(rivals))
    return usual * (_SURE * sure + (100 - _SURE) * fair // 100) // 100 + cash // 2
