"""What the ledger is told of the map: best runs on today's track, and who is near whom."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from revenue.board.hexes import HEXES, MINOR_HOMES, Token
from revenue.board.phases import PERMANENT_TRAINS, rusted_by
from revenue.board.position import Position
from revenue.board.rules import MINORS, PHASES, PULLMAN
from revenue.building.earnings import Board, Trains, board_of, word
from revenue.compiled.structs import c_type
from revenue.forecasting.interface import FIRMS, PRICED, RINGS, Survey
from revenue.forecasting.tables import FIRM_NUMBERS, fleet_number
from revenue.game.queries import GameView

# What a token in a city adds to a corporation's revenue in the long run, in percent, by estimate.
# The north-west and the capitals have the most track around them.
_CITIES = {"A10": 15, "C8": 11, "J5": 10, "K14": 10, "D13": 9, "D7": 8, "E6": 8, "F9": 8, "D3": 7}
_CITIES |= {"J7": 5, "G12": 5, "J11": 5, "B17": 4, "H19": 4, "I18": 4, "M16": 3}
_OTHER_CITY = 2


class Surveyor:
    """Surveys the moments that are compared in one way, so that only the moves make a difference.

    All are priced in the phase of `game`. A company's rate comes from the fleets that it has or is
    likely to have there, and any fleet that it has at one of the moments is priced at all of them.
    """

    def __init__(self, game: GameView, moments: Iterable[GameView]) -> None:
        self._phase, new = game.phase, game.bank.next_train
        self._fleets: dict[str, dict[Trains, int]] = {}
        self._known: dict[object, Any] = {}
        for moment in (game, *moments):
            for name, company in moment.board.companies.items():
                engines = self._engines(name, company.trains)
                if name not in self._fleets:
                    self._fleets[name] = dict(_likely_fleets(name in MINORS, engines, new))
                if engines and len(self._fleets[name]) < PRICED:
                    self._fleets[name].setdefault(engines, 0)

    def _engines(self, name: str, trains: tuple[str, ...]) -> Trains:
        """Those that it may keep, without the Pullman. No others run in a playout."""
        return word(trains).rstrip(PULLMAN)[-PHASES[self._phase].train_limit(name) :]

    def surveys(self, position: Position) -> Any:
        companies = position.companies
        doubling = {
            name: self._engines(name, company.trains)
            for name, company in companies.items()
            if PULLMAN in company.trains and company.trains[0] != PULLMAN and company.tokens
        }
        key = id(position.tiles), *((n, c.tokens) for n, c in companies.items()), *doubling.items()
        if key not in self._known:
            same_phase = position.phase == self._phase
            board = board_of(position if same_phase else replace(position, phase=self._phase))
            self._known[key] = self._survey(board, doubling), position  # which keeps the id in use
        return self._known[key][0]

    def _survey(self, board: Board, doubling: Mapping[str, Trains]) -> Any:
        surveys = (c_type(Survey) * FIRMS).from_buffer_copy(_surroundings(board))
        placed = [name for name, company in board.position.companies.items() if company.tokens]
        asked = [(name, fleet) for name in placed for fleet in self._fleets[name]]
        asked += [(name, fleet + end) for name, fleet in doubling.items() for end in ("", PULLMAN)]
        board.price_all(asked)
        for name in placed:
            survey, fleets = surveys[FIRM_NUMBERS[name]], self._fleets[name]
            survey.count = len(fleets)
            for index, (fleet, counts) in enumerate(fleets.items()):
                survey.priced[index] = fleet_number(fleet), board.revenue(name, fleet), counts
            if engines := doubling.get(name):
                survey.pullman = board.revenue(name, engines + PULLMAN) - board.revenue(
                    name, engines
                )
        return surveys


@cache
def _likely_fleets(minor: bool, engines: Trains, new: str) -> dict[Trains, int]:
    """Each with how much it counts toward the company's rate."""
    lasting = [train for train in engines if train in PERMANENT_TRAINS]
    if minor:
        fleets = [] if engines else [new]
    elif lasting:
        fleets = [word((lasting[0], new))] if len(lasting) == 1 else []
    else:
        following = min((train for train in PHASES if train > new), default=new)
        kept = [train for train in engines[-1:] if train not in rusted_by(new)]
        fleets = [word((*kept, new)), following]
    return dict.fromkeys(fleets, 1) | ({engines: 2} if engines else {})


@lru_cache(maxsize=64)
def _surroundings(board: Board) -> bytes:
    """Surveys with all but the runs. A minor that is not sold yet stands at its home."""
    surveys, companies = (c_type(Survey) * FIRMS)(), board.position.companies
    cities = {name: company.tokens for name, company in companies.items()}
    if not board.position.tiles:
        cities |= {minor: (home,) for minor, home in MINOR_HOMES.items()}
    for name, tokens in cities.items():
        survey = surveys[FIRM_NUMBERS[name]]
        survey.cities = sum([_CITIES.get(h, _OTHER_CITY) for h in {city.hex for city in tokens}])
        if name in MINORS and tokens:
            links = board.links(name) if name in companies and companies[name].tokens else ()
            rings = [sum([1 << FIRM_NUMBERS[other] for other in links]), *[0] * (RINGS - 1)]
            for other, places in cities.items():
                if (distance := _distance(tokens[0].hex, places)) < RINGS:
                    rings[distance] |= 1 << FIRM_NUMBERS[other]
            for ring in range(1, RINGS):
                rings[ring] |= rings[ring - 1]
            survey.rings[:] = rings
    return bytes(surveys)


@lru_cache(maxsize=4096)
def _distance(hex_id: str, cities: tuple[Token, ...]) -> int:
    """In hexes, to the nearest of them."""
    here, least = HEXES[hex_id], RINGS
    for city in cities:
        columns, rows = (
            abs(HEXES[city.hex].column - here.column),
            abs(HEXES[city.hex].row - here.row),
        )
        least = min(least, columns + max(0, rows - columns) // 2)
    return least
