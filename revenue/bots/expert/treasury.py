"""A company's money: dividends, trains and its own shares, each by a forecast of the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from revenue.board.rules import PULLMAN, company_label, paid_out
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.forecast import usual_play
from revenue.bots.expert.forecast.ledger import PERMANENT, PRICES, Ledger
from revenue.bots.expert.forecast.playouts import SCENARIOS, Change, Forecast, playing
from revenue.bots.expert.reasons import forecast_text
from revenue.building.earnings import board_of, earns, word
from revenue.game.actions import (
    BANK,
    DIVIDENDS,
    POOL,
    Action,
    Bankrupt,
    BuyTrain,
    Discard,
    Dividend,
    Issue,
    Pass,
    Redeem,
    Sell,
    train_label,
)
from revenue.game.game import Game
from revenue.game.views import CompanyView
from revenue.text import short_name

_MARGIN = 15
_SALE_MARGIN = 80
_PRIME = 5  # operating rounds
_EARLY_MARGIN = 120
_MOST_TRADES = 8


def dividend(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    assert game.turn is not None
    company, earned = game.corporation(game.operating), game.turn.revenue
    seat = company.president.seat

    chosen: Action = Dividend("payout")
    if sum(PULLMAN > train >= PERMANENT for train in company.trains) > 1:
        why = " It has two trains that never rust, and so no use for cash."
    else:
        forecast = Forecast(game, seat, "run")
        usual = usual_play.dividend(forecast.start, forecast.start.firms[company.name], earned)
        kinds = sorted(DIVIDENDS, key=lambda kind: paid_out(kind.kind, earned) != usual)
        ruling = forecast.decide({kind: playing(kind, "train") for kind in kinds}, _MARGIN)
        chosen, why = ruling.move, forecast_text(ruling)
    paid = paid_out(str(chosen), earned)
    cash = company.cash + earned - paid + paid * company.treasury_shares // 10
    train = game.bank.next_train
    return Hint(
        chosen,
        f"Of the {earned}, you get {paid * company.holdings[seat] // 10}, and"
        f" {short_name(company.name)} then has {cash}; the next train, the {train_label(train)},"
        f" costs {PRICES[train]}.{why}",
    )


def issue(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    company = game.corporation(game.operating)
    name, price = company.name, company.price

    deals: list[Action] = [Pass(), *(a for a in actions if isinstance(a, Issue))]
    deals += [a for a in actions[-1:] if isinstance(a, Redeem)]
    changes = {deal: playing(deal, "next") for deal in deals}
    forecast = Forecast(game, company.president.seat, "issue")
    trial = forecast.start.copy()
    usual_play.issue(trial, trial.firms[name])
    usual = Issue(company.treasury_shares - trial.firms[name].treasury)
    ruling = forecast.decide(_usual_first(changes, usual), _MARGIN)
    chosen = ruling.move
    if isinstance(chosen, Issue):
        what = f"That raises {chosen.shares * price}, and {short_name(name)} then has"
        what += f" {company.cash + chosen.shares * price} for trains."
    elif isinstance(chosen, Redeem):
        what = f"For {chosen.shares * price}, {short_name(name)}"
        what += " gets the dividends of those shares again."
    else:
        what = (
            f"{short_name(name)} keeps its {company.cash} in cash and its share price of {price}."
        )
    return Hint(chosen, what + forecast_text(ruling))


def trains(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    company = game.company(str(game.actor))
    name, label = company.name, company_label(company.name)
    purchases = [action for action in actions if isinstance(action, BuyTrain)]
    listed = [purchase for purchase in purchases if purchase.source in (BANK, POOL)]
    sisters = [offer for offer in purchases if offer not in listed and not offer.agreed]
    forced = Pass() not in actions
    if not (forced or listed or sisters):
        train = game.bank.next_train
        costs = f"the {train_label(train)} costs {PRICES[train]}"
        return Hint(
            Pass(), f"No train is to be had that helps: {label} has {company.cash}, and {costs}."
        )
    forecast = Forecast(game, company.president.seat, "train")
    early = not forced and _too_early(forecast.start, name)
    listed = [p for p in listed if not early or (p.train, p.source) != ("4", BANK)]
    changes: dict[Action, Change] = {} if forced else {Pass(): lambda ledger: "issue"}
    changes |= {purchase: playing(purchase, "train") for purchase in listed}
    if not listed and Bankrupt() not in actions and (sale := _emergency_sale(game, actions)):
        changes[sale] = playing(_cheapest(game), "train")
    trades = sorted(_trades(forecast.start, name, sisters, forced), key=lambda trade: -trade[0])
    changes |= {trade: playing(trade, "train") for _, trade in trades[:_MOST_TRADES]}
    trial = forecast.start.copy()
    usual_play.shop(trial, trial.firms[name], SCENARIOS[0])
    usual = BuyTrain(*trial.bought) if trial.bought else None
    if usual is not None and any(_covers(offer, usual) for offer in sisters):
        changes[usual] = playing(usual, "train")
    if not changes:
        return Hint(actions[-1], f"{label} must buy a train, and you cannot raise its price.")
    if len(changes) == 1 and not forced:
        why = "the 4-train would rust your own 2-trains too soon" if early else "no train helps"
        return Hint(Pass(), f"It is better that {label} keeps its {company.cash} in cash: {why}.")
    margin = _MARGIN if forecast.start.late else _EARLY_MARGIN
    ruling = forecast.decide(_usual_first(changes, usual), margin)
    chosen = ruling.move
    duty = "A corporation must own a train. " if forced and isinstance(chosen, BuyTrain) else ""
    return Hint(chosen, duty + _train_text(game, company, chosen) + forecast_text(ruling))


def _too_early(ledger: Ledger, buyer: str) -> bool:
    """Whether the first 4-train would end the bot's own 2-trains while they are in their prime.

    A forecast expects the rivals to buy it anyway, and so would always see cause to be first.
    """
    twos = sum(firm.engines.count("2") for firm in ledger.own(ledger.me))
    prime = ledger.clock < _PRIME + ledger.firms[buyer].minor
    return ledger.phase < "4" == ledger.depot[0] and twos > 1 and prime


def _usual_first(changes: dict[Action, Change], usual: Action | None) -> dict[Action, Change]:
    return dict(sorted(changes.items(), key=lambda item: item[0] != usual))


def _covers(offer: BuyTrain, deal: BuyTrain) -> bool:
    least = offer.price or 1
    same = (offer.train, offer.source) == (deal.train, deal.source)
    return same and least <= (deal.price or 0) <= (offer.up_to or least)


def _cheapest(game: Game) -> BuyTrain:
    train = min(train for train in game.bank.on_sale if train != PULLMAN)
    return BuyTrain(train, BANK if train == game.bank.next_train else POOL)


def _trades(
    ledger: Ledger, name: str, offers: Sequence[BuyTrain], forced: bool
) -> Iterator[tuple[int, BuyTrain]]:
    """The trades with the bot's other companies that have a point, each with a rough merit."""
    buyer, new = ledger.firms[name], PRICES[ledger.depot[0]]
    for offer in offers:
        seller, least = ledger.firms[str(offer.source)], offer.price or 1
        most = max(least, min(offer.up_to or least, buyer.cash))
        gain = usual_play.gain(ledger, buyer, word((*buyer.engines, offer.train)))
        gain += usual_play.gain(ledger, seller, seller.engines.replace(offer.train, "", 1))
        kept = usual_play.revenue(ledger, seller) // (2 if seller.minor else 1)
        if not forced and usual_play.idles(ledger, buyer, seller):
            continue
        stuck = ledger.train_room(seller) <= 0 and seller.cash + kept >= new
        if forced or gain > 0 or stuck or offer.train >= PERMANENT > buyer.engines[-1:]:
            yield gain + 50 * stuck, replace(offer, price=least, up_to=None)
        # The price moves cash to where it buys a new train, or to where it will not be lost.
        lacking = new - seller.cash
        if most > least and offer.train == seller.engines[0]:
            if 0 < lacking <= most + kept or (buyer.minor and not seller.minor and most >= 100):
                yield gain + 60, replace(offer, price=most, up_to=None)
            elif forced or (gain > 0 and not seller.minor):
                yield gain, replace(offer, price=most, up_to=None)
            if least < lacking <= most - 100:
                yield gain + 55, replace(offer, price=lacking, up_to=None)


def _emergency_sale(game: Game, actions: Sequence[Action]) -> Sell | None:
    """Others' corporations go first, each in the largest block that is allowed."""
    seat = game.acting

    def harm(sale: Sell) -> tuple[bool, int]:
        corporation = game.corporation(sale.corporation)
        return corporation.president.seat == seat, -sale.shares * corporation.price

    return min((a for a in actions if isinstance(a, Sell)), key=harm, default=None)


def _train_text(game: Game, company: CompanyView, chosen: Action) -> str:
    label, now = company_label(company.name), earns(game.board, company.name)
    if isinstance(chosen, Sell):
        return f"{label} must buy a train and has only {company.cash}, so you have to sell."
    if not isinstance(chosen, BuyTrain):
        return f"It is better that {label} keeps its {company.cash} in cash; it runs for {now}."
    after = game.after(chosen)
    then = earns(after.board, company.name)
    change = f"still runs for {now}" if then == now else f"then runs for {then} instead of {now}"
    text = f"On today's track {label} {change}."
    if after.phase != game.phase:
        text += f" This starts phase {after.phase}."
    if chosen.source in after.companies:
        seller = after.company(str(chosen.source))
        text += f" It leaves {company_label(seller.name)} with {seller.cash} in cash."
    return text


def discard(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    """At the limit the weakest train goes; a Pullman by choice only for a train that does more."""
    company = game.company(str(game.actor))
    name, label = company.name, company_label(company.name)
    discards = [action for action in actions if isinstance(action, Discard)]
    if Pass() not in actions:
        weakest = min(discards, key=lambda action: PRICES[action.train])
        kept = word(company.trains).replace(weakest.train, "", 1)
        earned = board_of(game.position()).revenue(name, kept)
        return Hint(weakest, f"It is the weakest train; without it {label} runs for {earned}.")
    cheapest = PRICES[_cheapest(game).train]
    if company.train_room > 0 or company.cash < cheapest:
        why = f"has {company.cash}, and a train costs {cheapest}"
        why = f"has room for {company.train_room} more" if company.train_room > 0 else why
        return Hint(Pass(), f"Giving up the Pullman would gain nothing: {label} {why}.")

    changes: dict[Action, Change] = {Pass(): playing(Pass(), "issue")}
    changes[discards[0]] = playing(discards[0], "train")
    ruling = Forecast(game, company.president.seat, "train").decide(changes, _MARGIN)
    chosen = ruling.move
    what = f"The Pullman takes the place of a train, and {label} has {company.cash}."
    return Hint(chosen, what + forecast_text(ruling))


def would_sell(game: Game, seat: int, offer: BuyTrain) -> bool:
    """Only if the forecast is clearly better for it."""
    if offer.source not in game.companies or offer.price is None:
        return False
    if offer.train == PULLMAN or offer.train not in game.company(str(offer.source)).trains:
        return False
    forecast = Forecast(game, seat, "train", thorough=True)
    changes = {False: playing(Pass(), "train"), True: playing(offer, "train")}
    fair = offer.price >= PRICES[offer.train] // 2  # a forecast's slip is not to be had for nothing
    return fair and forecast.decide(changes, _SALE_MARGIN).move
