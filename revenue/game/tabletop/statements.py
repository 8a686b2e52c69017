"""The text of a correction: lines of a table, each with only the parts that change."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from revenue.board import names
from revenue.board.rules import COMPANIES, MINORS, company_label
from revenue.errors import InputError, quote
from revenue.game.actions import POOL, TREASURY
from revenue.game.tabletop import phrases
from revenue.game.tabletop.holdings import tenths
from revenue.game.tabletop.lines import Json, Reader, key_and_value
from revenue.game.tabletop.phrases import QUOTED
from revenue.game.tabletop.sheets import MAX_LINE, plain_lines
from revenue.text import OURS, LabelSet, coordinate, in_use, part, short_name, using

_PIECE = re.compile(rf'(?:{QUOTED}|[^;"]|")+')
_TRANSFER = re.compile(rf'(?i)([^:="]+?) +from +({QUOTED}|[^"]+?) +to +({QUOTED}|[^":]+)')
_MAX_TRANSFER = 300  # letters: two long names and a few words
_FORMS = "as in 'set player Ann: cash 320', 'set FS: trains 5 P' or 'move FS from Ann to Bo'"


class Transfer(NamedTuple):
    corporation: str
    shares: int
    giver: str  # as it is written: a player's name, POOL or TREASURY
    taker: str


class Stated(NamedTuple):
    """By the fields of `WrittenTable`, of which each has only those that were given."""

    facts: Json
    players: list[Json]
    companies: dict[str, Json]
    transfers: list[Transfer]


def restated(text: str, read_in: LabelSet, written_in: LabelSet) -> str:
    """In one spelling, so that a saved correction does not depend on how it was typed."""
    stated = read(text, read_in)
    with using(written_in):
        lines = "; ".join(_lines(stated))
    if not lines:
        raise InputError(f"say what changes, {_FORMS}")
    return lines


@part("correction")
def as_shown(lines: str) -> str:
    return lines if in_use() == OURS else restated(lines, OURS, in_use())


def read(text: str, labels: LabelSet) -> Stated:
    if len(text) > MAX_LINE:
        raise InputError(f"a correction is longer than the limit of {MAX_LINE:,} letters")
    reader, entries, transfers = Reader(), list[tuple[str, str]](), []
    with using(labels):
        for piece in (p.strip() for line in plain_lines(text) for p in _PIECE.findall(line)):
            if len(piece) <= _MAX_TRANSFER and (found := _TRANSFER.fullmatch(piece)):
                transfers.append(_transfer(*found.groups()))
            elif entry := key_and_value(piece):
                entries.append(entry)
            elif entries:
                entries[-1] = entries[-1][0], f"{entries[-1][1]}, {piece}"
            elif piece:
                raise InputError(f"cannot read {quote(piece)}; write a table's line, {_FORMS}")
        for key, value in entries:
            if key.lower() in ("rules", "option", "options", "labels"):
                raise InputError(f"a game keeps the {key.lower()} that it began with")
            reader.read(key, value)
            reader.described.clear()  # here a company may have several lines
        reader.name_turn()
    companies = {name: parts for name, parts in reader.companies.items() if len(parts) > 1}
    return Stated(reader.facts, reader.players, companies, transfers)


def _transfer(what: str, giver: str, taker: str) -> Transfer:
    what = re.sub(r"(?i)^(an?|one) (share of )?|(?<=[a-z]) share$", "", what)
    held = list(phrases.holdings(what if re.search("[0-9]", what) else f"{what} 1"))
    if len(held) != 1 or not held[0][1]:
        raise InputError(f"cannot read {quote(what)}; write 'move FS 20% from Ann to Bo'")
    corporation, percent, _ = held[0]
    return Transfer(corporation, tenths(percent, corporation), _holder(giver), _holder(taker))


def _holder(text: str) -> str:
    place = re.sub("^(the|its) ", "", text.lower())
    return place if place in (POOL, TREASURY) else _name(phrases.player(text))


def _name(name: str) -> str:
    """Quoted wherever it could be taken for a word of the line."""
    if re.fullmatch(r"\w+", name) and name.lower() not in ("agreed", POOL, TREASURY):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())


def _lines(stated: Stated) -> Iterator[str]:
    for name, shares, giver, taker in stated.transfers:
        yield f"{short_name(name)} {10 * shares}% from {giver} to {taker}"
    told = set()  # the companies whose president is in a player's line
    for player in stated.players:
        own = {n for n, c in stated.companies.items() if c.get("president") == player["name"]}
        told |= own & {*player["shares"], *player.get("minors", ())}
        if parts := ", ".join(_of_player(player, own)):
            yield f"player {_name(player['name'])}: {parts}"
    for name, company in stated.companies.items():
        if parts := ", ".join(_of_company(company, name in told)):
            yield f"{company_label(name)}: {parts}"
    yield from _of_facts(stated.facts)


def _listed(words: list[str]) -> str:
    return " ".join(words) or "none"


def _of_player(player: Json, own: set[str]) -> Iterator[str]:
    if "cash" in player:
        yield f"cash {player['cash']}"
    for name, percent in player["shares"].items():
        yield f"{short_name(name)} {percent}%{'*' if name in own else ''}"
    if "minors" in player:
        yield f"minors {_listed(player['minors'])}"
    if "sold" in player:
        yield f"sold {_listed([short_name(name) for name in player['sold']])}"
    if "bankrupt" in player:
        yield "bankrupt"


def _of_company(company: Json, president_told: bool) -> Iterator[str]:
    yield from (f"{key} {company[key]}" for key in ("price", "row", "cash") if key in company)
    yield from (f"{key} {company[key]}%" for key in (POOL, TREASURY) if key in company)
    if "trains" in company:
        yield f"trains {_listed(company['trains'])}"
    if "tokens" in company:
        yield f"tokens {_listed([coordinate(token) for token in company['tokens']])}"
    if "operated" in company:
        yield "operated" if company["operated"] else "new"
    if "closed" in company:
        yield "closed"
    if "president" in company and not president_told:
        title = "owner" if company["name"] in MINORS else "president"
        yield f"{title} {_name(company['president'])}"


def _of_facts(facts: Json) -> Iterator[str]:
    if tiles := facts["tiles"]:
        laid = (f"{coordinate(hex_id)} {tile or 'none'}" for hex_id, tile in tiles.items())
        yield f"tiles: {', '.join(laid)}"
    if "pool_trains" in facts:
        yield f"pool trains: {_listed(facts['pool_trains'])}"
    bank = [] if facts.get("bank") is None else [str(facts["bank"])]
    if "broken" in facts:
        bank.append("broken" if facts["broken"] else "not broken")
    if bank:
        yield f"bank: {', '.join(bank)}"
    if "phase" in facts:
        yield f"phase: {names.read_phase(facts['phase'], 'phase')}"
    for key, word in (("priority", "priority"), ("first_five", "first 5-train")):
        if facts.get(key):
            yield f"{word}: {_name(facts[key])}"
    if "round" in facts:
        yield f"round: {facts['round']}"
    if turn := facts.get("turn"):
        yield f"turn: {short_name(turn) if turn in COMPANIES else _name(turn)}"
    if "waiting" in facts:
        yield f"waiting: {_listed([short_name(name) for name in facts['waiting']])}"
    if "passes" in facts:
        yield f"passes: {facts['passes']}"
