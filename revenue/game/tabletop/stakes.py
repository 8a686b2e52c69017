"""Corrects which companies are in play, who holds them, and at what price."""

from collections import Counter
from collections.abc import Iterator, Mapping

from revenue.board.rules import MINORS, company_label
from revenue.errors import InputError
from revenue.game import events, market, shares
from revenue.game.actions import POOL, TREASURY
from revenue.game.presets import POOL_LIMIT, UNSOLD_AT_FLOAT
from revenue.game.state import PRESIDENT, Corporation, Holder, State
from revenue.game.steps import auction
from revenue.game.table_format import WrittenCompany
from revenue.game.tabletop import holdings, phrases
from revenue.game.tabletop.lines import Json
from revenue.game.tabletop.rounds import seat_of
from revenue.game.tabletop.statements import Stated
from revenue.storage.reading import either
from revenue.text import short_name


def movements(
    before: Mapping[Holder, int], after: Mapping[Holder, int]
) -> Iterator[tuple[Holder, Holder, int]]:
    """From one count of equal pieces to another with the same sum: giver, taker and how many."""
    losses, gains = Counter(before) - Counter(after), Counter(after) - Counter(before)
    for pair, count in Counter(zip(losses.elements(), gains.elements(), strict=True)).items():
        yield *pair, count


def set_companies(state: State, stated: Stated, seats: dict[str, int]) -> None:
    """Close and open companies, and give minors to their owners."""
    for name, parts in stated.companies.items():
        if name in MINORS and parts.keys() & {"price", "row", POOL, TREASURY, "operated"}:
            raise InputError("a minor has no shares and no price", company_label(name))
        if "closed" in parts:
            _close(state, name, parts)
        elif name not in state.presidents:
            _open(state, name, parts)
        elif name in MINORS and "president" in parts:
            owner = _owner(state, name, parts)
            if owner != state.presidents[name]:
                shares.appoint(state, name, owner)
    for player in stated.players:
        listed = player.get("minors", MINORS)
        if left := [m for m in state.minors(seats[player["name"]]) if m not in listed]:
            ways = f"add '; minor {left[0]}: owner NAME' or '; minor {left[0]}: closed'"
            raise InputError(f"minor {left[0]} would have no owner; {ways}")


def _owner(state: State, name: str, parts: Json) -> int:
    seat = seat_of(state, parts["president"], company_label(name))
    if seat in state.bankrupt:
        raise InputError(f"{state.label(seat)} is bankrupt", company_label(name))
    return seat


def _close(state: State, name: str, parts: Json) -> None:
    if name not in state.presidents or len(parts) > 2:
        fault = "is not in play" if len(parts) == 2 else "has nothing else once it is closed"
        raise InputError(f"{company_label(name)} {fault}")
    state.record(events.Closed(name))
    state.close_company(name)
    if state.auction is not None:
        state.pool_trains = ()  # the minor is for sale again, with its train


def _open(state: State, name: str, parts: Json) -> None:
    if "president" not in parts or not (name in MINORS or parts.keys() >= {"price", "tokens"}):
        needs = "owner" if name in MINORS else "president, price and tokens"
        raise InputError(f"{company_label(name)} is not in play; to add it, give its {needs}")
    seat = _owner(state, name, parts)
    if state.auction is not None:
        auction.hand_over(state, name, seat)
    elif name in MINORS:
        state.open_company(name, seat)
        parts.setdefault("tokens", ())  # which stands for its home
    else:
        state.open_company(name, seat)
        state.arrivals += 1
        held: dict[Holder, tuple[int, ...]] = {seat: (PRESIDENT,), TREASURY: tuple(range(1, 9))}
        founded = Corporation(_cell(state, parts, None), state.arrivals, held)
        state.corporations = {**state.corporations, name: founded}
        state.record(events.SharesMoved(name, 2, TREASURY, seat, "correction"))
    state.record(events.PresidentChanged(name, seat))


def set_shares(state: State, stated: Stated, seats: dict[str, int]) -> None:
    touched = [
        *(name for name, parts in stated.companies.items() if name not in MINORS),
        *(transfer.corporation for transfer in stated.transfers),
        *(name for player in stated.players for name in player["shares"]),
    ]
    for name in dict.fromkeys(touched):
        parts = stated.companies.get(name, {})
        if "closed" in parts:
            continue
        if name not in state.corporations:
            needs = "to add it, give its president, price and tokens"
            raise InputError(f"{short_name(name)} is not in play; {needs}")
        holders: list[Holder] = [*range(len(state.names)), POOL, TREASURY]
        before = {holder: state.shares(holder, name) for holder in holders}
        after = _counted(state, name, before, stated, seats)
        if after != before or "president" in parts:
            _hand_out(state, name, before, after, parts)
        if after != before or "operated" in parts:
            _set_float(state, name, parts.get("operated", state.corporations[name].operated))


def _counted(
    state: State, name: str, before: dict[Holder, int], stated: Stated, seats: dict[str, int]
) -> dict[Holder, int]:
    """Each holder's shares. The treasury or the pool takes up a difference, if it is not stated."""
    after, parts, place = dict(before), stated.companies.get(name, {}), short_name(name)
    for moved in stated.transfers:
        if moved.corporation == name:
            giver, taker = _holder(state, moved.giver), _holder(state, moved.taker)
            if after[giver] < moved.shares:
                who = state.label(giver) if isinstance(giver, int) else f"the {giver}"
                raise InputError(
                    f"{who} holds {10 * after[giver]}%, not {10 * moved.shares}%", place
                )
            after[giver] -= moved.shares
            after[taker] += moved.shares
    for player in stated.players:
        if name in player["shares"]:
            after[seats[player["name"]]] = holdings.tenths(player["shares"][name], place)
    after |= {
        where: holdings.tenths(parts[where], place) for where in (POOL, TREASURY) if where in parts
    }
    # The place of the last correction comes first, so that one share can be moved in two steps.
    usual = state.taken_up_by.get(name, TREASURY if before[TREASURY] else POOL)
    for where in (usual, POOL if usual == TREASURY else TREASURY):
        rest = 10 - sum(after.values())
        room = max(POOL_LIMIT - after[POOL], 0) if where == POOL else 10
        if where not in parts and (taken := max(-after[where], min(rest, room))):
            after[where] += taken
            state.taken_up_by = {**state.taken_up_by, name: where}
    if sum(after.values()) != 10:
        written = WrittenCompany(name, pool=10 * after[POOL], treasury=10 * after[TREASURY])
        held = {seat: after[seat] for seat in range(len(state.names))}
        way = f"to pass one on, write 'move {place} from NAME to NAME'"
        raise InputError(f"{holdings.sum_text(state, written, held)}; {way}", place)
    if after[POOL] > max(POOL_LIMIT, before[POOL]) and not state.bankrupt:
        raise InputError(f"the pool would hold {10 * after[POOL]}%, and its limit is 50%", place)
    return after


def _holder(state: State, text: str) -> Holder:
    return text if text in (POOL, TREASURY) else seat_of(state, phrases.player(text), "")


def _hand_out(
    state: State, name: str, before: dict[Holder, int], after: dict[Holder, int], parts: Json
) -> None:
    held = {seat: after[seat] for seat in range(len(state.names)) if after[seat]}
    if gone := state.bankrupt & held.keys():
        raise InputError(f"{state.label(min(gone))} is bankrupt", short_name(name))
    president = state.presidents[name]
    named = president if after[president] == max(held.values(), default=0) else None
    if "president" in parts:
        named = _owner(state, name, parts)
    seat = holdings.president_of(state, name, held, named)
    for giver, taker, count in movements(before, after):
        state.record(events.SharesMoved(name, count, giver, taker, "correction"))
    if seat != president:
        shares.appoint(state, name, seat)
    state.update(name, certificates=holdings.numbered(after, seat), unregistered=())


def _set_float(state: State, name: str, operated: bool) -> None:
    """No money moves: a correction states all that it changes."""
    unsold = state.shares(TREASURY, name)
    floated = operated or unsold <= UNSOLD_AT_FLOAT
    if floated != state.corporations[name].floated:
        state.record(events.Floated(name) if floated else events.Unfloated(name))
    state.update(name, floated=floated, operated=operated)


def set_prices(state: State, stated: Stated) -> None:
    cells = {
        name: _cell(state, parts, state.corporations[name].cell)
        for name, parts in stated.companies.items()
        if parts.keys() & {"price", "row"}
    }
    for name, cell in cells.items():
        state.move_marker(name, cell)
        if list(cells.values()).count(cell) > 1:  # as in a table, the upper marker is listed first
            state.arrivals += 1
            state.update(name, arrival=state.arrivals)


def check_floats(state: State, before: State) -> None:
    """Until it floats, nothing moves a corporation's price or puts its shares in the pool."""
    for name, corporation in state.corporations.items():
        if corporation.floated or corporation == before.corporations.get(name):
            continue
        if corporation.cell not in market.PAR_CELLS.values():
            fault = "stands at a starting price"
        elif state.shares(POOL, name) and not state.bankrupt:
            fault = "has no share in the pool"
        else:
            continue
        cause = f"it has not floated, so it {fault}; add 'operated' if it has"
        raise InputError(cause, short_name(name))


def _cell(state: State, parts: Json, now: market.Cell | None) -> market.Cell:
    """A marker stays in its row where that has the price, and a new one starts at par."""
    name = parts["name"]
    price = parts["price"] if "price" in parts else state.price(name)
    cells = holdings.cells_of(state.rules, WrittenCompany(name, price=price, row=parts.get("row")))
    likely = [c for c in cells if (c[0] == now[0] if now else c in market.PAR_CELLS.values())]
    if len(cells) > 1 and not likely:
        rows = either(str(row + 1) for row, _ in cells)
        raise InputError(
            f"add the row of its price {price} (row {rows} from the top)", short_name(name)
        )
    return (likely or cells)[0]
