"""Players that are programs, and whole games among them; see docs/bots.md."""

from revenue.bots.bot import Bot, next_action, play_out
from revenue.bots.kinds import KINDS, make_bot
from revenue.bots.random_bot import RandomBot
from revenue.bots.record import GameRecord
from revenue.bots.sensible import SensibleBot
from revenue.bots.simulation import simulate
from revenue.bots.summary import Summary, summarise

__all__ = [
    "KINDS",
    "Bot",
    "GameRecord",
    "RandomBot",
    "SensibleBot",
    "Summary",
    "make_bot",
    "next_action",
    "play_out",
    "simulate",
    "summarise",
]
