"""Everything that a company may build in one turn, by the engine's own rules."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from msgspec import structs

from revenue.board.hexes import Token
from revenue.board.position import Position
from revenue.board.rules import COMPANIES, MINORS, SITE, company_label
from revenue.errors import InputError
from revenue.game import reach
from revenue.game.reach import LayOption
from revenue.game.state import State
from revenue.game.steps import track
from revenue.reading import either


class Plan(NamedTuple):
    """Lays, in an order in which they are legal, and then perhaps a token."""

    position: Position  # once all of it is built
    lays: tuple[LayOption, ...] = ()
    token: Token | None = None
    before: "Plan | None" = None  # the same plan without its last move

    @property
    def cost(self) -> int:
        return sum(lay.cost for lay in self.lays)

    @property
    def consent(self) -> tuple[str, ...]:
        """The minors whose owners must agree (7.9)."""
        return tuple(sorted({lay.reserved_for for lay in self.lays if lay.reserved_for}))

    def with_lay(self, lay: LayOption) -> "Plan":
        return Plan(self.position.with_tile(lay.hex, lay.laid), (*self.lays, lay), None, self)

    def with_token(self, company: str, city: Token) -> "Plan":
        return Plan(self.position.with_token(company, city), self.lays, city, self)


class Turn(NamedTuple):
    """What is left of a company's turn."""

    position: Position
    company: str
    lays: int
    token: bool
    state: State | None = None  # in a game, with this company operating
    buys: bool = True  # whether the train step is still to come

    @classmethod
    def on_board(cls, position: Position, company: str | None, first_turn: bool) -> Self:
        name = position.asked(company)
        if first_turn and name not in MINORS:
            raise InputError(f"only a minor lays two tiles, not {name}", "first turn")
        return cls(position, name, 1 + first_turn, True)

    @classmethod
    def in_game(cls, state: State, company: str | None) -> Self:
        """The rest of the operating company's turn, or the whole of another company's next."""
        position = state.position()
        if company is None and position.company is None:
            names = [name for name in COMPANIES if name in position.companies]
            choices = f"; name {either(names)}" if names else ""
            when = "the game is over" if state.ending else f"this is the {state.round} round"
            raise InputError(f"no company is operating, as {when}{choices}", "company")
        name = position.asked(company)
        if state.ending:
            return cls(position, name, 0, False, structs.replace(state, operating=name))
        if name == state.operating:
            lays = track.lays_left(state) if state.step == "track" else 0
            token = state.step in ("track", "token")
            return cls(position, name, lays, token, state, buys=state.step != "issue")
        opening = state.set_number == state.operating_number == 1 and name in state.waiting
        first = opening or state.round == "auction"
        return cls(position, name, 1 + first, True, structs.replace(state, operating=name))

    @property
    def label(self) -> str:
        return company_label(self.company)

    @property
    def cash(self) -> int | None:
        return None if self.state is None else self.state.cash[self.company]

    def plans(self) -> list[Plan]:
        """Every legal plan with at least one move; the shorter ones come first."""
        nothing = Plan(self.position)
        singles = list(self.extensions(nothing)) if self.lays else []
        pairs: dict[frozenset[LayOption], Plan] = {}
        for first in singles if self.lays > 1 else ():
            for pair in self.extensions(first):
                pairs.setdefault(frozenset(pair.lays), pair)  # either order gives one board
        return [
            *singles,
            *self.tokens(nothing),
            *pairs.values(),
            *(plan for single in singles for plan in self.tokens(single)),
        ]

    def extensions(self, plan: Plan) -> Iterator[Plan]:
        """The plan with each further lay that the company can pay for."""
        for lay in reach.legal_lays(plan.position, self.company):
            priced = self._priced(lay)
            if self.cash is None or plan.cost + priced.cost <= self.cash:
                yield plan.with_lay(priced)

    def tokens(self, plan: Plan) -> Iterator[Plan]:
        for city in reach.legal_tokens(plan.position, self.company) if self.token else ():
            yield plan.with_token(self.company, city)

    def _priced(self, lay: LayOption) -> LayOption:
        """A game knows the charges on tile copies, and who owns the reserving minor."""
        if self.state is None:
            return lay._replace(reserved_for=None) if self.position.rules == SITE else lay
        asks = track.consenter(self.state, lay.hex) is not None
        cost = track.cost(self.state, lay.hex)
        return lay._replace(cost=cost, reserved_for=lay.reserved_for if asks else None)
