"""The game's figures, and the rules of one game: a preset, options (2.3) and a revision."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache

from revenue.board.rules import PHASES, PULLMAN, PULLMAN_SUPPLY, longest_first
from revenue.board.switches import SWITCHES, Switches
from revenue.errors import InputError, quote
from revenue.storage.reading import read_word, suggestion

BANK = 12_000
STARTING_CASH = {2: 750, 3: 450, 4: 350, 5: 300, 6: 250}
CERTIFICATE_LIMIT = {2: 28, 3: 20, 4: 16, 5: 13, 6: 11}
OPENING_BID = 100
RAISE = 5
HOLDING_LIMIT = 6  # shares of one corporation
POOL_LIMIT = 5
FLOAT = 5  # the shares that must have left a treasury
UNSOLD_AT_FLOAT = 10 - FLOAT
TOKEN_FEE = 100
LAST_SET = 100  # under the switch `stops_at_set_100`

EXTRA_TRAINS = {"extra_three_train": "3", "second_extra_three_train": "3", "extra_four_train": "4"}
PULLMAN_IN_LIMIT = "pullman_in_limit"
NO_HINTS = "no_hints"
KEEP_SCORE = "keep_score"
OPTIONS = (*EXTRA_TRAINS, PULLMAN_IN_LIMIT, NO_HINTS, KEEP_SCORE)

# The reading of the rules. A saved game is replayed, so each move keeps the one that it had.
REVISION = 2

# The revision that brought each later switch. Before it, the switch is off under every preset.
_SINCE = {
    "pullmans_checked_singly": 2,
    "each_pullman_asked": 2,
    "sale_binds_turn": 2,
    "register_lags": 2,
    "heir_inherits_sales": 2,
    "next_before_sorting": 2,
    "starter_overshoots": 2,
    "again_after_pool_share": 2,
    "stops_at_set_100": 2,
}


@dataclass(frozen=True, slots=True)
class Ruleset(Switches):
    """The rules of one game: its preset's switches, its options, and their revision."""

    options: tuple[str, ...] = ()
    revision: int = REVISION

    def at_revision(self, revision: int) -> "Ruleset":
        """The same rules, as another revision read them."""
        return _ruleset(self.name, self.options, revision)

    @property
    def whole_blocks(self) -> bool:
        """10.10: no block may be too small to raise the price. Revision 1 let it be."""
        return self.revision >= 2

    @property
    def hints(self) -> bool:
        return NO_HINTS not in self.options

    @property
    def keeps_score(self) -> bool:
        """Whether the game follows a real table, where all that is entered has been agreed."""
        return KEEP_SCORE in self.options

    @property
    def offers_best(self) -> bool:
        """Whether `run best` is a move. Where no other run is legal, it is so without hints too."""
        return self.hints or self.must_run_best

    def train_room(self, phase: str, company: str, trains: Sequence[str]) -> int:
        """How far a company with these trains is below its limit; negative if it is over."""
        free = 0 if self.pullman_in_limit else trains.count(PULLMAN)
        return PHASES[phase].train_limit(company) - len(trains) + free

    def weakest(self, trains: Iterable[str], count: int) -> list[str]:
        """So many to discard: first a Pullman, if that makes room, and then the shortest."""
        counted = (t for t in trains if t != PULLMAN or self.pullman_in_limit)
        return list(reversed(longest_first(counted)))[: max(count, 0)]

    def supply(self, train: str) -> int | None:
        """How many trains of a type the game has; None is unlimited."""
        return _supply(train, self.options)


@cache
def _supply(train: str, options: tuple[str, ...]) -> int | None:
    printed = PULLMAN_SUPPLY if train == PULLMAN else PHASES[train].supply
    extra = sum(EXTRA_TRAINS.get(option) == train for option in options)
    return None if printed is None else printed + extra


def ruleset(preset: str, options: Iterable[object] = ()) -> Ruleset:
    asked = {_read_option(option) for option in options}
    return _ruleset(preset, tuple(option for option in OPTIONS if option in asked), REVISION)


@cache
def _ruleset(preset: str, options: tuple[str, ...], revision: int) -> Ruleset:
    switches = asdict(SWITCHES[preset])
    switches["pullman_in_limit"] |= PULLMAN_IN_LIMIT in options
    switches |= {name: False for name, since in _SINCE.items() if revision < since}
    return Ruleset(**switches, options=options, revision=revision)


def _read_option(value: object) -> str:
    word = read_word(value, "options")
    key = re.sub(r"[ -]", "_", word.lower())
    if key not in OPTIONS:
        raise InputError(f"unknown option {quote(word)}{suggestion(key, OPTIONS)}", "options")
    return key
