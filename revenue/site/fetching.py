"""Reads a game from the API of 18xx.games: one GET, with no login, to one place."""

import json
import os
import time
from typing import TYPE_CHECKING, Any

from revenue import __version__
from revenue.errors import InputError, quote
from revenue.site.format import TITLE
from revenue.site.links import SITE_URL, Link
from revenue.site.undoing import survivors
from revenue.storage import filekinds
from revenue.storage.files import MAX_FILE_BYTES, check_size
from revenue.text import printable

if TYPE_CHECKING:
    import httpx

URL_VARIABLE = "REVENUE_SITE_URL"
USER_AGENT = f"18eu/{__version__} (a route finder for 18EU; reads only)"
TIMEOUT_SECONDS = 15  # to connect, for each silence, and for the whole of the body
GAP_SECONDS = 0.5  # between two requests: the site allows an address two a second

_next_request = 0.0

Record = dict[str, Any]


class NoSuchGame(InputError):
    """Its message has the game's number."""


class Unavailable(InputError):
    """The site gave no game this time, and may well give it later."""

    retry_after = 0.0  # seconds, where the site has said


def fetch_text(link: Link) -> str:
    """The text of a download of the game, as it stood at the link's action."""
    return json.dumps(fetch_record(link), separators=(",", ":"))


def fetch_record(link: Link) -> Record:
    record = _read_reply(_get(link.game))
    return record if link.action is None else record_after(record, link.action)


def record_after(record: Record, action: int) -> Record:
    """The record up to and with an action. As on the site, what was undone later stays undone."""
    actions = record.get("actions")
    standing = survivors(actions) if isinstance(actions, list) else []
    kept = [{**found.data, "id": found.id} for found in standing if found.id <= action]
    if len(kept) == len(standing):
        return record
    return {**record, "actions": kept, "status": "active", "result": {}}


def _get(game: int) -> bytes:
    import httpx

    base = os.environ.get(URL_VARIABLE, "").strip().rstrip("/") or SITE_URL
    headers = {"User-Agent": USER_AGENT, "Accept": "application/json", "Accept-Encoding": "gzip"}
    client = _client()
    _wait_for_turn()
    try:
        with client, client.stream("GET", f"{base}/api/game/{game}", headers=headers) as reply:
            _refuse_status(reply, game)
            return _body(reply)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        cause = f"must be an address such as http://127.0.0.1:9292, not {quote(base)}"
        raise InputError(cause, URL_VARIABLE) from None
    except httpx.TimeoutException:
        raise _too_slow() from None
    except (httpx.HTTPError, OSError, UnicodeError) as error:  # the last for a host such as a..b
        cause = printable(str(error)[:200]) or type(error).__name__
        suspects = " and ".join(
            ["the network connection", *_proxy_settings("all", "http", "https")]
        )
        raise Unavailable(
            f"{printable(base)} cannot be reached ({cause}); check {suspects}, "
            "or open a download of the game"
        ) from None


def _client() -> "httpx.Client":
    """httpx reads the settings of proxies and certificates here. Its errors may hold a password."""
    import httpx

    try:
        # A redirect is not followed, so no reply can send us to another address.
        return httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False)
    except (ValueError, ImportError, httpx.InvalidURL):
        settings = " or ".join(_proxy_settings("all", "http", "https", "no"))
        raise InputError(
            f"{settings or 'the proxy setting of this system'} cannot be used. A proxy's address "
            "looks like http://HOST:PORT, or socks5://HOST:PORT after 'pip install socksio'; "
            "no_proxy lists hosts such as localhost and ::1, without brackets"
        ) from None
    except OSError as error:
        cause = f"the certificates cannot be read ({error.strerror}); check SSL_CERT_FILE"
        raise InputError(cause) from None


def _proxy_settings(*kinds: str) -> list[str]:
    names = [f"{kind}_proxy" for kind in kinds]
    return [
        f"the proxy setting {name}"
        for name, value in os.environ.items()
        if value and name.lower() in names
    ]


def _wait_for_turn() -> None:
    global _next_request
    now = time.monotonic()
    start = max(now, _next_request)
    _next_request = start + GAP_SECONDS
    if start > now:
        time.sleep(start - now)


def _refuse_status(reply: "httpx.Response", game: int) -> None:
    status = reply.status_code
    if status == 200:
        return
    if status == 404:
        raise NoSuchGame(f"game {game} does not exist on 18xx.games; check the link's number")
    if status in (429, 503):  # the site's rate limit answers with 503
        error = Unavailable(
            f"18xx.games has had too many requests, or is busy (rate limit, HTTP {status}); "
            "wait a little and try again"
        )
    else:
        error = Unavailable(f"18xx.games answered with HTTP {status}, not a game; try again later")
    wait = reply.headers.get("Retry-After", "")
    error.retry_after = int(wait) if wait.isdecimal() and len(wait) < 6 else 0
    raise error


def _body(reply: "httpx.Response") -> bytes:
    deadline, body = time.monotonic() + TIMEOUT_SECONDS, bytearray()
    for piece in reply.iter_bytes():
        body += piece
        if len(body) > MAX_FILE_BYTES:
            break
        if time.monotonic() > deadline:
            raise _too_slow()
    check_size(len(body))
    return bytes(body)


def _too_slow() -> Unavailable:
    return Unavailable(f"18xx.games did not answer within {TIMEOUT_SECONDS} s; try again later")


def _read_reply(body: bytes) -> Record:
    try:
        record = filekinds.parse_file(body)
    except InputError:
        raise _not_a_game("something that is not JSON") from None
    if isinstance(record, dict) and "title" in record and "status" in record:
        _refuse_game(record)  # whatever else the site has left out of such a game
    kind = filekinds.kind_of(record)
    if not isinstance(record, dict) or kind not in (filekinds.DOWNLOAD, filekinds.EXPORT):
        said = isinstance(record, dict) and kind is filekinds.SITE_ERROR and record.get("error")
        raise _not_a_game(f"the error {quote(said)}" if said else kind.name)
    if record.get("title") is None or not isinstance(record.get("actions"), list):
        raise _not_a_game(filekinds.OTHER_JSON.name)
    return record


def _refuse_game(record: Record) -> None:
    title, status = record["title"], record["status"]
    if str(title).strip().upper() != TITLE:
        raise InputError(f"this is a game of {quote(title)}; only {TITLE} is known here")
    if status == "archived":
        raise InputError("this game is archived, and the site has deleted its moves")
    if status == "new":
        raise InputError("this game has not started yet")


def _not_a_game(what: str) -> Unavailable:
    return Unavailable(f"the reply of 18xx.games is not a game, but {what}; try again later")
