"""The bots that can be asked for by name."""

import pkgutil
import sys
from collections.abc import Callable

from revenue.bots.bot import Bot
from revenue.bots.expert.player import ExpertBot
from revenue.bots.random_bot import RandomBot
from revenue.bots.sensible import SensibleBot
from revenue.errors import InputError, a_type, quote
from revenue.storage.reading import either, suggestion
from revenue.text import printable

Maker = Callable[[int], Bot]  # from a seed, such as a subclass of Bot

KINDS: dict[str, Maker] = {"sensible": SensibleBot, "random": RandomBot, "expert": ExpertBot}


def read_kind(text: str, place: str = "") -> str:
    if not isinstance(text, str):
        raise InputError(f"expected {either(KINDS)}, not {a_type(text)}", place or "kind")
    kind = text.strip().lower()
    if kind not in KINDS:
        raise InputError(f"unknown bot {quote(text)}{suggestion(kind, KINDS)}", place)
    return kind


def make_bot(kind: str, seed: int = 0) -> Bot:
    return KINDS[read_kind(kind)](seed)


def import_maker(name: str, place: str = "") -> Maker:
    """A user's own bot, named as `MODULE:CLASS`."""
    if "" not in sys.path:
        sys.path.append("")  # the user's module is likely to be in the current folder
    try:
        maker: Maker = pkgutil.resolve_name(name)
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {error}")
        raise InputError(f"{quote(name)} cannot be imported ({cause})", place) from None
    if not callable(maker) or (isinstance(maker, type) and not issubclass(maker, Bot)):
        raise InputError(f"{quote(name)} is not a subclass of Bot", place)
    return maker
