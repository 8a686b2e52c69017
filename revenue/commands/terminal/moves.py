"""Whose turn it is and what they may do, as text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from revenue.board.hexes import HEXES, MINOR_HOMES, place_label
from revenue.board.rules import company_label
from revenue.commands.terminal.layout import WIDTH, flowing, labelled
from revenue.game import actions as a
from revenue.game.captions import caption, minor_and_home
from revenue.game.game import Game
from revenue.game.notation import action_text
from revenue.game.views import AuctionView, TurnView
from revenue.text import capital, coordinate, printable, short_name


def turn_text(game: Game) -> str:
    """The decision that the game waits for, with what it takes to make it; or the winner."""
    turn = game.turn
    if turn is None:
        return "\n".join([f"{capital(game.prompt)}.", *_result(game.result())])
    prompt = capital(game.prompt) if turn.company else game.prompt
    lines = [f"{capital(game.round.name)}: {prompt}.", *_means(game, turn)]
    if turn.auction is not None and turn.auction.minor is not None:
        lines.append(_lot(turn.auction.minor, turn.auction))
    if game.step == "run" and game.ruleset.hints:
        lines.append(str(game.best()))
    return "\n".join([*lines, "Moves", *_moves(game)])


def describe(game: Game, action: a.Action) -> str:
    """What the text of a legal action does not say."""
    agreeing = (f"if {game.label(seat)} agrees" for seat in game.consenters(action))
    return "; ".join(filter(None, (caption(game, action).note, *agreeing)))


def typed(action: a.Action) -> str:
    """A legal action as one types it in `play`, which asks for any agreement itself."""
    return action_text(action).removesuffix(" agreed")


def listing(game: Game, actions: Iterable[a.Action]) -> list[str]:
    """One line for each action."""
    rows = [(typed(action), describe(game, action)) for action in actions]
    width = max((len(text) for text, _ in rows if len(text) < WIDTH // 2), default=0)
    return [f"  {text:<{width or 1}}  {note}".rstrip() for text, note in rows]


def _result(worths: dict[str, int]) -> list[str]:
    ranked = sorted(worths.items(), key=lambda entry: -entry[1])
    winners = [printable(name) for name, worth in ranked if worth == ranked[0][1]]
    verdict = f"{' and '.join(winners)} {'share the win' if winners[1:] else 'wins'}."
    return [
        *labelled("Result", (f"{printable(name)} {worth}" for name, worth in ranked)),
        verdict,
    ]


def _means(game: Game, turn: TurnView) -> list[str]:
    player, company = turn.player, turn.company
    facts = [f"{printable(player.name)} has {player.cash}"]
    if company is None:
        facts.append(", ".join(f"{short_name(c)} {10 * n}%" for c, n in player.shares.items()))
        facts.append(f"minors {', '.join(player.minors)}" if player.minors else "")
    else:
        owns = f"trains {' '.join(company.trains)}" if company.trains else "no train"
        facts.insert(0, f"{capital(company_label(company.name))} has {company.cash} and {owns}")
    if turn.must_buy:
        short = f", and is {game.shortfall} short with all of the president's cash"
        facts.append("it must buy a train" + (short if game.shortfall > 0 else ""))
    return flowing("  ", filter(None, facts), "; ")


def _lot(minor: str, lot: AuctionView) -> str:
    standing = f"is offered at {lot.price}"
    if lot.leader is not None:
        standing = f"stands at {lot.high_bid}, bid by {printable(lot.leader.name)}"
    return f"  Minor {minor}, at home in {place_label(MINOR_HOMES[minor].hex)}, {standing}."


def _moves(game: Game) -> list[str]:
    """Long families of moves are folded, and the others get a line each."""
    legal = game.legal_actions()
    minors = [action.minor for action in legal if isinstance(action, a.Choose)]
    if minors:
        return _choosing(minors, legal)
    lays = [action for action in legal if isinstance(action, a.Lay)]
    pars = [action for action in legal if isinstance(action, a.Par)]
    trades = [action for action in legal if isinstance(action, a.BuyTrain) and _is_trade(action)]
    folded = {*lays, *pars, *trades}
    lines = [*_lays(game, lays), *_pars(pars), *_trades(game, trades)]
    lines += listing(game, (action for action in legal if action not in folded))
    if game.step == "run":
        lines.append("  run TRAIN: STOP, STOP, ...; TRAIN: ...; pullman STOP")
    return lines


def _choosing(minors: list[str], legal: list[a.Action]) -> list[str]:
    bids = [action for action in legal if isinstance(action, a.Bid)][:1]
    lines = [f"  bid MINOR PRICE  open the bidding, at {_prices(bid)}" for bid in bids]
    lines.append("  choose MINOR     put it up without a bid")
    return lines + flowing("    MINOR: ", map(minor_and_home, minors), ", ")


def _prices(action: a.Bid | a.BuyTrain) -> str:
    return str(action.price) if action.up_to is None else f"{action.price} to {action.up_to}"


def _lays(game: Game, lays: list[a.Lay]) -> Iterator[str]:
    if not lays:
        return
    yield f"  lay HEX TILE/ROTATION, as in: {typed(lays[0])}"
    labels = {lay.hex: f"{coordinate(lay.hex)} {HEXES[lay.hex].name or ''}" for lay in lays}
    width = max(map(len, labels.values()))
    for hex_id, label in labels.items():
        here = [lay for lay in lays if lay.hex == hex_id]
        tiles = dict.fromkeys(lay.laid.tile for lay in here)
        items = [
            f"{tile}/{','.join(str(lay.laid.rotation) for lay in here if lay.laid.tile == tile)}"
            for tile in tiles
        ]
        notes = [f"costs {cost}"] if (cost := game.lay_cost(hex_id)) else []
        notes += [f"if {game.label(s)} agrees" for s in game.consenters(here[0])]
        if notes:
            items.append(f"({'; '.join(notes)})")
        yield from flowing(f"    {label:{width}}  ", items)


def _pars(pars: list[a.Par]) -> list[str]:
    if not pars:
        return []
    return [
        "  par CORPORATION PRICE  found it, paying twice the price",
        f"    CORPORATION: {', '.join(dict.fromkeys(short_name(par.corporation) for par in pars))}",
        f"    PRICE: {', '.join(dict.fromkeys(str(par.price) for par in pars))}",
    ]


def _is_trade(purchase: a.BuyTrain) -> bool:
    return purchase.source not in (a.BANK, a.POOL)


def _trades(game: Game, trades: list[a.BuyTrain]) -> Iterator[str]:
    sellers: dict[a.BuyTrain, dict[int, list[str]]] = {}
    for trade in trades:
        owners = sellers.setdefault(replace(trade, source=None, agreed=False), {})
        owners.setdefault(game.seat_of(str(trade.source)), []).append(str(trade.source))
    for offer, owners in sellers.items():
        yield f"  buy {a.train_label(offer.train)} from COMPANY for PRICE  ({_prices(offer)})"
        for seat, companies in owners.items():
            terms = "" if seat == game.acting else ", by agreement"
            listed = ", ".join(map(short_name, companies))
            yield f"    {game.label(seat)}'s{terms}: {listed}"
