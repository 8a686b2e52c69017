"""Plays a game to its end as it stands, and keeps what each company paid on the way."""

from dataclasses import dataclass, field, replace
from types import MappingProxyType

from revenue.analysis.finish.idle import idle_move
from revenue.analysis.finish.score import Finish, Margin, RoundPaid
from revenue.board.position import Position
from revenue.game import actions as a
from revenue.game import flow, views
from revenue.game.move import Move
from revenue.game.state import State
from revenue.progress import report
from revenue.routes.result import Result
from revenue.routes.solve import best_run

_BEFORE_PAYING = ("track", "token", "run", "dividend")

# A margin is close if a little building or buying would use it up: one dear train, or a third
# more or less than the bank pays out on the way.
_CLOSE = 800
_CLOSE_SHARE = 3


@dataclass(slots=True)
class _Set:
    """A stock round with its operating rounds. The game ends only with such a set."""

    first: State
    lowest: int  # the bank's cash
    paid: int  # by the bank, since the start of the play
    last_round: str


@dataclass(slots=True)
class _Runs:
    """The board hardly changes, so most runs are solved once."""

    time_limit: float | None
    solved: dict[tuple[Position, str], Result] = field(default_factory=dict)

    def best(self, board: Position, company: str) -> Result:
        if (board, company) not in self.solved:
            self.solved[board, company] = best_run(board, company, time_limit=self.time_limit)
        return self.solved[board, company]

    def earns(self, board: Position, company: str) -> int:
        return self.best(board, company).revenue


def play_on(start: State, time_limit: float | None) -> Finish:
    runs = _Runs(time_limit)
    result, sets = _play(start, runs)
    if result.ending != "bank" or start.bank_broken:
        return result
    *earlier, last = sets
    tightest = min(earlier, key=lambda one: one.lowest, default=None)
    lasts = Margin(tightest.last_round, tightest.lowest) if tightest else None
    result = replace(result, bank_lasts=lasts, bank_short=-last.lowest)
    close = [one for one in (tightest, last) if one and _is_close(one)]
    if not close:
        return result
    nearest = min(close, key=lambda one: abs(one.lowest))
    state = nearest.first.copy()
    if nearest is last:
        state.cash[a.BANK] -= last.lowest
    else:
        state.bank_broken = True
    other = _play(state, runs)[0]
    return replace(result, other_ending=other, optimal=other.optimal)


def _is_close(one: _Set) -> bool:
    return abs(one.lowest) <= max(_CLOSE, one.paid // _CLOSE_SHARE)


def _play(start: State, runs: _Runs) -> tuple[Finish, list[_Set]]:
    state, paid_out = start, 0
    sets: dict[int, _Set] = {}
    pays: dict[str, dict[str, int]] = {}
    forced: list[str] = []
    breaks: str | None = None
    seen: set[object] = set()
    if state.step == "dividend" and not state.ending:
        pays[state.round_name] = {state.operating: state.revenue}
    while not state.ending and not _repeats(state, seen):
        report("Playing", reached=state.round_name)
        if state.step == "run":
            best = runs.best(state.board, state.operating)
            move = Move(action=a.RunTrains(best.run), best=best.revenue, proved=best.optimal)
            pays.setdefault(state.round_name, {})[state.operating] = best.revenue
        else:
            move = Move(action=idle_move(state, runs.earns))
        after = flow.after(state, move)
        if _is_forced(state, move.action):
            forced += [f"{state.round_name}: {line}" for line in _own_lines(move.action, after)]
        if after.bank_broken and not state.bank_broken:
            breaks = state.round_name
        paid_out += max(0, state.cash[a.BANK] - after.cash[a.BANK])
        this = sets.setdefault(state.set_number, _Set(state, state.cash[a.BANK], 0, ""))
        this.lowest = min(this.lowest, after.cash[a.BANK])
        this.paid, this.last_round = paid_out, f"OR {state.set_number}.2"
        state = after
    players = tuple(views.PlayerView(state, seat) for seat in range(len(state.names)))
    result = Finish(
        start.round_name,
        _operated(start),
        tuple(RoundPaid(name, MappingProxyType(paid)) for name, paid in pays.items()),
        tuple(forced),
        breaks,
        state.ending or "deadlock",
        all(result.optimal for result in runs.solved.values()),
        players,
        views.corporations(state),
        MappingProxyType({name: start.worth(seat) for seat, name in enumerate(start.names)}),
        MappingProxyType({name: c.price for name, c in views.corporations(start).items()}),
        state.round_name,
    )
    return result, list(sets.values())


def _operated(state: State) -> tuple[str, ...]:
    if state.round != "operating" or state.ending:
        return ()
    to_pay = (*state.waiting, *[state.operating] * (state.step in _BEFORE_PAYING))
    floated = (name for name, c in views.corporations(state).items() if c.floated)
    return tuple(name for name in (*state.minors(), *floated) if name not in to_pay)


def _repeats(state: State, seen: set[object]) -> bool:
    """Whether nothing has changed since the same moment of an earlier set, and so never will."""
    cells = tuple(corporation.cell for corporation in state.corporations.values())
    when = state.round, state.operating_number, state.step, state.actor, state.passes, state.auction
    moment = (*when, *state.cash.values(), cells, state.pool_trains)
    if moment in seen:
        return True
    seen.add(moment)
    return False


def _is_forced(state: State, action: a.Action) -> bool:
    if isinstance(action, a.Pass):
        return state.step == "exchange"  # it closes minors
    return not isinstance(action, a.RunTrains | a.Dividend | a.Choose)


def _own_lines(action: a.Action, after: State) -> list[str]:
    """What the move itself did, without the turns that followed from it unasked."""
    if isinstance(action, a.BuyTrain):
        told = (" contributes ", " buys ", " begins", " returns ")
        return [line for line in after.log if any(word in line for word in told)]
    if isinstance(action, a.Pass):
        return [line for line in after.log if " closes" in line]
    return after.log[:1]
