"""One view of a game for a terminal, a web page or a script. docs/saved-games.md lists its keys."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from revenue.board import reach
from revenue.board.hexes import HEXES, MINOR_HOMES
from revenue.board.names import token_text
from revenue.board.position import Company
from revenue.board.rules import COMPANIES, CORPORATIONS, MINORS, PHASES, PULLMAN
from revenue.game import depot, flow, market, shares
from revenue.game.actions import BANK, POOL, TREASURY, Action, Bid, BuyTrain, Lay, RunTrains
from revenue.game.presets import CERTIFICATE_LIMIT
from revenue.game.state import State
from revenue.game.steps import emergency, merging, running, track
from revenue.routes.checker import judge

if TYPE_CHECKING:
    from revenue.routes.result import Result

Json = dict[str, Any]


def status(state: State, length: int, best: "Result | None") -> Json:
    over, legal = state.ending is not None, flow.choices(state)
    prompt, owners = flow.prompt(state), _owners(state)
    return {
        "finished": over,
        "phase": state.board.phase,
        "round": state.round_name,
        "bank": state.cash[BANK],
        "players": [_player(state, seat, owners) for seat in range(len(state.names))],
        "companies": [_company(state, name, owners[name]) for name in COMPANIES if name in owners],
        "position": state.position().to_dict(),
        "legal_actions": [str(action) for action in legal],
        "choices": [_choice(state, action) for action in legal],
        "rules": state.rules.name,
        "options": list(state.rules.options),
        "actions": length,
        "step": None if over else state.step,
        "acting": None if over else _acting(state),
        "prompt": prompt.replace("minor", "Minor", 1) if _minor_acts(state) else prompt,
        "priority": state.names[state.solvent_from(state.priority)[0]],
        "certificate_limit": CERTIFICATE_LIMIT[len(state.names)],
        "bank_broken": state.bank_broken,
        "auction": _auction(state),
        "operating": _operating(state),
        "market": market.chart(state.rules),
        "unfounded": [name for name in CORPORATIONS if name not in state.corporations],
        "trains": _trains(state),
        "exchanges": _exchanges(state),
        "reserved": _reserved(state),
        "last_run": _last_run(state),
        "best_run": None if best is None else best.to_dict(),
        "end": state.ending,
        "result": _result(state) if over else None,
    }


def _minor_acts(state: State) -> bool:
    return state.ending is None and state.actor in MINORS


def _acting(state: State) -> Json:
    actor = state.actor
    seat = state.seat_of(actor)
    return {"seat": seat, "player": state.names[seat], "company": None if actor == seat else actor}


def _player(state: State, seat: int, owners: dict[str, int]) -> Json:
    held = {name: state.shares(seat, name) for name in CORPORATIONS if name in state.corporations}
    return {
        "name": state.names[seat],
        "cash": state.cash[seat],
        "worth": state.worth(seat),
        "minors": [minor for minor in MINORS if owners.get(minor) == seat],
        "shares": {name: 10 * number for name, number in held.items() if number},
        "certificates": shares.certificate_count(state, seat),
        "bankrupt": seat in state.bankrupt,
    }


def _owners(state: State) -> dict[str, int]:
    """The site lists an exchanged minor, emptied, with its owner until its token is decided."""
    minor = state.merger.minor if state.merger and state.rules.minor_lingers else None
    return state.presidents if minor is None else {**state.presidents, minor: state.turn}


def _company(state: State, name: str, seat: int) -> Json:
    company = state.board.companies.get(name, Company())
    view = {
        "name": name,
        "cash": state.cash.get(name, 0),
        "kind": "minor" if name in MINORS else "corporation",
        "president": state.names[seat],
        "trains": list(company.trains),
        "train_limit": state.phase.train_limit(name),
        "tokens": [token_text(token, state.board.tiles) for token in company.tokens],
        "spare_tokens": state.spare_tokens(name),
    }
    if corporation := state.corporations.get(name):
        view |= {
            "price": state.price(name),
            "cell": list(corporation.cell),
            "rank": state.by_price().index(name),
            "floated": corporation.floated,
            "operated": corporation.operated,
            "treasury": 10 * state.shares(TREASURY, name),
            "pool": 10 * state.shares(POOL, name),
        }
    return view


def _choice(state: State, action: Action) -> Json:
    text = str(action)
    view: Json = {"text": text, "verb": text.partition(" ")[0]}
    if isinstance(action, Bid | BuyTrain) and action.up_to is not None:
        # The template is the text with the price left open.
        template = str(replace(action, price=-1, up_to=None)).replace("-1", "{price}")
        step = 5 if isinstance(action, Bid) else 1
        view["range"] = {"min": action.price, "max": action.up_to, "step": step}
        view["template"] = template
    if isinstance(action, Lay):
        view |= {"hex": action.hex, "tile": str(action.laid), "cost": track.cost(state, action.hex)}
    if seats := flow.consenters(state, action):
        view["consent"] = [state.names[seat] for seat in seats]
    return view


def _auction(state: State) -> Json | None:
    lot = state.auction
    if lot is None or state.ending:
        return None
    return {
        "minor": lot.minor,
        "chooser": state.names[lot.chooser],
        "price": lot.price,
        "leader": None if lot.leader is None else state.names[lot.leader],
        "high_bid": None if lot.leader is None else lot.price - 5,
        "out": [state.names[seat] for seat in sorted(lot.out)],
        "unsold": {m: MINOR_HOMES[m].hex for m in MINORS if m not in state.presidents},
    }


def _operating(state: State) -> Json | None:
    if state.operating not in state.presidents:
        return None
    buying = state.step == "train"
    return {
        "company": state.operating,
        "waiting": list(state.waiting),
        "revenue": state.revenue,
        "must_buy": buying and emergency.must_buy(state),
        "shortfall": max(0, emergency.shortfall(state)) if buying else 0,
    }


def _trains(state: State) -> list[Json]:
    offered = {train for train, _ in depot.on_sale(state)}
    rows = [
        {
            "train": train,
            "price": depot.list_price(train),
            "new": depot.left_new(state, train),
            "pool": sum(pooled.name == train for pooled in state.pool_trains),
            "on_sale": train in offered,
        }
        for train in (*PHASES, PULLMAN)
    ]
    return [row for row in rows if row["new"] != 0 or row["pool"]]


def _exchanges(state: State) -> list[Json]:
    """For every player's minors, and by the stock round's rule outside the final exchange."""
    return [
        {"player": state.names[seat], "minor": option.minor, "corporation": option.corporation}
        | {"source": option.source}
        for seat in range(len(state.names))
        for option in merging.exchanges(state, seat)
    ]


def _reserved(state: State) -> dict[str, str]:
    minors = {hex_id: reach.reserved_for(state.board, hex_id) for hex_id in HEXES}
    return {hex_id: minor for hex_id, minor in minors.items() if minor}


def _last_run(state: State) -> Json | None:
    run = running.last_run(state) if state.step == "run" and not state.ending else None
    if run is None:
        return None
    verdict = judge(state.board, run, state.operating)
    return {"text": str(RunTrains(run)), "revenue": verdict.revenue, "run": verdict.run.to_dict()}


def _result(state: State) -> Json:
    worth = {name: state.worth(seat) for seat, name in enumerate(state.names)}
    return {"worth": worth, "winners": [n for n in worth if worth[n] == max(worth.values())]}
