"""A game from 18xx.games, by its link. Only the game's id is taken from the request."""

import json
import time
from hashlib import sha256
from threading import Lock
from typing import Any

from revenue.errors import InputError, within
from revenue.formats.games import read_game
from revenue.site.fetching import Record, Unavailable, fetch_record
from revenue.site.following import POLL_SECONDS
from revenue.site.links import Link, read_link
from revenue.storage.reading import read_fields, read_word
from revenue.text import printable
from revenue.web import documents
from revenue.web.host import HOST

MAX_BYTES = 2**12

# For each game that is followed: when the site was last asked, and what came of it.
_asked: dict[int, tuple[float, Record | InputError]] = {}
_lock = Lock()


def answer(data: object) -> dict[str, Any]:
    """With `known`, the `version` of an earlier answer, the game is being followed."""
    fields = read_fields(data, "", ("link", "known"), ["link"])
    text = read_word(fields["link"], "link")
    with within(printable(text[:100])):
        link = read_link(text)
    if HOST.get().static:
        raise InputError(
            "a page without a server cannot fetch from 18xx.games; use the bookmarklet, "
            "or paste the text that Copy in the site's Tools tab gives"
        )
    about: dict[str, Any] = {"link": str(Link(link.game)), "name": f"Game {link.game}"}
    try:
        record = _followed(link.game) if "known" in fields else _fetched(link)
        version = sha256(json.dumps(record["actions"]).encode()).hexdigest()[:16]
        about |= {"version": version, "over": record.get("status") == "finished"}
        if fields.get("known") == version:
            return about
        game = read_game(record)
    except InputError as error:
        raise _Refusal(error, link) from None
    return about | {"over": about["over"] or game.finished} | documents.describe(game)


class _Refusal(InputError):
    """Tells the page whether asking again may help, and how soon."""

    def __init__(self, error: InputError, link: Link) -> None:
        super().__init__(str(error), f"game {link.game}")
        self.details = dict(error.details)
        if isinstance(error, Unavailable):
            self.details["retry_after"] = error.retry_after


def _fetched(link: Link) -> Record:
    record = fetch_record(link)
    if link.action is None:
        with _lock:
            _note(link.game, record)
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
