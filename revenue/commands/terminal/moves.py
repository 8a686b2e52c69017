"""Whose turn it is and what they may do, as text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from revenue.board.hexes import HEXES, MINOR_HOMES, centres_on, place_label, place_name
from revenue.board.names import SIDE_NAMES
from revenue.board.rules import company_label, paid_out
from revenue.board.tiles import TILES
from revenue.commands.terminal.layout import WIDTH, capital, flowing, labelled, player_name
from revenue.game import actions as a
from revenue.game.game import Game
from revenue.game.notation import action_text
from revenue.game.state import State
from revenue.game.status import Json
from revenue.game.steps import track
from revenue.routes.checker import judge
from revenue.text import coordinate, short_name


def turn_text(game: Game) -> str:
    """The decision that the game waits for, with what it takes to make it; or the winner."""
    view = game.status(solve=False)
    if game.finished:
        return "\n".join([f"{capital(view['prompt'])}.", *_result(view["result"])])
    lines = [
        f"{capital(view['round'])}: {view['prompt']}.",
        *_means(view),
        *_auction(view["auction"]),
    ]
    if view["step"] == "run" and game.state.rules.hints:
        lines.append(str(game.best()))
    return "\n".join([*lines, "Moves", *_moves(game)])


def describe(game: Game, action: a.Action) -> str:
    """What the text of a legal action does not say."""
    notes = [*_effects(game, action)]
    notes += [f"if {player_name(game.players[seat])} agrees" for seat in game.consenters(action)]
    return "; ".join(notes)


def typed(action: a.Action) -> str:
    """A legal action as one types it in `play`, which asks for any agreement itself."""
    return action_text(action).removesuffix(" agreed")


def request(state: State, action: a.Action) -> str:
    """What another player is asked to agree to."""
    asker = state.label(state.seat_of(state.actor))
    if isinstance(action, a.End):
        return f"{asker} wants to end the game now, and score it as it stands."
    wish = typed(action)
    if isinstance(action, a.Lay):
        wish = f"lay {action.laid} on {place_label(action.hex)}, with track to {_ways(action)}"
    return f"{asker} wants {company_label(state.operating)} to {wish}."


def listing(game: Game, actions: Iterable[a.Action]) -> list[str]:
    """One line for each action."""
    rows = [(typed(action), describe(game, action)) for action in actions]
    width = max((len(text) for text, _ in rows if len(text) < WIDTH // 2), default=0)
    return [f"  {text}{' ' * (width - len(text))}  {note}".rstrip() for text, note in rows]


def _result(result: Json) -> list[str]:
    ranked = sorted(result["worth"].items(), key=lambda entry: -entry[1])
    winners = list(map(player_name, result["winners"]))
    verdict = f"{' and '.join(winners)} {'share the win' if winners[1:] else 'wins'}."
    return [
        *labelled("Result", (f"{player_name(name)} {worth}" for name, worth in ranked)),
        verdict,
    ]


def _means(view: Json) -> list[str]:
    acting, turn = view["acting"], view["operating"]
    player = view["players"][acting["seat"]]
    facts = [f"{player_name(player['name'])} has {player['cash']}"]
    for company in view["companies"]:
        if company["name"] == acting["company"]:
            trains = " ".join(company["trains"])
            owns = f"trains {trains}" if trains else "no train"
            label = capital(company_label(company["name"]))
            facts.insert(0, f"{label} has {company['cash']} and {owns}")
    if acting["company"] is None:
        held = [f"{short_name(name)} {percent}%" for name, percent in player["shares"].items()]
        facts += [", ".join(held)] * bool(held)
        facts += [f"minors {', '.join(player['minors'])}"] * bool(player["minors"])
    if turn and turn["must_buy"]:
        short = f", and is {turn['shortfall']} short with all of the president's cash"
        facts.append("it must buy a train" + short * bool(turn["shortfall"]))
    return flowing("  ", facts, "; ")


def _auction(lot: Json | None) -> list[str]:
    if lot is None or lot["minor"] is None:
        return []
    standing = f"is offered at {lot['price']}"
    if lot["leader"] is not None:
        standing = f"stands at {lot['high_bid']}, bid by {player_name(lot['leader'])}"
    home = place_label(MINOR_HOMES[lot["minor"]].hex)
    return [f"  Minor {lot['minor']}, at home in {home}, {standing}."]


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
    if game.state.step == "run":
        lines.append("  run TRAIN: STOP, STOP, ...; TRAIN: ...; pullman STOP")
    return lines


def _choosing(minors: list[str], legal: list[a.Action]) -> list[str]:
    bids = [action for action in legal if isinstance(action, a.Bid)][:1]
    lines = [f"  bid MINOR PRICE  open the bidding, at {_prices(bid)}" for bid in bids]
    lines.append("  choose MINOR     put it up without a bid")
    homes = (f"{minor} {place_name(MINOR_HOMES[minor].hex)}" for minor in minors)
    return lines + flowing("    MINOR: ", homes, ", ")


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
        notes = [f"costs {cost}"] if (cost := track.cost(game.state, hex_id)) else []
        notes += [f"if {player_name(game.players[s])} agrees" for s in game.consenters(here[0])]
        items += [f"({'; '.join(notes)})"] * bool(notes)
        yield from flowing(f"    {label}{' ' * (width - len(label))}  ", items)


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
        owners.setdefault(game.state.presidents[str(trade.source)], []).append(str(trade.source))
    for offer, owners in sellers.items():
        yield f"  buy {a.train_label(offer.train)} from COMPANY for PRICE  ({_prices(offer)})"
        for seat, companies in owners.items():
            terms = "" if seat == game.acting else ", by agreement"
            listed = ", ".join(map(short_name, companies))
            yield f"    {player_name(game.players[seat])}'s{terms}: {listed}"


def _effects(game: Game, action: a.Action) -> Iterator[str]:
    state = game.state
    match action:
        case a.Lay(hex_id, laid):
            yield f"{TILES[laid.tile].colour}, to {_ways(action)}"
            if cost := track.cost(state, hex_id):
                yield f"costs {cost}"
        case a.Choose(minor) | a.Close(minor):
            yield place_label(MINOR_HOMES[minor].hex)
        case a.Exchange(minor, corporation, source):
            home = place_name(MINOR_HOMES[minor].hex)
            trains = " ".join(state.board.companies[minor].trains) or "none"
            yield f"{home}; cash {state.cash[minor]}; trains {trains}"
            if source != a.TREASURY and state.step != "home":
                yield f"{short_name(corporation)} gets nothing" + ", and there is no share" * (
                    source is None
                )
        case a.Pass() if state.step == "exchange":
            yield "closes " + ", ".join(map(company_label, state.minors(state.turn)))
        case a.PlaceToken(hex_id):
            yield place_name(hex_id)
        case a.BuyShare(corporation):
            yield f"costs {state.price(corporation)}"
        case a.Sell(corporation, shares):
            yield f"brings {shares * state.price(corporation)}"
        case a.Issue(shares) | a.Redeem(shares):
            verb = "brings" if isinstance(action, a.Issue) else "costs"
            yield f"{verb} {shares * state.price(state.operating)}"
        case a.Dividend(kind):
            paid = paid_out(kind, state.revenue)
            yield f"{paid // 10} a share, keeping {state.revenue - paid}"
        case a.RunTrains(None) if state.rules.hints:
            yield f"earns {game.best().revenue}"
        case a.RunTrains(run) if run and run.routes:
            yield f"last turn's run: {judge(state.board, run, state.operating).revenue}"


def _ways(lay: a.Lay) -> str:
    """Where a tile's track leads; several cities' ways are set apart."""
    around = HEXES[lay.hex].neighbours
    return " | ".join(
        ", ".join(f"{SIDE_NAMES[side]} {place_name(str(around[side]))}" for side in centre.sides)
        for centre in centres_on(lay.hex, lay.laid)
    )
