"""Buying trains (10.1 to 10.9)."""

from collections.abc import Iterator
from itertools import chain

from revenue.board.rules import COMPANIES, PULLMAN
from revenue.errors import IllegalAction, InputError
from revenue.game import depot, events
from revenue.game.actions import BANK, POOL, Action, Bankrupt, BuyTrain, Pass, Sell, a_train
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps import bankruptcy, discard, emergency
from revenue.game.steps.step import Step, any_of, go_to
from revenue.text import Message, Words

Fault = tuple[str, Words] | None  # a rule and a message


def consenter(state: State, seller: str | None) -> int | None:
    """The other player who must agree to a trade with the operating company (10.3)."""
    seat = state.presidents.get(seller or BANK)
    return None if state.rules.keeps_score or seat == state.presidents[state.operating] else seat


def _owed(state: State) -> Words:
    return Message(
        "{:company} has given up its Pullman, and must buy a train first", state.operating
    )


def no_discard(state: State) -> IllegalAction:
    """Why nothing is given up while trains are being bought."""
    if not state.rules.pullman_makes_room:
        return IllegalAction("6.2", f"this 'discard' is out of place: it is time to {_task(state)}")
    when = "only at the train limit, before any purchase, and to buy a train in its place"
    return IllegalAction("10.7", f"nothing but a Pullman may be given up by choice, and {when}")


def _room_fault(state: State, train: str) -> Fault:
    company = state.operating
    owned = state.board.companies[company].trains
    if train == PULLMAN and state.owes_train:
        return "10.7", _owed(state)
    if train == PULLMAN and (not owned or PULLMAN in owned):
        return "10.6", "only a company with a train and no Pullman may buy a Pullman"
    if state.train_room(company) > 0 or (train == PULLMAN and not state.rules.pullman_in_limit):
        return None
    return "10.6" if train == PULLMAN else "10.1", Message(
        "{:company} is at its train limit", company
    )


def bank_fault(state: State, price: int) -> Fault:
    """Why a price of the bank's cannot be paid, even with the president's help."""
    company = state.operating
    cash = state.cash[company]
    if price <= cash:
        return None
    short = Message("it costs {}, and {:company} has {}", price, company, cash)
    if not emergency.must_buy(state):
        return "10.2", short
    cheapest = depot.cheapest_price(state)
    if price > cheapest and not (cash >= cheapest and state.rules.free_top_up):
        return "10.9", Message(
            "{}; its president may help only with the bank's cheapest train", short
        )
    if price > emergency.funds(state):
        return "10.9", Message("{}, or {} with its president's cash", short, emergency.funds(state))
    return None


def _trade_prices(state: State, train: str) -> range:
    """What the operating company may offer another for a train (10.3, 10.9, 10.10)."""
    cash, rules = state.cash[state.operating], state.rules
    forced = emergency.must_buy(state)
    if not forced and not state.last_sale:
        return range(1, cash + 1)
    funds, listed = emergency.funds(state), depot.list_price(train)
    aided = max(cash, min(funds, listed)) if forced else cash
    if state.last_sale:
        if not rules.trade_after_sale or not cash:
            return range(0)
        least = 1 if cash >= listed else funds - state.last_sale + 1
        return range(max(1, least), aided + 1)
    if rules.trade_help_needs_empty_till:
        helped = not cash
    else:
        helped = rules.free_top_up or cash < depot.cheapest_price(state)
    return range(1, (aided if helped else cash) + 1)


def purchases(state: State) -> Iterator[BuyTrain]:
    return chain(_from_bank(state), _trades(state))


def _from_bank(state: State) -> Iterator[BuyTrain]:
    for train, source in depot.on_sale(state):
        price = depot.list_price(train)
        payable = price <= state.cash[state.operating] or emergency.must_buy(state)
        if payable and not _room_fault(state, train) and not bank_fault(state, price):
            yield BuyTrain(train, source, price)


def _trades(state: State) -> Iterator[BuyTrain]:
    if state.train_room(state.operating) <= 0:
        return
    offers: dict[str, range] = {}
    for seller in COMPANIES:
        if seller == state.operating or not state.trains.get(seller):
            continue
        for train in dict.fromkeys(state.board.companies[seller].trains):
            if train not in offers:
                offers[train] = range(0) if train == PULLMAN else _trade_prices(state, train)
            if prices := offers[train]:
                agreed = consenter(state, seller) is not None
                up_to = prices[-1] if len(prices) > 1 else None
                yield BuyTrain(train, seller, prices[0], agreed, up_to)


def _task(state: State) -> str:
    if state.owes_train:
        return "buy a train in the place of its Pullman"
    if not emergency.must_buy(state):
        return "buy trains or pass"
    if emergency.hopeless(state):
        return "buy a train, or its president goes bankrupt"
    short = emergency.shortfall(state)
    return (
        f"buy a train; its president lacks {short} for the bank's" if short > 0 else "buy a train"
    )


def _waits(state: State) -> bool:
    company = state.operating
    if emergency.must_buy(state):
        return True
    if not state.cash[company]:
        return False
    room = state.train_room(company) > 0
    if not state.rules.idle_waits:
        return (room and _may_trade(state)) or any_of(_from_bank(state))
    if not room:
        return False
    if any(trains for name, trains in state.trains.items() if name != company):
        return True
    return any(depot.list_price(train) <= state.cash[company] for train, _ in depot.on_sale(state))


def _may_trade(state: State) -> bool:
    for seller, trains in state.trains.items():
        for train, _ in trains:
            if seller != state.operating and train != PULLMAN and _trade_prices(state, train):
                return True
    return False


def _choices(state: State) -> Iterator[Action]:
    yield from purchases(state)
    if emergency.must_buy(state):
        yield from emergency.choices(state)
    elif not state.owes_train:
        yield Pass()


def _play(state: State, move: Move) -> None:
    match move.action:
        case BuyTrain() as purchase:
            _buy(state, move, purchase)
        case Sell() as sale:
            emergency.sell(state, move, sale)
        case Bankrupt():
            bankruptcy.declare(state, move)
        case _:
            if emergency.must_buy(state):
                raise IllegalAction(
                    "10.8", "{:short} has no train and must buy one", state.operating
                )
            if state.owes_train:
                raise IllegalAction("10.7", _owed(state))
            state.record(events.Passed(state.operating, "train"))
            state.step = "issue"


def _check_sale_by_bank(state: State, move: Move, purchase: BuyTrain) -> int:
    price = depot.list_price(purchase.train)
    if purchase.price not in (None, price):
        raise IllegalAction("10.2", f"the bank sells {a_train(purchase.train)} for {price}")
    if fault := bank_fault(state, price):
        move.breach(*fault)
    return price


def _check_trade(state: State, move: Move, purchase: BuyTrain) -> int:
    if purchase.price is None:
        raise InputError(f"a trade needs a price, as in '{BuyTrain('3', purchase.source, 120)}'")
    if purchase.source == state.operating or purchase.price < 1:
        raise IllegalAction("10.3", "a trade is with another company, and for at least 1")
    if purchase.train == PULLMAN:
        move.breach("10.6", "a Pullman cannot be sold between companies")
    prices = _trade_prices(state, purchase.train)
    if purchase.price not in prices:
        rule = "10.10" if state.last_sale else "10.9" if emergency.must_buy(state) else "10.3"
        span = f"only {prices[0]} to {prices[-1]}" if prices else "nothing"
        if rule == "10.9" and state.rules.trade_help_needs_empty_till:
            span += " (its president helps only if it has no cash at all, and up to list price)"
        move.breach(rule, "for that train {:company} may offer {}", state.operating, span)
    seat = consenter(state, purchase.source)
    if seat is not None and not purchase.agreed:
        raise IllegalAction("10.3", "add 'agreed' if {} agrees to the trade", state.label(seat))
    return purchase.price


def _buy(state: State, move: Move, purchase: BuyTrain) -> None:
    company, name = state.operating, purchase.train
    source = purchase.source or next((s for t, s in depot.on_sale(state) if t == name), BANK)
    traded = source not in (BANK, POOL)
    rule = "10.3" if traded else "10.6" if name == PULLMAN else "10.2"
    train = depot.pick(state, move, name, source, rule)
    if fault := _room_fault(state, name):
        raise IllegalAction(*fault)
    price = (_check_trade if traded else _check_sale_by_bank)(state, move, purchase)
    move.action = BuyTrain(name, source, price, purchase.agreed)
    emergency.top_up(state, price)
    state.record(events.TrainMoved(name, source, company, "purchase", price))
    state.pay(company, source if traded else BANK, price, "train", company)
    depot.take(state, source, train)
    state.set_trains(company, (*state.trains[company], train))
    state.owes_train = False
    if not state.rules.sale_binds_turn:
        state.last_sale = 0
    if name != PULLMAN and name > state.board.phase:
        depot.start_phase(state, name, state.presidents[company])
    depot.return_pullmans(state, state.roster())
    if not state.rules.late_discards:
        discard.then(state, "train")


STEP = Step(
    "6.2",
    _task,
    (BuyTrain, Sell, Bankrupt, Pass),
    _waits,
    _choices,
    _play,
    go_to("issue"),
)
