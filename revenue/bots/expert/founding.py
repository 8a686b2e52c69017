"""Founding a corporation: from which minors or in which city, at what price, and whether at all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from revenue.board import reach
from revenue.board.hexes import Token, place_label
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.forecast import usual_play
from revenue.bots.expert.forecast.ledger import Firm, Ledger
from revenue.bots.expert.forecast.playouts import Change, Forecast, Stage
from revenue.bots.expert.forecast.usual_play import PARS
from revenue.bots.expert.reasons import forecast_text
from revenue.building.earnings import board_of
from revenue.game.actions import Action, Exchange, PlaceToken, Sell
from revenue.game.game import Game
from revenue.game.presets import FLOAT
from revenue.text import and_text, short_name

_MOST_MINORS = 4
_SECOND_TOKENS = 6  # homes for which the best second token is looked for


class Venture(NamedTuple):
    """A way to found a corporation and float it alone."""

    price: int
    minors: tuple[str, ...]  # its home first; none from phase 5 on
    sales: tuple[Sell, ...]  # that pay for it

    def change(self, ledger: Ledger) -> Stage:
        for sale in self.sales:
            ledger.play(sale)
        return _gather(ledger, ledger.found(ledger.me, self.price), self.minors)

    def __str__(self) -> str:
        shares = FLOAT - len(self.minors)
        paid = f"{shares} shares at {self.price}"
        return f"{paid} and {_listed(self.minors)}" if self.minors else paid


def _listed(minors: Sequence[str]) -> str:
    return f"minor{'s' * (len(minors) > 1)} {and_text(minors)}"


def _gather(ledger: Ledger, firm: Firm, minors: Sequence[str]) -> Stage:
    for minor in minors:
        ledger.exchange(ledger.firms[minor], firm)
    usual_play.bring_to_float(ledger, firm)
    return "stock"


def ventures(ledger: Ledger, spare: Sequence[Sell]) -> Iterator[Venture]:
    """`spare` are the blocks that may be sold for it, the least wanted first."""
    cash, room = ledger.cash[ledger.me], ledger.certificate_room(ledger.me)
    for minors in [()] if ledger.late else _groups(ledger):
        bought = max(2, FLOAT - len(minors))
        slots = bought - 1 + len(minors) * (not ledger.rules.minors_are_certificates)
        for price in PARS:
            sales = _sales(ledger, spare, bought * price - cash, slots - room)
            if sales is not None:
                yield Venture(price, minors, sales)
                if not sales or ledger.late or price < PARS[0]:
                    break
                plain = next((price for price in PARS if bought * price <= cash), 0)
                if plain and slots <= room:
                    yield Venture(plain, minors, ())
                break


def _sales(ledger: Ledger, spare: Sequence[Sell], cash: int, slots: int) -> tuple[Sell, ...] | None:
    sales = []
    for block in spare:
        price = ledger.firms[block.corporation].price
        count = min(block.shares, max(-(-cash // price), slots))
        if count > 0:
            sales.append(Sell(block.corporation, count))
            cash, slots = cash - count * price, slots - count
    return tuple(sales) if cash <= 0 and slots <= 0 else None


def _groups(ledger: Ledger) -> list[tuple[str, ...]]:
    """Each set of the bot's minors that can merge, in an order in which they can."""
    minors = [firm for firm in ledger.own(ledger.me) if firm.minor]
    groups: dict[frozenset[str], tuple[str, ...]] = {
        frozenset([minor.name]): (minor.name,) for minor in minors
    }
    latest = list(groups.values())
    while latest and len(latest[0]) < _MOST_MINORS and len(groups) < 24:
        grown = [
            (*group, minor.name)
            for group in latest
            for minor in minors
            if minor.name not in group and any(name in minor.links for name in group)
        ]
        latest = [g for g in grown if groups.setdefault(frozenset(g), g) is g]
    return list(groups.values())


def home(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    assert game.turn is not None
    name = str(game.actor)
    homes = {action.minor: action for action in actions if isinstance(action, Exchange)}
    if not homes:
        return _home_city(game, [action for action in actions if isinstance(action, PlaceToken)])
    forecast = Forecast(game, game.turn.player.seat, "stock")
    cash, price = game.turn.player.cash, game.corporation(name).price

    def merging(minors: tuple[str, ...]) -> Change:
        return lambda ledger: _gather(ledger, ledger.firms[name], minors)

    groups = _groups(forecast.start)
    groups = [g for g in groups if (FLOAT - 2 - len(g)) * price <= cash] or groups
    ruling = forecast.decide({group: merging(group) for group in groups}, wary=False)
    best = ruling.move
    minors = [game.company(minor) for minor in best]
    text = f"{short_name(name)} is to grow from {_listed(best)}, which brings it"
    text += f" {sum(m.cash for m in minors)} in cash."
    text += forecast_text(ruling, f"with {_listed(ruling.other)}")
    return Hint(homes[best[0]], text)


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
