"""What is left of a company's turn, in a game or on a bare position."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Self

from msgspec import structs

from revenue.board import reach
from revenue.board.position import Position, position_of
from revenue.board.rules import COMPANIES, MINORS, company_label
from revenue.errors import InputError
from revenue.game import presets, views
from revenue.game.charges import Charges
from revenue.game.game import Game
from revenue.game.state import State, Train
from revenue.game.steps import track
from revenue.storage.reading import either


class Turn(NamedTuple):
    position: Position
    company: str
    lays: int
    token: bool
    state: State | None = None  # in a game, with this company operating
    step: str = "track"  # the one that it has come to; `over` once the game is

    @classmethod
    def of(
        cls,
        subject: Position | Game,
        company: str | None = None,
        first_turn: bool = False,
        board: Position | None = None,
    ) -> Self:
        """`board` is a what-if on a game's board. The company keeps its cash and its step."""
        if not isinstance(subject, Game):
            return cls.on_board(board or position_of(subject, "subject"), company, first_turn)
        if first_turn:
            raise InputError("is for a position; a game knows whose first turn it is", "first turn")
        if board is None:
            return cls.in_game(subject.state, company)
        if company is not None and board.asked(company) not in subject.companies:
            return cls.on_board(board, company, False)
        return cls.in_game(supposing(subject.state, board), company)

    @classmethod
    def what_if(
        cls,
        subject: Position | Game,
        company: str | None,
        first_turn: bool,
        trains: str | Iterable[str | int] | None,
        phase: str | int | None,
    ) -> Self:
        turn = cls.of(subject, company, first_turn)
        if trains is None and phase is None:
            return turn
        board = turn.position.what_if(company=turn.company, trains=trains, phase=phase)
        return cls.of(subject, turn.company, first_turn, board)

    @classmethod
    def on_board(cls, position: Position, company: str | None, first_turn: bool) -> Self:
        name = position.asked(company)
        if first_turn and name not in MINORS:
            raise InputError(f"only a minor lays two tiles, not {name}", "first turn")
        return cls(position, name, 1 + first_turn, True)

    @classmethod
    def in_game(cls, state: State, company: str | None) -> Self:
        """The rest of the operating company's turn, or the whole of another company's next."""
        position, now = state.position(), views.RoundView(state)
        if company is None and position.company is None:
            names = [name for name in COMPANIES if name in position.companies]
            choices = f"; name {either(names)}" if names else ""
            kind = now.kind if now.kind in ("auction", "final exchange") else f"{now.kind} round"
            when = "the game is over" if state.ending else f"this is the {kind}"
            raise InputError(f"no company is operating, as {when}{choices}", "company")
        name, turn = position.asked(company), views.TurnView(state)
        if state.ending:
            return cls(position, name, 0, False, structs.replace(state, operating=name), "over")
        if name == position.company:
            lays = track.lays_left(state) if turn.step == "track" else 0
            step = state.after_discards if turn.step == "discard" else turn.step
            return cls(position, name, lays, turn.step in ("track", "token"), state, step)
        opening = now.set_number == now.number == 1 and name in turn.waiting
        first = opening or now.kind == "auction"
        return cls(position, name, 1 + first, True, structs.replace(state, operating=name))

    @property
    def label(self) -> str:
        return company_label(self.company)

    @property
    def cash(self) -> int | None:
        return None if self.state is None else views.company(self.state, self.company).cash

    @property
    def trains(self) -> tuple[str, ...]:
        return self.position.companies[self.company].trains

    @property
    def rules(self) -> presets.Ruleset:
        return self.state.rules if self.state else presets.ruleset(self.position.rules, ())

    @property
    def charges(self) -> Charges | None:
        """In a game whose rules put them on the copies of tiles."""
        return Charges.of(self.state) if self.state and self.rules.charge_on_copy else None

    def consent_for(self, hex_id: str) -> str | None:
        """The minor whose owner must agree to a lay on a hex (7.9)."""
        minor = reach.reserved_for(self.position, hex_id)
        if minor is None or minor == self.company:
            return None
        if self.state is None:
            return None if self.rules.consent_assumed else minor
        return None if track.consenter(self.state, hex_id) is None else minor


def supposing(state: State, board: Position) -> State:
    """A game's state with another board, for questions only: no game could go on from it."""
    changed = state.copy()
    old = state.board
    companies = {name: board.companies[name] for name in old.companies}
    changed.board = replace(board, company=None, companies=companies)
    changed.copies = {h: copy for h, copy in state.copies.items() if old.tiles[h] == board.tiles[h]}
    for name, company in companies.items():
        if company.trains != old.companies[name].trains:
            changed.set_trains(name, tuple(Train(t, -1 - i) for i, t in enumerate(company.trains)))
    if board.rules != old.rules:
        changed.rules = presets.ruleset(board.rules, state.rules.options)
    return changed
