"""Players that are programs; see docs/bots.md."""

from revenue.bots.bot import Bot, next_action, play_out
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.player import ExpertBot
from revenue.bots.hints import hint
from revenue.bots.kinds import KINDS, make_bot
from revenue.bots.random_bot import RandomBot
from revenue.bots.sensible import SensibleBot

__all__ = [
    "KINDS",
    "Bot",
    "ExpertBot",
    "Hint",
    "RandomBot",
    "SensibleBot",
    "hint",
    "make_bot",
    "next_action",
    "play_out",
]
