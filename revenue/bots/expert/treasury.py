"""A company's money: dividends, trains and its own shares, each by a forecast of the game."""

from collections.abc import Sequence
from dataclasses import replace

from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import PULLMAN, company_label, paid_out
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.ruling import Ruling, rule
from revenue.building.earnings import earns
from revenue.errors import IllegalAction
from revenue.forecasting.candidates import candidates
from revenue.forecasting.comparing import Trial, lead_over
from revenue.game.actions import (
    Action,
    Bankrupt,
    BuyTrain,
    Discard,
    Issue,
    Pass,
    Redeem,
    Sell,
    train_label,
)
from revenue.game.depot import list_price
from revenue.game.game import Game
from revenue.text import short_name

_SALE_PLAYOUTS = 400


def _decide(game: Game, actions: Sequence[Action], seed: int) -> Ruling:
    lines = candidates(game, actions) or [(actions[-1],)]
    if len(lines) == 1:
        return Ruling(lines[0])
    trial = Trial(game, seed)
    usual = trial.standing.usual_move()
    if not any(_allows(action, usual) for action in actions):
        usual = Pass()
    return rule(trial, lines, [(usual,)] if any(_allows(a, usual) for a in actions) else [])


def _allows(action: Action, move: Action) -> bool:
    """A legal trade stands for a range of prices."""
    if isinstance(action, BuyTrain) and isinstance(move, BuyTrain) and action.up_to:
        within = (action.price or 1) <= (move.price or 0) <= action.up_to
        return within and replace(action, price=move.price) == move
    return action == move


def _next_train_text(game: Game) -> str:
    train = game.bank.next_train
    return f"the next train, the {train_label(train)}, costs {list_price(train)}"


def dividend(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    company, earned = game.corporation(game.operating), game.last_turn.revenue
    ruling = _decide(game, actions, seed)
    paid = paid_out(str(ruling.move), earned)
    cash = company.cash + earned - paid + paid * company.treasury_shares // 10
    return Hint(
        ruling.move,
        f"Of the {earned}, you get {paid * company.holdings[company.president.seat] // 10}, and"
        f" {short_name(company.name)} then has {cash}; {_next_train_text(game)}.{ruling}",
    )


def issue(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    company, ruling = game.corporation(game.operating), _decide(game, actions, seed)
    name, price, chosen = short_name(company.name), company.price, ruling.move
    if isinstance(chosen, Issue):
        raised = chosen.shares * price
        what = f"That raises {raised}, and {name} then has {company.cash + raised} for trains."
    elif isinstance(chosen, Redeem):
        what = f"For {chosen.shares * price}, {name} gets the dividends of those shares again."
    else:
        what = f"{name} keeps its {company.cash} in cash and its share price of {price}."
    return Hint(chosen, f"{what}{ruling}")


def trains(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    ruling = _decide(game, actions, seed)
    must = Pass() not in actions and isinstance(ruling.move, BuyTrain)
    duty = "A corporation must own a train. " if must and game.last_turn.must_buy else ""
    return Hint(ruling.move, f"{duty}{_train_text(game, ruling.move)}{ruling}")


def _train_text(game: Game, chosen: Action) -> str:
    company = game.company(game.operating)
    label, now = company_label(company.name), earns(game.board, company.name)
    if isinstance(chosen, Sell | Bankrupt):
        end = "so you have to sell" if isinstance(chosen, Sell) else "and you cannot raise the rest"
        return f"With only {company.cash}, {label} must buy a train, {end}."
    if not isinstance(chosen, BuyTrain):
        text = f"It is better that {label} keeps its {company.cash} in cash. It runs for {now},"
        return f"{text} and {_next_train_text(game)}."
    after = game.after(chosen)
    then = earns(after.board, company.name)
    change = f"still runs for {now}" if then == now else f"then runs for {then} instead of {now}"
    text = f"On today's track {label} {change}."
    if after.phase != game.phase:
        text += f" This starts phase {after.phase}."
    if chosen.source in after.companies:
        seller = game.company(str(chosen.source))
        text += f" It leaves {company_label(seller.name)} with"
        text += f" {seller.cash + (chosen.price or 0)} in cash."
    return text


def discard(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    """Over the limit, the weakest train goes."""
    name = str(game.actor)
    discards = (action for action in actions if isinstance(action, Discard))
    weakest = min(discards, key=lambda action: list_price(action.train))
    earned = earns(game.after(weakest).board, name)
    text = f"It is the weakest train; without it {company_label(name)} runs for {earned}."
    return Hint(weakest, text)


def pullman(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    """It goes only to make room for a train that the company can pay for."""
    company = game.company(game.operating)
    label = company_label(company.name)
    cheapest = min(price for train, price in game.bank.on_sale.items() if train != PULLMAN)
    if company.train_room > 0 or company.cash < cheapest:
        why = f"has {company.cash}, and a train costs {cheapest}"
        why = f"has room for {company.train_room} more" if company.train_room > 0 else why
        return Hint(Pass(), f"Giving up the Pullman would gain nothing: {label} {why}.")
    ruling = _decide(game, actions, seed)
    what = f"The Pullman takes the place of a train, and {label} has {company.cash}."
    return Hint(ruling.move, f"{what}{ruling}")


def would_sell(game: Game, seat: int, offer: BuyTrain, seed: int) -> bool:
    """Only if the forecast is clearly better for it.

    A buyer can try offer after offer until the forecast slips, so there is a least price as well.
    """
    least = list_price(offer.train) // (1 if offer.train in PERMANENT_TRAINS else 2)
    if offer.price is None or offer.price < least:
        return False
    try:
        sold, kept = Trial(game, seed, seat).playouts([game.after(offer), game])
    except IllegalAction:
        return False
    sold.play(_SALE_PLAYOUTS)
    kept.play(_SALE_PLAYOUTS)
    lead, noise = lead_over(sold, kept)
    return lead > noise
