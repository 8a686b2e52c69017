"""Everything that the rules need to know at one moment of a game."""

from dataclasses import replace
from typing import Literal, NamedTuple, Self

from msgspec import Struct, field, structs

from revenue.board.hexes import Token
from revenue.board.position import Company, Position
from revenue.board.rules import (
    COMPANIES,
    CORPORATION_TOKENS,
    MINORS,
    PHASES,
    Phase,
    longest_first,
)
from revenue.game import events, log, market
from revenue.game.actions import BANK, POOL
from revenue.game.events import Cause, Event
from revenue.game.events import Ending as Ending
from revenue.game.events import Holder as Holder
from revenue.game.presets import Ruleset
from revenue.routes.run import Run
from revenue.text import Message, Words, printable

Round = Literal["auction", "stock", "operating", "final exchange"]

PRESIDENT = 0  # the certificate that is two shares


class Train(NamedTuple):
    name: str
    copy: int


class Corporation(Struct, frozen=True):
    cell: market.Cell
    arrival: int  # when the marker came to its cell
    certificates: dict[Holder, tuple[int, ...]]  # in order of arrival
    floated: bool = False
    operated: bool = False
    unregistered: tuple[int, ...] = ()  # a seat for each share that the site misses (11.3)


class Auction(Struct, frozen=True):
    chooser: int
    minor: str | None = None
    price: int = 100  # the least that the player in turn may offer
    leader: int | None = None
    out: frozenset[int] = frozenset()


class Merger(NamedTuple):
    """A corporation with a token to decide on: its home, or the city that a minor has left."""

    corporation: str
    minor: str | None = None
    city: Token | None = None


class State(Struct, kw_only=True, gc=False):
    """Only `cash` and `events` are changed in place, so that copies can share all the rest."""

    names: tuple[str, ...]
    rules: Ruleset
    board: Position  # the phase, the tiles, and every open company's tokens and train types
    cash: dict[Holder, int]
    events: list[Event] = field(default_factory=list)  # of the latest move
    presidents: dict[str, int] = {}  # the seat that runs each open company
    corporations: dict[str, Corporation] = {}
    arrivals: int = 0
    wiped_out: tuple[str, ...] = ()  # the corporations that ever were, the latest last (11.5)
    trains: dict[str, tuple[Train, ...]] = {}
    trains_sold: dict[str, int] = {}  # new ones, by type
    pool_trains: tuple[Train, ...] = ()  # with the Pullmans that came back
    copies: dict[str, int] = {}  # of the tile on each hex
    charges: dict[tuple[str, int], int] = {}  # on tile copies (7.8, 18xx.games)
    token_tests: dict[str, bool] = {}  # the site's cached answers; see steps/token.py
    with_route: frozenset[str] = frozenset()  # companies that the site has seen a route for
    last_runs: dict[str, Run] = {}
    priority: int = 0  # may rest with a bankrupt player; see `solvent_from`
    bankrupt: frozenset[int] = frozenset()
    bank_broken: bool = False
    first_five: int | None = None  # the seat whose company began phase 5
    ending: Ending | None = None
    taken_up_by: dict[str, str] = {}  # where a correction last took or put a corporation's shares

    round: Round = "auction"
    set_number: int = 1  # of the operating rounds under way or to come
    operating_number: int = 0  # 1 or 2 within the set
    step: str = "auction"
    after_discards: str = ""  # the step that follows them
    turn: int = 0  # the seat whose turn it is, outside operating rounds
    auction: Auction | None = None
    merger: Merger | None = None
    passes: int = 0  # in a row
    last_to_act: int | None = None
    sold_in_round: frozenset[tuple[int, str]] = frozenset()
    sold_in_turn: frozenset[str] = frozenset()

    operating: str = ""  # the company whose turn it is
    waiting: tuple[str, ...] = ()
    unsure: tuple[str, ...] = ()  # a typed table has left open if these had their turn in its round
    first_turn: bool = False
    lays: int = 0
    revenue: int = 0
    last_sale: int = 0  # the share price of this turn's latest emergency sale
    owes_train: bool = False  # the company has given up its Pullman to make room (10.7)

    def copy(self) -> Self:
        return structs.replace(self, cash=self.cash.copy(), events=[])

    @property
    def phase(self) -> Phase:
        return PHASES[self.board.phase]

    @property
    def round_name(self) -> str:
        if self.round == "operating":
            return f"OR {self.set_number}.{self.operating_number}"
        if self.round == "stock":
            return f"SR {self.set_number - 2 + self.rules.first_stock_round}"
        return self.round

    @property
    def actor(self) -> Holder:
        """The player or company that must act."""
        if self.step == "discard":
            return self.crowded()[0]
        if self.merger is not None:
            return self.merger.corporation
        return self.operating or self.turn

    def position(self) -> Position:
        company = self.operating if self.operating in self.presidents else None
        return replace(self.board, company=company)

    def standing(self) -> tuple[object, ...]:
        """What the players can see, and whose turn it is."""
        seats = range(len(self.names))
        shares = {
            name: (corporation.cell, [self.shares(seat, name) for seat in seats])
            for name, corporation in self.corporations.items()
        }
        passes = self.passes if self.round == "stock" else 0
        turns = self.step, self.actor, self.waiting if self.operating else (), passes
        return self.cash, self.board.to_dict(), shares, turns

    def seat_of(self, holder: Holder) -> int:
        return holder if isinstance(holder, int) else self.presidents[holder]

    def named(self, holder: Holder) -> Words:
        if isinstance(holder, int):
            return printable(self.names[holder])
        return Message("{:company}", holder)

    def label(self, holder: Holder) -> str:
        return str(self.named(holder))

    @property
    def log(self) -> list[str]:
        return log.lines(self.events, self.names)

    def record(self, event: Event) -> None:
        self.events.append(event)

    def solvent_from(self, seat: int) -> list[int]:
        """The players still in the game, clockwise from a seat."""
        first = seat % len(self.names)
        around = [*range(first, len(self.names)), *range(first)]
        return (
            [other for other in around if other not in self.bankrupt] if self.bankrupt else around
        )

    def pay(self, payer: Holder, payee: Holder, amount: int, cause: Cause, company: str) -> None:
        """The one way in which money moves."""
        if amount:
            self.events.append(events.Payment(payer, payee, amount, cause, company))
        self.cash[payer] -= amount
        self.cash[payee] += amount
        if self.cash[BANK] < 0 and not self.bank_broken:
            self.bank_broken = True
            self.record(events.BankBroke())

    def minors(self, seat: int | None = None) -> list[str]:
        """The open minors by number: all, or one player's."""
        owners = self.presidents
        return [m for m in MINORS if m in owners and (seat is None or owners[m] == seat)]

    def price(self, corporation: str) -> int:
        return market.price_at(self.rules, self.corporations[corporation].cell)

    def by_price(self) -> list[str]:
        """The founded corporations in price order (4.3)."""

        def rank(name: str) -> tuple[int, int, int]:
            corporation = self.corporations[name]
            return -self.price(name), -corporation.cell[1], corporation.arrival

        return sorted(self.corporations, key=rank)

    def operating_order(self) -> tuple[str, ...]:
        floated = (name for name in self.by_price() if self.corporations[name].floated)
        return (*self.minors(), *floated)

    def still_unsure(self) -> list[str]:
        return [name for name in self.unsure if name in self.waiting]

    def move_marker(self, corporation: str, cell: market.Cell) -> None:
        if cell != self.corporations[corporation].cell:
            before = self.price(corporation)
            self.arrivals += 1
            self.update(corporation, cell=cell, arrival=self.arrivals)
            self.record(events.PriceMoved(corporation, before, self.price(corporation)))

    def update(self, corporation: str, **changes: object) -> None:
        changed = structs.replace(self.corporations[corporation], **changes)
        self.corporations = {**self.corporations, corporation: changed}

    def certificates(self, holder: Holder, corporation: str) -> tuple[int, ...]:
        return self.corporations[corporation].certificates.get(holder, ())

    def shares(self, holder: Holder, corporation: str) -> int:
        held = self.corporations[corporation].certificates.get(holder, ())
        return len(held) + (PRESIDENT in held)

    def registered(self, seat: int, corporation: str) -> int:
        """The shares that count for the presidency: all, but for a fault of the site's (11.3)."""
        missed = self.corporations[corporation].unregistered.count(seat)
        return self.shares(seat, corporation) - missed

    def roster(self) -> list[str]:
        """The open companies as the site lists them, which orders the trains that they lose."""
        names = [name for name in COMPANIES if name in self.trains]
        if not self.wiped_out:
            return names
        moved = [name for name in self.wiped_out if name in self.trains]
        return [name for name in names if name not in moved] + moved

    def worth(self, seat: int) -> int:
        held = sum(self.shares(seat, name) * self.price(name) for name in self.corporations)
        return self.cash[seat] + held

    def tokens(self, company: str) -> tuple[Token, ...]:
        return self.board.companies[company].tokens

    def spare_tokens(self, company: str) -> int:
        return 0 if company in MINORS else CORPORATION_TOKENS - len(self.tokens(company))

    def add_token(self, company: str, city: Token) -> None:
        self.board = self.board.with_token(company, city)

    def set_trains(self, company: str, trains: tuple[Train, ...]) -> None:
        self.trains = {**self.trains, company: trains}
        self.board = self.board.with_trains(company, longest_first([name for name, _ in trains]))

    def train_room(self, company: str) -> int:
        board = self.board
        return self.rules.train_room(board.phase, company, board.companies[company].trains)

    def crowded(self) -> list[str]:
        """The companies over their train limit, in the order in which they discard (10.5)."""
        lowest = self.phase.minor_limit
        many = [name for name, trains in self.trains.items() if len(trains) > lowest]
        over = [name for name in many if self.train_room(name) < 0]
        if len(over) > 1:
            over.sort(key=self.roster().index)
        if len(over) < 2 or self.rules.late_discards:
            return over
        ranked = sorted(self.by_price(), key=lambda name: not self.corporations[name].floated)
        buyer = (self.operating, *self.waiting) if self.rules.buyer_discards_first else ()
        return [name for name in dict.fromkeys((*buyer, *MINORS, *ranked)) if name in over]

    def open_company(self, company: str, seat: int) -> None:
        self.cash[company] = 0
        self.presidents = {**self.presidents, company: seat}
        self.trains = {**self.trains, company: ()}
        self.board = self.board.with_company(company, Company())

    def close_company(self, company: str) -> None:
        """Whatever it still has goes: cash to the bank, trains to the pool, tokens off the map."""
        self.pay(company, BANK, self.cash[company], "closing", company)
        for train in self.trains[company]:
            self.record(events.TrainMoved(train.name, company, POOL, "closing"))
        for city in self.tokens(company):
            self.record(events.TokenMoved(company, city, "removed"))
        del self.cash[company]
        self.pool_trains += self.trains[company]
        self.presidents = {k: v for k, v in self.presidents.items() if k != company}
        self.corporations = {k: v for k, v in self.corporations.items() if k != company}
        self.trains = {k: v for k, v in self.trains.items() if k != company}
        self.last_runs = {k: v for k, v in self.last_runs.items() if k != company}
        self.with_route -= {company}
        others = {k: v for k, v in self.board.companies.items() if k != company}
        self.board = replace(self.board, companies=others)
