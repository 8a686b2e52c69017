"""What the page needs before it can show anything: the game's names, and the opened file."""

from revenue.board.data import examples
from revenue.board.hexes import MINOR_HOMES
from revenue.board.labels import BOX_HEXES
from revenue.board.names import MAX_TRAINS
from revenue.board.phases import rusted_by, trains_in_phase
from revenue.board.position import Company, Position
from revenue.board.rules import (
    COMPANIES,
    CORPORATIONS,
    MINORS,
    PHASES,
    PRESETS,
    PULLMAN,
    RULES_IN_WORDS,
    TRAINS,
    Phase,
)
from revenue.board.switches import DEFAULT_RULES
from revenue.bots import KINDS
from revenue.draw.palette import BOX_CORPORATIONS, company_colour, ink_of, ink_on
from revenue.game import market, presets
from revenue.game.presets import OPTIONS
from revenue.site.following import GIVE_UP_SECONDS, MAX_WAIT_SECONDS, POLL_SECONDS
from revenue.text.labels import BOX_NAMES
from revenue.web.api.atlas import atlas, hexes
from revenue.web.api.host import HOST
from revenue.web.api.play import MAX_SEATS
from revenue.web.api.requests import Json


def facts() -> Json:
    host = HOST.get()
    first = next(iter(PHASES))
    minors = {minor: Company((first,), (home,)) for minor, home in MINOR_HOMES.items()}
    positions = {
        "start": Position(first, companies=minors, company=MINORS[0]),
        "empty": Position(first),
        **{name: Position.example(name) for name in examples()},
    }
    return {
        "hexes": hexes(),
        "atlas": atlas(),
        "box": _box_labels(),
        "charts": {name: market.chart(presets.ruleset(name, ())) for name in PRESETS},
        "companies": [_company(name) for name in COMPANIES],
        "stages": {name: _stage(phase) for name, phase in PHASES.items()},
        "max_trains": MAX_TRAINS,
        "phases": list(PHASES),
        "trains": list(TRAINS),
        "rules": {name: RULES_IN_WORDS[name].capitalize() for name in PRESETS},
        "default_rules": DEFAULT_RULES,
        "options": list(OPTIONS),
        "seats": MAX_SEATS,
        "following": {"least": POLL_SECONDS, "most": MAX_WAIT_SECONDS, "give_up": GIVE_UP_SECONDS},
        "bots": list(KINDS),
        "positions": {name: position.to_dict() for name, position in positions.items()},
        "file": host.opened and host.opened.describe(),
        "guest_path": host.guest_path,
        "links": host.links,
    }


def _box_labels() -> Json:
    corporations = {
        name: {"name": BOX_NAMES[name], "colour": colour}
        | {"ink_on": ink_on(colour), "ink_of": ink_of(colour)}
        for name, colour in BOX_CORPORATIONS.items()
    }
    return {"corporations": corporations, "hexes": BOX_HEXES}


def _company(name: str) -> Json:
    home = MINOR_HOMES[name]._asdict() if name in MINORS else None
    return {"name": name, "minor": name in MINORS, "colour": company_colour(name), "home": home}


def _stage(phase: Phase) -> Json:
    """A phase's newest tiles, the trains that can run in it, and what it takes off a board."""
    rusted = rusted_by(phase.name)
    trains = [name for name in PHASES if name <= phase.name and name not in rusted]
    if phase.name != next(iter(PHASES)):
        trains.append(PULLMAN)
    kinds = {"minor": MINORS[0], "corporation": CORPORATIONS[0]}
    return {
        "colour": phase.colour,
        "late": phase.late,
        "trains": trains,
        "rusted": sorted(rusted),
        "pullmans": {
            rules: {kind: _pullmans_kept(phase.name, name, rules) for kind, name in kinds.items()}
            for rules in PRESETS
        },
    }


def _pullmans_kept(phase: str, company: str, rules: str) -> list[int]:
    """By the number of the company's other trains."""
    owned = ((phase,) * others + (PULLMAN,) * MAX_TRAINS for others in range(MAX_TRAINS + 1))
    return [trains_in_phase(trains, phase, company, rules).count(PULLMAN) for trains in owned]
