"""What `advise` returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from revenue.board.position import Position
from revenue.routes.run import Run


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    """Something to build in this turn, and the best run that follows."""

    tiles: Mapping[str, str]  # as in a position, in the order of laying
    token: str | None
    revenue: int
    gain: int
    cost: int
    optimal: bool  # if not, time ran out, and the best run earns at least `revenue`
    rivals: Mapping[str, int] | None  # other companies' gains and losses; None if time ran out
    consent: tuple[str, ...]  # minors whose owners must agree to a lay on a reserved hex
    actions: tuple[str, ...]  # the moves as `Game.apply` takes them
    run: Run = field(repr=False)
    equivalents: tuple["Option", ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            **self._moves(),
            "revenue": self.revenue,
            "gain": self.gain,
            "cost": self.cost,
            "optimal": self.optimal,
            "rivals": None if self.rivals is None else dict(self.rivals),
            "consent": list(self.consent),
            "actions": list(self.actions),
            "run": self.run.to_dict(),
            "equivalents": [other._moves() for other in self.equivalents],
        }

    def _moves(self) -> dict[str, Any]:
        moves = {"tiles": dict(self.tiles), "token": self.token}
        return {key: value for key, value in moves.items() if value}


@dataclass(frozen=True, slots=True, kw_only=True)
class TrainOffer:
    """A train on sale, and the best revenue with it on today's track."""

    train: str
    revenue: int
    gain: int
    cost: int
    optimal: bool
    trains: tuple[str, ...]  # what the company would run, after any rusting and discard
    phase: str  # after the purchase
    obstacle: str | None  # why the company cannot buy it as things stand

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "trains": list(self.trains)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    position: Position = field(repr=False)
    company: str
    base: int  # the best revenue if nothing is built
    options: tuple[Option, ...]  # best first
    trains: tuple[TrainOffer, ...]
    tried: int  # legal options, shown or not
    unproved: int  # how many of them time ran out for
    optimal: bool  # whether `base` and the ranking are proved
    cash: int | None  # the company's, in a game
    seconds: float
    interrupted: bool = False  # by Ctrl-C

    def __str__(self) -> str:
        from revenue.analysis.advise.text import advice_text

        return advice_text(self)

    def to_dict(self) -> dict[str, Any]:
        return {
            "company": self.company,
            "base": self.base,
            "optimal": self.optimal,
            "tried": self.tried,
            "unproved": self.unproved,
            "cash": self.cash,
            "seconds": self.seconds,
            "options": [option.to_dict() for option in self.options],
            "trains": [offer.to_dict() for offer in self.trains],
        }
