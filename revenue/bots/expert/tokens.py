"""A token goes where it earns, shuts a rival out or keeps a way open. Otherwise it is saved."""

from collections.abc import Iterator, Sequence

from revenue.board import reach
from revenue.board.hexes import HEXES, Token, place_label
from revenue.board.rules import PHASES, company_label, longest_first
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.stakes import Stakes, later_trains, trains_text
from revenue.building.earnings import board_of, word
from revenue.game.actions import Action, Pass, PlaceToken
from revenue.game.game import Game
from revenue.routes.variations import Pricer, Variation
from revenue.text import and_text, short_name

_BIG_CITIES = ("P", "B-V")

Merit = tuple[int, str]  # what it counts as, in the company's revenue a turn, and why


def token(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    company = game.company(str(game.actor))
    name = short_name(company.name)
    places = [action for action in actions if isinstance(action, PlaceToken)]
    if not places:
        return Hint(Pass(), f"{name} has no token that it could place here.")
    stakes, cities = Stakes(game, seed), [Token(a.hex, a.city or 0) for a in places]
    effects = stakes.effects(company.name, [Variation(tokens=(city,)) for city in cities])
    merits = {
        action: list(_merits(stakes, company.name, city, effect))
        for action, city, effect in zip(places, cities, effects, strict=True)
    }
    totals = {action: sum(worth for worth, _ in found) for action, found in merits.items()}
    best = max(places, key=totals.__getitem__)
    saved = _reserve(game, company.spare_tokens, stakes.rounds_left)
    reasons = and_text(why for _, why in merits[best]) or "changes no run"
    return Hint(
        best if totals[best] > saved else Pass(),
        f"A token in {place_label(best.hex)} {reasons}. To you that is as good as {totals[best]} a"
        f" run for {name}, against about {saved} for keeping the token.",
    )


def _merits(stakes: Stakes, name: str, city: Token, effect: dict[str, int]) -> Iterator[Merit]:
    game, position = stakes.game, stakes.game.position()
    company, board = game.company(name), board_of(position)
    now = word(company.trains)
    later = word(later_trains(game, company)) if stakes.rounds_left else now
    today, then = (board.revenue(name, t, (city,)) - board.revenue(name, t) for t in (now, later))
    gains = [f"{today} now"] if today else []
    if then and later != now:
        gains.append(f"{then} with {trains_text(later)}")
    if gains:
        yield (today + 3 * then) // 4, f"adds {and_text(gains)} to the run of {short_name(name)}"
    if effect:
        losses = and_text(f"{company_label(other)} {-change}" for other, change in effect.items())
        yield stakes.worth(effect) // max(10, stakes.of(company)), f"costs {losses} a run"
    if stakes.rounds_left:
        yield from _prospects(game, name, city, later)
    if game.step == "replace" and _connects(game, name, city):
        yield 110, "connects another minor of yours"
    elif game.step == "replace":
        yield 10, "leaves the turn's own token to be placed"


def _prospects(game: Game, name: str, city: Token, trains: str) -> Iterator[Merit]:
    position = game.position()
    centre, label = position.centres(city.hex)[city.city], HEXES[city.hex].label
    growth = 22 if label in _BIG_CITIES else (6 if label else 0) + 2 * len(centre.sides) - 4
    if any(own.hex == city.hex for own in game.company(name).tokens):
        yield growth - 25, "doubles up in that hex"
    elif growth:
        yield growth, "opens ways for later track" if growth > 0 else "lies at a dead end"
    rival = next((other for other in game.corporations if other != name), None)
    if rival is not None and len(position.holders().get(city, ())) + 1 >= centre.slots:
        shut = Variation(tokens=(city,), trains=longest_first(trains), runner=name)
        [blocked] = Pricer(position, rival).prices([shut])
        if loss := board_of(position).revenue(name, trains) - blocked.revenue:
            yield loss // 3, f"saves the {loss} a run that a rival's token there would take"


def _reserve(game: Game, spare: int, left: int) -> int:
    """What a token must add in each turn, to be better than one placed later."""
    if left < spare:
        return 0
    return (40, 24, 14, 8)[spare - 1] * (2 if not PHASES[game.phase].late else 1 + (left > 3)) // 2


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
