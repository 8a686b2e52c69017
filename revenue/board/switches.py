"""The presets. Each is a set of named switches, one for each rule that differs.

Code asks for a switch, never for a preset. Numbers cite docs/rules.md.
"""

from dataclasses import dataclass

STANDARD = "standard"
SITE = "18xx.games"
RULEBOOK = "rulebook"
DEFAULT_RULES = RULEBOOK  # wherever no preset is named. Whatever is written names its own.


@dataclass(frozen=True, slots=True)
class Switches:
    """A switch that a preset does not set is as in `standard`."""

    name: str
    replays_site: bool = False  # its moves are those of a record of 18xx.games, one for one
    idle_waits: bool = False  # 2.4: some steps wait for a pass although they offer nothing
    priority_follows_auction: bool = False  # 3.6
    price_225: int = 220  # 4.1
    first_stock_round: int = 1  # its number
    minors_are_certificates: bool = True  # 5.7
    loose_duty: bool = False  # 5.8
    fee_before_home: bool = False  # 5.10
    home_beside_minor: bool = False  # 5.11
    exchange_from_pool: bool = False  # 5.13
    minor_lingers: bool = False  # 5.14: it is listed, emptied, until its token is decided
    discards_end_stock_round: bool = False  # 5.14
    reach_by_route: bool = False  # 7.2: along one legal route, for tiles, tokens and connections
    lay_must_help: bool = False  # 7.3
    charge_on_copy: bool = False  # 7.8
    consent_assumed: bool = False  # 7.9
    bonus_ceiling: bool = False  # 9.9
    must_run_best: bool = False  # 9.11
    late_discards: bool = False  # 10.5
    buyer_discards_first: bool = False  # 10.5
    pullman_discarded_first: bool = False  # 10.5
    pullman_in_limit: bool = False  # 10.6, and the voluntary discard of 10.7
    pullman_goes_first: bool = False  # 10.7: by itself, when its company is over the limit
    pullman_makes_room: bool = False  # 10.7: it is given up only to buy a train in its place
    second_pullman: bool = False  # 10.7: one that an exchange brings stays, and works
    pullmans_checked_singly: bool = False  # 10.7: an exchange checks its receiver alone
    each_pullman_asked: bool = False  # 10.7: after one is given up, the second may be too
    forced_only_with_route: bool = False  # 10.8
    free_top_up: bool = False  # 10.9
    trade_help_needs_empty_till: bool = False  # 10.9
    trade_after_sale: bool = False  # 10.10
    sale_binds_turn: bool = False  # 10.10: it sets a least price for later trades too
    first_turn_redeem: bool = True  # 10.11
    forfeit_singly: bool = False  # 11.3
    register_lags: bool = False  # 11.3: presidencies follow a register that misses some swaps
    heir_inherits_sales: bool = False  # 11.7: the turn's sales bind the new president too
    next_before_sorting: bool = False  # 11.7: a wiped-out corporation's follower stays next
    starter_by_position: bool = False  # 12.2
    starter_overshoots: bool = False  # 12.2: a count past the last solvent player skips one more
    again_after_pool_share: bool = False  # 12.2
    close_by_pass: bool = False  # 12.3
    stops_at_set_100: bool = False  # 13.5


_SITE = Switches(
    SITE,
    replays_site=True,
    idle_waits=True,
    priority_follows_auction=True,
    price_225=225,
    first_stock_round=2,
    minors_are_certificates=False,
    loose_duty=True,
    fee_before_home=True,
    home_beside_minor=True,
    exchange_from_pool=True,
    minor_lingers=True,
    charge_on_copy=True,
    consent_assumed=True,
    bonus_ceiling=True,
    late_discards=True,
    pullman_in_limit=True,
    pullman_goes_first=True,
    second_pullman=True,
    pullmans_checked_singly=True,
    each_pullman_asked=True,
    forced_only_with_route=True,
    free_top_up=True,
    trade_after_sale=True,
    sale_binds_turn=True,
    first_turn_redeem=False,
    forfeit_singly=True,
    register_lags=True,
    heir_inherits_sales=True,
    next_before_sorting=True,
    starter_by_position=True,
    starter_overshoots=True,
    again_after_pool_share=True,
    close_by_pass=True,
    stops_at_set_100=True,
)

_RULEBOOK = Switches(
    RULEBOOK,
    exchange_from_pool=True,
    discards_end_stock_round=True,
    reach_by_route=True,
    lay_must_help=True,
    bonus_ceiling=True,
    must_run_best=True,
    buyer_discards_first=True,
    pullman_discarded_first=True,
    pullman_in_limit=True,
    pullman_makes_room=True,
    trade_help_needs_empty_till=True,
)

SWITCHES = {preset.name: preset for preset in (_RULEBOOK, _SITE, Switches(STANDARD))}
