"""A game's events as the lines of its log."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from revenue.board.hexes import place_label, place_name
from revenue.board.rules import MINORS, PHASES, company_label
from revenue.game import events as e
from revenue.game.actions import BANK, POOL, TREASURY, a_train, share_count
from revenue.text import capital, printable, short_name

ENDINGS = {
    "bank": "the bank is broken",
    "bankruptcy": "only one player is not bankrupt",
    "agreed": "the players agreed to stop",
    "deadlock": "nobody can ever act again",
}
_PASSES = {
    ("auction", False): "passes",
    ("shares", False): "passes",
    ("shares", True): "ends the turn",
    ("replace", False): "does not replace the minor's token",
    ("track", False): "lays no track",
    ("track", True): "lays no more track",
    ("token", False): "places no token",
    ("pullman", False): "keeps its Pullman",
    ("train", False): "buys no more trains",
    ("issue", False): "neither issues nor redeems",
}

_HEADING = ""  # in the place of who acts

_Told = tuple[e.Holder | None, str]  # who, if anybody, and the rest of the sentence


class LogLine(TypedDict):
    text: str
    heading: bool  # of a round, or of the end


def log_lines(events: Iterable[e.Event], players: tuple[str, ...]) -> list[LogLine]:
    def line(who: e.Holder | None, text: str) -> LogLine:
        if isinstance(who, int):
            text = f"{printable(players[who])} {text}"
        elif who:
            text = f"Minor {who} {text}" if who in MINORS else f"{short_name(who)} {text}"
        return {"text": text, "heading": who == _HEADING}

    return [line(*told) for event in events for told in _told(event, players)]


def lines(events: Iterable[e.Event], players: tuple[str, ...]) -> list[str]:
    """As plain text, with headings between equals signs."""
    worded = log_lines(events, players)
    return [f"== {line['text']} ==" if line["heading"] else line["text"] for line in worded]


def _told(event: e.Event, players: tuple[str, ...]) -> Iterator[_Told]:
    match event:
        case e.Payment(payer, payee, amount, cause):
            if cause == "contribution":
                yield payer, f"contributes {amount}"
            elif cause == "token fee":
                yield payer, f"pays {amount} for its tokens"
            elif cause == "correction" and payer == BANK:
                yield payee, f"gets {amount} from the bank"
            elif cause == "correction":
                yield payer, f"returns {amount} to the bank"
        case e.Corrected(stated):
            yield None, f"Correction: {printable(str(stated))}"
        case e.SharesMoved(name, shares, giver, taker, "correction"):
            way = f"from {_holder(giver, players)} to {_holder(taker, players)}"
            yield None, f"{10 * shares}% of {short_name(name)} goes {way}"
        case e.TrainMoved(train, giver, taker, "correction"):
            way = f"from {_holder(giver, players)} to {_holder(taker, players)}"
            yield None, f"{capital(a_train(train))} goes {way}"
        case e.Passed(who, step, acted, city):
            yield who, _PASSES[step, acted] + (f" in {place_label(city.hex)}" if city else "")
        case e.SharesMoved():
            yield from _shares(event)
        case e.TrainMoved(train, giver, taker, "purchase", amount):
            seller = f"the {giver}" if giver in (BANK, POOL) else company_label(giver)
            yield taker, f"buys {a_train(train)} from {seller} for {amount}"
        case e.TrainMoved(train, giver, _, "discard"):
            yield giver, f"discards {a_train(train)}"
        case e.TrainMoved(_, giver, _, "return"):
            yield giver, "returns a Pullman to the bank"
        case e.TileLaid(company, hex_id, laid, cost):
            yield (
                company,
                f"lays {laid} on {place_label(hex_id)}" + (f" for {cost}" if cost else ""),
            )
        case e.TokenMoved(company, city, "placed"):
            yield company, f"places a token in {place_label(city.hex)}"
        case e.TokenMoved(company, city, "replaced"):
            yield company, f"replaces the minor's token in {place_label(city.hex)}"
        case e.PriceMoved(corporation, before, after):
            yield corporation, f"moves from {before} to {after}"
        case e.TrainsRun(company, run, revenue, best, stated):
            parts = [f"{r.train}: {', '.join(map(place_name, r.stops))}" for r in run.routes]
            parts += [f"Pullman on {place_name(stop)}" for stop in run.pullman]
            if stated:
                parts = ["as stated"]
            yield company, f"runs for {revenue} ({'; '.join(parts)})" if parts else "runs no train"
            if best is not None and best > revenue:
                yield company, f"leaves {best - revenue} on the table: the best run earns {best}"
        case e.RevenueShared(company, owner, paid, kept) if company in MINORS:
            yield company, f"keeps {kept} and pays {paid} to {printable(players[owner])}"
        case e.RevenueShared(company, _, 0, kept):
            yield company, f"withholds {kept}" if kept else "earns nothing"
        case e.RevenueShared(company, _, paid, kept):
            keeps = f" and keeps {kept}" if kept else ""
            yield company, f"pays out {paid}, {paid // 10} a share{keeps}"
        case e.MinorOffered(minor, price):
            yield minor, f"is offered at {price}"
        case e.MinorChosen(seat, minor, None):
            yield seat, f"chooses minor {minor} without bidding"
        case e.MinorChosen(seat, minor, bid):
            yield seat, f"bids {bid} for minor {minor}"
        case e.MinorSold(seat, minor, price):
            yield seat, f"gets minor {minor} for {price or 'nothing'}"
        case e.MinorAbsorbed(seat, minor, corporation, cash, trains):
            yield seat, f"exchanges minor {minor} for a share of {short_name(corporation)}"
            listed = f"trains {', '.join(trains)}" if trains else "no train"
            yield corporation, f"takes over {cash} and {listed}"
        case e.Floated(corporation):
            yield corporation, "floats"
        case e.Unfloated(corporation):
            yield corporation, "has not floated after all"
        case e.PresidentChanged(company, seat) if company in MINORS:
            yield seat, f"owns minor {company}"
        case e.Closed(company) if company in MINORS:
            yield company, "closes: its cash goes to the bank and its trains to the pool"
        case e.Closed(company):
            yield company, "has no president and closes; it may be founded again"
        case e.PresidentChanged(corporation, seat):
            yield seat, f"becomes president of {short_name(corporation)}"
        case e.PriorityGiven(seat):
            yield seat, "has priority"
        case e.WentBankrupt(seat):
            yield seat, "goes bankrupt"
        case e.GameBegan(_, None):
            yield _HEADING, "The game goes on from a table"
        case e.GameBegan(_, cash):
            yield _HEADING, f"Minor auction: each player has {cash}"
        case e.RoundBegan(name):
            yield _HEADING, f"{capital(name)}"
        case e.PhaseBegan(phase, True):
            yield None, f"It is phase {phase} again"
        case e.PhaseBegan(phase):
            rusts = PHASES[phase].rusts
            yield (
                None,
                f"Phase {phase} begins" + (f", and the {rusts}-trains rust" if rusts else ""),
            )
        case e.BankMended():
            yield None, "The bank is not broken after all"
        case e.BankBroke():
            yield None, "The bank is broken"
        case e.GameEnded(ending, worths):
            yield _HEADING, f"The game is over: {ENDINGS[ending]}"
            for seat in sorted(range(len(worths)), key=worths.__getitem__, reverse=True):
                yield seat, f"is worth {worths[seat]}"
        case e.Remark(words):
            yield None, str(words)


def _holder(holder: e.Holder, players: tuple[str, ...]) -> str:
    if isinstance(holder, int):
        return printable(players[holder])
    return f"the {holder}" if holder in (BANK, POOL, TREASURY) else company_label(holder)


def _shares(moved: e.SharesMoved) -> Iterator[_Told]:
    name, some, amount = short_name(moved.corporation), share_count(moved.shares), moved.amount
    match moved.cause:
        case "founding":
            yield moved.taker, f"founds {name} at {amount // 2} and pays it {amount}"
        case "purchase":
            yield moved.taker, f"buys a share of {name} from the {moved.giver} for {amount}"
        case "sale":
            yield moved.giver, f"sells {some} of {name} for {amount}"
        case "exchange" if moved.giver == POOL:
            yield moved.taker, f"gets a share of {name} from the pool"
        case "flotation":
            yield moved.corporation, f"puts {some} in the pool for {amount}"
        case "issue":
            yield moved.corporation, f"issues {some} for {amount}"
        case "redemption":
            yield moved.corporation, f"redeems {some} for {amount}"
