"""What is left of a company's turn, in a game or on a bare position."""

from typing import NamedTuple, Self

from revenue.board import reach
from revenue.board.position import Position
from revenue.board.rules import COMPANIES, MINORS, company_label
from revenue.errors import InputError
from revenue.game import presets, trials
from revenue.game.charges import Charges
from revenue.game.queries import GameView
from revenue.text import Message, one_of


class Turn(NamedTuple):
    position: Position
    company: str
    lays: int
    token: bool
    game: GameView | None = None  # with this company operating
    step: str = "track"  # the one that it has come to; `over` once the game is

    @classmethod
    def of(
        cls, subject: Position | GameView, company: str | None = None, first_turn: bool = False
    ) -> Self:
        if not isinstance(subject, GameView):
            return cls.on_board(subject, company, first_turn)
        if first_turn:
            raise InputError("is for a position; a game knows whose first turn it is", "first turn")
        if company is not None and subject.board.asked(company) not in subject.companies:
            return cls.on_board(subject.board, company, False)  # a what-if has brought it in
        return cls._in_game(subject, company)

    @classmethod
    def on_board(cls, position: Position, company: str | None, first_turn: bool) -> Self:
        name = position.asked(company)
        if first_turn and name not in MINORS:
            raise InputError(
                Message("only a minor lays two tiles, not {:short}", name), "first turn"
            )
        return cls(position, name, 2 if first_turn else 1, True)

    @classmethod
    def _in_game(cls, game: GameView, company: str | None) -> Self:
        """The rest of the operating company's turn, or the whole of another company's next."""
        position, now, turn = game.position(), game.round, game.turn
        if company is None and position.company is None:
            names = [name for name in COMPANIES if name in position.companies]
            choices = Message("; name {}", one_of(names, "short")) if names else ""
            kind = now.kind if now.kind in ("auction", "final exchange") else f"{now.kind} round"
            when = "the game is over" if game.finished else f"this is the {kind}"
            raise InputError(Message("no company is operating, as {}{}", when, choices), "company")
        name = position.asked(company)
        if turn is None:
            return cls(position, name, 0, False, trials.operated_by(game, name), "over")
        if name == position.company:
            lays = game.lays_left if turn.step == "track" else 0
            step = game.state.after_discards if turn.step == "discard" else turn.step
            return cls(position, name, lays, turn.step in ("track", "token"), game, step)
        opening = now.set_number == now.number == 1 and name in turn.waiting
        lays = 2 if opening or now.kind == "auction" else 1
        return cls(position, name, lays, True, trials.operated_by(game, name))

    @property
    def label(self) -> str:
        return company_label(self.company)

    @property
    def cash(self) -> int | None:
        return self.game.company(self.company).cash if self.game else None

    @property
    def trains(self) -> tuple[str, ...]:
        return self.position.companies[self.company].trains

    @property
    def rules(self) -> presets.Ruleset:
        return self.game.ruleset if self.game else presets.ruleset(self.position.rules, ())

    @property
    def charges(self) -> Charges | None:
        """In a game whose rules put them on the copies of tiles."""
        return Charges.of(self.game.state) if self.game and self.rules.charge_on_copy else None

    @property
    def owes_train(self) -> bool:
        """Whether it has given up its Pullman in order to buy a train (10.7)."""
        return self.game is not None and self.game.state.owes_train

    def kept_for_other(self, hex_id: str) -> str | None:
        """The minor for which a hex is reserved, unless it is known to have the same owner."""
        minor, game = reach.reserved_for(self.position, hex_id), self.game
        if minor is None or minor == self.company:
            return None
        return None if game and game.seat_of(minor) == game.seat_of(self.company) else minor

    def consent_for(self, hex_id: str) -> str | None:
        """The minor whose owner must agree to a lay on a hex (7.9)."""
        assumed = self.rules.consent_assumed or self.rules.keeps_score
        return None if assumed else self.kept_for_other(hex_id)
