"""Buying, trading and discarding trains."""

from collections.abc import Sequence
from dataclasses import replace

from revenue.board.phases import PERMANENT_TRAINS, phase_started, rusted_by
from revenue.board.rules import MINORS, PHASES, PULLMAN, longest_first
from revenue.bots.sensible.outlook import (
    Seat,
    deciding,
    engines,
    is_late,
    is_safe,
    next_price,
    rounds_left,
    turn,
)
from revenue.bots.sensible.rusting import rusts_first
from revenue.building.earnings import earns
from revenue.game import depot
from revenue.game.actions import BANK, POOL, Action, Bankrupt, BuyTrain, Discard, Pass, Sell
from revenue.game.game import Game

_GLADLY_PAID = 200  # by a president toward a permanent train, rather than take a sister's old one


def gain_of(game: Game, company: str, train: str) -> int:
    """With the phase that the train starts, and without the trains that this costs the buyer."""
    rules, owner, phase = game.ruleset, game.company(company), phase_started(game.phase, [train])
    trains = [kept for kept in (*owner.trains, train) if kept not in rusted_by(phase)]
    if phase != game.phase and owner.train_room > 0:
        for lost in rules.weakest(trains, -rules.train_room(phase, company, trains)):
            trains.remove(lost)
    after = replace(game.board, phase=phase).with_trains(company, longest_first(trains))
    return earns(after, company) - earns(game.board, company)


def buy(me: Seat, actions: Sequence[Action]) -> Action:
    purchases = [action for action in actions if isinstance(action, BuyTrain)]
    listed = [purchase for purchase in purchases if purchase.source in (BANK, POOL)]
    sisters = [purchase for purchase in purchases if me.runs(purchase.source)]
    if Pass() not in actions:
        return _forced(me, listed, sisters, actions)
    if not rounds_left(me.game):
        return Pass()
    return _from_bank(me, listed) or _from_sister(me, sisters) or _pullman(me, listed) or Pass()


def _from_bank(me: Seat, listed: list[BuyTrain]) -> BuyTrain | None:
    """A company's cash counts for nothing at the end, so any train that helps is worth it."""
    game, company = me.game, deciding(me.game)
    new = game.bank.next_train
    for purchase in sorted(listed, key=lambda purchase: purchase.train, reverse=True):
        train = purchase.train
        doomed = train == PHASES[new].rusts or (is_late(game) and train == "3")
        if train == PULLMAN or (doomed and engines(game, company)) or rusts_first(game, purchase):
            continue
        best = max(engines(game, company), default="")
        if (train > best and best not in PERMANENT_TRAINS) or gain_of(game, company, train) > 0:
            return purchase
    return None


def _pullman(me: Seat, listed: list[BuyTrain]) -> BuyTrain | None:
    game, company = me.game, deciding(me.game)
    saving = is_late(game) and not is_safe(game, company)
    in_the_way = (
        game.ruleset.pullman_in_limit
        and game.company(company).train_room < 2
        and not is_safe(game, company)
    )
    if saving or in_the_way or max(engines(game, company), default="2") == "2":
        return None
    pullman = next((purchase for purchase in listed if purchase.train == PULLMAN), None)
    return pullman if pullman and gain_of(game, company, PULLMAN) >= 30 else None


def _from_sister(me: Seat, offers: list[BuyTrain]) -> BuyTrain | None:
    """Take a sister's oldest train, for a price that leaves her the cash and room for a new one."""
    game, company = me.game, deciding(me.game)
    for offer in offers:
        seller = str(offer.source)
        trains = engines(game, seller)
        price = max(1, next_price(game) - game.company(seller).cash)
        stuck = price > 1 or game.company(seller).train_room <= 0
        spare = len(trains) > 1 or (seller in MINORS and seller in turn(game).waiting)
        upgrade = offer.train == trains[-1] < game.bank.next_train
        # Its own need comes first, unless the train that it gets meets that need.
        can_give = not is_late(game) or is_safe(game, company) or offer.train in PERMANENT_TRAINS
        affordable = price <= (offer.up_to or 1)
        sound = stuck and spare and upgrade and can_give and affordable and rounds_left(game) > 1
        deal = replace(offer, price=price, up_to=None)
        if sound and gain_of(game, company, offer.train) > 0 and not rusts_first(game, deal):
            return deal
    return None


def _forced(
    me: Seat, listed: list[BuyTrain], sisters: list[BuyTrain], actions: Sequence[Action]
) -> Action:
    game = me.game
    cash = game.company(deciding(game)).cash
    unaided = [purchase for purchase in listed if depot.list_price(purchase.train) <= cash]
    if unaided:
        return max(unaided, key=lambda purchase: purchase.train)
    spare = [o for o in sisters if o.source in MINORS or len(engines(game, str(o.source))) > 1]
    if any(not rusts_first(game, purchase) for purchase in listed):
        spare = [offer for offer in spare if not rusts_first(game, offer)]
    lasting = any(purchase.train in PERMANENT_TRAINS for purchase in listed)
    if spare and not (
        lasting
        and min(price for train, price in game.bank.on_sale.items() if train != PULLMAN) - cash
        <= _GLADLY_PAID
    ):
        return min(spare, key=lambda offer: (rusts_first(game, offer), offer.train))
    if listed:
        return min(listed, key=lambda purchase: (rusts_first(game, purchase), purchase.train))
    sales = [action for action in actions if isinstance(action, Sell)]
    if Bankrupt() in actions or not sales:
        return sisters[0] if sisters else Bankrupt()
    # Others' corporations go first, each in the largest block allowed.
    return max(sales, key=lambda sale: (not me.runs(sale.corporation), sale.shares))


def keep_pullman(me: Seat, actions: Sequence[Action]) -> Action:
    """Give it up only where it takes the place of a better train that the company can pay for."""
    game, company = me.game, deciding(me.game)
    if (
        game.company(company).train_room
        or game.company(company).cash < next_price(game)
        or not rounds_left(game)
    ):
        return Pass()
    instead = game.board.with_trains(company, (game.bank.next_train, *engines(game, company)))
    better = not is_safe(game, company) or earns(instead, company) > earns(game.board, company)
    return Discard(PULLMAN, company) if better else Pass()


def discard(me: Seat, actions: Sequence[Action]) -> Action:
    discards = [action for action in actions if isinstance(action, Discard)]
    return min(discards, key=lambda action: depot.list_price(action.train))


def would_sell(me: Seat, offer: BuyTrain) -> bool:
    """For no less than a new train costs, and than the revenue lost until that one runs."""
    game, seller = me.game, str(offer.source)
    kept = list(game.company(seller).trains)
    if offer.train not in kept or offer.price is None:
        return False
    kept.remove(offer.train)
    loss = earns(game.board, seller) - earns(game.board.with_trains(seller, tuple(kept)), seller)
    if not loss and {*kept} - {PULLMAN} and offer.train not in PERMANENT_TRAINS:
        return offer.price >= depot.list_price(offer.train)  # it stands idle
    # A company's cash helps its owner only if there is time to turn it into a train that runs.
    return rounds_left(game) > 2 and offer.price >= next_price(game) + loss
