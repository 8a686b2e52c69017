"""A stock turn, and the final exchange."""

from collections.abc import Sequence

from revenue.bots.chance import draw
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.ruling import rule
from revenue.errors import InputError
from revenue.forecasting.candidates import candidates, foundings
from revenue.forecasting.comparing import Line, Trial
from revenue.game.actions import TREASURY, Action, BuyShare, Exchange, Par, Pass, Sell, a_train
from revenue.game.depot import list_price
from revenue.game.game import Game
from revenue.game.presets import FLOAT
from revenue.game.queries import GameView
from revenue.text import and_text, short_name

_MOST_PURCHASES = 3  # corporations


def trade(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    seat, trial, earlier = game.seat_in_turn, Trial(game, seed), _moves_so_far(game)
    settled = {other for other, move in earlier if _is_against_founding(game, other, move)}
    trial.settle(settled)
    if_founding = trial.standing.usual_move()
    trial.settle({*settled, seat})  # so that each move is tried with no founding to follow
    usual = trial.standing.usual_move()
    lines = [line for line in candidates(game, actions) if not isinstance(line[-1], Par)]
    if isinstance(usual, BuyShare):
        lines = _shortlist(trial, lines, selling=all(other != seat for other, _ in earlier))
    favoured: list[Line] = [(usual,)] if usual in actions else []
    if seat not in settled and (names := game.bank.unfounded):
        founding = foundings(game, actions, names[draw(len(names), seed, seat, "corporation")])
        lines += founding
        if founding and if_founding != usual:
            favoured = founding
    ruling = rule(trial, lines, favoured)
    return Hint(ruling.move, f"{_stock_text(trial, ruling.line)}{ruling}")


def _moves_so_far(game: Game) -> list[tuple[int, Action]]:
    """Each seat's in this stock round. They are read from the game, as the bot has no memory."""
    earlier, moves = game.copy(), list[tuple[int, Action]]()
    while True:
        try:
            move = earlier.undo()
        except InputError:
            return moves
        if earlier.round.name != game.round.name:
            return moves
        if earlier.step == "shares":
            moves.append((earlier.seat_in_turn, move))


def _is_against_founding(game: Game, seat: int, move: Action) -> bool:
    """Whoever has passed, or has begun to invest, has decided against it."""
    if isinstance(move, BuyShare) and move.corporation in game.corporations:
        corporation = game.corporation(move.corporation)
        return corporation.operated or corporation.president.seat != seat
    return isinstance(move, Pass)


def _shortlist(trial: Trial, lines: list[Line], *, selling: bool) -> list[Line]:
    """With the best purchases only. While there are such, sales are weighed once in a round."""
    on_sale = dict.fromkeys(move.corporation for (move,) in lines if isinstance(move, BuyShare))
    best = sorted(on_sale, key=lambda name: -trial.appeals[name])[:_MOST_PURCHASES]
    return [
        (move,)
        for (move,) in lines
        if not isinstance(move, BuyShare) or move.corporation in best
        if not isinstance(move, Sell) or selling
    ]


def _stock_text(trial: Trial, line: Line) -> str:
    game, move = trial.game, line[0]
    me = game.player(trial.seat)
    if isinstance(par := line[-1], Par):
        what = "Found a corporation" if move == par else "That pays for a new corporation"
        return f"{what} at {par.price} a share. It operates once {FLOAT} shares are out."
    if isinstance(move, Exchange):
        return _exchange_text(game, move)
    if not isinstance(move, BuyShare | Sell):
        room = max(me.certificate_limit - me.certificates, 0)
        return f"You keep {me.cash} in cash, and room for {room} more under the certificate limit."
    corporation, gain = game.corporation(move.corporation), trial.gains[move.corporation]
    name = short_name(corporation.name)
    if not corporation.floated and corporation.president.seat == me.seat:
        out = 10 - corporation.treasury_shares
        return f"{name} operates only once {FLOAT} shares are out, and {out} are."
    text = f"A share of {name}, at {corporation.price}, should gain {gain.soon} in dividends and"
    text += f" price in the next two operating rounds, and {gain.final} by the end."
    if isinstance(move, Sell):
        if Pass() not in game.legal_actions():
            text += " You are over a limit, and must sell."
        lacking = list_price(game.bank.next_train) - corporation.cash
        if game.after(move).seat_of(corporation.name) != corporation.president.seat:
            text += " The sale hands the presidency on."
        elif lacking > 0 and not corporation.trains and corporation.president.seat != me.seat:
            text += f" {name} lacks {lacking} for a train, and could be left to you."
    return text


def final_exchange(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    trial, lines = Trial(game, seed), candidates(game, actions)
    usual = (trial.standing.usual_move(),)
    ruling = rule(trial, lines, [usual] if usual in lines else [])
    if not isinstance(ruling.move, Exchange) or not ruling.move.source:
        lost = sum(game.company(minor).cash for minor in game.player(trial.seat).minors)
        return Hint(ruling.move, f"No share can be had for your minors, and their {lost} is lost.")
    return Hint(ruling.move, f"{_exchange_text(game, ruling.move)}{ruling}")


def _exchange_text(game: GameView, exchange: Exchange) -> str:
    minor, corporation = game.company(exchange.minor), game.corporation(exchange.corporation)
    text = f"Minor {minor.name} becomes a share worth {corporation.price}"
    if exchange.source != TREASURY:
        return f"{text}."
    dowry = and_text(["its city", f"{minor.cash} in cash", *map(a_train, minor.trains)])
    return f"{text}, and {short_name(corporation.name)} gets {dowry}."
