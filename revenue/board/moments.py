"""A moment of a game as people name it: by an action's id, or by the round that starts there."""

import re

from revenue.errors import InputError, quote
from revenue.storage.reading import read_number

At = int | str  # an id, or a round as the game names it


def read_at(value: object, place: str = "at") -> At:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    word = "".join(value.upper().split()) if isinstance(value, str) else ""
    if re.fullmatch(r"-?[0-9]{1,20}", word):
        return int(word)
    if not word[:1].isalpha():
        return read_number(value, place)
    if match := re.fullmatch(r"OR([0-9]{1,3})(?:[.,-]([0-9]))?", word):
        return f"OR {int(match[1])}.{match[2] or 1}"
    if match := re.fullmatch(r"SR([0-9]{1,3})", word):
        return f"SR {int(match[1])}"
    if word in ("AUCTION", "FINALEXCHANGE"):
        return "auction" if word == "AUCTION" else "final exchange"
    rounds = "a round such as 'OR 4.1', 'SR 3', 'auction' or 'final exchange'"
    raise InputError(f"expected an action's id, or {rounds}, not {quote(value)}", place)


def undone(asked: int, following: int | None) -> str:
    where = f"just before action {following}" if following else "after its last action"
    return f"action {asked} was undone, or is no move; this is the game {where}"
