"""What the page and the terminal say about a legal move, beyond its text."""

from typing import NamedTuple

from revenue.board.hexes import HEXES, MINOR_HOMES, centres_on, place_label, place_name
from revenue.board.names import SIDE_NAMES
from revenue.board.rules import company_label, paid_out
from revenue.board.tiles import TILES
from revenue.game import actions as a
from revenue.game.game import Game
from revenue.game.notation import action_text
from revenue.routes.checker import judge
from revenue.text import printable, short_name

DIVIDEND_LABELS = {"payout": "Pay out", "half": "Pay half", "withhold": "Withhold"}
_PASSES = {
    "track": "Lay no tile",
    "token": "Place no token",
    "replace": "Leave the city empty",
    "pullman": "Keep the Pullman",
    "train": "Done with trains",
    "issue": "End the turn",
}


class Caption(NamedTuple):
    label: str  # of its button
    group: str = ""  # the heading that it stands under
    subject: str | None = None  # what is picked under that heading first
    note: str = ""  # what the move's text does not say
    detail: str = ""  # where the money goes, if the label does not say it


def caption(game: Game, action: a.Action) -> Caption:
    match action:
        case a.Pass():
            closed = game.player(game.seat_of(game.actor)).minors if game.step == "exchange" else ()
            note = f"closes {', '.join(map(company_label, closed))}" if closed else ""
            return Caption(_PASSES.get(game.step, "Pass"), note=note)
        case a.Choose(minor):
            home = place_label(MINOR_HOMES[minor].hex)
            return Caption("Put it up without a bid", "Auction", minor_and_home(minor), home)
        case a.Bid(minor, price, up_to):
            label = "Bid" if up_to else f"Offer {price}"
            return Caption(label, "Auction", minor and minor_and_home(minor))
        case a.Par(name, price):
            return Caption(f"at {price}", "Found a corporation", short_name(name))
        case a.BuyShare(name, source):
            price = game.corporation(name).price
            label = f"{short_name(name)}{_out_of(source)} for {price}"
            return Caption(label, "Buy a share", note=f"costs {price}")
        case a.Sell(name, shares):
            worth = shares * game.corporation(name).price
            label = f"Sell {shares} for {worth}"
            return Caption(label, "Sell", short_name(name), f"brings {worth}")
        case a.Exchange():
            return _exchange(game, action)
        case a.Close(minor):
            home = place_label(MINOR_HOMES[minor].hex)
            return Caption(f"Close {minor_and_home(minor)}", "Close a minor", note=home)
        case a.Lay(hex_id, laid):
            costs = f"; costs {cost}" if (cost := game.lay_cost(hex_id)) else ""
            note = f"{TILES[laid.tile].colour}, to {_ways(action)}{costs}"
            return Caption(action_text(action), note=note)
        case a.PlaceToken(hex_id):
            return Caption(f"Place a token in {place_label(hex_id)}", note=place_name(hex_id))
        case a.RunTrains(None) if game.ruleset.hints:
            best = game.best().revenue
            return Caption(f"Run the best for {best}", "Run", note=f"earns {best}")
        case a.RunTrains(run) if run and run.routes:
            earns = judge(game.board, run, game.operating).revenue
            return Caption("Run as last turn", "Run", note=f"last turn's run: {earns}")
        case a.RunTrains(run):
            return Caption("Run the best" if run is None else "Run no train", "Run")
        case a.Dividend(kind):
            revenue = game.last_turn.revenue
            paid = paid_out(kind, revenue)
            each, kept = f"{paid // 10} a share", revenue - paid
            detail = ", ".join(filter(None, (each if paid else "", f"keep {kept}" if kept else "")))
            note = f"{each}, keeping {kept}"
            return Caption(DIVIDEND_LABELS[kind], f"Dividend from {revenue}", None, note, detail)
        case a.BuyTrain():
            return _purchase(game, action)
        case a.Discard(train):
            return Caption(f"Discard the {a.train_label(train)}", "Discard")
        case a.Issue(shares) | a.Redeem(shares):
            verb, effect = ("Issue", "brings") if action == a.Issue(shares) else ("Redeem", "costs")
            worth = shares * game.corporation(game.operating).price
            label = f"{verb} {shares} for {worth}"
            return Caption(label, f"{verb} shares", note=f"{effect} {worth}")
    return Caption("Declare bankruptcy" if action == a.Bankrupt() else action_text(action))


def _exchange(game: Game, action: a.Exchange) -> Caption:
    minor, name = game.company(action.minor), short_name(action.corporation)
    home, trains = place_name(MINOR_HOMES[minor.name].hex), " ".join(minor.trains) or "none"
    note = f"{home}; cash {minor.cash}; trains {trains}"
    if action.source != a.TREASURY and game.step != "home":
        note += f"; {name} gets nothing" + ("" if action.source else ", and there is no share")
    label = f"for {name}{_out_of(action.source)}"
    return Caption(label, "Exchange a minor", minor_and_home(minor.name), note)


def _purchase(game: Game, action: a.BuyTrain) -> Caption:
    buyer, price, detail = game.company(game.operating), action.price or 0, ""
    president, train = game.label(buyer.president.seat), a.train_label(action.train)
    if price > buyer.cash:
        detail = f"{price - buyer.cash} of it from {president}'s cash"
    elif (action.up_to or 0) > buyer.cash:
        detail = f"{president} pays what is over {buyer.cash}"
    if action.source in (None, a.BANK, a.POOL):
        label = f"{train}{_out_of(action.source)} for {price}"
        return Caption(label, "Buy from the bank", detail=detail)
    seller = str(action.source)
    whose = f"{train} of {company_label(seller)} ({game.label(game.seat_of(seller))})"
    label = "Buy" if action.up_to else f"Buy for {price}"
    return Caption(label, "Buy from a company", whose, detail=detail)


def consent(game: Game, action: a.Action, asker: str | None = None) -> tuple[str, str]:
    """What another player is asked to agree to, and why. A free price stands as `{price}`."""
    asks = f"{asker or game.label(game.seat_of(game.actor))} wants"
    company = company_label(game.operating)
    if isinstance(action, a.Lay):
        where, minor = place_label(action.hex), str(HEXES[action.hex].reserved_for)
        owner = game.label(game.seat_of(minor))
        return (
            f"{asks} {company} to lay {action.laid} on {where}, with track to {_ways(action)}.",
            f"{where} is reserved for minor {minor}, so {owner}, who owns it, must agree.",
        )
    if isinstance(action, a.BuyTrain):
        train = f"{a.train_label(action.train)} of {company_label(str(action.source))}"
        price = "{price}" if action.up_to else action.price
        return (
            f"{asks} {company} to buy the {train} for {price}.",
            "A train is sold only if the seller's president agrees.",
        )
    if isinstance(action, a.WholeTurn):
        asked = [consent(game, move) for move in action.moves if game.consenters(move)]
        return " ".join(what for what, _ in asked), " ".join(why for _, why in asked)
    if isinstance(action, a.Correct | a.RunFor | a.RunTrains):
        return (
            f"{asks} to record this: {printable(action_text(action).removesuffix(' agreed'))}.",
            "What the rules would not lead to stands only if all players agree.",
        )
    return (
        f"{asks} to end the game now, and score it as it stands.",
        "A game ends early only if all players agree.",
    )


def minor_and_home(minor: str) -> str:
    return f"{minor} {place_name(MINOR_HOMES[minor].hex)}"


def _out_of(source: str | None) -> str:
    return " from the pool" if source == a.POOL else ""


def _ways(lay: a.Lay) -> str:
    """Where a tile's track leads; several cities' ways are set apart."""
    around = HEXES[lay.hex].neighbours
    return " | ".join(
        ", ".join(f"{SIDE_NAMES[side]} {place_name(str(around[side]))}" for side in centre.sides)
        for centre in centres_on(lay.hex, lay.laid)
    )
