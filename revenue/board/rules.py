"""Companies, phases and trains, as tables. Numbers cite docs/rules.md."""

from collections.abc import Iterable

from msgspec import Struct

from revenue.board.switches import DEFAULT_RULES as DEFAULT_RULES
from revenue.board.switches import RULEBOOK, SWITCHES
from revenue.board.switches import SITE as SITE
from revenue.board.switches import STANDARD as STANDARD
from revenue.text import and_text, part, short_name

MINORS = tuple(str(number) for number in range(1, 16))
CORPORATIONS = ("BNR", "DR", "FS", "RBSR", "RPR", "AIRS", "SNCF", "GSR")
COMPANIES = MINORS + CORPORATIONS
CORPORATION_TOKENS = 5

PULLMAN = "P"
PULLMAN_PRICE = 100
PULLMAN_SUPPLY = 5

PRESETS = tuple(SWITCHES)  # the default first
RULES_IN_WORDS = {
    RULEBOOK: "the printed rules",
    SITE: "the rules as 18xx.games plays them",
    STANDARD: "the lenient rules",
}


class Phase(Struct, frozen=True):
    """A phase, and the train of the same name that starts it (2.2)."""

    name: str
    price: int
    supply: int | None  # None: unlimited
    rusts: str | None
    corporation_limit: int
    minor_limit: int
    colour: str  # of the newest tiles
    bonus: int  # red-to-red, for each token (9.9)
    bonus_ceiling: int  # for each route, under the switch of that name
    late: bool  # off-board areas pay their second value (9.8)

    def train_limit(self, company: str) -> int:
        return self.minor_limit if company.isdigit() else self.corporation_limit


PHASES = {
    phase.name: phase
    for phase in (
        Phase("2", 100, 15, None, 4, 2, "yellow", 0, 0, False),
        Phase("3", 200, 5, None, 4, 2, "green", 10, 10, False),
        Phase("4", 300, 4, "2", 3, 1, "green", 10, 10, False),
        Phase("5", 500, 3, None, 2, 1, "brown", 20, 80, True),
        Phase("6", 600, 2, "3", 2, 1, "brown", 20, 80, True),
        Phase("8", 800, None, "4", 2, 1, "gray", 30, 150, True),
    )
}
TRAINS = (*PHASES, PULLMAN)
_LONGEST_FIRST = (*reversed(PHASES), PULLMAN)


def red_to_red_bonus(rules: str, phase: str, tokens: int) -> int:
    """What a route between two off-board areas earns for the company's tokens on it (9.9)."""
    bonus = PHASES[phase].bonus * tokens
    return min(bonus, PHASES[phase].bonus_ceiling) if SWITCHES[rules].bonus_ceiling else bonus


def working_pullmans(rules: str, trains: tuple[str, ...]) -> int:
    """How many stops a company may double: one, unless a second Pullman works (10.7)."""
    owned = trains.count(PULLMAN)
    return owned if SWITCHES[rules].second_pullman else min(owned, 1)


def longest_first(trains: Iterable[str]) -> tuple[str, ...]:
    """With the Pullman last, as players list them."""
    return tuple(sorted(trains, key=_LONGEST_FIRST.index))


def half_dividend(revenue: int) -> int:
    """What shareholders get of a half payout: the kept half rounds down to a ten (9.13)."""
    return revenue - revenue // 20 * 10


def paid_out(kind: str, revenue: int) -> int:
    """What shareholders get of a `payout`, a `half` or a `withhold` (9.13)."""
    return {"payout": revenue, "half": half_dividend(revenue), "withhold": 0}[kind]


@part("company")
def company_label(company: str) -> str:
    return f"minor {company}" if company in MINORS else short_name(company)


def trains_text(trains: Iterable[str]) -> str:
    """`5-train and Pullman`."""
    return and_text("Pullman" if train == PULLMAN else f"{train}-train" for train in trains)
