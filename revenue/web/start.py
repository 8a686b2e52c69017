"""What the page needs before it can show anything: the game's names, and the opened file."""

from typing import Any

from revenue.board.data import examples
from revenue.board.hexes import HEXES, MINOR_HOMES
from revenue.board.position import Company, Position
from revenue.board.rules import COMPANIES, MINORS, PHASES, PRESETS, TRAINS
from revenue.bots import KINDS
from revenue.draw.geometry import middle
from revenue.draw.palette import company_colour
from revenue.game.presets import OPTIONS
from revenue.web.documents import Opened
from revenue.web.games import MAX_SEATS


def start(opened: Opened | None) -> dict[str, Any]:
    first = next(iter(PHASES))
    minors = {minor: Company((first,), (home,)) for minor, home in MINOR_HOMES.items()}
    positions = {
        "start": Position(first, companies=minors, company=MINORS[0]),
        "empty": Position(first),
        **{name: Position.example(name) for name in examples()},
    }
    return {
        "hexes": {
            hex_id: {
                "name": place.name,
                "stop": place.kind != "track",
                "x": middle(hex_id).real,
                "y": middle(hex_id).imag,
            }
            for hex_id, place in HEXES.items()
        },
        "companies": [
            {"name": name, "minor": name in MINORS, "colour": company_colour(name)}
            for name in COMPANIES
        ],
        "phases": list(PHASES),
        "trains": list(TRAINS),
        "rules": list(PRESETS),
        "options": list(OPTIONS),
        "seats": MAX_SEATS,
        "bots": list(KINDS),
        "positions": {name: position.to_dict() for name, position in positions.items()},
        "file": opened and opened.describe(),
    }
