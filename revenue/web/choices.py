"""The legal moves as controls: under which heading each stands, and what its button says."""

from typing import Any

from revenue.board.hexes import HEXES, MINOR_HOMES, place_label, place_name
from revenue.board.rules import company_label, paid_out
from revenue.game import actions as a
from revenue.game import depot, flow
from revenue.game.game import Game
from revenue.game.notation import action_text
from revenue.game.state import State
from revenue.game.steps import emergency
from revenue.text import short_name
from revenue.web.editing import cities, tile_choice
from revenue.web.records import shows_figures

_DIVIDENDS = {"payout": "Pay out", "half": "Pay half", "withhold": "Withhold"}
_PASSES = {
    "track": "Lay no tile",
    "token": "Place no token",
    "replace": "Leave the city empty",
    "pullman": "Keep the Pullman",
    "train": "Done with trains",
    "issue": "End the turn",
}


def present(game: Game, action: a.Action) -> dict[str, Any]:
    """What the page adds to an entry of the status's `choices`."""
    group, subject, label = _wording(game, action)
    view: dict[str, Any] = {"group": group, "subject": subject, "label": label}
    view |= _detail(game.state, action) | _consent(game.state, action)
    match action:
        case a.Lay():
            view |= tile_choice(game.position(), action.hex, action.laid)
        case a.PlaceToken():
            among = cities(game.position(), action.hex)
            view |= {"hex": action.hex, "city": None if action.city is None else among[action.city]}
        case a.Choose(minor=str(minor)) | a.Bid(minor=str(minor)):
            view["hex"] = MINOR_HOMES[minor].hex
    return view


def duty(game: Game) -> str | None:
    """What a forced purchase asks of the president."""
    state = game.state
    if game.finished or state.step != "train" or not emergency.must_buy(state):
        return None
    company, price = state.operating, depot.cheapest_price(state)
    president, cash = state.label(state.presidents[company]), state.cash[company]
    forced = f"{short_name(company)} has no train and must buy one."
    if price <= cash:
        return forced
    share = f"The bank's cheapest costs {price} and {short_name(company)} has {cash}"
    lacking = emergency.shortfall(state)
    rest = f", and lacks {lacking} of that" if lacking > 0 else ""
    return f"{forced} {share}, so {president} pays the other {price - cash}{rest}."


def _detail(state: State, action: a.Action) -> dict[str, str]:
    """Where the money goes, if the button does not say it."""
    match action:
        case a.Dividend(kind):
            paid = paid_out(kind, state.revenue)
            kept = state.revenue - paid
            parts = [f"{paid // 10} a share"] * bool(paid) + [f"keep {kept}"] * bool(kept)
            return {"detail": ", ".join(parts)}
        case a.BuyTrain(train, source, price, _, up_to):
            cash = state.cash[state.operating]
            president = state.label(state.presidents[state.operating])
            cost = depot.list_price(train) if source in (None, a.BANK, a.POOL) else price or 0
            if cost > cash:
                return {"detail": f"{cost - cash} of it from {president}'s cash"}
            if (up_to or 0) > cash:
                return {"detail": f"{president} pays what is over {cash}"}
    return {}


def _consent(state: State, action: a.Action) -> dict[str, str]:
    """What another player is asked to agree to, and why. A free price stands as `{price}`."""
    if not flow.consenters(state, action):
        return {}
    actor = state.label(state.seat_of(state.actor))
    if isinstance(action, a.Lay):
        where, minor = place_label(action.hex), HEXES[action.hex].reserved_for
        request = f"lay tile {action.laid.tile} on {where} for {company_label(state.operating)}"
        owner = state.label(state.presidents[minor or ""])
        reason = f"{where} is reserved for minor {minor}, so {owner}, who owns it, must agree."
    elif isinstance(action, a.BuyTrain):
        train = f"the {a.train_label(action.train)} of {company_label(action.source or '')}"
        price = "{price}" if action.up_to else action.price
        request = f"buy {train} for {company_label(state.operating)}, and pay {price}"
        reason = "A train is sold only if the seller's president agrees."
    else:
        request, reason = "end the game now", "A game ends early only if all players agree."
    return {"request": f"{actor} wants to {request}.", "reason": reason}


def _wording(game: Game, action: a.Action) -> tuple[str, str | None, str]:
    """The heading, what to pick under it first (if anything), and the button."""
    state = game.state
    match action:
        case a.Pass():
            return "", None, _PASSES.get(state.step, "Pass")
        case a.Choose(minor):
            return "Auction", _minor(minor), "Put it up without a bid"
        case a.Bid(minor, price, up_to):
            return "Auction", minor and _minor(minor), "Bid" if up_to else f"Offer {price}"
        case a.Par(corporation, price):
            return "Found a corporation", short_name(corporation), f"at {price}"
        case a.BuyShare(corporation, source):
            return (
                "Buy a share",
                None,
                f"{short_name(corporation)}{_out_of(source)} for {state.price(corporation)}",
            )
        case a.Sell(corporation, shares):
            return (
                "Sell",
                short_name(corporation),
                f"Sell {shares} for {shares * state.price(corporation)}",
            )
        case a.Exchange(minor, corporation, source):
            return (
                "Exchange a minor",
                _minor(minor),
                f"for {short_name(corporation)}{_out_of(source)}",
            )
        case a.Close(minor):
            return "Close a minor", None, f"Close {_minor(minor)}"
        case a.RunTrains(run):
            return (
                "Run",
                None,
                _run_label(game, action) if run is None or run.routes else "Run no train",
            )
        case a.Dividend(kind):
            return f"Dividend from {state.revenue}", None, _DIVIDENDS[kind]
        case a.BuyTrain(train, source, price, _, up_to) if source not in (None, a.BANK, a.POOL):
            seller = source or ""
            owner = state.label(state.seat_of(seller))
            whose = f"{a.train_label(train)} of {company_label(seller)} ({owner})"
            return "Buy from a company", whose, "Buy" if up_to else f"Buy for {price}"
        case a.BuyTrain(train, source):
            what = a.train_label(train) + _out_of(source)
            return "Buy from the bank", None, f"{what} for {depot.list_price(train)}"
        case a.Discard(train):
            return "Discard", None, f"Discard the {a.train_label(train)}"
        case a.Issue(shares) | a.Redeem(shares):
            verb = "Issue" if isinstance(action, a.Issue) else "Redeem"
            worth = shares * state.price(state.operating)
            return f"{verb} shares", None, f"{verb} {shares} for {worth}"
        case a.Bankrupt():
            return "", None, "Declare bankruptcy"
        case a.PlaceToken(hex_id):
            return "", None, f"Place a token in {place_label(hex_id)}"
        case _:
            return "", None, action_text(action)


def _minor(minor: str) -> str:
    return f"{minor} {place_name(MINOR_HOMES[minor].hex)}"


def _out_of(source: str | None) -> str:
    return " from the pool" if source == a.POOL else ""


def _run_label(game: Game, action: a.RunTrains) -> str:
    if action.run:
        return "Run as last turn"
    return f"Run the best for {game.best().revenue}" if shows_figures(game) else "Run the best"
