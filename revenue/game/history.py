"""A game's past as a chain that copies of the game share, so copying and undoing cost nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, structs

from revenue.board.position import Position
from revenue.game.actions import Action, Discard
from revenue.game.events import RoundBegan
from revenue.game.log import LogLine, log_lines
from revenue.game.move import Move
from revenue.game.presets import REVISION
from revenue.game.queries import GameView
from revenue.game.saved import entry_of, line_of
from revenue.game.state import State
from revenue.game.views import RoundView
from revenue.routes.run import Run
from revenue.text import LabelSet, in_use

if TYPE_CHECKING:
    from revenue.routes.result import Result


class Moment(Struct, eq=False):
    """A state, and how it came about."""

    state: State
    previous: "Moment | None" = None
    move: Move | None = None
    given: Action | None = None  # as it was applied, such as `run best`
    length: int = 0
    revision: int = REVISION  # under which the move was made; `state` always has the newest
    joined: bool = False  # made in one go with the move before, and taken back with it
    best: "Result | None" = None  # kept once the solver has been asked
    _worded: tuple[LabelSet, list[str]] | None = None
    _saved: str = ""

    def saved_line(self) -> str:
        """Its move in a saved game, written once, since a game is saved after each move."""
        if not self._saved and self.move and (last := self.previous):
            changed = last.move is not None and last.revision != self.revision
            entry = entry_of(self.move, self.revision if changed else None, self.joined)
            self._saved = line_of(entry)
        return self._saved

    def log(self) -> list[str]:
        """Its lines, worded once, since the copies of a game and its takebacks share them."""
        labels = in_use()
        if (worded := self._worded) is None or worded[0] != labels:
            worded = self._worded = labels, self.state.log
        return worded[1]

    def log_lines(self) -> list[LogLine]:
        return log_lines(self.state.events, self.state.names)

    def chain(self, since: "Moment | None" = None) -> list["Moment"]:
        """Every moment up to this one: those after `since` if that is among them, or else all."""
        moments: list[Moment] = []
        moment: Moment | None = self
        while moment is not None and moment is not since:
            moments.append(moment)
            moment = moment.previous
        return moments[::-1]

    def rounds(self) -> list[str]:
        """Its own, and any that came and went on the way here because nobody had a choice."""
        begun = (event.round for event in self.state.events if isinstance(event, RoundBegan))
        return [self.state.round_name, *begun]

    def played(self) -> Iterator["Played"]:
        for moment in self.chain():
            if moment.previous is not None and moment.move is not None:
                before = under(moment.revision, moment.previous.state)
                yield Played(GameView(before), moment.move, GameView(moment.state))


def under(revision: int, state: State) -> State:
    """The same state, with the rules read as that revision read them."""
    if state.rules.revision == revision:
        return state
    return structs.replace(state, rules=state.rules.at_revision(revision))


class Played(NamedTuple):
    """One entry of a game's history. Only its properties are public."""

    before: GameView
    move: Move
    after: GameView

    def __repr__(self) -> str:
        return f"<Played {self.id} in {self.round} by {self.player!r}: {self.action}>"

    def __hash__(self) -> int:
        return hash((self.id, self.action))

    @property
    def id(self) -> int:
        """As `Game.at` takes it. The automatic actions of 18xx.games share their parent's."""
        return self.move.id

    @property
    def action(self) -> Action:
        return self.move.action

    @property
    def seat(self) -> int:
        return self.before.seat_of(self._actor)

    @property
    def player(self) -> str:
        return self.before.players[self.seat]

    @property
    def company(self) -> str | None:
        """The company for which the player acted, if any."""
        actor = self._actor
        return None if isinstance(actor, int) else actor

    @property
    def round(self) -> RoundView:
        return self.before.round

    @property
    def phase(self) -> str:
        return self.before.phase

    @property
    def run(self) -> Run | None:
        """If the action is a run: its routes with their stops and revenues."""
        return self.move.run

    @property
    def log(self) -> tuple[str, ...]:
        """What the action did, and all that followed from it without a decision."""
        return tuple(self.after.latest_log)

    @property
    def revision(self) -> int:
        """Of the rules, as they were read when the action was played."""
        return self.before.ruleset.revision

    @property
    def _actor(self) -> int | str:
        # Companies over their limit may discard in any order.
        named = self.action.company if isinstance(self.action, Discard) else None
        return named or self.before.actor


@dataclass(frozen=True, slots=True)
class RunRecord:
    """One run of a game."""

    action: int  # its id
    round: str
    company: str
    player: str  # the president
    position: Position  # just before it
    run: Run  # with every hex, and the checker's prices
    paid: int
    earns: int | None  # by the checker; None where a recorded run is illegal, or has no routes
    best: int | None  # None where the run has not been solved
    proved: bool  # whether `best` is
    remarks: tuple[str, ...]  # why `paid` and `earns` differ
    stated: bool = False  # by its total alone
