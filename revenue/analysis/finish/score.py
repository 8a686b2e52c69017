"""Plays a game to its end as it stands, and keeps what each company paid on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, TypeVar

from revenue.analysis.finish.idle import idle_move
from revenue.board.position import Position
from revenue.game import actions as a
from revenue.game import flow, views
from revenue.game.move import Move
from revenue.game.state import Ending, State
from revenue.progress import report
from revenue.routes.result import Result
from revenue.routes.solve import best_run

ASSUMPTIONS = (
    "Nobody builds, or buys or sells a share or a train, unless a rule forces it.",
    "Each company makes its best run. A corporation pays it all out, and a minor pays half.",
    "Share prices move by the rules, and the game ends with the set of operating rounds in which "
    "the bank breaks.",
)
_BEFORE_PAYING = ("track", "token", "run", "dividend")


@dataclass(frozen=True, slots=True)
class RoundPaid:
    """One operating round. `pays` has the revenue of each company that runs, in their order."""

    round: str
    pays: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Score:
    """`players` and `corporations` show the end of the game."""

    start: str  # the round from which it was played on
    operated: tuple[str, ...]  # the companies that had already paid in that round
    rounds: tuple[RoundPaid, ...]
    forced: tuple[str, ...]  # what the rules made anybody do
    bank_breaks: str | None  # the round; None if it had broken before, or never does
    ending: Ending
    optimal: bool  # whether every run is proved best
    players: tuple[views.PlayerView, ...]
    corporations: Mapping[str, views.CorporationView]
    worth_before: Mapping[str, int]
    prices_before: Mapping[str, int]

    @property
    def worth(self) -> dict[str, int]:
        """In seating order."""
        return {player.name: player.worth for player in self.players}

    @property
    def winners(self) -> list[str]:
        most = max(self.worth.values())
        return [name for name, worth in self.worth.items() if worth == most]

    def to_dict(self) -> dict[str, Any]:
        return {
            "worth": self.worth,
            "winners": self.winners,
            "assumptions": list(ASSUMPTIONS),
            "start": self.start,
            "operated": list(self.operated),
            "rounds": [{"round": paid.round, "pays": dict(paid.pays)} for paid in self.rounds],
            "forced": list(self.forced),
            "bank_breaks": self.bank_breaks,
            "end": self.ending,
            "optimal": self.optimal,
            "players": [
                {"name": p.name, "before": self.worth_before[p.name], "cash": p.cash}
                | {"shares": p.worth - p.cash, "worth": p.worth}
                for p in self.players
            ],
            "prices": [
                {"company": name, "before": self.prices_before.get(name), "price": c.price}
                for name, c in self.corporations.items()
            ],
        }


S = TypeVar("S", bound=Score)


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


def play_on(kind: type[S], start: State, time_limit: float | None) -> S:
    state, runs = start, _Runs(time_limit)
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
        state = after
    players = tuple(views.PlayerView(state, seat) for seat in range(len(state.names)))
    return kind(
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
    )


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
