"""Where the tokens on a hex go when its tile is upgraded, turned, swapped or taken off."""

from functools import cache
from typing import NamedTuple

from revenue.board.hexes import MINOR_HOMES, Token, centres_on
from revenue.board.lays import city_moves
from revenue.board.tiles import Laid


class Moved(NamedTuple):
    cities: dict[tuple[str, int], int]  # the new city, by company and old city
    unsure: list[str]  # companies whose token could as well be in another city
    homeless: list[str]  # companies whose token finds no room


@cache
def cities_after(hex_id: str, old: Laid | None, new: Laid | None) -> tuple[tuple[int, ...], ...]:
    """For each old city, the new ones that it may be. There is one, unless a city is split."""
    before, after = range(len(centres_on(hex_id, old))), range(len(centres_on(hex_id, new)))
    if (moves := city_moves(hex_id, old, new)) is not None:
        return tuple((city,) for city in moves)
    # The new tile drops track, so it replaces the old one. Both keep the printed track.
    was, now = city_moves(hex_id, None, old), city_moves(hex_id, None, new)
    if was is None or now is None or 1 in (len(before), len(after)):
        return (tuple(after),) * len(before)
    printed = dict(zip(was, now, strict=True))
    added = tuple(city for city in after if city not in now)
    return tuple((printed[city],) if city in printed else added for city in before)


def move_tokens(
    hex_id: str, old: Laid | None, new: Laid | None, tokens: list[tuple[str, int]]
) -> Moved:
    """Place `tokens`, each a company and its old city. Two of one company may become one."""
    after, printed = cities_after(hex_id, old, new), city_moves(hex_id, None, new)

    def choices(token: tuple[str, int]) -> tuple[int, ...]:
        company, city = token
        home = MINOR_HOMES.get(company, Token(""))
        if len(after[city]) > 1 and home.hex == hex_id and printed is not None:
            return (printed[home.city],)
        return after[city]

    slots = [centre.slots for centre in centres_on(hex_id, new)]
    holders: list[set[str]] = [set() for _ in slots]
    moved = Moved({}, [], [])
    for token in sorted(tokens, key=lambda token: len(choices(token))):  # the certain ones first
        company = token[0]
        free = [city for city in choices(token) if len(holders[city] - {company}) < slots[city]]
        if not free:
            moved.homeless.append(company)
            continue
        if len(free) > 1:
            moved.unsure.append(company)
        moved.cities[token] = min(free, key=lambda city: company in holders[city])
        holders[moved.cities[token]].add(company)
    return moved
