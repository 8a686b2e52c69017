"""Track from the planner, weighed by the bot's stake in whoever gains or loses."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, place_label
from revenue.board.rules import MINORS, company_label
from revenue.bots.chance import draw
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.frontier import Frontier
from revenue.bots.expert.stakes import Stakes, later_trains, trains_text
from revenue.building.builds import Step
from revenue.building.problem import Problem
from revenue.building.search.beam import Search
from revenue.building.search.shortlist import opening
from revenue.game.actions import Action, Lay, Pass
from revenue.game.game import Game
from revenue.game.turn import Turn
from revenue.routes.variations import Pricer, Variation
from revenue.text import and_text

_TURNS = 3
_WORK = 120
_MINOR_TURNS = 4
_MINOR_WORK = 100
_TOKEN_TURNS = 1
_OPENINGS = 6


class _Plan(NamedTuple):
    gain: int  # over building nothing, after costs
    steps: list[Step]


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
    name, position = company.name, game.position()
    lays = [action for action in actions if isinstance(action, Lay) and not action.agreed]
    if not lays:
        return Hint(Pass(), _no_lay_text(name, actions))
    stakes = Stakes(game, seed)
    left = stakes.rounds_left
    turn, later = Turn.of(game, name), later_trains(game, company)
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
    stake = max(10, stakes.of(company))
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
    effects = dict(zip(finalists, map(stakes.worth, stakes.effects(name, tried)), strict=True))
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
