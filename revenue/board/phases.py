"""What a new phase does to the trains on a board. Numbers cite docs/rules.md."""

from collections.abc import Iterable
from functools import cache

from revenue.board.rules import PHASES, PULLMAN
from revenue.board.switches import SWITCHES

RUSTS_IN = {phase.rusts: name for name, phase in PHASES.items() if phase.rusts}  # train: phase
PERMANENT_TRAINS = frozenset(PHASES.keys() - RUSTS_IN.keys())


@cache
def rusted_by(phase: str) -> frozenset[str]:
    """The trains that have left the game once this phase has begun (10.4)."""
    return frozenset(train for train, fatal in RUSTS_IN.items() if fatal <= phase)


def phase_started(phase: str, trains: Iterable[str]) -> str:
    """The phase once these trains are out: that of the longest, if it is a later one (2.2)."""
    return max([phase, *(train for train in trains if train != PULLMAN)])


def counted_trains(trains: tuple[str, ...], rules: str) -> int:
    """How many of them count towards the train limit (10.6)."""
    return len(trains) - (0 if SWITCHES[rules].pullman_in_limit else trains.count(PULLMAN))


def trains_in_phase(
    trains: tuple[str, ...], phase: str, company: str, rules: str
) -> tuple[str, ...]:
    """What a company keeps when a phase begins.

    Old trains rust. A Pullman goes when it is left alone, and where it counts it is the first to
    go over the limit (10.5, 10.7). Any other discard is the owner's choice, and is not made here.
    """
    kept = [train for train in trains if train not in rusted_by(phase)]
    limit = PHASES[phase].train_limit(company)
    while PULLMAN in kept:
        over = SWITCHES[rules].pullman_in_limit and len(kept) > limit
        if not over and set(kept) != {PULLMAN}:
            break
        kept.remove(PULLMAN)
    return tuple(kept)
