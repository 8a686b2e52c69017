"""A stock turn, and the final exchange."""

from collections.abc import Sequence

from revenue.bots.chance import draw
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.forecast.ledger import Ledger
from revenue.bots.expert.forecast.playouts import Change, Forecast, Outlook, Stage, playing
from revenue.bots.expert.founding import Venture, ventures
from revenue.bots.expert.reasons import forecast_text
from revenue.bots.expert.shares import ShareAppraisal, invest
from revenue.errors import InputError
from revenue.game.actions import TREASURY, Action, BuyShare, Exchange, Par, Pass, Sell, a_train
from revenue.game.game import Game
from revenue.game.presets import HOLDING_LIMIT
from revenue.text import and_text, short_name

# What founding must gain, by the corporations that the bot runs already: each needs a train.
_FOUNDING_MARGINS = (-100, 0, 200)
_FIRST_MARGIN = 450  # in the first stock round, when least is known
_MARGIN = 30
_DUMP_MARGIN = 200
_NOTHING = playing(Pass(), "stock")


def trade(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    assert game.turn is not None
    me = game.turn.player
    forecast = Forecast(game, me.seat, "stock", thorough=True)
    usual = forecast.outlook(_NOTHING, 4)
    appraisal = ShareAppraisal(forecast.start, usual)
    if Pass() not in actions:
        return _sell_excess(appraisal, [a for a in actions if isinstance(a, Sell)])
    moves = _moves_so_far(game, me.seat)
    sold = frozenset(move.corporation for move in moves if isinstance(move, Sell))
    bought = frozenset(move.corporation for move in moves if isinstance(move, BuyShare))
    # Whoever has begun to invest, or has passed, has decided against founding.
    settled = any(
        isinstance(move, Pass) or (isinstance(move, BuyShare) and _is_investment(game, move))
        for move in moves
    )
    return (
        _float(game, forecast, actions)
        or (None if settled else _found(game, forecast, usual, appraisal, actions, seed))
        or _merge(game, forecast, usual, actions)
        or (None if settled else _dump(forecast, usual, appraisal, actions))
        or invest(appraisal, actions, sold, bought)
    )


def _is_investment(game: Game, purchase: BuyShare) -> bool:
    corporation = game.corporation(purchase.corporation)
    return corporation.operated or corporation.president.seat != game.acting


def _moves_so_far(game: Game, seat: int) -> list[Action]:
    """The seat's in this stock round. They are read from the game, as the bot has no memory."""
    earlier, moves = game.copy(), list[Action]()
    while True:
        try:
            move = earlier.undo()
        except InputError:
            return moves
        if earlier.round.name != game.round.name:
            return moves
        if earlier.acting == seat and earlier.step == "shares":
            moves.append(move)


def _sell_excess(appraisal: ShareAppraisal, sales: Sequence[Sell]) -> Hint:
    def harm(sale: Sell) -> tuple[bool, bool, int, int]:
        within = appraisal.ledger.firms[sale.corporation].held[appraisal.me] <= HOLDING_LIMIT
        return within, appraisal.hands_over(sale), sale.shares, appraisal.loss(sale)

    sale = min(sales, key=harm)
    cheapest = appraisal.describe(sale.corporation)
    return Hint(sale, f"You are over a limit and must sell. This costs least: a {cheapest}.")


def _float(game: Game, forecast: Forecast, actions: Sequence[Action]) -> Hint | None:
    names = [firm.name for firm in forecast.start.own(forecast.start.me) if not firm.floated]
    steps = [
        action
        for action in actions
        if isinstance(action, BuyShare | Exchange)
        and action.corporation in names
        and action.source == TREASURY
    ]
    if not steps:
        return None
    ruling = forecast.decide({step: playing(step, "stock") for step in steps}, wary=False)
    chosen = ruling.move
    assert isinstance(chosen, BuyShare | Exchange)
    out = 10 - game.corporation(chosen.corporation).treasury_shares
    text = f"{short_name(chosen.corporation)} operates only once 5 shares are out, and {out} are."
    return Hint(chosen, text + forecast_text(ruling))


def _found(
    game: Game,
    forecast: Forecast,
    usual: Outlook,
    appraisal: ShareAppraisal,
    actions: Sequence[Action],
    seed: int,
) -> Hint | None:
    ledger, names = forecast.start, game.bank.unfounded
    if not names or any(not firm.floated for firm in ledger.own(ledger.me)):
        return None
    changes: dict[Venture | None, Change] = {None: _NOTHING}
    changes |= {venture: venture.change for venture in ventures(ledger, appraisal.spare(actions))}
    first, another = game.round.set_number == 2, len(game.player(ledger.me).presidencies)
    margin = _FIRST_MARGIN if first else _FOUNDING_MARGINS[min(another, 2)]
    ruling = forecast.decide(changes, margin, first, usual)
    if (best := ruling.move) is None:
        return None
    par = Par(names[draw(len(names), seed, ledger.me, "corporation")], best.price)
    step = best.sales[0] if best.sales else par
    if step not in actions:
        return None
    text = "That pays for a new corporation" if best.sales else "Found a corporation"
    text += f", to be floated with {best}."
    return Hint(step, text + forecast_text(ruling, "without it"))


def _merge(
    game: Game, forecast: Forecast, usual: Outlook, actions: Sequence[Action]
) -> Hint | None:
    changes: dict[Exchange | None, Change] = {None: _NOTHING}
    changes |= {a: playing(a, "stock") for a in actions if isinstance(a, Exchange)}
    ruling = forecast.decide(changes, _MARGIN, False, usual)
    if ruling.move is None:
        return None
    return Hint(
        ruling.move, _exchange_text(game, ruling.move) + forecast_text(ruling, "without it")
    )


def _dump(
    forecast: Forecast, usual: Outlook, appraisal: ShareAppraisal, actions: Sequence[Action]
) -> Hint | None:
    """Leave a corporation that will cost its president money to the next largest holder."""
    blocks = {
        sale.corporation: sale
        for sale in actions
        if isinstance(sale, Sell)
        and appraisal.hands_over(sale)
        and appraisal.called[sale.corporation]
    }
    for name, sale in blocks.items():
        changes = {False: _NOTHING, True: playing(sale, "stock")}
        ruling = forecast.decide(changes, _DUMP_MARGIN, True, usual)
        if ruling.move:
            text = f"{short_name(name)} may need {appraisal.called[name]} from its president"
            text += " for a train, and this hands the presidency on."
            return Hint(sale, text + forecast_text(ruling, "without the sale"))
    return None


def final_exchange(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    """A minor that gets nothing goes last, as a merger may yet connect it."""
    assert game.turn is not None
    exchanges = [action for action in actions if isinstance(action, Exchange) and action.source]
    if not exchanges:
        lost = sum(game.company(minor).cash for minor in game.turn.player.minors)
        return Hint(actions[0], f"No share can be had for your minors, and their {lost} is lost.")
    forecast = Forecast(game, game.turn.player.seat, "exchange", thorough=True)

    def first(exchange: Exchange) -> Change:
        def change(ledger: Ledger) -> Stage:
            ledger.play(exchange)
            # The rivals choose next.
            ledger.firms = dict(
                sorted(ledger.firms.items(), key=lambda item: item[1].owner == ledger.me)
            )
            return "exchange"

        return change

    ruling = forecast.decide({action: first(action) for action in exchanges}, wary=False)
    chosen = ruling.move
    assert isinstance(chosen, Exchange)
    return Hint(chosen, _exchange_text(game, chosen) + forecast_text(ruling))


def _exchange_text(game: Game, exchange: Exchange) -> str:
    minor, corporation = game.company(exchange.minor), game.corporation(exchange.corporation)
    text = f"Minor {minor.name} becomes a share worth {corporation.price}"
    if exchange.source != TREASURY:
        return f"{text}."
    dowry = and_text(["its city", f"{minor.cash} in cash", *map(a_train, minor.trains)])
    return f"{text}, and {short_name(corporation.name)} gets {dowry}."
