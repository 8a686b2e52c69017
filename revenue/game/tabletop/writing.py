"""Writes a table down: in full from a game's state, and as the text that people type."""

import json
import re
from collections.abc import Iterator
from textwrap import wrap

from msgspec import structs

from revenue.board.names import token_text
from revenue.board.position import Position
from revenue.board.rules import MINORS, company_label
from revenue.game.actions import BANK, POOL, TREASURY
from revenue.game.state import State
from revenue.game.table_format import WrittenCompany, WrittenPlayer, WrittenTable
from revenue.game.tabletop import rounds
from revenue.text import BOX, coordinate, in_use, short_name

_BLANK = "?"


def written_down(state: State, round_name: str, *, turn: bool) -> WrittenTable:
    """With all that is known spelt out. Without `turn`, the round is about to begin."""
    trading = turn and state.round == "stock"
    players = (
        WrittenPlayer(
            name,
            state.cash[seat],
            {c: 10 * n for c in state.by_price() if (n := state.shares(seat, c))},
            seat in state.bankrupt,
            tuple(c for c in state.by_price() if trading and (seat, c) in state.sold_in_round),
        )
        for seat, name in enumerate(state.names)
    )
    buyer = state.first_five if state.minors() else None
    if turn and state.round == "final exchange":
        buyer = None  # it has begun
    return WrittenTable(
        "18eu-table",
        round_name,
        tuple(players),
        tuple(_company(state, name) for name in (*state.by_price(), *state.minors())),
        state.board.to_dict()["tiles"],
        state.rules.name,
        state.rules.options,
        state.board.phase,
        state.cash[BANK],
        state.bank_broken,
        state.names[state.priority % len(state.names)],
        None if buyer is None else state.names[buyer],
        tuple(train.name for train in state.pool_trains),
        (state.operating or state.names[state.turn]) if turn else None,
        state.waiting if turn and _needs_waiting(state) else None,
        state.passes if trading else None,
    )


def _needs_waiting(state: State) -> bool:
    if not state.operating:
        return False
    if state.waiting != rounds.in_order(state):
        return True
    return bool(rounds.may_have_operated(state)) and not state.still_unsure()


def round_text(state: State) -> str:
    """The round's name. The final exchange takes the number of the stock round after it."""
    if state.round != "final exchange":
        return state.round_name
    return structs.replace(state, round="stock").round_name.replace("SR", "final exchange")


def _company(state: State, name: str) -> WrittenCompany:
    president = state.names[state.presidents[name]]
    company = structs.replace(
        _pieces(state.board, name), president=president, cash=state.cash[name]
    )
    if name in MINORS:
        return company
    return structs.replace(
        company,
        price=state.price(name),
        row=state.corporations[name].cell[0] + 1,
        pool=10 * state.shares(POOL, name),
        treasury=10 * state.shares(TREASURY, name),
        operated=state.corporations[name].operated,
    )


def _pieces(board: Position, name: str) -> WrittenCompany:
    company = board.companies[name]
    tokens = () if name in MINORS else company.tokens
    return WrittenCompany(
        name, trains=company.trains, tokens=tuple(token_text(t, board.tiles) for t in tokens)
    )


def form_text(position: Position) -> str:
    """A table with the board filled in, and a question mark for all that a position lacks."""
    companies = tuple(_pieces(position, name) for name in position.companies)
    players = WrittenPlayer("Ann"), WrittenPlayer("Bo")
    tiles = position.to_dict()["tiles"]
    table = WrittenTable("18eu-table", _BLANK, players, companies, tiles, position.rules)
    how = [
        "# Fill in each question mark, and give each player a line in seating order, as in",
        f"#   player Ann: cash 320, {short_name('BNR')} 60%, FS 10%, minors 2 7",
        "# The round is the one about to begin: OR 5.1, OR 5.2, SR 5 or final exchange.",
        "# In the middle of a round, add whose turn it is, as in 'turn: FS' or 'turn: Ann'.",
    ]
    return "\n".join([*how, typed_table(table)])


def typed_table(table: WrittenTable) -> str:
    """In the labels that are in use, which the text then names."""
    blocks = (
        _heading(table),
        (_player_line(table, player) for player in table.players),
        (_company_line(company) for company in table.companies),
        _tile_lines(table),
    )
    return "\n\n".join(filter(None, map("\n".join, blocks))) + "\n"


def _heading(table: WrittenTable) -> Iterator[str]:
    if in_use() == BOX:
        yield f"labels: {BOX}"
    yield f"round: {table.round}"
    if table.turn is not None:
        operating = table.round.startswith("OR")
        yield f"turn: {company_label(table.turn) if operating else _name(table.turn)}"
    if table.waiting is not None:
        yield f"waiting: {' '.join(map(short_name, table.waiting)) or 'none'}"
    if table.passes is not None:
        yield f"passes: {table.passes}"
    yield f"rules: {table.rules}"
    if table.options:
        yield f"options: {', '.join(table.options)}"
    if table.bank is not None:
        yield f"bank: {table.bank}, broken" if table.broken else f"bank: {table.bank}"
    yield f"priority: {_name(table.priority) if table.priority else _BLANK}"
    if table.first_five:
        yield f"first 5-train: {_name(table.first_five)}"
    if table.pool_trains:
        yield f"pool trains: {' '.join(table.pool_trains)}"


def _name(name: str) -> str:
    if re.fullmatch(r"\w([\w .'-]*\w)?", name) and "  " not in name:
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())


def _player_line(table: WrittenTable, player: WrittenPlayer) -> str:
    own = [company.name for company in table.companies if company.president == player.name]
    minors = [name for name in own if name in MINORS]
    parts = [f"cash {_figure(player.cash)}"]
    if player.bankrupt:
        parts.append("bankrupt")
    parts += [
        f"{short_name(name)} {part}%{'*' if name in own else ''}"
        for name, part in player.shares.items()
    ]
    if minors:
        parts.append(f"minors {' '.join(minors)}")
    if player.sold:
        parts.append(f"sold {' '.join(map(short_name, player.sold))}")
    return f"player {_name(player.name)}: {', '.join(parts)}"


def _company_line(company: WrittenCompany) -> str:
    parts = [f"cash {_figure(company.cash)}"]
    if company.name not in MINORS:
        parts.insert(0, f"price {_figure(company.price)} row {_figure(company.row)}")
        unsold = {POOL: company.pool, TREASURY: company.treasury}
        parts += [f"{where} {_figure(part)}%" for where, part in unsold.items() if part != 0]
    pieces = {"trains": company.trains, "tokens": [*map(coordinate, company.tokens)]}
    parts += [f"{word} {' '.join(own)}" for word, own in pieces.items() if own]
    if company.operated is False:
        parts.append("new")
    elif company.operated and (company.treasury or 0) > 50:
        parts.append("operated")
    return f"{company_label(company.name)}: {', '.join(parts)}"


def _tile_lines(table: WrittenTable) -> list[str]:
    items = ", ".join(f"{coordinate(hex_id)}_{laid}" for hex_id, laid in table.tiles.items())
    return [f"tiles: {line.replace('_', ' ').rstrip(',')}" for line in wrap(items, 72)]


def _figure(value: int | None) -> str:
    return _BLANK if value is None else str(value)
