"""Follows a game on 18xx.games. The site tells of no changes, so the game is asked for anew."""

from collections.abc import Callable, Iterator
from time import sleep

from revenue.errors import InputError, expect, inside, within
from revenue.game.game import Game
from revenue.site.fetching import Record, Unavailable, fetch_record
from revenue.site.importing import import_game
from revenue.site.links import Link, read_link
from revenue.text import printable

POLL_SECONDS = 10  # the least that the site's robots.txt wants between a crawler's requests
MAX_WAIT_SECONDS = 300
GIVE_UP_SECONDS = 6 * 3600  # a forgotten terminal must not ask for ever

OnError = Callable[[InputError, float], object]
OnQuiet = Callable[[], object]


def watch(
    link: str, *, on_error: OnError | None = None, on_quiet: OnQuiet | None = None
) -> Iterator[Game]:
    """The game as it stands, and again after every move or undo, until it ends.

    The longer nothing moves, the less often the site is asked, and after six hours of that the
    games stop and `on_quiet` is called. The first request must succeed. After that, trouble that
    may pass is told to `on_error`, with the seconds until the next request. `?action=N` in the
    link plays no part.
    """
    with within(printable(expect(link, str, "link"))):
        return _games(Link(read_link(link).game), on_error, on_quiet)


def _games(link: Link, on_error: OnError | None, on_quiet: OnQuiet | None) -> Iterator[Game]:
    with within(str(link)):
        record = fetch_record(link)
        game = _replayed(record)
    yield game.copy()
    wait: float = POLL_SECONDS
    quiet = 0.0  # seconds since the last move
    while not game.finished and record.get("status") != "finished":
        if quiet + wait > GIVE_UP_SECONDS:
            if on_quiet is not None:
                on_quiet()
            return
        sleep(wait)
        quiet += wait
        try:
            record, latest = _next(link, record, game)
        except Unavailable as error:
            wait = max(min(2 * wait, MAX_WAIT_SECONDS), error.retry_after)
            if on_error is not None:
                on_error(error, wait)
            continue
        if latest.actions != game.actions:  # chat and standing orders are no moves
            game, quiet = latest, 0
            yield game.copy()
        wait = min(max(POLL_SECONDS, quiet // 10), MAX_WAIT_SECONDS)


def _next(link: Link, earlier: Record, game: Game) -> tuple[Record, Game]:
    try:
        record = fetch_record(link)
    except InputError as error:
        error.place = inside(str(link), error.place)
        raise
    if record["actions"] == earlier["actions"]:
        return record, game
    try:
        return record, _replayed(record)
    except InputError as error:
        # A move that cannot be replayed may yet be undone, unless the game is over.
        kind = InputError if record.get("status") == "finished" else Unavailable
        raise kind(error.message, inside(str(link), error.place)) from None


def _replayed(record: Record) -> Game:
    try:
        return import_game(record)
    except InputError as error:
        error.words = str(error.details.get("fault", error.message))  # a follower has no --at
        raise
