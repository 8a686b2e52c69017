"""What every question is about: a game or a bare board, a place in it, and a line of what-ifs."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, Self, cast

from revenue.board import names, whatifs
from revenue.board.position import Position, position_of
from revenue.board.rules import PULLMAN
from revenue.board.whatifs import WhatIf
from revenue.errors import IllegalAction, InputError, expect

# The engine is imported late, so that a question about a bare board does not wait for it.
if TYPE_CHECKING:
    from revenue.game.actions import Action
    from revenue.game.game import Game
    from revenue.game.turn import Turn


@dataclass(frozen=True, slots=True)
class Tried:
    """A what-if in its line: `played` as legal moves, `changed` on the board, or `lapsed`."""

    what_if: WhatIf
    status: Literal["played", "changed", "lapsed"]
    reason: str = ""  # why it has lapsed, or is no legal move
    moves: "tuple[Action, ...]" = ()

    def __str__(self) -> str:
        if self.status == "played":
            return f"{self.what_if}, played as a move"
        fate = "left out" if self.status == "lapsed" else "as a change to the board"
        return f"{self.what_if}, {fate}" + (f": {self.reason}" if self.reason else "")

    def to_dict(self) -> dict[str, Any]:
        return {
            "what_if": self.what_if.to_dict(),
            "caption": str(self.what_if),
            "status": self.status,
            "reason": self.reason,
            "moves": list(map(str, self.moves)),
        }


class Subject:
    """Immutable. `solve`, `check`, `advise`, `plan`, `heat_map`, `brief` and `compare` take one."""

    def __init__(
        self,
        start: "Position | Game",
        what_ifs: Iterable[WhatIf | Mapping[str, Any]] = (),
        *,
        at: int | str | None = None,
        company: str | None = None,
    ) -> None:
        """`at` is as for `Game.at`. A what-if that does not apply is kept in `line`, as lapsed."""
        self.start = _at(start, at)  # without the what-ifs
        self.line: tuple[Tried, ...] = ()
        self.game = None if isinstance(self.start, Position) else self.start  # with the what-ifs
        self._board = position_of(self.start)
        for given in what_ifs:
            what_if = given if isinstance(given, WhatIf) else WhatIf.from_dict(given)
            try:
                self._add(what_if)
            except (InputError, IllegalAction) as error:
                self.line += (Tried(what_if, "lapsed", error.message),)
        if company is not None:
            self._board = replace(self._board, company=self._board.asked(company))

    def __repr__(self) -> str:
        return f"<Subject of {len(self.line)} what-ifs on a {'game' if self.game else 'board'}>"

    def position(self) -> Position:
        """The board with the what-ifs. It names the company that is asked about."""
        return self._board

    @property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        """Those to keep: each now knows what it was tried on, and lapses when that is gone."""
        return tuple(tried.what_if for tried in self.line)

    @property
    def is_legal(self) -> bool:
        """Whether it is a game that could really stand so, after `moves`."""
        return self.game is not None and all(tried.status != "changed" for tried in self.line)

    @property
    def moves(self) -> "tuple[Action, ...]":
        return tuple(move for tried in self.line for move in tried.moves)

    def trying(self, *what_ifs: WhatIf) -> Self:
        """With these as well. One that has no meaning here is an error."""
        subject = copy(self) if what_ifs else self
        for what_if in what_ifs:
            subject._add(expect(what_if, WhatIf, "what-if"))
        return subject

    def about(self, company: str | None) -> Self:
        """The same, with another company asked about."""
        if company is None or self._board.asked(company) == self._board.company:
            return self
        subject = copy(self)
        subject._board = replace(self._board, company=self._board.asked(company))
        return subject

    def played(self) -> "Game":
        """A copy of the game, in which the what-ifs have been played for real."""
        if self.game is None or not self.is_legal:
            raise InputError("only legal moves in a game can be played for real")
        return self.game.copy()

    def warnings(self) -> list[str]:
        lapsed = [f"what-if: {tried}" for tried in self.line if tried.status == "lapsed"]
        of_game = [] if isinstance(self.start, Position) else self.start.warnings()
        return [*of_game, *self._board.warnings(), *lapsed]

    # The members below serve the package itself and are not public.

    @classmethod
    def of(
        cls,
        given: "Position | Game | Subject",
        company: str | None = None,
        trains: str | Iterable[str | int] | None = None,
        phase: str | int | None = None,
    ) -> "Subject":
        """From the arguments that the library's questions share."""
        subject = (given if isinstance(given, Subject) else cls(given)).about(company)
        if phase is not None:
            subject = subject.trying(whatifs.Phase(str(names.read_phase(phase, "phase"))))
        if trains is not None:
            several = isinstance(trains, Iterable) and not isinstance(trains, str)
            listed = names.read_trains(list(trains) if several else trains, "trains")
            subject = subject.trying(whatifs.Trains(subject.turn().company, listed))
        return subject

    def turn(self, first_turn: bool = False) -> "Turn":
        """What is left of the turn of the company that is asked about."""
        from revenue.game.turn import Turn

        return Turn.of(self.game or self._board, self._board.company, first_turn)

    @property
    def has_given_trains(self) -> bool:
        """Whether a what-if says which trains the company has, so that none is to be guessed."""
        given = (what_if for what_if in self.what_ifs if isinstance(what_if, whatifs.Trains))
        return any(what_if.company == self._board.company for what_if in given)

    def with_likely_train(self) -> "Subject":
        """A company without a train gets the one that it will buy, in that train's phase."""
        name = self._board.asked()
        if {*self._board.companies[name].trains} - {PULLMAN} or self.has_given_trains:
            return self
        from revenue.building.trains import first_fleet

        fleet = first_fleet(self.turn())
        later = [whatifs.Phase(fleet.phase)] if fleet.phase != self._board.phase else []
        return self.trying(*later, whatifs.Trains(name, fleet.trains))

    def _add(self, what_if: WhatIf) -> None:
        what_if, reason = what_if.tied_to(self._board), ""
        if self.game is not None:
            try:
                if self._play(what_if):
                    return
            except IllegalAction as error:
                if isinstance(what_if, whatifs.Move):
                    raise
                reason = error.message
        board = what_if.change(self._board)
        if self.game is not None and board != self._board:
            from revenue.game.supposing import changed

            self.game = changed(self.game, what_if, board)
        self._board = board
        self.line += (Tried(what_if, "changed", reason),)

    def _play(self, what_if: WhatIf) -> bool:
        from revenue.game.supposing import played, tied_move

        game, asked = cast("Game", self.game), self._board.company
        if isinstance(what_if, whatifs.Move):
            what_if = tied_move(game, what_if)
        game, moves = played(game, what_if)
        if moves:
            # A tile may be all that was left of a turn. The question is still about its company.
            stays = asked in game.board.companies and not isinstance(what_if, whatifs.Move)
            self.game = game
            self._board = replace(game.board, company=asked) if stays else game.position()
            self.line += (Tried(what_if, "played", moves=moves),)
        return bool(moves)


def _at(start: "Position | Game", at: int | str | None) -> "Position | Game":
    if isinstance(start, Position):
        if at is not None:
            raise InputError("needs a game, and this is a bare board", "at")
        return start
    from revenue.game.game import Game

    if not isinstance(start, Game):
        return expect(start, Position, "subject")
    return start.copy() if at is None else start.at(at)
