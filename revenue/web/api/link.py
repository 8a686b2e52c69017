"""A game from 18xx.games, by its link. Only the game's id is taken from the request."""

import json
import time
from hashlib import sha256
from threading import Lock

from revenue.errors import InputError, within
from revenue.formats.games import read_game
from revenue.site.fetching import NoSuchGame, Record, Unavailable, fetch_record
from revenue.site.following import POLL_SECONDS
from revenue.site.links import Link, read_link
from revenue.text import printable
from revenue.web.api import documents
from revenue.web.api.host import HOST
from revenue.web.api.requests import Json

# For each game that is followed: when the site was last asked, and what came of it.
_asked: dict[int, tuple[float, Record | InputError]] = {}
_lock = Lock()


def fetch(link: str, known: str | None = None) -> Json:
    """With `known`, the `version` of an earlier answer, the game is being followed."""
    with within(printable(link[:100])):
        wanted = read_link(link)
    if HOST.get().static:
        raise InputError(
            "a page without a server cannot fetch from 18xx.games; use the bookmarklet, "
            "or paste the text that Copy in the site's Tools tab gives"
        )
    try:
        record = _fetched(wanted.game) if known is None else _followed(wanted.game)
        version = sha256(json.dumps(record["actions"]).encode()).hexdigest()[:16]
        game = None if known == version else read_game(record)
    except InputError as error:
        raise _Refusal(error, wanted) from None
    return {
        "name": f"Game {wanted.game}",
        "version": version,
        "over": record.get("status") == "finished" or (game is not None and game.finished),
        "opened": game and documents.describe_record(game, record, wanted.action),
    }


class _Refusal(InputError):
    """Tells the page whether asking again may help, and how soon."""

    def __init__(self, error: InputError, link: Link) -> None:
        super().__init__(str(error), "" if isinstance(error, NoSuchGame) else f"game {link.game}")
        self.details = dict(error.details)
        if isinstance(error, Unavailable):
            self.details["retry_after"] = error.retry_after


def _fetched(game: int) -> Record:
    record = fetch_record(Link(game))
    with _lock:
        _note(game, record)
    return record


def _followed(game: int) -> Record:
    """However many pages follow a game, the site is asked for it once in 10 seconds."""
    with _lock:
        when, found = _asked.get(game, (0.0, None))
        if found is None or time.monotonic() - when >= POLL_SECONDS:
            try:
                found = fetch_record(Link(game))
            except InputError as error:
                found = error
            _note(game, found)
    if isinstance(found, InputError):
        raise found
    return found


def _note(game: int, found: Record | InputError) -> None:
    now = time.monotonic()
    for stale in [other for other, (when, _) in _asked.items() if now - when >= POLL_SECONDS]:
        del _asked[stale]
    _asked[game] = now, found
