"""Looks back on a game: its runs, the players' worths, their chances and their decisions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from revenue.analysis.audit.accounts import Accounts, RoundWorth
from revenue.analysis.audit.runs import AuditedRun, audited_runs
from revenue.board.rules import COMPANIES
from revenue.errors import expect
from revenue.game.game import Game
from revenue.routes.solve import DEFAULT_TIME_LIMIT, seconds_allowed

# The forecast is imported late, so that an audit of the runs does not wait for it.
if TYPE_CHECKING:
    from revenue.analysis.audit.chances import RoundChances
    from revenue.analysis.audit.decisions import Decision


@dataclass(frozen=True, slots=True)
class Total:
    """The runs of one player or one company, added up."""

    name: str
    runs: int
    missed: int  # runs below the best
    ran: int
    best: int
    lost: int
    own_loss: int  # the part of `lost` that the player, or the treasury, would have had
    lost_by_others: int = 0  # what a player would have had of the runs that others missed


@dataclass(frozen=True, slots=True)
class Audit:
    players: tuple[str, ...]  # in seating order
    runs: tuple[AuditedRun, ...]
    notes: tuple[str, ...] = ()  # on the record as a whole, such as a result that differs from ours
    worths: tuple[RoundWorth, ...] = ()
    income: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by name and source
    chances: tuple[RoundChances, ...] | None = None  # None unless they were asked for
    decisions: tuple[Decision, ...] | None = None  # likewise; the costliest first

    @property
    def lost(self) -> int:
        return sum(run.lost for run in self.runs)

    @property
    def missed(self) -> list[AuditedRun]:
        return [run for run in self.runs if run.lost]

    @property
    def warnings(self) -> list[str]:
        on_runs = (f"action {run.action}: {note}" for run in self.runs for note in run.notes)
        return [*self.notes, *on_runs]

    def by_player(self) -> list[Total]:
        totals = []
        for name in self.players:
            runs = [run for run in self.runs if run.player == name]
            own, in_all = (sum(r.losses.get(name, 0) for r in some) for some in (runs, self.runs))
            totals.append(replace(_total(name, runs, own), lost_by_others=in_all - own))
        return totals

    def by_company(self) -> list[Total]:
        totals = []
        for name in COMPANIES:
            if runs := [run for run in self.runs if run.company == name]:
                totals.append(_total(name, runs, sum(run.company_loss for run in runs)))
        return totals

    def summary(self) -> str:
        if not self.runs:
            return "No train has run yet."
        unproved = sum(not run.optimal for run in self.runs)
        doubt = f" The best is not proved for {unproved}, so more may be lost." if unproved else ""
        counted = f"{len(self.missed)} of {len(self.runs)} runs below the best"
        return f"{counted}; {self.lost} lost.{doubt}"

    def to_dict(self) -> dict[str, Any]:
        data = {
            "lost": self.lost,
            "missed": len(self.missed),
            "players": [asdict(total) for total in self.by_player()],
            "companies": [asdict(total) for total in self.by_company()],
            "warnings": self.warnings,
            "runs": [run.to_dict() for run in self.runs],
            "worths": [asdict(each) for each in self.worths],
            "income": {name: dict(sums) for name, sums in self.income.items()},
        }
        if self.chances is not None:
            data["chances"] = [asdict(each) for each in self.chances]
        if self.decisions is not None:
            data["decisions"] = [each.to_dict() for each in self.decisions]
        return data


def audit(
    game: Game,
    *,
    chances: bool = False,
    decisions: bool = False,
    seed: int = 0,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    in_all: float | None = None,
) -> Audit:
    """Audit a game. `chances` and `decisions` add estimates, whose luck follows from `seed`.

    A best revenue that the game has stored stands. `time_limit` is for each search for a best run,
    and `in_all` for all of them together.
    """
    expect(game, Game, "game")
    expect(seed, int, "seed")
    runs = audited_runs(game, seconds_allowed(time_limit), seconds_allowed(in_all))
    on_runs = Audit(game.players, runs).warnings
    notes = tuple(text for text in game.warnings() if text not in on_runs)
    found = replace(accounts_alone(game), runs=runs, notes=notes)
    if chances:
        from revenue.analysis.audit.chances import chances_by_round

        found = replace(found, chances=chances_by_round(game, seed))
    if decisions:
        from revenue.analysis.audit.decisions import costly_decisions

        everybody = range(len(game.players))
        found = replace(found, decisions=costly_decisions(game, runs, everybody, seed))
    return found


def accounts_alone(game: Game) -> Audit:
    """The worths and the income, which give away no best run."""
    accounts = Accounts(game)
    return Audit(game.players, (), worths=tuple(accounts.worths), income=accounts.income)


def combined(audits: Iterable[Audit]) -> Audit:
    """The runs of several games as one, in which players of the same name are the same player."""
    games = list(audits)
    players = dict.fromkeys(name for game in games for name in game.players)
    return Audit(tuple(players), tuple(run for game in games for run in game.runs))


def _total(name: str, runs: list[AuditedRun], own_loss: int) -> Total:
    ran, best = sum(run.ran for run in runs), sum(run.best for run in runs)
    missed = sum(run.lost > 0 for run in runs)
    return Total(name, len(runs), missed, ran, best, best - ran, own_loss)
