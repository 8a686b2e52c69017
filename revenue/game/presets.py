"""The game's figures, and what the presets and the optional rules change (section 15, 2.3)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN, PULLMAN_SUPPLY, SITE, STANDARD
from revenue.errors import InputError, quote
from revenue.reading import read_word, suggestion

BANK = 12_000
STARTING_CASH = {2: 750, 3: 450, 4: 350, 5: 300, 6: 250}
CERTIFICATE_LIMIT = {2: 28, 3: 20, 4: 16, 5: 13, 6: 11}
HOLDING_LIMIT = 6  # shares of one corporation
POOL_LIMIT = 5
TOKEN_FEE = 100

EXTRA_TRAINS = {"extra_three_train": "3", "second_extra_three_train": "3", "extra_four_train": "4"}
PULLMAN_IN_LIMIT = "pullman_in_limit"
NO_HINTS = "no_hints"
OPTIONS = (*EXTRA_TRAINS, PULLMAN_IN_LIMIT, NO_HINTS)


@dataclass(frozen=True, slots=True)
class Ruleset:
    """The defaults are the standard rules. The board's own tables cover 7.9 and 9.9."""

    name: str
    options: tuple[str, ...] = ()
    idle_waits: bool = False  # 2.4: some steps wait for a pass although they offer nothing
    priority_follows_auction: bool = False  # 3.6
    price_225: int = 220  # 4.1
    first_stock_round: int = 1  # its number
    minors_are_certificates: bool = True  # 5.7
    loose_duty: bool = False  # 5.8
    fee_before_home: bool = False  # 5.10
    home_beside_minor: bool = False  # 5.11
    exchange_from_pool: bool = False  # 5.13
    charge_on_copy: bool = False  # 7.8
    late_discards: bool = False  # 10.5
    pullman_in_limit: bool = False  # 10.6, and the voluntary discard of 10.7
    pullman_goes_first: bool = False  # 10.7
    forced_only_with_route: bool = False  # 10.8
    free_top_up: bool = False  # 10.9
    trade_after_sale: bool = False  # 10.10
    first_turn_redeem: bool = True  # 10.11
    forfeit_singly: bool = False  # 11.3
    starter_by_position: bool = False  # 12.2
    close_by_pass: bool = False  # 12.3

    @property
    def hints(self) -> bool:
        return NO_HINTS not in self.options

    def train_room(self, position: Position, company: str) -> int:
        """How far a company is below its train limit; negative if it is over."""
        trains = position.companies[company].trains
        free = 0 if self.pullman_in_limit else trains.count(PULLMAN)
        return PHASES[position.phase].train_limit(company) - len(trains) + free

    def supply(self, train: str) -> int | None:
        """How many trains of a type the game has; None is unlimited."""
        printed = PULLMAN_SUPPLY if train == PULLMAN else PHASES[train].supply
        extra = sum(EXTRA_TRAINS.get(option) == train for option in self.options)
        return None if printed is None else printed + extra


_PRESETS = {
    STANDARD: Ruleset(STANDARD),
    SITE: Ruleset(
        SITE,
        idle_waits=True,
        priority_follows_auction=True,
        price_225=225,
        first_stock_round=2,
        minors_are_certificates=False,
        loose_duty=True,
        fee_before_home=True,
        home_beside_minor=True,
        exchange_from_pool=True,
        charge_on_copy=True,
        late_discards=True,
        pullman_in_limit=True,
        pullman_goes_first=True,
        forced_only_with_route=True,
        free_top_up=True,
        trade_after_sale=True,
        first_turn_redeem=False,
        forfeit_singly=True,
        starter_by_position=True,
        close_by_pass=True,
    ),
}


def ruleset(preset: str, options: Iterable[object]) -> Ruleset:
    asked = {_read_option(option) for option in options}
    base = _PRESETS[preset]
    return replace(
        base,
        options=tuple(option for option in OPTIONS if option in asked),
        pullman_in_limit=base.pullman_in_limit or PULLMAN_IN_LIMIT in asked,
    )


def _read_option(value: object) -> str:
    word = read_word(value, "options")
    key = re.sub(r"[ -]", "_", word.lower())
    if key not in OPTIONS:
        raise InputError(f"unknown option {quote(word)}{suggestion(key, OPTIONS)}", "options")
    return key
