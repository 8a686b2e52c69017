"""Chance that is the same in every process and every version of Python."""

from hashlib import blake2b


def draw(below: int, *key: int | str) -> int:
    """A number from 0 to `below - 1` that follows from the key alone.

    A bot that draws in this way has no memory, so undo and reloading do not change its play.
    """
    digest = blake2b(":".join(map(str, key)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") % below
