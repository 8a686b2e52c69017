"""The checker's quick pass and its full judgement agree on legal and illegal runs alike."""

import random
from collections import Counter

from revenue import Position, Route, Run
from revenue.board.hexes import HEXES
from revenue.board.rules import PRESETS, working_pullmans
from revenue.routes.checker import confirm
from revenue.routes.checker.verdict import judge_hexes
from revenue.routes.checker.walk import COUNTED, leads_of, stop_value
from tests.support import suite


def wander(position, company, chance):
    """Hexes that mostly follow the track from a token, whatever else they break."""
    hexes = [chance.choice(position.companies[company].tokens).hex]
    for _ in range(2):
        hexes.reverse()
        for _ in range(chance.randrange(7)):
            here = hexes[-1]
            astray = chance.random() < 0.02
            onward = HEXES[here].neighbours if astray else leads_of(here, position.tiles.get(here))
            if steps := [step for step in onward if step and step not in hexes[-2:]]:
                hexes.append(chance.choice(steps))
    if chance.random() < 0.8:
        while len(hexes) > 1 and HEXES[hexes[-1]].kind == "track":
            hexes.pop()
    return tuple(hexes[chance.random() < 0.1 :] or hexes)


def test_the_quick_pass_accepts_and_prices_exactly_what_the_judge_does():
    chance, alone = random.Random(1), Counter()
    for case in suite("real")[::4] + suite("dense") * 4:
        position = Position.from_dict({**case["position"], "rules": chance.choice(PRESETS)})
        company = position.company
        position = position.what_if(trains=chance.choice(["8,5,P", "3,3", "6,4,P,P", "2"]))
        trains = position.companies[company].trains
        for _ in range(30):
            running = chance.choices([*trains, *trains, *trains, "5"], k=chance.choice([1, 1, 2]))
            paths = [(train, wander(position, company, chance)) for train in running]
            routes = tuple(Route(*path) for path in paths)
            stops = [stop for _, hexes in paths for stop in hexes if HEXES[stop].kind in COUNTED]
            top = max(stops, key=lambda stop: stop_value(position, stop), default=None)
            doubled = (top,) * working_pullmans(position.rules, trains) if top else ()
            verdict = judge_hexes(position, Run(routes, doubled), company)
            expected = (verdict.run, verdict.revenue) if verdict.legal else None
            assert confirm(position, company, paths) == expected, (position.to_json(), paths)
            codes = {violation.code for violation in verdict.violations} or {"legal"}
            alone.update(codes if len(codes) == 1 else ())
    # Each rule was the only one broken at times, so that none of the quick tests can go unseen.
    rules = "no_track blocked too_long no_token stop_repeated track_reused ends_on_track"
    assert set(alone) >= {"legal", "train_not_owned", *rules.split()}
