"""Batches of games among bots, their folder and their statistics; see docs/bots.md."""

from revenue.simulation.games import simulate
from revenue.simulation.record import GameRecord
from revenue.simulation.summary import Summary, summarise

__all__ = ["GameRecord", "Summary", "simulate", "summarise"]
