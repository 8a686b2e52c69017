"""What `plan` finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from revenue.analysis.plan.text import plans_text
from revenue.analysis.records import Record, with_warnings
from revenue.board.position import Position
from revenue.errors import InputError, quote
from revenue.routes.run import Run


@dataclass(frozen=True, slots=True, kw_only=True)
class PlannedTurn(Record):
    """What is built in one turn, and the best run once it is."""

    tiles: Mapping[str, str]  # as in a position, in the order of laying
    token: str | None
    cost: int
    revenue: int
    actions: tuple[str, ...]  # the moves as `Game.apply` takes them
    run: Run = field(repr=False)
    position: Position = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in Record.to_dict(self).items() if value is not None}


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan(Record):
    total: int  # the turns' revenues less their costs
    gain: int  # over building nothing
    turns: tuple[PlannedTurn, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Way(Record):
    """How soon the places that were asked for can be reached."""

    places: tuple[str, ...]
    turns: int | None  # 0 if they are reached already; None if no way was found
    at_least: int | None  # proved; None if there is no way at all
    obstacle: str | None  # why there is no way
    plan: Plan | None = field(repr=False)  # the quickest, whatever it earns


@dataclass(frozen=True, slots=True, kw_only=True)
class Planning(Record):
    """The best plans found, and what they rest on."""

    position: Position = field(repr=False)
    company: str
    turns: int
    base: int  # the best revenue of one turn if nothing is built
    optimal: bool  # whether the first plan is proved to be the best
    cash: int | None  # the company's, in a game
    seconds: float
    assumptions: tuple[str, ...] = field(repr=False)
    way: Way | None
    plans: tuple[Plan, ...]  # best first; none if the places cannot be reached in time
    interrupted: bool = False  # by Ctrl-C

    def __str__(self) -> str:
        return plans_text(self)

    def to_dict(self) -> dict[str, Any]:
        who = {"company": self.company, "trains": [*self.position.companies[self.company].trains]}
        return with_warnings(who | Record.to_dict(self), self.position)

    def to_svg(self, index: int = 0) -> str:
        """The map once a plan is built, with its moves numbered by turn. 0 is the best plan."""
        from revenue.analysis.plan.picture import plan_svg
        from revenue.draw import position_svg

        shown = self.plans or ([self.way.plan] if self.way and self.way.plan else [])
        if not shown:
            return position_svg(self.position, company=self.company)
        if not 0 <= index < len(shown):
            raise InputError(f"must be from 0 to {len(shown) - 1}, not {quote(index)}", "index")
        return plan_svg(shown[index])

    _repr_svg_ = to_svg
