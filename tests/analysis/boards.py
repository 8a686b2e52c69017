"""Small boards and whole games for the tests of advice and plans."""

from functools import cache

from revenue import Game, Position
from revenue.bots import SensibleBot, play_out

LINE = {"C8": "201/1", "B7": "4/2", "B9": "9/1"}  # Paris 40, Brussels 30, Lille 10, London 40


def position(company, trains, tokens, phase="3", tiles=None, rules="standard", **others):
    companies = {company: {"trains": trains, "tokens": tokens}}
    companies |= {name.removeprefix("m"): entry for name, entry in others.items()}
    data = {"phase": phase, "tiles": tiles or {}, "companies": companies, "rules": rules}
    return Position.from_dict(data | {"company": company})


@cache
def whole_game(rules):
    """To be read, never played on."""
    played = Game.new(["A", "B", "C"], rules=rules)
    play_out(played, [SensibleBot(seat) for seat in range(3)])
    return played
