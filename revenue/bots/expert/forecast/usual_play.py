"""How everyone is supposed to play in a forecast: plainly, and alike whoever they are."""

from typing import NamedTuple

from revenue.board.rules import PULLMAN, PULLMAN_PRICE, half_dividend
from revenue.bots.expert.forecast.estimates import weight
from revenue.bots.expert.forecast.ledger import PERMANENT, PRICES, Firm, Ledger
from revenue.game import market
from revenue.game.actions import POOL
from revenue.game.presets import FLOAT, HOLDING_LIMIT, POOL_LIMIT

_SECOND_TRAIN = 250  # about what it adds to a run
_SOON = 3  # operating rounds
PARS = sorted(market.PAR_CELLS, reverse=True)
# The percent of a company's lead or lag that is left after so many operating rounds.
_LASTING = (100, 92, 82, 72, 63, 55, 48, 42, 37, *[33] * 60)


class Scenario(NamedTuple):
    """One guess at what is not known: how well everyone builds, and how the rivals push."""

    incomes: tuple[int, ...]  # in percent of the estimate, by seat from the forecasting player's
    pooling: bool  # whether the rivals trade among their companies to buy a train
    early: bool  # whether they found corporations in the first stock round


def revenue(ledger: Ledger, firm: Firm) -> int:
    if not firm.engines:
        return 0
    trains = firm.engines + firm.pullman
    edge = firm.advantage[trains]
    # A young corporation catches up quickly, as it places its tokens.
    young = edge < 0 and not firm.minor and len(firm.cities) < 3
    lasting, usual = (
        _LASTING[ledger.elapsed * (2 + young) // 2],
        ledger.level * weight(trains) // 10,
    )
    return max(0, usual + (edge * lasting + usual * firm.standing * (100 - lasting) // 100) // 100)


def gain(ledger: Ledger, firm: Firm, engines: str) -> int:
    """What other trains would change in the president's own income in a turn."""
    before, old = revenue(ledger, firm), firm.engines
    firm.engines = engines
    after, firm.engines = revenue(ledger, firm), old
    return (after - before) * (5 if firm.minor else firm.held[firm.owner]) // 10


def run(ledger: Ledger, firm: Firm, scenario: Scenario) -> None:
    earned = revenue(ledger, firm)
    if ledger.elapsed:
        earned = earned * scenario.incomes[firm.owner - ledger.me] // 100
    if firm.owner == ledger.me and ledger.elapsed < _SOON:
        ledger.soon += earned
    if firm.minor:
        firm.cash += earned // 2
        ledger.cash[firm.owner] += earned // 2
        return
    ledger.pay_out(firm, earned, dividend(ledger, firm, earned))


def dividend(ledger: Ledger, firm: Firm, earned: int) -> int:
    """All of it, unless keeping some brings a permanent train within reach, and in good time."""
    train, left = ledger.depot[0], ledger.last - ledger.clock
    if train < PERMANENT or not left:
        return earned
    kept = earned * (10 - firm.treasury) // 10
    lacking = PRICES[train] - firm.cash - (earned - kept)
    if lacking <= 0:
        return earned
    if firm.engines[-1:] < PERMANENT:
        saving = ledger.late and lacking > firm.treasury * firm.price
    elif len(firm.engines) == 1 and firm.owner == ledger.me:
        saving = lacking <= 2 * kept and lacking + 300 <= left * _SECOND_TRAIN
        if not saving:
            return earned
    else:
        return earned
    if lacking <= kept and (ledger.train_room(firm) > 0 or firm.pullman):
        return half_dividend(earned) if 2 * lacking < kept else 0
    return half_dividend(earned) if saving else earned


def shop(ledger: Ledger, firm: Firm, scenario: Scenario) -> None:
    if not firm.engines and not firm.minor:
        _buy_as_forced(ledger, firm)
    left = ledger.last - ledger.clock
    if not left:
        return
    while firm.cash >= PRICES[train := ledger.depot[0]]:
        room = ledger.train_room(firm)
        swap = not room and firm.pullman and ledger.rules.pullman_in_limit and train >= PERMANENT
        if (room <= 0 and not swap) or (train < PERMANENT and firm.engines.count(train) > 1):
            break
        if swap:
            ledger.discard(firm, PULLMAN)
        ledger.buy_train(firm, train)
    if (
        left > 1
        and firm.cash
        and ledger.phase < "8"
        and (scenario.pooling or firm.owner == ledger.me)
    ):
        _help_sister(ledger, firm)
    if firm.cash >= PULLMAN_PRICE and ledger.pullmans and not firm.pullman and firm.engines:
        fits = not ledger.rules.pullman_in_limit or ledger.train_room(firm) > 0
        best = firm.engines[-1]
        if fits and (best >= PERMANENT or (best > "2" and ledger.depot[0] < "6")):
            ledger.buy_train(firm, PULLMAN)


def _help_sister(ledger: Ledger, firm: Firm) -> None:
    """Take her oldest train, for a price that leaves her the room and the cash for a new one."""
    new, seat = ledger.depot[0], firm.owner
    if ledger.train_room(firm) <= 0 or (
        new >= PERMANENT and not firm.minor and firm.engines[-1:] < PERMANENT
    ):
        return
    for other in ledger.firms.values():
        if other.owner != seat or other is firm or not "" < other.engines[:1] < min(new, PERMANENT):
            continue
        if len(other.engines) < 2 and not other.minor:
            continue
        price = max(1, PRICES[new] - other.cash)
        stuck = price > 1 or ledger.train_room(other) <= 0
        fitting = not other.minor or (firm.minor and new < PERMANENT)
        if stuck and fitting and price <= firm.cash and not idles(ledger, firm, other):
            ledger.buy_train(firm, other.engines[0], other.name, price)
            return


def idles(ledger: Ledger, buyer: Firm, seller: Firm) -> bool:
    """Whether the seller would lose a run, for a buyer that has little use for its only train."""
    if len(seller.engines) > 1:
        return False
    if not seller.minor:
        return buyer.minor
    if buyer.minor and not buyer.engines and buyer.cash >= PRICES[ledger.depot[0]]:
        return True
    more = "".join(sorted(buyer.engines + seller.engines))
    return gain(ledger, buyer, more) + gain(ledger, seller, "") < 0


def _buy_as_forced(ledger: Ledger, firm: Firm) -> None:
    new = ledger.depot[0]
    if firm.cash >= PRICES[new]:
        ledger.buy_train(firm, new)
        return
    if PRICES[new] - firm.cash > 150:
        for other in ledger.own(firm.owner):
            if len(other.engines) > (not other.minor):
                ledger.buy_train(firm, other.engines[0], other.name, 1)
                return
    if ledger.pool and ledger.pool[0] < new:
        ledger.buy_train(firm, ledger.pool[0], POOL)
    else:
        ledger.buy_train(firm, new)


def issue(ledger: Ledger, firm: Firm) -> None:
    """What the next turn's permanent train needs."""
    most = min(firm.treasury, POOL_LIMIT - firm.pool) if firm.operated else 0
    firm.operated = True
    train = ledger.depot[:4][-1]
    left = ledger.last - ledger.clock
    if most <= 0 or train < PERMANENT or left < 2:
        return
    needed = -((firm.cash - PRICES[train]) // firm.price)
    if firm.engines[-1:] < PERMANENT:
        if needed > 0:
            ledger.issue(firm, min(most, needed))
    elif 0 < needed <= most and (len(firm.engines) == 1 or firm.engines[0] < PERMANENT):
        ledger.issue(firm, needed)


def final_exchange(ledger: Ledger) -> None:
    corporations = ledger.corporations()
    for minor in [firm for firm in ledger.firms.values() if firm.minor]:
        options = [f for f in corporations if (f.treasury or f.pool) and connected(minor, f)]
        if options:
            best = max(options, key=lambda f: f.price + f.held[minor.owner] * 20 * (f.treasury > 0))
            ledger.exchange(minor, best, best.treasury > 0)
        else:
            del ledger.firms[minor.name]
            # There may be time to build a link.
            ledger.spread[minor.owner] += min(50, 15 * ledger.elapsed)


def connected(minor: Firm, firm: Firm) -> bool:
    return any(name in minor.links for name in firm.members)


def stock_round(ledger: Ledger, scenario: Scenario, under_way: bool = False) -> None:
    """In a round that is `under_way`, the forecasting player founds nothing more."""
    count = len(ledger.cash)
    seats = [(ledger.priority + step) % count for step in range(count)]
    before = sum(ledger.spread)
    for seat in seats:
        ledger.cash[seat] += ledger.spread[seat] * ledger.average_price // 100
        ledger.spread[seat] = 0
        own = ledger.own(seat)
        unfloated = [firm for firm in own if not firm.floated]
        for firm in unfloated:
            bring_to_float(ledger, firm)
        fresh = under_way and (seat == ledger.me or any(not firm.operated for firm in own))
        if ledger.unfounded and not unfloated and not fresh:
            _found(ledger, seat, own, scenario)
    for seat in seats:
        if ledger.unfounded and not under_way and ledger.cash[seat] >= 3 * PARS[0]:
            _found(ledger, seat, ledger.own(seat), scenario)
    corporations = [firm for firm in ledger.corporations() if firm.floated]
    for firm in corporations:
        seat, held = firm.owner, firm.held[firm.owner]
        if held > HOLDING_LIMIT and firm.operated:
            ledger.sell(seat, firm, held - HOLDING_LIMIT)
        elif held < HOLDING_LIMIT and (firm.treasury or firm.pool):
            most = min(firm.treasury + firm.pool, HOLDING_LIMIT - held)
            most = min(most, ledger.cash[seat] // firm.price)
            for _ in range(min(most, ledger.certificate_room(seat)) if most > 0 else 0):
                ledger.buy_share(seat, firm, firm.treasury > 0)
    _spread_the_rest(ledger, corporations, before)


def _spread_the_rest(ledger: Ledger, corporations: list[Firm], before: int) -> None:
    supply = 100 * sum([10 - sum(firm.held) for firm in corporations])
    for seat, cash in enumerate(ledger.cash):
        wanted = 100 * cash // ledger.average_price
        bought = min(
            wanted, 100 * ledger.certificate_room(seat), 4 * supply // (3 * len(ledger.cash))
        )
        ledger.spread[seat] = bought
        ledger.cash[seat] -= bought * ledger.average_price // 100
    on_sale = 100 * sum([firm.treasury + firm.pool for firm in corporations])
    demand = min(max(0, sum(ledger.spread) - before), on_sale)
    for firm in corporations:
        if not firm.treasury and not firm.pool:
            if sum(firm.held) == 10:
                ledger.move(firm, market.up(firm.cell))
        elif demand:
            sold = (firm.treasury * demand + on_sale // 2) // on_sale
            firm.cash += sold * firm.price
            firm.treasury -= sold
            firm.pool -= (firm.pool * demand + on_sale // 2) // on_sale


def _found(ledger: Ledger, seat: int, own: list[Firm], scenario: Scenario) -> None:
    cash = ledger.cash[seat]
    if ledger.last - ledger.clock < 3 or ledger.certificate_room(seat) < 4:
        return
    if ledger.late:
        if cash >= FLOAT * PARS[0]:
            bring_to_float(ledger, ledger.found(seat, PARS[0]))
        return
    minors = [firm for firm in own if firm.minor]
    if not minors or (ledger.clock <= 2 and not (scenario.early and seat != ledger.me)):
        return
    groups = [[m for m in minors if m is home or home.name in m.links] for home in minors]
    size = max(map(len, groups))
    at = [len(group) for group in groups].index(size)
    cost = FLOAT - min(size, 3)
    price = next((price for price in PARS if cost * price <= cash), 0)
    if price:
        firm = ledger.found(seat, price)
        ledger.exchange(minors[at], firm)
        for minor in groups[at]:
            if minor is not minors[at] and not firm.floated:
                ledger.exchange(minor, firm)
        bring_to_float(ledger, firm)


def bring_to_float(ledger: Ledger, firm: Firm) -> None:
    """With cash while that lasts, and then with minors."""
    seat = firm.owner
    while not firm.floated:
        if ledger.cash[seat] >= firm.price:
            ledger.buy_share(seat, firm, True)
            continue
        minor = next((m for m in ledger.own(seat) if m.minor and connected(m, firm)), None)
        if minor is None:
            return
        ledger.exchange(minor, firm)
