"""Which tile to lay, where the token goes and what a train would add; see docs/advice.md."""

from revenue.analysis.advise.advice import Advice, Option, TrainOffer
from revenue.analysis.advise.ranking import DEFAULT_TOP, advise

__all__ = ["DEFAULT_TOP", "Advice", "Option", "TrainOffer", "advise"]
