"""Compares every run of a game with the best one."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from revenue.board.position import Position
from revenue.game.actions import Dividend
from revenue.game.game import Game
from revenue.game.history import RunRecord
from revenue.game.payouts import payouts
from revenue.game.queries import GameView
from revenue.progress import report
from revenue.routes.run import Run
from revenue.routes.solve import best_run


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
    stated: bool  # by its total alone, so that `run` has no routes
    losses: Mapping[str, int]  # what `lost` cost each shareholder, by name
    company_loss: int  # and the company's own treasury

    @property
    def lost(self) -> int:
        return self.best - self.ran

    def to_dict(self) -> dict[str, Any]:
        plain = ("action", "round", "company", "player", "ran", "best", "lost", "paid", "optimal")
        return {key: getattr(self, key) for key in plain} | {
            "losses": dict(self.losses),
            "company_loss": self.company_loss,
            "legal": self.legal,
            "stated": self.stated,
            "notes": list(self.notes),
            "run": self.run.to_dict(),
            "best_run": self.best_run and self.best_run.to_dict(),
        }


def audited_runs(game: Game, each: float, in_all: float) -> tuple[AuditedRun, ...]:
    """The searches may take so many seconds."""
    deadline, records, audited = perf_counter() + in_all, game.runs(), list[AuditedRun]()
    moments, kinds = [], []
    for played in game.history():
        if played.run is not None:
            moments.append(played.before)
            kinds.append("payout")  # where there was no choice, or is none yet
        elif isinstance(played.action, Dividend) and kinds:
            kinds[-1] = played.action.kind
    for record, before, kind in zip(records, moments, kinds, strict=True):
        report("Comparing every run with the best", len(audited), len(records))
        seconds = min(each, max(deadline - perf_counter(), 0))
        audited.append(_audited(record, before, kind, seconds))
    return tuple(audited)


def _audited(record: RunRecord, before: GameView, kind: str, time_limit: float) -> AuditedRun:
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
    losses, company_loss = _losses(before, kind, ran, best)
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
        losses=losses,
        company_loss=company_loss,
    )


def _losses(before: GameView, kind: str, ran: int, best: int) -> tuple[dict[str, int], int]:
    """Of the players and of the company, had the best run been shared as this one was."""
    if ran >= best:
        return {}, 0
    ways = (payouts(before, revenue) for revenue in (ran, best))
    got, due = (next((p for p in way if p.kind == kind), way[0]) for way in ways)
    players = zip(before.players, got.players, due.players, strict=True)
    return {name: new - old for name, old, new in players if new != old}, due.company - got.company
