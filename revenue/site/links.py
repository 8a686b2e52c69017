"""Links to games on 18xx.games. Only a game's id is taken from one, never an address to ask."""

import re
from pathlib import Path
from typing import NamedTuple

from revenue.errors import InputError, quote

SITE_URL = "https://18xx.games"

# A `Path` has made one slash of two, and a chat may have put the link in angle brackets.
_WEB = r"(?i)\s*<?https?:/"
_SITE = r"(?i)\s*<?(?:https?://?)?(?:www\.)?18xx\.games/"
_GAME = _SITE + r"(?:api/)?game/([0-9]{1,10})/?(?:\?([^#\s>]*))?(?:#[^\s>]*)?>?\s*"


class Link(NamedTuple):
    game: int
    action: int | None = None  # the game just after this action, as on the site

    def __str__(self) -> str:
        query = "" if self.action is None else f"?action={self.action}"
        return f"{SITE_URL}/game/{self.game}{query}"


def is_link(file: str) -> bool:
    """Whether a FILE is meant as a link, sound or not. Without `https://`, a real file wins."""
    text = _with_slashes(file)
    if ":/" not in text and "18xx.games/" not in text.lower():
        return False
    return bool(re.match(_WEB, text) or (re.match(_SITE, text) and not Path(file).exists()))


def _with_slashes(text: str) -> str:
    """On Windows, a `Path` has turned them round."""
    return text.replace("\\", "/")


def read_link(text: str) -> Link:
    text = _with_slashes(text)
    found = re.fullmatch(_GAME, text)
    if found is None:
        if re.match(_SITE + "hotseat", text):
            raise InputError(
                "is a hotseat game, which exists only in the browser that plays it; "
                "save the text that Copy in its Tools tab gives, and open that"
            )
        raise InputError(f"is not the link of a game; such a link looks like {Link(12345)}")
    pairs = (part.partition("=") for part in (found[2] or "").split("&"))
    action = next((value for key, _, value in pairs if key == "action"), None)
    if action is not None and not re.fullmatch(r"[0-9]{1,10}", action):
        raise InputError(f"?action= needs the number of an action, not {quote(action)}")
    return Link(int(found[1]), None if action is None else int(action))
