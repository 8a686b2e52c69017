"""From a written table to the state of the game, naming whatever does not add up."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from revenue.board import names, reach
from revenue.board.hexes import MINOR_HOMES, Token
from revenue.board.lays import city_moves
from revenue.board.position import Position
from revenue.board.rules import CORPORATION_TOKENS, DEFAULT_RULES, MINORS, company_label
from revenue.board.tiles import TILES
from revenue.board.validation import refuse_crowding, tile_doubts
from revenue.errors import InputError
from revenue.game import presets, shares
from revenue.game.actions import BANK
from revenue.game.state import State
from revenue.game.table_format import WrittenCompany, WrittenTable
from revenue.game.tabletop import fleet, holdings, rounds
from revenue.game.tabletop.remedies import remedy
from revenue.game.tabletop.rounds import exchange_is_due, seat_of
from revenue.text import coordinate, short_name

MISCOUNT = 500  # a bank that is further off than this means a slip in the table
DEEPEST_DEBT = presets.BANK // 2  # a broken bank that owes more needs its figure spelt out


class Seated(NamedTuple):
    state: State  # just before its round opens, or at the start of its turn
    warnings: list[str]


def seat(table: WrittenTable, players: tuple[str, ...]) -> Seated:
    """`players` are the table's names, checked."""
    gaps: list[str] = []  # what only a guess could fill; all are named at once
    companies = _companies(table)
    state = _empty(table, players, companies)
    held = _holdings(state, table, companies)
    for name, company in companies.items():
        named = None if company.president is None else seat_of(state, company.president, name)
        if name in MINORS:
            _open_minor(state, company, named)
        else:
            state.open_company(name, holdings.president_of(state, name, held[name], named))
            state.arrivals += 1
            founded = holdings.corporation_of(state, company, held[name], gaps)
            state.corporations = {**state.corporations, name: founded}
        place_tokens(state, company)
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
    rounds.set_round(state, table.round, under_way=table.turn is not None)
    warnings += _set_starters(state, table, gaps)
    warnings += _set_turn(state, table)
    if rounds.coming(state).round == "operating":
        fleet.refuse_excess(state, companies)
    if gaps:
        raise InputError(". ".join(gaps))
    return Seated(state, [*warnings, *map(str, tile_doubts(state.board))])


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
    number_tiles(state)
    return state


def number_tiles(state: State) -> None:
    """Give each tile on the map that has no copy yet the first free one."""
    tiles = state.board.tiles
    for hex_id, laid in tiles.items():
        if hex_id in state.copies:
            continue
        places = [other for other, there in tiles.items() if there.tile == laid.tile]
        if len(places) > TILES[laid.tile].count:
            where = f"{len(places)} times, on {', '.join(map(coordinate, places))}"
            have = f"the game has {TILES[laid.tile].count}"
            raise InputError(f"tile {laid.tile} is laid {where}; {have}", "tiles")
        copy = min(set(range(len(places))) - {state.copies.get(other) for other in places})
        state.copies = {**state.copies, hex_id: copy}
        if state.rules.charge_on_copy and (cost := reach.lay_cost(hex_id, laid)):
            state.charges = {**state.charges, (laid.tile, copy): cost}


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


def place_tokens(state: State, company: WrittenCompany) -> None:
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
        zero = remedy("'cash 0'", "0")
        gaps.append(f"{', '.join(blank)}: add the cash, or {zero} if there is none")
        return []
    # Players whose bank is empty pay from other money, and do not count how much.
    counted = None if table.bank == 0 and (table.broken or rest < 0) else table.bank
    if counted is None and rest < (-DEEPEST_DEBT if table.broken or table.bank == 0 else 0):
        way = remedy(f"write 'bank: {rest}'", f"give {rest} as the bank")
        richest = max(state.cash, key=state.cash.__getitem__)
        raise InputError(
            f"the players and companies hold {presets.BANK - rest}, more than the game's money of "
            f"{presets.BANK}; check the cash ({state.label(richest)} has {state.cash[richest]}), "
            f"or {way} if the bank is broken and owes that much"
        )
    bank = state.cash[BANK] = rest if counted is None else counted
    state.bank_broken = table.broken or bank < 0
    return miscount(bank, rest)


def miscount(bank: int, rest: int) -> list[str]:
    """Judges the bank as it was counted against what all others leave. Returns any warning."""
    if bank == rest:
        return []
    off = f"{abs(bank - rest)} {'more' if bank > rest else 'less'} than the {rest}"
    told = f"has {bank}, which is {off} that the players and companies leave of {presets.BANK}"
    if abs(bank - rest) > MISCOUNT:
        raise InputError(f"{told}; check the cash", "bank")
    return [f"the bank {told}; the game goes on with {bank}"]


def _set_turn(state: State, table: WrittenTable) -> list[str]:
    """Returns a warning where the turns that went before are left open."""
    warnings = []
    if table.turn is not None:
        rounds.give_turn(state, table.turn)
    if table.waiting is not None:
        rounds.set_waiting(state, table.waiting)
    else:
        state.unsure = rounds.may_have_operated(state)
    if state.unsure:
        warnings.append(rounds.who_has_operated(state))
    if table.passes is not None:
        rounds.set_passes(state, table.passes)
    elif state.step == "shares" and (table.priority is None or state.turn != state.priority):
        # As with the priority itself, this says only who is asked, and moves no money.
        warnings.append("the passes in a row, which decide the priority, are taken to be 0")
    for number, player in enumerate(table.players):
        rounds.set_sold(state, number, player.sold)
    return warnings


def _set_starters(state: State, table: WrittenTable, gaps: list[str]) -> list[str]:
    """Who starts the final exchange and the next stock round. Returns any warning."""
    if exchange_is_due(state) and state.round != "final exchange":
        state.first_five = _first_five(state, table.first_five, gaps)
    if table.priority is not None:
        state.priority = seat_of(state, table.priority, "priority")
    elif state.round == "stock" and table.turn is not None:
        return []  # the last to act decides who has it next
    elif not state.bank_broken:
        if not _sales_may_be_forced(state):
            return [f"the priority is not given; taken to be with {state.label(0)}"]
        way = remedy("add 'priority: NAME'", "say who has it")
        gaps.append(f"priority: {way}, since the order of sales decides their prices")
    return []


def _sales_may_be_forced(state: State) -> bool:
    """Otherwise the priority says only who is asked first, and moves no money by itself."""
    return exchange_is_due(state) or any(
        shares.certificate_room(state, seat) < 0
        or any(state.shares(seat, name) > presets.HOLDING_LIMIT for name in state.corporations)
        for seat in range(len(state.names))
    )


def _first_five(state: State, named: str | None, gaps: list[str]) -> int:
    if named is not None:
        return seat_of(state, named, "first 5-train")
    owners = (name for name, company in state.board.companies.items() if "5" in company.trains)
    seats = list(dict.fromkeys(state.presidents[name] for name in owners))
    if len(seats) != 1:
        way = remedy("add 'first 5-train: NAME'", "name its buyer")
        gaps.append(f"first 5-train: {way}, who starts the final exchange")
    return seats[0] if seats else 0
