"""Compares every run of a game with the best one."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from revenue.board.position import Position
from revenue.board.rules import COMPANIES
from revenue.errors import expect
from revenue.game.game import Game
from revenue.game.history import RunRecord
from revenue.progress import report
from revenue.routes.run import Run
from revenue.routes.solve import DEFAULT_TIME_LIMIT, best_run


@dataclass(frozen=True, slots=True)
class AuditedRun:
    action: int  # its id
    round: str
    company: str
    player: str  # the president
    ran: int  # by the checker; an illegal run counts as what was paid, up to `best`
    paid: int  # differs from `ran` only where a revenue was paid as stated
    best: int
    optimal: bool  # whether `best` is proved
    legal: bool
    notes: tuple[str, ...]
    position: Position  # just before the run
    run: Run
    best_run: Run | None  # only where it earns more than `run`
    stated: bool = False  # by its total alone, so that `run` has no routes

    @property
    def lost(self) -> int:
        return self.best - self.ran

    def to_dict(self) -> dict[str, Any]:
        plain = ("action", "round", "company", "player", "ran", "best", "lost", "paid", "optimal")
        return {key: getattr(self, key) for key in plain} | {
            "legal": self.legal,
            "stated": self.stated,
            "notes": list(self.notes),
            "run": self.run.to_dict(),
            "best_run": self.best_run and self.best_run.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Total:
    """The runs of one player or one company, added up."""

    name: str
    runs: int
    missed: int  # runs below the best
    ran: int
    best: int
    lost: int


@dataclass(frozen=True, slots=True)
class Audit:
    players: tuple[str, ...]  # in seating order
    runs: tuple[AuditedRun, ...]
    notes: tuple[str, ...] = ()  # on the record as a whole, such as a result that differs from ours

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
        return [_total(name, [r for r in self.runs if r.player == name]) for name in self.players]

    def by_company(self) -> list[Total]:
        totals = (_total(name, [r for r in self.runs if r.company == name]) for name in COMPANIES)
        return [total for total in totals if total.runs]

    def summary(self) -> str:
        if not self.runs:
            return "No train has run yet."
        unproved = sum(not run.optimal for run in self.runs)
        doubt = f" The best is not proved for {unproved}, so more may be lost." if unproved else ""
        counted = f"{len(self.missed)} of {len(self.runs)} runs below the best"
        return f"{counted}; {self.lost} lost.{doubt}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "lost": self.lost,
            "missed": len(self.missed),
            "players": [asdict(total) for total in self.by_player()],
            "companies": [asdict(total) for total in self.by_company()],
            "warnings": self.warnings,
            "runs": [run.to_dict() for run in self.runs],
        }


def audit(game: Game, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> Audit:
    """Audit a game. A best revenue that it has stored stands; `time_limit` is for each search."""
    records, audited = expect(game, Game, "game").runs(), []
    for done, record in enumerate(records):
        report("Comparing every run with the best", done, len(records))
        audited.append(audit_run(record, time_limit))
    runs = tuple(audited)
    on_runs = Audit(game.players, runs).warnings
    return Audit(game.players, runs, tuple(text for text in game.warnings() if text not in on_runs))


def combined(audits: Iterable[Audit]) -> Audit:
    """Several games as one, in which players of the same name are the same player."""
    games = list(audits)
    players = dict.fromkeys(name for game in games for name in game.players)
    return Audit(tuple(players), tuple(run for game in games for run in game.runs))


def audit_run(record: RunRecord, time_limit: float | None = DEFAULT_TIME_LIMIT) -> AuditedRun:
    best, optimal, notes, better = record.best, record.proved, record.remarks, None
    ran = record.paid if record.earns is None else record.earns
    if best is None or best > ran or not optimal:
        found = best_run(record.position, record.company, time_limit=time_limit)
        better = found.run if found.revenue > ran else None
        if best is None:
            # The run played may itself beat a search that ran out of time.
            best = max(found.revenue, record.earns or 0)
            optimal = best >= found.upper_bound
        elif found.revenue > best or found.upper_bound < best:
            notes += (f"the game has stored a best of {best}; a new search finds {found.revenue}",)
            optimal = False
    return AuditedRun(
        action=record.action,
        round=record.round,
        company=record.company,
        player=record.player,
        ran=min(ran, best),
        paid=record.paid,
        best=best,
        optimal=optimal,
        legal=record.stated or record.earns is not None,
        notes=notes,
        position=record.position,
        run=record.run,
        best_run=better,
        stated=record.stated,
    )


def _total(name: str, runs: list[AuditedRun]) -> Total:
    ran, best = sum(run.ran for run in runs), sum(run.best for run in runs)
    return Total(name, len(runs), sum(run.lost > 0 for run in runs), ran, best, best - ran)
