"""Random numbers that follow from the playout and from what they are drawn for.

No draw depends on those before it. So two ledgers that differ by a move meet the same luck, and
the difference between their results is far surer than either.
"""

from revenue.compiled.jit import kernel
from revenue.forecasting.interface import Ledger

BOARD, SKILL, BUILDING, ROUNDING, LINKING, BUYING, POOLING, SAVING, STRIPPING = range(9)
FOUNDING, MERGING, DUMPING, TASTE, BIDDER, PRICE, LOT, DOUBT = range(9, 17)


@kernel
def scrambled(number: int) -> int:
    """32 bits from 32 bits. No product reaches the sign bit."""
    number &= 0xFFFFFFFF
    number = (number ^ number >> 16) * 0x21F0AAAD & 0xFFFFFFFF
    number = (number ^ number >> 15) * 0x735A2D97 & 0xFFFFFFFF
    return number ^ number >> 15


@kernel
def draw(ledger: Ledger, purpose: int, key: int, below: int) -> int:
    """From 0 to `below - 1`; the middle of them in the playout without luck."""
    if not ledger.luck:
        return below >> 1
    return scrambled(ledger.luck + (key << 5 | purpose) * 0x9E3779B1) * below >> 32


@kernel
def spread(ledger: Ledger, purpose: int, key: int, most: int) -> int:
    """From `-most` to `most`."""
    return draw(ledger, purpose, key, 2 * most + 1) - most


@kernel
def happens(ledger: Ledger, purpose: int, key: int, percent: int) -> bool:
    return draw(ledger, purpose, key, 100) < percent


@kernel
def this_round(ledger: Ledger, key: int) -> int:
    """A key that draws anew in each round."""
    return key << 7 | ledger.now.table.clock & 127
