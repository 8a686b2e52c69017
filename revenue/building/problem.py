"""What a company may build, turn by turn, and with what."""

from dataclasses import dataclass, replace
from typing import Self

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.board.rules import MINORS
from revenue.game.charges import Charges
from revenue.game.turn import Turn


@dataclass(frozen=True, slots=True)
class Problem:
    position: Position  # the company runs the trains that it has here
    company: str
    lays: tuple[int, ...]  # how many tiles it may lay in each turn
    tokens: tuple[bool, ...]  # whether it may place a token in each turn
    cash: int | None = None  # None if it is not known, and then no cost is too high
    barred: frozenset[str] = frozenset()  # hexes on which it may not lay
    charges: Charges | None = None  # in a game whose rules have them
    first_trains: tuple[str, ...] | None = None  # run in the first of several turns instead
    places: tuple[str, ...] = ()  # to be reached by the end

    @classmethod
    def of(cls, turn: Turn, turns: int, places: tuple[str, ...] = ()) -> Self:
        """What is left of `turn`, and then whole turns."""
        corporation = turn.company not in MINORS
        return cls(
            turn.position,
            turn.company,
            (turn.lays, *(1,) * (turns - 1)),
            (turn.token and corporation, *(corporation,) * (turns - 1)),
            turn.cash,
            frozenset(filter(turn.consent_for, _RESERVED)),
            turn.charges,
            places=places,
        )

    def starting_with(self, trains: tuple[str, ...]) -> Self:
        """The first turn is run with `trains`, and only the others with those of the position."""
        if self.turns == 1:
            return replace(self, position=self.position.with_trains(self.company, trains))
        same = trains == self.position.companies[self.company].trains
        return replace(self, first_trains=None if same else trains)

    def cut_to(self, turns: int) -> Self:
        return replace(self, lays=self.lays[:turns], tokens=self.tokens[:turns])

    @property
    def turns(self) -> int:
        return len(self.lays)

    @property
    def saves(self) -> bool:
        """Only a minor is sure to keep some of what it earns (9.12)."""
        return self.cash is not None and self.company in MINORS


_RESERVED = [hex_id for hex_id, place in HEXES.items() if place.reserved_for]
