"""Track from the planner, and tokens; both weighed by the bot's stake in whoever gains or loses."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, place_label
from revenue.board.rules import MINORS, PHASES, PULLMAN, company_label, longest_first
from revenue.bots.chance import draw
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.forecast.ledger import PERMANENT, PRICES
from revenue.bots.expert.frontier import Frontier
from revenue.bots.expert.reasons import trains_text
from revenue.building.builds import Step
from revenue.building.earnings import board_of, word
from revenue.building.problem import Problem
from revenue.building.search.beam import Search
from revenue.building.search.shortlist import opening
from revenue.game.actions import Action, Lay, Pass, PlaceToken
from revenue.game.game import Game
from revenue.game.turn import Turn
from revenue.game.views import CompanyView, CorporationView
from revenue.routes.variations import Pricer, Variation
from revenue.text import and_text, short_name

_TURNS = 3
_WORK = 120
_MINOR_TURNS = 4
_MINOR_WORK = 100
_TOKEN_TURNS = 1
_OPENINGS = 6
_DRAIN = 2_200  # about what an operating round takes from the bank, at the least
_BIG_CITIES = ("P", "B-V")


class _Plan(NamedTuple):
    gain: int  # over building nothing, after costs
    steps: list[Step]


def _rounds_left(game: Game) -> int:
    """A guess at the operating rounds after this one."""
    in_set, board = 2 - game.round.number, board_of(game.position())
    runs = sum(board.revenue(name, word(c.trains)) for name, c in game.corporations.items())
    beyond = 0 if game.bank.broken else max(0, game.bank.cash // max(_DRAIN, runs) - in_set)
    return in_set + beyond + beyond % 2


def _stake(company: CompanyView, seat: int, seats: int) -> int:
    """The percent of a company's revenue that the bot gains, less a part of its rivals' gain."""
    if isinstance(company, CorporationView):
        mine = 10 * company.holdings[seat]
        theirs = 10 * sum(company.holdings) - mine
        till = 5 * company.treasury_shares
    else:
        mine, theirs, till = (50, 0, 25) if company.president.seat == seat else (0, 50, 25)
    mine, theirs = (
        (mine + till, theirs) if company.president.seat == seat else (mine, theirs + till)
    )
    return mine - 6 * theirs // (10 * (seats - 1))


def _later_trains(game: Game, company: CompanyView) -> tuple[str, ...]:
    """Those that the company is likely to run in its next turns."""
    new, trains = game.bank.next_train, company.trains
    engines = [train for train in trains if train != PULLMAN]
    if not isinstance(company, CorporationView):
        rich = company.cash >= PRICES[new] - 40 and company.train_room > 0 and new < PERMANENT
        return longest_first((*engines[:1], new)) if rich or not engines else trains
    if engines and engines[0] >= PERMANENT and (company.cash < PRICES[new] or len(engines) > 1):
        return trains
    kept = [train for train in engines[:1] if train != PHASES[new].rusts and train != "2"]
    return longest_first((max(new, "4"), *kept, *(train for train in trains if train == PULLMAN)))


def _plans(problem: Problem, work: int) -> dict[tuple[str, object], _Plan]:
    """The best plan for each of the best first lays."""
    search = Search(problem, top=_OPENINGS, work=work, footprint=opening)
    entries = search.run()
    idle = search.total(search.builder.blank)
    plans: dict[tuple[str, object], _Plan] = {}
    for entry in entries:
        steps = entry.build.steps()
        first = steps[0][1] if steps and not steps[0][0] else Token("")
        plans.setdefault(
            ("", None) if isinstance(first, Token) else first, _Plan(entry.total - idle, steps)
        )
    return plans


def lay(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    assert game.turn is not None and game.turn.company is not None
    company, seat = game.turn.company, game.turn.player.seat
    name, position, left = company.name, game.position(), _rounds_left(game)
    lays = [action for action in actions if isinstance(action, Lay) and not action.agreed]
    if not lays:
        return Hint(Pass(), _no_lay_text(name, actions))
    turn, later = Turn.of(game, name), _later_trains(game, company)
    turns = min(_MINOR_TURNS if name in MINORS and game.phase < "4" else _TURNS, left + 1)
    whole = Problem.of(turn._replace(position=position.with_trains(name, later)), turns)
    # The hexes that are kept for its other minors are needed by them.
    kept = {
        h
        for h in HEXES
        if (m := reach.reserved_for(position, h))
        and m != name
        and m in game.turn.player.minors
        and game.round.name == "OR 1.1"
    }
    problem = replace(
        whole,
        tokens=(*whole.tokens[:_TOKEN_TURNS], *(False,) * (turns - _TOKEN_TURNS)),
        barred=whole.barred | kept,
    )
    plans = _plans(problem.starting_with(company.trains), _MINOR_WORK if name in MINORS else _WORK)
    gains = {first: plan.gain for first, plan in plans.items()}
    frontier = Frontier(game, name, problem.barred) if left > 1 else None
    stake = max(10, _stake(company, seat, len(game.seats)))
    # To wait a turn keeps the best plan, less a part of its gain.
    waiting = max(gains.values(), default=0) * (turns - 1) // (turns + 1)
    scores: dict[Action, int] = {Pass(): max(gains.get(("", None), 0), waiting)}
    lays = [action for action in lays if action.hex not in kept]
    for action in lays:
        first, cost = (action.hex, action.laid), game.lay_cost(action.hex)
        spoils = any(action.hex == move[0] for _, move in next(iter(plans.values())).steps)
        score = gains.get(first, (0 if spoils else waiting) - cost)
        score += frontier.gain(action) if frontier else 0
        if left > 3 and name not in MINORS:
            score += cost // 2  # the track goes on paying after the plan's turns
        scores[action] = score
    finalists = sorted(lays, key=lambda action: -scores[action])[:_OPENINGS]
    tried = [Variation(((action.hex, action.laid),)) for action in finalists]
    effects = dict(zip(finalists, _effects(game, name, tried), strict=True))
    for action, effect in effects.items():
        scores[action] += effect * min(turns, 2) // stake
    top = max(scores.values())
    equal = [action for action, score in scores.items() if score == top]
    best = equal[draw(len(equal), seed, seat, "lay", len(position.tiles))]
    if not isinstance(best, Lay):
        return Hint(best, f"No tile would raise what {company_label(name)} earns in {turns} turns.")
    text = _lay_text(game, best, plans.get((best.hex, best.laid)), later, turns)
    text += frontier.text(best) if frontier else ""
    if (worth := effects.get(best, 0) // 100) > 0:
        text += f" What it does to other companies' runs is worth about {worth} a turn to you."
    if scores[best] == scores[Pass()]:
        text += " To lay nothing would be as good."
    return Hint(best, text)


def _effects(game: Game, builder: str, variations: Sequence[Variation]) -> list[int]:
    """What each change is worth to the bot through the other companies, in 1/100 a turn."""
    position, seat = game.position(), game.company(builder).president.seat
    board, pricer = board_of(position), Pricer(position, builder)
    effects = [0] * len(variations)
    places = [{move[0] for move in (*each.tiles, *each.tokens)} for each in variations]
    for name, company in game.companies.items():
        if name == builder or not company.tokens or not word(company.trains).rstrip(PULLMAN):
            continue
        near = {*board.reach(name).entries, *(city.hex for city in company.tokens)}
        touched = [index for index, hexes in enumerate(places) if not near.isdisjoint(hexes)]
        if touched:
            base, stake = (
                board.revenue(name, word(company.trains)),
                _stake(company, seat, len(game.seats)),
            )
            prices = pricer.prices([variations[index]._replace(runner=name) for index in touched])
            for index, price in zip(touched, prices, strict=True):
                effects[index] += (price.revenue - base) * stake
    return effects


def _no_lay_text(company: str, actions: Sequence[Action]) -> str:
    label = company_label(company)
    reserved = dict.fromkeys(action.hex for action in actions if isinstance(action, Lay))
    if not reserved:
        return f"There is no tile that {label} could lay and pay for."
    return (
        f"All that is open to {label} is {and_text(map(place_label, reserved))}, which is reserved"
        " for another player. You may ask for consent, but the expert does not count on it."
    )


def _lay_text(
    game: Game, action: Lay, plan: _Plan | None, later: tuple[str, ...], turns: int
) -> str:
    assert game.turn is not None and game.turn.company is not None
    name, position = game.turn.company.name, game.position()
    pricer = Pricer(position, name)
    before, after = pricer.prices([Variation(), Variation(((action.hex, action.laid),))])
    label = company_label(name)
    if after.revenue > before.revenue:
        text = f"That raises the run of {label} from {before.revenue} to {after.revenue}."
    else:
        text = f"The run of {label} stays at {before.revenue} for now."
    if plan is not None and len(plan.steps) > 1:
        rest = ", then ".join(
            f"a token in {place_label(move.hex)}"
            if isinstance(move, Token)
            else f"{move[1]} on {place_label(move[0])}"
            for _, move in plan.steps[1:]
        )
        text += f" With {rest}, it gains {plan.gain} over {turns} turns, if nobody is in the way"
        text += f" and it has {trains_text(later)}." if turns > 1 else "."
    return text


def token(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    """Place one where it earns, shuts a rival out or keeps a way open; else save it."""
    assert game.turn is not None and game.turn.company is not None
    company, seat = game.turn.company, game.turn.player.seat
    name, position, left = company.name, game.position(), _rounds_left(game)
    places = [action for action in actions if isinstance(action, PlaceToken)]
    if not places:
        return Hint(Pass(), f"{short_name(name)} has no token that it could place here.")
    board, now = board_of(position), word(company.trains)
    later = word(_later_trains(game, company)) if left else now
    cities = [Token(action.hex, action.city or 0) for action in places]
    stake = max(10, _stake(company, seat, len(game.seats)))
    effects = _effects(game, name, [Variation(tokens=(city,)) for city in cities])
    rival = next((other for other in game.corporations if other != name), None)
    holders, replacing = position.holders(), game.turn.step == "replace"
    scores: dict[Action, int] = {Pass(): _reserve(game, company.spare_tokens, left)}
    gains = {}
    for action, city, effect in zip(places, cities, effects, strict=True):
        gains[action] = [
            board.revenue(name, t, (city,)) - board.revenue(name, t) for t in (now, later)
        ]
        score = (gains[action][0] + 3 * gains[action][1]) // 4 + effect // stake
        if left:
            centre, label = position.centres(city.hex)[city.city], HEXES[city.hex].label
            score += 22 if label in _BIG_CITIES else (6 if label else 0) + 2 * len(centre.sides) - 4
            score -= 25 * any(own.hex == city.hex for own in company.tokens)
            if rival is not None and len(holders.get(city, ())) + 1 >= centre.slots:
                shut = Variation(tokens=(city,), trains=longest_first(later), runner=name)
                loss = (
                    board.revenue(name, later) - Pricer(position, rival).prices([shut])[0].revenue
                )
                score += loss // 3
        if replacing:
            score += 10 + 100 * _connects(game, name, city)
        scores[action] = score
    best = max(scores, key=scores.__getitem__)
    shown = max(places, key=scores.__getitem__)
    text = f"A token in {place_label(shown.hex)} adds {gains[shown][0]} to the run of"
    text += f" {short_name(name)} now, and {gains[shown][1]} with {trains_text(later)}."
    if best != shown:
        text += f" That is too little, with {company.spare_tokens} left to place."
    elif not any(gains[shown]):
        text += " It secures the city against rivals."
    return Hint(best, text)


def _reserve(game: Game, spare: int, left: int) -> int:
    """What a token must add in each turn, to be better than one placed later."""
    if left < spare:
        return 0
    return (40, 24, 14, 8)[spare - 1] * (2 if game.phase < PERMANENT else 1 + (left > 3)) // 2


def _connects(game: Game, corporation: str, city: Token) -> bool:
    """Whether one of its president's minors needs this token to be exchanged."""
    position = game.position()
    placed = position.with_token(corporation, city)
    return any(
        corporation in reach.connected(placed, minor)
        and corporation not in reach.connected(position, minor)
        for minor in game.company(corporation).president.minors
        if position.companies[minor].tokens
    )


def would_allow(game: Game, seat: int, wish: Lay) -> bool:
    """Only a lay that leaves its minor as good a plan as any."""
    position = game.position()
    minor = reach.reserved_for(position, wish.hex)
    if minor is None:
        return True
    turn = Turn.of(game, minor)
    position = position.with_trains(minor, position.companies[minor].trains or ("2",))

    def total(turn: Turn) -> float:
        return max((e.total for e in Search(Problem.of(turn, 2), work=_WORK).run()), default=-inf)

    laid = position.with_tile(wish.hex, wish.laid)
    return total(turn._replace(position=laid)) >= total(turn._replace(position=position))
