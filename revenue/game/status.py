"""The views of a game, written out as JSON. docs/saved-games.md lists the keys."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from revenue.board.hexes import MINOR_HOMES
from revenue.board.names import token_text
from revenue.board.rules import COMPANIES, MINORS, PHASES
from revenue.game import depot, market
from revenue.game.actions import Action, Bid, BuyTrain, Lay, RunTrains
from revenue.game.presets import RAISE
from revenue.game.queries import GameView
from revenue.game.views import AuctionView, BankView, CompanyView, CorporationView, PlayerView
from revenue.routes.checker import judge
from revenue.text import capital

if TYPE_CHECKING:
    from revenue.routes.result import Result

Json = dict[str, Any]


def status(game: GameView, length: int, best: "Result | None") -> Json:
    turn, legal, prompt, bank = game.turn, game.legal_actions(), game.prompt, game.bank
    company = turn and turn.company and turn.company.name
    players = [_player(player) for player in game.seats]
    companies = {name: _company(game, view) for name, view in game.companies.items()}
    if lingering := game.lingering_minor:
        minor, owner = lingering
        companies[minor] = _emptied(minor, owner, game.phase)
        players[owner.seat]["minors"] = [m for m in MINORS if m in (minor, *owner.minors)]
    return {
        "finished": game.finished,
        "phase": game.phase,
        "round": game.round.name,
        "bank": bank.cash,
        "players": players,
        "companies": [companies[name] for name in COMPANIES if name in companies],
        "position": game.position().to_dict(),
        "legal_actions": [str(action) for action in legal],
        "choices": [choice_entry(game, action) for action in legal],
        "rules": game.rules,
        "options": list(game.options),
        "actions": length,
        "step": turn and turn.step,
        "acting": turn and {"seat": game.acting, "player": turn.player.name, "company": company},
        "prompt": capital(prompt) if company else prompt,
        "priority": game.priority.name,
        "certificate_limit": game.priority.certificate_limit,
        "bank_broken": bank.broken,
        "auction": turn and turn.auction and _auction(turn.auction),
        "operating": _operating(game),
        "market": market.chart(game.ruleset),
        "unfounded": list(bank.unfounded),
        "trains": _trains(bank),
        "exchanges": [
            {"player": player.name, "minor": option.minor, "corporation": option.corporation}
            | {"source": option.source}
            for player in game.seats
            for option in game.exchanges(player.seat)
        ],
        "reserved": game.reserved,
        "last_run": _last_run(game),
        "best_run": best and best.to_dict(),
        "end": game.ending,
        "result": _result(game.result()) if game.finished else None,
    }


def _player(player: PlayerView) -> Json:
    return {
        "name": player.name,
        "cash": player.cash,
        "worth": player.worth,
        "minors": list(player.minors),
        "shares": {name: 10 * number for name, number in player.shares.items()},
        "certificates": player.certificates,
        "bankrupt": player.bankrupt,
    }


def _company(game: GameView, company: CompanyView) -> Json:
    view = {
        "name": company.name,
        "cash": company.cash,
        "kind": company.kind,
        "president": company.president.name,
        "trains": list(company.trains),
        "train_limit": company.train_limit,
        "tokens": [token_text(token, game.board.tiles) for token in company.tokens],
        "spare_tokens": company.spare_tokens,
    }
    if isinstance(company, CorporationView):
        view |= {
            "price": company.price,
            "cell": list(company.cell),
            "rank": company.rank,
            "floated": company.floated,
            "operated": company.operated,
            "treasury": 10 * company.treasury_shares,
            "pool": 10 * company.pool_shares,
        }
    return view


def _emptied(minor: str, owner: PlayerView, phase: str) -> Json:
    named = {"name": minor, "cash": 0, "kind": "minor", "president": owner.name, "trains": []}
    return named | {"train_limit": PHASES[phase].minor_limit, "tokens": [], "spare_tokens": 0}


def choice_entry(game: GameView, action: Action) -> Json:
    text = str(action)
    view: Json = {"text": text, "verb": text.partition(" ")[0]}
    if isinstance(action, Bid | BuyTrain) and action.up_to is not None:
        # The template is the text with the price left open.
        template = str(replace(action, price=cast(int, "{price}"), up_to=None))
        step = RAISE if isinstance(action, Bid) else 1
        view["range"] = {"min": action.price, "max": action.up_to, "step": step}
        view["template"] = template
    if isinstance(action, Lay):
        view |= {"hex": action.hex, "tile": str(action.laid), "cost": game.lay_cost(action.hex)}
    if seats := game.consenters(action):
        view["consent"] = [game.players[seat] for seat in seats]
    return view


def _auction(lot: AuctionView) -> Json:
    return {
        "minor": lot.minor,
        "chooser": lot.chooser.name,
        "price": lot.price,
        "leader": lot.leader and lot.leader.name,
        "high_bid": lot.high_bid,
        "out": [player.name for player in lot.out],
        "unsold": {minor: MINOR_HOMES[minor].hex for minor in lot.unsold},
    }


def _operating(game: GameView) -> Json | None:
    turn = game.last_turn
    if turn.operating is None:
        return None
    return {
        "company": turn.operating.name,
        "waiting": list(turn.waiting),
        "revenue": turn.revenue,
        "must_buy": turn.must_buy,
        "shortfall": max(0, game.shortfall) if turn.step == "train" else 0,
    }


def _trains(bank: BankView) -> list[Json]:
    offered, pool = bank.on_sale, bank.pool_trains
    return [
        {
            "train": train,
            "price": depot.list_price(train),
            "new": new,
            "pool": pool.count(train),
            "on_sale": train in offered,
        }
        for train, new in bank.new_trains.items()
        if new != 0 or train in pool
    ]


def _last_run(game: GameView) -> Json | None:
    run = game.previous_run if game.step == "run" and not game.finished else None
    if run is None:
        return None
    verdict = judge(game.board, run, game.operating)
    return {"text": str(RunTrains(run)), "revenue": verdict.revenue, "run": verdict.run.to_dict()}


def _result(worth: dict[str, int]) -> Json:
    return {"worth": worth, "winners": [n for n in worth if worth[n] == max(worth.values())]}
