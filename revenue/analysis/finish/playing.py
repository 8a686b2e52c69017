"""Plays a game to its end as it stands, and keeps what each company paid on the way."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from types import MappingProxyType

from revenue.analysis.finish.idle import idle_move
from revenue.analysis.finish.score import Finish, Margin, RoundPaid
from revenue.board.position import Position
from revenue.errors import expect
from revenue.game import actions as a
from revenue.game import events as e
from revenue.game import log
from revenue.game.game import Game
from revenue.game.move import Move
from revenue.game.queries import GameView
from revenue.progress import report, watching
from revenue.routes.result import Result
from revenue.routes.solve import DEFAULT_TIME_LIMIT, best_run, seconds_allowed

_BEFORE_PAYING = ("track", "token", "run", "dividend")

# A margin is close if a little building or buying would use it up: one dear train, or a third
# more or less than the bank pays out on the way.
_CLOSE = 800
_CLOSE_SHARE = 3


@dataclass(slots=True)
class _Set:
    """A stock round with its operating rounds. The game ends only with such a set."""

    first: GameView
    lowest: int  # the bank's cash
    paid: int  # by the bank, since the start of the play
    last_round: str


def finish(
    game: Game,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[str], None] | None = None,
) -> Finish:
    """Play the rest of a game, which is left as it is.

    `time_limit` is for each search. `progress` is called again and again with the round's name.
    """
    seconds_allowed(time_limit)
    expect(game, Game, "game").check_order_is_known()
    with watching(progress and (lambda news: progress(news.reached))):
        return _play_on(game, time_limit)


def _play_on(start: GameView, time_limit: float | None) -> Finish:
    best_of = cache(partial(best_run, time_limit=time_limit))  # the board hardly changes
    result, sets = _play(start, best_of)
    if result.ending != "bank" or start.bank.broken:
        return result
    *earlier, last = sets
    tightest = min(earlier, key=lambda one: one.lowest, default=None)
    lasts = Margin(tightest.last_round, tightest.lowest) if tightest else None
    result = replace(result, bank_lasts=lasts, bank_short=-last.lowest)
    close = [one for one in (tightest, last) if one and _is_close(one)]
    if not close:
        return result
    nearest = min(close, key=lambda one: abs(one.lowest))
    if nearest is last:
        game = last.first.with_bank(last.first.bank.cash - last.lowest, broken=False)
    else:
        game = nearest.first.with_bank(nearest.first.bank.cash, broken=True)
    other = _play(game, best_of)[0]
    return replace(result, other_ending=other, optimal=result.optimal and other.optimal)


def _is_close(one: _Set) -> bool:
    return abs(one.lowest) <= max(_CLOSE, one.paid // _CLOSE_SHARE)


def _play(start: GameView, best_of: Callable[[Position, str], Result]) -> tuple[Finish, list[_Set]]:
    game, paid_out, optimal = start, 0, True
    sets: dict[int, _Set] = {}
    pays: dict[str, dict[str, int]] = {}
    forced: list[str] = []
    breaks: str | None = None
    seen: set[object] = set()
    if game.turn and game.step == "dividend":
        pays[game.round.name] = {game.operating: game.turn.revenue}
    while not game.ending and not _repeats(game, seen):
        report("Playing", reached=game.round.name)
        if game.step == "run":
            best = best_of(game.board, game.operating)
            move = Move(action=a.RunTrains(best.run), best=best.revenue, proved=best.optimal)
            optimal &= best.optimal
            pays.setdefault(game.round.name, {})[game.operating] = best.revenue
        else:
            move = Move(action=idle_move(game))
        after = game.after(move)
        if _is_forced(game, move.action):
            forced += [f"{game.round.name}: {line}" for line in _own_lines(move.action, after)]
        if after.bank.broken and not game.bank.broken:
            breaks = game.round.name
        paid_out += max(0, game.bank.cash - after.bank.cash)
        this = sets.setdefault(game.round.set_number, _Set(game, game.bank.cash, 0, ""))
        this.lowest = min(this.lowest, after.bank.cash)
        this.paid, this.last_round = paid_out, f"OR {game.round.set_number}.2"
        game = after
    result = Finish(
        start.round.name,
        _operated(start),
        tuple(RoundPaid(name, MappingProxyType(paid)) for name, paid in pays.items()),
        tuple(forced),
        breaks,
        game.ending or "deadlock",
        optimal,
        game.seats,
        game.corporations,
        MappingProxyType(start.result()),
        MappingProxyType({name: c.price for name, c in start.corporations.items()}),
        game.round.name,
    )
    return result, list(sets.values())


def _operated(game: GameView) -> tuple[str, ...]:
    if game.round.kind != "operating" or game.turn is None:
        return ()
    to_pay = {*game.turn.waiting, game.operating if game.step in _BEFORE_PAYING else None}
    return tuple(n for n in game.companies if n in game.operating_order and n not in to_pay)


def _repeats(game: GameView, seen: set[object]) -> bool:
    """Whether nothing has changed since the same moment of an earlier set, and so never will."""
    moment = game.round.kind, game.round.number, game.decision, game.money
    if moment in seen:
        return True
    seen.add(moment)
    return False


def _is_forced(game: GameView, action: a.Action) -> bool:
    if isinstance(action, a.Pass):
        return game.step == "exchange"  # it closes minors
    return not isinstance(action, a.RunTrains | a.Dividend | a.Choose)


def _own_lines(action: a.Action, after: GameView) -> list[str]:
    """What the move itself did, without the turns that followed from it unasked."""
    if not isinstance(action, a.BuyTrain | a.Pass):
        return after.latest_log[:1]
    kinds = (e.Closed,) if isinstance(action, a.Pass) else (e.Payment, e.TrainMoved, e.PhaseBegan)
    return log.lines((one for one in after.latest_events if isinstance(one, kinds)), after.players)
