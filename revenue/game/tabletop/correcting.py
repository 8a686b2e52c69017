"""A correction as a move (18.3): what it states is set, and the game goes on from there."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import structs

from revenue.board.rules import MINORS
from revenue.errors import IllegalAction, InputError, inside
from revenue.game import events, presets
from revenue.game.actions import BANK, Correct
from revenue.game.state import Holder, State
from revenue.game.steps import auction, buying, discard
from revenue.game.steps.step import NEXT_TURN, any_of
from revenue.game.tabletop import pieces, rounds, seating, stakes, statements
from revenue.game.tabletop.lines import Json
from revenue.game.tabletop.statements import Stated
from revenue.text import OURS, Message

_ORDER_OF_PLAY = {"round", "turn", "waiting", "passes"}


def correct(state: State, action: Correct) -> None:
    if not action.agreed and not state.rules.keeps_score:
        raise IllegalAction("18.3", "add 'agreed' if all players agree to the correction")
    stated, before = statements.read(action.lines, OURS), state.copy()
    seats = {player["name"]: rounds.seat_of(state, player["name"], "") for player in stated.players}
    state.record(events.Corrected(Message("{:correction}", action.lines)))
    with _refusing():
        _check_moment(state, stated)
        stakes.set_companies(state, stated, seats)
        pieces.set_map(state, stated)
        pieces.set_trains(state, stated)
        stakes.set_shares(state, stated, seats)
        stakes.set_prices(state, stated)
        stakes.check_floats(state, before)
        _set_cash(state, stated, seats)
        _set_bankruptcies(state, stated, seats)
        if state.merger is not None:
            _check_merger(state, before)
        if state.auction is not None:
            _go_on_with_auction(state, before, stated.facts)
        elif not state.ending:
            _go_on(state, before, stated.facts)
        _set_seats(state, stated, seats)
    newly_over = set(state.crowded()) - set(before.crowded())
    if state.step != "discard" and (newly_over or state.step != before.step) and state.crowded():
        discard.then(state, state.step)


@contextmanager
def _refusing() -> Iterator[None]:
    """What is bad input in a table's file is a refused move in a game."""
    try:
        yield
    except InputError as error:
        place = "tokens" if error.place.startswith("companies.") else error.place
        place = "tiles" if place.startswith(("lay.", "tiles.")) else place
        raise IllegalAction("18.3", inside(place, error.message)) from None


def _check_moment(state: State, stated: Stated) -> None:
    moves_on = bool(_ORDER_OF_PLAY & stated.facts.keys())
    if state.ending and (moves_on or (state.bank_broken and stated.facts.get("broken") is False)):
        raise InputError("the game is over; undo its last move to go on")
    if state.merger is not None and moves_on:
        raise _undecided(state)
    if state.auction is not None and (
        stated.facts.keys() & {"round", "phase", "pool_trains"}
        or any(name not in MINORS or "trains" in parts for name, parts in stated.companies.items())
        or any("bankrupt" in player for player in stated.players)
    ):
        raise InputError("the auction goes on until every minor has an owner")


def _undecided(state: State) -> InputError:
    return InputError(f"{state.label(state.actor)} must first decide about its token")


def _check_merger(state: State, before: State) -> None:
    """A founding or an exchange is half done, and its other half counts on what it found."""

    def counted_on(one: State) -> object:
        tokens = {name: one.tokens(name) for name in one.presidents}
        owners = [one.minors(one.turn), one.turn in one.bankrupt]
        return one.board.tiles, one.phase.late, tokens, owners, one.corporations[name].certificates

    name = str(state.merger and state.merger.corporation)
    if name not in state.corporations or counted_on(state) != counted_on(before):
        raise _undecided(before)
    unpaid = "home" in (state.step, state.after_discards) and not state.rules.fee_before_home
    if unpaid and state.cash[name] < presets.TOKEN_FEE:
        raise InputError(f"{state.label(name)} has still to pay {presets.TOKEN_FEE} for its tokens")


def _set_cash(state: State, stated: Stated, seats: dict[str, int]) -> None:
    given: dict[Holder, int] = {seats[p["name"]]: p["cash"] for p in stated.players if "cash" in p}
    given |= {name: parts["cash"] for name, parts in stated.companies.items() if "cash" in parts}
    bank, facts = state.cash[BANK], stated.facts
    buyers = {seats[p["name"]] for p in stated.players if state.auction and p.get("minors")}
    # What the bank gets comes first, so that it breaks only by the sum of it all.
    for holder in sorted(given, key=lambda holder: given[holder] - state.cash[holder]):
        more = given[holder] - state.cash[holder]
        payer, payee = (BANK, holder) if more > 0 else (holder, BANK)
        cause: events.Cause = "auction" if holder in buyers and more < 0 else "correction"
        state.pay(payer, payee, abs(more), cause, holder if isinstance(holder, str) else "")
    rest = presets.BANK - sum(cash for holder, cash in state.cash.items() if holder != BANK)
    if state.cash[BANK] < min(bank, -seating.DEEPEST_DEBT):
        richest = max(given, key=given.__getitem__)
        held = f"the players and companies would hold {presets.BANK - rest}"
        fault = f"{held}, far more than the game's money of {presets.BANK}"
        raise InputError(f"{fault}; check the {given[richest]} of {state.label(richest)}")
    if facts.get("bank") is not None:
        state.cash[BANK] = facts["bank"]
        state.events += map(events.Remark, seating.miscount(facts["bank"], rest))
    if state.cash[BANK] < 0 and facts.get("broken") is False:
        raise InputError(f"it owes {-state.cash[BANK]}, so it is broken", "bank")
    mended = bank < 0 <= state.cash[BANK] and not state.ending
    broken = facts.get("broken", state.cash[BANK] < 0 or (state.bank_broken and not mended))
    if broken != state.bank_broken:
        state.bank_broken = broken
        state.record(events.BankBroke() if broken else events.BankMended())


def _set_bankruptcies(state: State, stated: Stated, seats: dict[str, int]) -> None:
    for seat in (seats[player["name"]] for player in stated.players if "bankrupt" in player):
        if seat not in state.bankrupt:
            state.bankrupt |= {seat}
            state.record(events.WentBankrupt(seat))
        if len(state.names) - len(state.bankrupt) < 2:
            raise InputError("the game is over once all but one are bankrupt; 'end' scores it")
    for seat in state.bankrupt & {*seats.values()}:
        if held := [*state.minors(seat), *(c for c in state.corporations if state.shares(seat, c))]:
            raise InputError(f"is bankrupt, yet holds {state.label(held[0])}", state.label(seat))


def _go_on_with_auction(state: State, before: State, facts: Json) -> None:
    lot = state.auction
    assert lot is not None
    lots = len(state.presidents.keys() - before.presidents.keys())
    if lots and (lot.minor is None or lot.minor in state.presidents):
        # Each of them had its chooser, and the last one may decide the priority.
        state.auction = structs.replace(lot, chooser=lot.chooser + lots - 1)
        auction.next_lot(state)
    if (lot := state.auction) is None:
        if "turn" in facts:
            rounds.set_round(state, "OR 1.1", under_way=True)
            state.record(events.RoundBegan(state.round_name))
            rounds.give_turn(state, facts["turn"])
        return
    if "turn" in facts:
        state.turn = rounds.seat_of(state, facts["turn"], "turn")
        if state.turn == lot.leader or state.turn in lot.out:
            cause = "has the highest bid" if state.turn == lot.leader else "has passed"
            raise InputError(f"{state.label(state.turn)} {cause} on minor {lot.minor}", "turn")
        if lot.minor is None:
            state.auction = structs.replace(lot, chooser=state.turn)
    if lot.leader is not None and state.cash[lot.leader] < (bid := lot.price - presets.RAISE):
        raise InputError(f"{state.label(lot.leader)} has bid {bid} for minor {lot.minor}")


def _go_on(state: State, before: State, facts: Json) -> None:
    if state.round == "operating":
        _reorder(state, before)
    elif state.turn in state.bankrupt:
        state.step = NEXT_TURN
    if "round" in facts:
        rounds.set_round(state, facts["round"], under_way="turn" in facts)
        if "turn" in facts:
            state.record(events.RoundBegan(state.round_name))
    if "turn" in facts:
        rounds.give_turn(state, facts["turn"])
    if state.owes_train and not (state.operating and any_of(buying.purchases(state))):
        state.owes_train = False


def _reorder(state: State, before: State) -> None:
    """The companies still to operate follow their prices. One that has just floated joins them."""
    order, earlier = state.operating_order(), before.operating_order()
    if order != earlier:
        floated = (name for name in state.corporations if name not in earlier)
        due = {*state.waiting, *(name for name in floated if not state.corporations[name].operated)}
        state.waiting = tuple(name for name in order if name in due)
    if state.operating not in order:
        state.operating, state.step = "", NEXT_TURN
    elif state.operating in state.corporations and state.step in ("track", "token", "run"):
        state.first_turn = not state.corporations[state.operating].operated


def _set_seats(state: State, stated: Stated, seats: dict[str, int]) -> None:
    facts = stated.facts
    if facts.get("priority"):
        state.priority = rounds.seat_of(state, facts["priority"], "priority")
        if state.step == "shares" and state.last_to_act is None and not state.passes:
            state.turn = state.solvent_from(state.priority)[0]  # nobody has had a turn yet
    if facts.get("first_five"):
        if not state.phase.late:
            raise InputError("none has been bought", "first 5-train")
        state.first_five = rounds.seat_of(state, facts["first_five"], "first 5-train")
    if "waiting" in facts:
        rounds.set_waiting(state, facts["waiting"])
    if "passes" in facts:
        rounds.set_passes(state, facts["passes"])
    for player in stated.players:
        if "sold" in player:
            rounds.set_sold(state, seats[player["name"]], player["sold"])
