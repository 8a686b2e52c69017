"""What companies will earn in the rounds to come."""

from functools import cache

from revenue.board.hexes import Token
from revenue.board.rules import PULLMAN
from revenue.building.earnings import Board, Trains

# A run is about its trains' weight times the board's level, which is what a stop pays. The
# figures are estimates.
_WEIGHTS = {"2": 20, "3": 30, "4": 39, "5": 48, "6": 57, "8": 70}  # in tenths of a stop
_PULLMAN_WEIGHT = 11
_FURTHER = (100, 72, 50, 30)  # percent for the best train, the next and so on
USUAL_LEVEL = {"2": 34, "3": 40, "4": 46, "5": 55, "6": 62, "8": 70}


# What a token in a city adds to a corporation's revenue in the long run, in percent, by
# estimate. The north-west and the capitals have the most track around them.
_CITIES = {"A10": 13, "C8": 9, "J5": 8, "K14": 8, "D13": 7, "D7": 6, "E6": 6, "F9": 6, "D3": 5}
_CITIES |= {"J7": 3, "G12": 3, "J11": 3, "B17": 2, "H19": 2, "I18": 2, "M16": 1}
_NO_CITY, _BEST_CITIES = -20, 10


def city_standing(cities: tuple[Token, ...]) -> int:
    """By how many percent a corporation with these tokens will earn more than the level."""
    hexes = dict.fromkeys(city.hex for city in cities)
    return min(_BEST_CITIES, _NO_CITY + sum(_CITIES.get(place, 0) + 2 for place in hexes))


@cache
def weight(trains: Trains) -> int:
    engines = trains.replace(PULLMAN, "")[::-1]
    total = sum(_WEIGHTS[train] * part for train, part in zip(engines, _FURTHER, strict=False))
    return total // 100 + _PULLMAN_WEIGHT * (bool(engines) and PULLMAN in trains)


class Advantage(dict[Trains, int]):
    """For each set of trains, how much more a company earns today than the level suggests."""

    def __init__(
        self, board: Board, company: str, tokens: tuple[Token, ...], level: int, sample: Trains
    ) -> None:
        """`sample` are the trains by which all are judged that are not priced one by one."""
        self.board, self.company, self.tokens = board, company, tokens
        self.level, self.sample = level, sample
        self.longest = ""  # sets with no longer train than this are priced by the solver

    def with_tokens(self, tokens: tuple[Token, ...]) -> "Advantage":
        wider = Advantage(self.board, self.company, self.tokens + tokens, self.level, self.sample)
        wider.longest = self.longest
        return wider

    def __missing__(self, trains: Trains) -> int:
        if not self.company:  # it is not on the board yet, and will find the best cities taken
            edge = -self.level * weight(trains) // 40
        elif trains == self.sample or max(trains.rstrip(PULLMAN), default="") <= self.longest:
            exact = self.board.revenue(self.company, trains, self.tokens)
            edge = exact - self.level * weight(trains) // 10
        else:
            edge = self[self.sample] * weight(trains) * 3 // (4 * weight(self.sample))
        self[trains] = edge
        return edge
