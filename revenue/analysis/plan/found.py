"""What `plan` finds, as bare data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from revenue.board.position import Position
from revenue.routes.run import Run


@dataclass(frozen=True, slots=True, kw_only=True)
class PlannedTurn:
    """What is built in one turn, and the best run once it is."""

    tiles: Mapping[str, str]  # as in a position, in the order of laying
    token: str | None
    cost: int
    revenue: int
    actions: tuple[str, ...]  # the moves as `Game.apply` takes them
    run: Run = field(repr=False)
    position: Position = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "tiles": dict(self.tiles),
            **({"token": self.token} if self.token else {}),
            "cost": self.cost,
            "revenue": self.revenue,
            "actions": list(self.actions),
            "run": self.run.to_dict(),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    total: int  # the turns' revenues less their costs
    gain: int  # over building nothing
    turns: tuple[PlannedTurn, ...]

    def to_dict(self) -> dict[str, Any]:
        turns = [turn.to_dict() for turn in self.turns]
        return {"total": self.total, "gain": self.gain, "turns": turns}


@dataclass(frozen=True, slots=True, kw_only=True)
class Way:
    """How soon the places that were asked for can be reached."""

    places: tuple[str, ...]
    turns: int | None  # 0 if they are reached already; None if no way was found
    at_least: int | None  # proved; None if there is no way at all
    obstacle: str | None  # why there is no way
    plan: Plan | None = field(repr=False)  # the quickest, whatever it earns

    def to_dict(self) -> dict[str, Any]:
        return {
            "places": list(self.places),
            "turns": self.turns,
            "at_least": self.at_least,
            "obstacle": self.obstacle,
            "plan": None if self.plan is None else self.plan.to_dict(),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Plans:
    position: Position = field(repr=False)
    company: str
    turns: int
    base: int  # the best revenue of one turn if nothing is built
    plans: tuple[Plan, ...]  # best first; none if the places cannot be reached in time
    optimal: bool  # whether the first plan is proved to be the best
    way: Way | None
    cash: int | None  # the company's, in a game
    assumptions: tuple[str, ...] = field(repr=False)
    seconds: float
    interrupted: bool = False  # by Ctrl-C

    def to_dict(self) -> dict[str, Any]:
        return {
            "company": self.company,
            "trains": list(self.position.companies[self.company].trains),
            "turns": self.turns,
            "base": self.base,
            "optimal": self.optimal,
            "cash": self.cash,
            "seconds": self.seconds,
            "assumptions": list(self.assumptions),
            "way": None if self.way is None else self.way.to_dict(),
            "plans": [plan.to_dict() for plan in self.plans],
        }
