"""The bots that can be asked for by name."""

from collections.abc import Callable

from revenue.bots.bot import Bot
from revenue.bots.random_bot import RandomBot
from revenue.bots.sensible import SensibleBot
from revenue.errors import InputError, quote
from revenue.reading import suggestion

KINDS: dict[str, Callable[[int], Bot]] = {"sensible": SensibleBot, "random": RandomBot}


def read_kind(text: str, place: str = "") -> str:
    kind = text.strip().lower()
    if kind not in KINDS:
        raise InputError(f"unknown bot {quote(text)}{suggestion(kind, KINDS)}", place)
    return kind


def make_bot(kind: str, seed: int = 0) -> Bot:
    return KINDS[read_kind(kind)](seed)
