"""From a written table to the state of the game, naming whatever does not add up."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from revenue.board import names, reach
from revenue.board.hexes import MINOR_HOMES, Token
from revenue.board.lays import city_moves
from revenue.board.position import Position
from revenue.board.rules import CORPORATION_TOKENS, DEFAULT_RULES, MINORS, PHASES, company_label
from revenue.board.tiles import TILES
from revenue.board.validation import refuse_crowding, tile_doubts
from revenue.errors import InputError, quote
from revenue.game import events, flow, presets, shares
from revenue.game.actions import BANK
from revenue.game.state import State
from revenue.game.steps.step import NEXT_ROUND
from revenue.game.table_format import WrittenCompany, WrittenTable
from revenue.game.tabletop import fleet, holdings
from revenue.storage.reading import suggestion
from revenue.text import coordinate, short_name

MISCOUNT = 500  # a bank that is further off than this means a slip in the table
_DEEPEST_DEBT = presets.BANK // 2  # a broken bank that owes more needs its figure spelt out

_OPERATING = re.compile(r"(?:or|operating(?: round)?) ?(?:([1-9][0-9]{0,3}) ?[.,/-] ?)?([12])")
_STOCK = re.compile(r"(sr|stock|final exchange)(?: round)? ?([1-9][0-9]{0,3})?")


class Seated(NamedTuple):
    state: State  # just before its round opens; see `opened`
    warnings: list[str]


def seat(table: WrittenTable, players: tuple[str, ...]) -> Seated:
    """`players` are the table's names, checked."""
    gaps: list[str] = []  # what only a guess could fill; all are named at once
    companies = _companies(table)
    state = _empty(table, players, companies)
    held = _holdings(state, table, companies)
    for name, company in companies.items():
        named = None if company.president is None else _seat_of(state, company.president, name)
        if name in MINORS:
            _open_minor(state, company, named)
        else:
            state.open_company(name, holdings.president_of(state, name, held[name], named))
            state.arrivals += 1
            founded = holdings.corporation_of(state, company, held[name], gaps)
            state.corporations = {**state.corporations, name: founded}
        _place_tokens(state, company)
    doubts = (holdings.unaccounted(state, companies[c], held[c]) for c in state.corporations)
    gaps[:0] = filter(None, doubts)
    if not companies:
        raise InputError("no company is in play; a game that has not begun needs no table")
    try:
        refuse_crowding(state.board)
    except InputError as error:  # its place is a key of a position file
        raise InputError(error.message, "tokens") from None
    pooled = None if table.pool_trains is None else _trains(table.pool_trains, "pool")
    fleet.hand_out(state, {n: c.trains for n, c in companies.items()}, pooled, gaps)
    warnings = _count_money(state, table, companies, gaps)
    _set_round(state, table)
    warnings += _set_turns(state, table, gaps)
    if gaps:
        raise InputError(". ".join(gaps))
    return Seated(state, [*warnings, *map(str, tile_doubts(state.board))])


def opened(before: State) -> State:
    """The state at the first decision of the round."""
    state = before.copy()
    state.events = [events.GameBegan(coming(before).round_name, None)]
    flow.advance(state)
    return state


def coming(before: State) -> State:
    """Enough of the state in the round that is about to open to tell its name."""
    if before.operating_number < 2:
        return structs.replace(
            before, round="operating", operating_number=before.operating_number + 1
        )
    kind = "stock" if before.first_five is None else "final exchange"
    return structs.replace(before, round=kind, set_number=before.set_number + 1)


def _trains(given: tuple[str, ...], place: str) -> tuple[str, ...]:
    return tuple(names.read_train(train, place) for train in given)


def _companies(table: WrittenTable) -> dict[str, WrittenCompany]:
    companies = {}
    for company in table.companies:
        name = names.read_company(company.name, "companies")
        if name in companies:
            raise InputError(f"{company_label(name)} is given twice", "companies")
        trains = _trains(company.trains, company_label(name))
        companies[name] = structs.replace(company, name=name, trains=trains)
    return companies


def _empty(
    table: WrittenTable, players: tuple[str, ...], companies: dict[str, WrittenCompany]
) -> State:
    """The players and the tiles, and no company yet."""
    preset = DEFAULT_RULES if table.rules is None else names.read_rules(table.rules, "rules")
    trains = [train for company in companies.values() for train in company.trains]
    trains += _trains(table.pool_trains or (), "pool")
    options = fleet.options_for(presets.ruleset(preset, table.options).options, trains)
    rules = presets.ruleset(preset, options)
    try:
        board = Position.from_dict({"phase": "2", "rules": preset, "tiles": table.tiles})
    except InputError as error:
        # A position names a tile by its key in JSON, which the box's labels would leave as it is.
        key, _, hex_id = error.place.partition("tiles.")
        raise InputError(error.words, f"tiles: {coordinate(hex_id)}" if hex_id else key) from None
    given = None if table.phase is None else names.read_phase(table.phase, "phase")
    board = replace(board, phase=fleet.phase_of(given, trains, board.tiles))
    state = State(names=players, rules=rules, board=board, cash={})
    state.bankrupt = frozenset(i for i, player in enumerate(table.players) if player.bankrupt)
    if len(players) - len(state.bankrupt) < 2:
        raise InputError("the game is over once all but one are bankrupt", "players")
    used: Counter[str] = Counter()
    for hex_id, laid in board.tiles.items():
        state.copies = {**state.copies, hex_id: used[laid.tile]}
        used[laid.tile] += 1
        if rules.charge_on_copy and (cost := reach.lay_cost(hex_id, laid)):
            state.charges = {**state.charges, (laid.tile, state.copies[hex_id]): cost}
    for tile, number in used.items():
        if number > TILES[tile].count:
            where = ", ".join(coordinate(h) for h, laid in board.tiles.items() if laid.tile == tile)
            have = f"the game has {TILES[tile].count}"
            raise InputError(f"tile {tile} is laid {number} times, on {where}; {have}", "tiles")
    return state


def _seat_of(state: State, name: str, place: str) -> int:
    """A name may be in another letter case, if that leaves no doubt."""
    alike = [seat for seat, other in enumerate(state.names) if other.casefold() == name.casefold()]
    if not alike and (bare := name.rstrip(".,;!")) != name:
        return _seat_of(state, bare, place)
    seats = [state.names.index(name)] if name in state.names else alike
    if len(seats) != 1:
        raise InputError(f"no player is named {quote(name)}{suggestion(name, state.names)}", place)
    return seats[0]


def _holdings(
    state: State, table: WrittenTable, companies: dict[str, WrittenCompany]
) -> dict[str, dict[int, int]]:
    """For each corporation, the shares of each seat."""
    held: dict[str, dict[int, int]] = {name: {} for name in companies}
    for number, player in enumerate(table.players):
        who = state.label(number)
        for given, percent in player.shares.items():
            name = names.read_corporation(given, who)
            if not percent:
                continue
            if name not in companies:
                raise InputError(
                    f"holds {short_name(name)}, whose price, cash and trains are missing", who
                )
            if number in held[name] or player.bankrupt:
                fault = "is bankrupt, yet holds" if player.bankrupt else "has two holdings of"
                raise InputError(f"{fault} {short_name(name)}", who)
            held[name][number] = holdings.tenths(percent, f"{who}: {short_name(name)}")
    return held


def _open_minor(state: State, minor: WrittenCompany, owner: int | None) -> None:
    place = company_label(minor.name)
    if owner is None or owner in state.bankrupt:
        raise InputError(
            "its owner is missing" if owner is None else "its owner is bankrupt", place
        )
    if any(part is not None for part in (minor.price, minor.row, minor.pool, minor.treasury)):
        raise InputError("a minor has no shares and no price", place)
    state.open_company(minor.name, owner)


def _place_tokens(state: State, company: WrittenCompany) -> None:
    name, place = company.name, company_label(company.name)
    tokens = [names.read_token(text, state.board.tiles, place) for text in company.tokens]
    if name in MINORS:
        home = _home(state.board, name)
        if tokens not in ([], [home]):
            at = names.token_text(home, state.board.tiles)
            raise InputError(f"its one token stays in its home, {at}", place)
        tokens = [home]
    if not 1 <= len(tokens) <= CORPORATION_TOKENS:
        cause = f"it has 1 to {CORPORATION_TOKENS} tokens on the map, not {len(tokens)}"
        raise InputError(cause, place)
    for token in tokens:
        state.add_token(name, token)


def _home(board: Position, minor: str) -> Token:
    """A minor's city keeps its track, though a new tile may number the cities differently."""
    home = MINOR_HOMES[minor]
    if len(board.centres(home.hex)) == 1:
        return Token(home.hex)
    moves = city_moves(home.hex, None, board.tiles.get(home.hex))
    if moves is None:
        lost = f"{board.tiles[home.hex]} on {coordinate(home.hex)} does not keep the printed track"
        raise InputError(f"{lost}; check its rotation", "tiles")
    return Token(home.hex, moves[home.city])


def _count_money(
    state: State, table: WrittenTable, companies: dict[str, WrittenCompany], gaps: list[str]
) -> list[str]:
    """Returns a warning if the bank was counted a little differently."""
    for number, player in enumerate(table.players):
        if player.cash is None and not player.bankrupt:
            raise InputError("the player's cash is missing", state.label(number))
        state.cash[number] = player.cash or 0
    state.cash.update({name: company.cash or 0 for name, company in companies.items()})
    rest = presets.BANK - sum(state.cash.values())
    blank = [company_label(name) for name, company in companies.items() if company.cash is None]
    if blank and table.bank != rest:  # a bank that tallies proves that they have none
        gaps.append(f"{', '.join(blank)}: add the cash, or 'cash 0' if there is none")
        return []
    # Players whose bank is empty pay from other money, and do not count how much.
    counted = None if table.bank == 0 and (table.broken or rest < 0) else table.bank
    if counted is None and rest < (-_DEEPEST_DEBT if table.broken or table.bank == 0 else 0):
        richest = max(state.cash, key=state.cash.__getitem__)
        raise InputError(
            f"the players and companies hold {presets.BANK - rest}, more than the game's money of "
            f"{presets.BANK}; check the cash ({state.label(richest)} has {state.cash[richest]}), "
            f"or write 'bank: {rest}' if the bank is broken and owes that much"
        )
    bank = state.cash[BANK] = rest if counted is None else counted
    state.bank_broken = table.broken or bank < 0
    if bank == rest:
        return []
    off = f"{abs(bank - rest)} {'more' if bank > rest else 'less'} than the {rest}"
    told = f"has {bank}, which is {off} that the players and companies leave of {presets.BANK}"
    if abs(bank - rest) > MISCOUNT:
        raise InputError(f"{told}; check the cash", "bank")
    return [f"the bank {told}; the game goes on with {bank}"]


def _exchange_is_due(state: State) -> bool:
    return PHASES[state.board.phase].late and bool(state.minors())


def _set_round(state: State, table: WrittenTable) -> None:
    """Stand at the end of the round before, so that the engine opens this one as it always does."""
    text = " ".join(table.round.lower().split())
    if found := _OPERATING.fullmatch(text):
        state.set_number, state.operating_number = int(found[1] or 2), int(found[2]) - 1
        state.round = "operating" if state.operating_number else "stock"
        if over := state.crowded():
            limit = f"phase {state.board.phase} allows it {state.phase.train_limit(over[0])}"
            if state.rules.pullman_in_limit:
                limit += ", a Pullman included"
            raise InputError(f"it has too many trains; {limit}", company_label(over[0]))
    elif found := _STOCK.fullmatch(text):
        first = state.rules.first_stock_round
        state.set_number = max(1, int(found[2] or first) + 1 - first)
        state.round, state.operating_number = "operating", 2
        _check_stock_round(state, found[1] == "final exchange", _exchange_is_due(state))
    else:
        forms = "write 'OR 5.1', 'OR 5.2', 'SR 5' or 'final exchange'"
        raise InputError(f"cannot read {quote(table.round)}; {forms}", "round")
    state.step = NEXT_ROUND


def _set_turns(state: State, table: WrittenTable, gaps: list[str]) -> list[str]:
    """Who starts the final exchange and the next stock round. Returns any warning."""
    if _exchange_is_due(state):
        state.first_five = _first_five(state, table.first_five, gaps)
    if table.priority is not None:
        state.priority = _seat_of(state, table.priority, "priority")
    elif not state.bank_broken:
        if not _sales_may_be_forced(state):
            return [f"the priority is not given; taken to be with {state.label(0)}"]
        gaps.append("priority: add 'priority: NAME', since the order of sales decides their prices")
    return []


def _sales_may_be_forced(state: State) -> bool:
    """Otherwise the priority says only who is asked first, and moves no money by itself."""
    return _exchange_is_due(state) or any(
        shares.certificate_room(state, seat) < 0
        or any(state.shares(seat, name) > presets.HOLDING_LIMIT for name in state.corporations)
        for seat in range(len(state.names))
    )


def _check_stock_round(state: State, final: bool, due: bool) -> None:
    if state.bank_broken:
        cause = "a broken bank ends the game with its set of operating rounds"
        raise InputError(f"{cause}, so no other kind of round follows", "round")
    if due and not final:
        cause = "from phase 5 no minor is left in a stock round"
        raise InputError(f"{cause}; write 'final exchange' if that is still to come", "round")
    if final and not due:
        raise InputError("the final exchange needs phase 5 or later, and a minor", "round")


def _first_five(state: State, named: str | None, gaps: list[str]) -> int:
    if named is not None:
        return _seat_of(state, named, "first 5-train")
    owners = (name for name, company in state.board.companies.items() if "5" in company.trains)
    seats = list(dict.fromkeys(state.presidents[name] for name in owners))
    if len(seats) != 1:
        gaps.append("first 5-train: add 'first 5-train: NAME', who starts the final exchange")
    return seats[0] if seats else 0
