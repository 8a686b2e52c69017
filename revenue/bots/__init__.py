"""Players that are programs; see docs/bots.md."""

from revenue.bots.bot import Bot, next_action, play_out
from revenue.bots.kinds import KINDS, make_bot
from revenue.bots.random_bot import RandomBot
from revenue.bots.sensible import SensibleBot

__all__ = ["KINDS", "Bot", "RandomBot", "SensibleBot", "make_bot", "next_action", "play_out"]
