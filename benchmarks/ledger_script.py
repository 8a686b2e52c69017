"""The moves of a game as a script for the ledger, by which it is fitted and tested."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from revenue import Played
from revenue.board.rules import MINORS, PULLMAN
from revenue.forecasting import interface as kinds
from revenue.forecasting.playouts import Playouts
from revenue.forecasting.tables import FIRM_NUMBERS, TRAIN_NUMBERS, cell_number
from revenue.game import events
from revenue.game.actions import BANK, POOL, TREASURY, Exchange
from revenue.game.market import PAR_CELLS

_SOURCES = {BANK: kinds.BANK, POOL: kinds.POOL, TREASURY: kinds.TREASURY, **FIRM_NUMBERS}


class Note(NamedTuple):
    """As in the ledger's interface."""

    kind: int
    firm: int = 0
    other: int = 0
    item: int = 0
    amount: int = 0


def give_script(playouts: Playouts, notes: Sequence[Note]) -> None:
    ledger = playouts.ledger
    ledger.script[: len(notes)], ledger.script_length = notes, len(notes)


def notes_of(played: Played) -> list[Note]:
    """All that a move did, but for track, tokens and the auction."""
    notes = [note for event in played.after.latest_events for note in _notes(played, event)]
    if notes and notes[0].kind == kinds.BANKRUPT:  # the ledger has the sales first
        sales = sum(note.kind == kinds.SELL for note in notes)
        notes.insert(sales, notes.pop(0))
    return notes


def _notes(played: Played, event: events.Event) -> Iterator[Note]:
    action = played.action
    match event:
        case events.RevenueShared(name, _, paid, kept):
            yield Note(kinds.PAY, FIRM_NUMBERS[name], item=paid + kept, amount=paid)
        case events.TrainMoved(train, source, name, "purchase", price):
            firm, item = FIRM_NUMBERS[name], TRAIN_NUMBERS[train]
            yield Note(kinds.BUY_TRAIN, firm, _SOURCES[source], item, price)
        case events.TrainMoved(train, name, _, "discard" | "return" as cause):
            # The ledger returns a second Pullman by itself.
            kept_one = (
                name in played.after.companies and PULLMAN in played.after.company(name).trains
            )
            if cause == "discard" or not kept_one:
                yield Note(kinds.DISCARD, FIRM_NUMBERS[name], item=TRAIN_NUMBERS[train])
        case events.SharesMoved():
            yield from _share_notes(event)
        case events.MinorAbsorbed(_, minor, name):
            yield Note(kinds.MERGE, FIRM_NUMBERS[name], kinds.TREASURY, FIRM_NUMBERS[minor])
        case events.Closed(minor) if isinstance(action, Exchange) and action.source == POOL:
            firm = FIRM_NUMBERS[action.corporation]
            yield Note(kinds.MERGE, firm, kinds.POOL, FIRM_NUMBERS[minor])
        case events.Closed(name) if name in MINORS and played.before.step != "train":
            yield Note(kinds.CLOSE, FIRM_NUMBERS[name])
        case events.TokenMoved(name) if played.before.step == "home":
            if not isinstance(action, Exchange):
                yield Note(kinds.HOME, FIRM_NUMBERS[name])
        case events.WentBankrupt(seat):
            yield Note(kinds.BANKRUPT, FIRM_NUMBERS[played.before.operating], item=seat)
        case events.PriorityGiven():
            yield Note(kinds.END_STOCK_ROUND)


def _share_notes(event: events.SharesMoved) -> Iterator[Note]:
    firm, shares = FIRM_NUMBERS[event.corporation], event.shares
    match event.cause, event.giver, event.taker:
        case "purchase", str(source), int(seat):
            yield Note(kinds.BUY_SHARE, firm, _SOURCES[source], seat)
        case "sale", int(seat), _:
            yield Note(kinds.SELL, firm, item=seat, amount=shares)
        case "founding", _, int(seat):
            yield Note(kinds.FOUND, firm, cell_number(PAR_CELLS[event.amount // 2]), seat)
        case (("issue" | "redemption"), giver, _):
            yield Note(kinds.ISSUE_SHARES, firm, amount=shares if giver == TREASURY else -shares)
