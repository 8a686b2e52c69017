"""The money side of a game, without the map: small enough to play to the end many times a move.

All figures are whole numbers, so that a forecast is the same on every machine.
"""

from typing import Self

from msgspec import Struct

from revenue.board.hexes import Token
from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import CORPORATION_TOKENS, PHASES, PULLMAN, TRAINS, paid_out
from revenue.bots.expert.forecast.estimates import USUAL_LEVEL, Advantage, city_standing, weight
from revenue.building.earnings import Trains, board_of, word
from revenue.game import actions as a
from revenue.game import market
from revenue.game.actions import BANK, POOL
from revenue.game.depot import list_price
from revenue.game.presets import POOL_LIMIT, TOKEN_FEE, UNSOLD_AT_FLOAT, Ruleset
from revenue.game.queries import GameView
from revenue.game.views import CorporationView

PRICES = {train: list_price(train) for train in TRAINS}
PERMANENT = min(PERMANENT_TRAINS)  # and every longer train
_RUIN = 3  # what a sum costs, in times itself, that the president cannot raise at all


class Firm(Struct, kw_only=True, eq=False):
    """A company in a ledger."""

    name: str
    owner: int
    cash: int
    advantage: Advantage
    engines: Trains = ""
    pullman: str = ""  # or "P"
    minor: bool = False
    cities: tuple[Token, ...] = ()
    standing: int = 0  # see estimates.py
    links: tuple[str, ...] = ()  # of a minor: whom it is connected to
    members: tuple[str, ...] = ()  # its own name, and those of the minors that it took in
    held: tuple[int, ...] = ()  # by seat
    treasury: int = 0
    pool: int = 0
    cell: market.Cell = (0, 0)
    price: int = 0
    floated: bool = True
    operated: bool = True
    # What the forecast has seen so far:
    dividends: int = 0  # a share
    after_set: int = 0  # a share's dividends and price at the end of the first set
    called: int = 0  # from the president, toward forced purchases

    def add_shares(self, seat: int, count: int) -> None:
        held = list(self.held)
        held[seat] += count
        self.held = tuple(held)
        if max(held) > held[self.owner]:
            self.owner = held.index(max(held))


class Ledger(Struct, kw_only=True):
    """Its methods are the game's moves. They trust their caller."""

    rules: Ruleset
    firms: dict[str, Firm]
    cash: list[int]  # by seat
    # By seat, in hundredths of a share: later purchases, taken to be of an average corporation.
    spread: list[int]
    average_price: int
    certificate_limit: int
    money: int  # all that there is, the bank's included
    phase: str
    depot: str  # the new trains in their order, up to the first 8-train
    pool: str
    pullmans: int
    level: int  # see estimates.py
    newcomer: Advantage
    unfounded: int
    priority: int
    clock: int  # the operating round under way or to come, from 0
    elapsed: int = 0  # operating rounds that the forecast has finished
    last: int = 0  # the game's last operating round
    waiting: tuple[str, ...] = ()
    short: int = 0  # the most that the forecasting player has lacked in the next two rounds
    soon: int = 0  # what that player's companies run for in the next few rounds
    merged: int = 0  # how many of that player's minors join a corporation before the next run
    ruin: int = 0  # counts against that player's worth
    me: int = 0
    operating: str = ""  # the company whose turn it was at the start
    revenue: int = 0  # what it had run for
    bought: tuple[str, str, int] | None = None  # the first train: its type, source and price

    @classmethod
    def of(cls, game: GameView, me: int, thorough: bool = False) -> Self:
        """As seat `me` sees it. Only `thorough` prices the rivals' future trains one by one."""
        board, bank, companies = board_of(game.board), game.bank, game.companies
        new = bank.new_trains
        depot = "".join(train * (new[train] or 0) for train in PHASES if train >= bank.next_train)
        depot += max(PHASES)
        owned = {name: word(company.trains) for name, company in companies.items()}
        earned = sum(board.revenue(name, trains) for name, trains in owned.items())
        usual = 10 * USUAL_LEVEL[game.phase]
        level = 10 * (earned + usual) // (sum(map(weight, owned.values())) + 100)
        firms = {}
        for name, company in companies.items():
            trains, owner = owned[name], company.president.seat
            sample = trains if weight(trains) else depot[0]
            advantage = Advantage(board, name if company.tokens else "", (), level, sample)
            if thorough or owner == me:
                advantage.longest = depot[min(2, len(depot) - 1)]
            firm = firms[name] = Firm(
                name=name,
                owner=owner,
                cash=company.cash,
                advantage=advantage,
                engines=trains.rstrip(PULLMAN),
                pullman=PULLMAN * (PULLMAN in trains),
                cities=company.tokens,
                members=(name,),
            )
            if isinstance(company, CorporationView):
                firm.held, firm.treasury = company.holdings, company.treasury_shares
                firm.pool, firm.floated = company.pool_shares, company.floated
                firm.operated, firm.standing = company.operated, city_standing(company.tokens)
                firm.cell, firm.price = company.cell, company.price
            else:
                firm.minor, firm.links = True, board.links(name) if company.tokens else ()
        prices = [firm.price for firm in firms.values() if not firm.minor]
        cash = [player.cash for player in game.seats]
        now, turn = game.round, game.turn
        return cls(
            rules=game.ruleset,
            firms=firms,
            cash=cash,
            spread=[0] * len(cash),
            average_price=(sum(prices) + 100) // (len(prices) + 1),
            certificate_limit=game.player(me).certificate_limit,
            money=bank.cash + sum(cash) + sum(firm.cash for firm in firms.values()),
            phase=game.phase,
            depot=depot,
            pool=word(bank.pool_trains).rstrip(PULLMAN),
            pullmans=(new[PULLMAN] or 0) + bank.pool_trains.count(PULLMAN),
            level=level,
            newcomer=Advantage(board, "", (), level, depot[0]),
            unfounded=len(bank.unfounded),
            priority=game.acting or 0,
            clock=2 * (now.set_number - 1) + max(now.number - 1, 0),
            waiting=turn.waiting if turn and now.kind == "operating" else (),
            me=me,
            operating=game.operating,
            revenue=turn.revenue if turn else 0,
        )

    def copy(self) -> Self:
        twin = self.__copy__()  # type: ignore[attr-defined]
        twin.firms = {name: firm.__copy__() for name, firm in self.firms.items()}  # type: ignore[attr-defined]
        twin.cash, twin.spread = self.cash[:], self.spread[:]
        return twin  # type: ignore[no-any-return]

    @property
    def late(self) -> bool:
        return self.phase >= PERMANENT

    def own(self, seat: int) -> list[Firm]:
        return [firm for firm in self.firms.values() if firm.owner == seat]

    def corporations(self) -> list[Firm]:
        return [firm for firm in self.firms.values() if not firm.minor]

    def worth(self, seat: int) -> int:
        held = sum([firm.held[seat] * firm.price for firm in self.corporations()])
        held += self.spread[seat] * self.average_price // 100
        return self.cash[seat] + held - self.ruin * (seat == self.me)

    def certificate_room(self, seat: int) -> int:
        room = self.certificate_limit
        for firm in self.firms.values():
            if not firm.minor:
                room -= firm.held[seat] - (firm.owner == seat)
            elif firm.owner == seat and self.rules.minors_are_certificates:
                room -= 1
        return room

    def train_room(self, firm: Firm) -> int:
        return self.rules.train_room(self.phase, firm.name, firm.engines + firm.pullman)

    def play(self, action: a.Action) -> None:
        """A move of the operating company or of the player `me`, as far as it concerns money."""
        firms = self.firms
        match action:
            case a.Dividend(kind):
                self.pay_out(firms[self.operating], self.revenue, paid_out(kind, self.revenue))
            case a.BuyTrain(train, source, price):
                self.buy_train(firms[self.operating], train, source or BANK, price or 0)
            case a.Discard(train, company):
                self.discard(firms[company or self.operating], train)
            case a.Issue(count):
                self.issue(firms[self.operating], count)
            case a.Redeem(count):
                self.issue(firms[self.operating], -count)
            case a.BuyShare(name, source):
                self.buy_share(self.me, firms[name], source == a.TREASURY)
            case a.Sell(name, count):
                self.sell(self.me, firms[name], count)
            case a.Exchange(minor, name, source):
                self.exchange(firms[minor], firms[name], source == a.TREASURY)

    def move(self, firm: Firm, cell: market.Cell) -> None:
        firm.cell, firm.price = cell, market.price_at(self.rules, cell)

    def pay_out(self, firm: Firm, revenue: int, paid: int) -> None:
        each = paid // 10
        firm.cash += revenue - paid + each * firm.treasury
        firm.dividends += each
        cash = self.cash
        for seat, count in enumerate(firm.held):
            cash[seat] += count * each
        if (cell := market.after_dividend(firm.cell, firm.price, paid)) != firm.cell:
            self.move(firm, cell)

    def buy_train(self, firm: Firm, train: str, source: str = BANK, price: int = 0) -> None:
        price = price or PRICES[train]
        self.bought = self.bought or (train, source, price)
        if price > firm.cash:
            self._call_on_president(firm, price - firm.cash)
        firm.cash -= price
        if train == PULLMAN:
            firm.pullman, self.pullmans = PULLMAN, self.pullmans - 1
            return
        firm.engines = "".join(sorted(firm.engines + train))
        if source == BANK:
            self.depot = self.depot[1:] or self.depot
            if train > self.phase:
                self._start_phase(train)
        elif source == POOL:
            self.pool = self.pool.replace(train, "", 1)
        else:
            seller = self.firms[source]
            seller.cash += price
            seller.engines = seller.engines.replace(train, "", 1)
            self.trim(seller)

    def discard(self, firm: Firm, train: str) -> None:
        if train == PULLMAN:
            firm.pullman, self.pullmans = "", self.pullmans + 1
        else:
            firm.engines = firm.engines.replace(train, "", 1)
            self.pool = "".join(sorted(self.pool + train))

    def trim(self, firm: Firm) -> None:
        """Give up what the company may not keep."""
        if firm.pullman and (
            not firm.engines or (self.rules.pullman_in_limit and self.train_room(firm) < 0)
        ):
            self.discard(firm, PULLMAN)
        while self.train_room(firm) < 0:
            self.discard(firm, firm.engines[0])

    def issue(self, firm: Firm, count: int) -> None:
        """A negative count redeems."""
        firm.cash += count * firm.price
        firm.treasury -= count
        firm.pool += count
        self.move(firm, market.down(firm.cell, max(count, 0)))

    def buy_share(self, seat: int, firm: Firm, from_treasury: bool) -> None:
        self.cash[seat] -= firm.price
        firm.cash += firm.price * from_treasury
        self._hand_over(seat, firm, from_treasury)

    def sell(self, seat: int, firm: Firm, count: int) -> None:
        self.cash[seat] += count * firm.price
        firm.add_shares(seat, -count)
        firm.pool += count
        self.move(firm, market.down(firm.cell, count))

    def found(self, seat: int, price: int) -> Firm:
        name = f"new {self.unfounded}"
        firm = self.firms[name] = Firm(
            name=name,
            owner=seat,
            cash=2 * price - TOKEN_FEE,
            advantage=self.newcomer,
            held=tuple(2 * (other == seat) for other in range(len(self.cash))),
            treasury=8,
            standing=city_standing(()) // 2,  # its home is still to be chosen
            floated=False,
            operated=False,
        )
        self.move(firm, market.PAR_CELLS[price])
        self.cash[seat] -= 2 * price
        self.unfounded -= 1
        return firm

    def exchange(self, minor: Firm, firm: Firm, from_treasury: bool = True) -> None:
        del self.firms[minor.name]
        if not from_treasury:
            self.pool = "".join(sorted(self.pool + minor.engines))
            if firm.pool:
                self._hand_over(minor.owner, firm, False)
            return
        if minor.owner == self.me and not self.elapsed:
            self.merged += 1
        firm.cash += minor.cash
        firm.engines = "".join(sorted(firm.engines + minor.engines))
        firm.pullman = firm.pullman or minor.pullman
        if not firm.cities:
            firm.advantage = minor.advantage
        elif firm.advantage.longest and len(firm.cities) < CORPORATION_TOKENS:
            firm.advantage = firm.advantage.with_tokens(minor.cities)
        firm.cities += minor.cities
        firm.standing = city_standing(firm.cities)
        firm.members += minor.members
        self.trim(firm)
        self._hand_over(minor.owner, firm, True)

    def sellable(self, seat: int, firm: Firm) -> int:
        """How many shares a player can sell and yet keep any presidency."""
        spare = firm.held[seat] - 2 * (firm.owner == seat)
        return max(0, min(spare, POOL_LIMIT - firm.pool)) if firm.operated else 0

    def _hand_over(self, seat: int, firm: Firm, from_treasury: bool) -> None:
        firm.treasury -= from_treasury
        firm.pool -= not from_treasury
        firm.add_shares(seat, 1)
        if not firm.floated and firm.treasury <= UNSOLD_AT_FLOAT:
            firm.floated = True
            if self.late:
                firm.cash += firm.treasury * firm.price
                firm.treasury, firm.pool = 0, firm.pool + firm.treasury

    def _call_on_president(self, firm: Firm, amount: int) -> None:
        """Cash may go below zero. That stands for shares sold in haste, which costs a part more."""
        seat = firm.owner
        lacking = min(amount, amount - self.cash[seat])
        firm.cash += amount
        firm.called += amount
        self.cash[seat] -= amount + max(0, lacking) // 5
        if lacking > 0 and seat == self.me:
            if self.elapsed < 2:
                self.short = max(self.short, -self.cash[seat])
            shares = sum(self.sellable(seat, other) * other.price for other in self.corporations())
            means = self.cash[seat] + shares + self.spread[seat] * self.average_price // 100
            self.ruin -= _RUIN * min(means, 0)

    def _start_phase(self, name: str) -> None:
        self.level += 6 * (name == PERMANENT)  # off-board areas and bonuses rise at once
        self.phase = name
        rusts = PHASES[name].rusts or "none"
        self.pool = self.pool.replace(rusts, "")
        for firm in self.firms.values():
            firm.engines = firm.engines.replace(rusts, "")
            if firm.engines or firm.pullman:
                self.trim(firm)
