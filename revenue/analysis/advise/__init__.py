"""What to build, buy, pay, merge and found; see docs/advice.md."""

from revenue.analysis.advise.advising import advise
from revenue.analysis.advise.options import (
    Advice,
    DividendOption,
    HomeOption,
    MergerOption,
    MinorOption,
    Option,
    Rusting,
    TrainOffer,
)

__all__ = [
    "Advice",
    "DividendOption",
    "HomeOption",
    "MergerOption",
    "MinorOption",
    "Option",
    "Rusting",
    "TrainOffer",
    "advise",
]
