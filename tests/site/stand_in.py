"""A stand-in for the API of 18xx.games, on loopback. No test asks the real site."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from tests.commands import games

LINK = "https://18xx.games/game/7"
RECORD = games.exported() | {"id": 7, "mode": None, "settings": {"auto_routing": True}}
RUN = games.site_runs(RECORD)[1]["id"]  # minor 2 could earn 50 in this action


def until(action, *more, **changes):
    """The record up to an action, and then `more` actions of the first player."""
    actions = [one for one in RECORD["actions"] if one["id"] <= action]
    extra = [{"id": action + n, "entity": 1, **one} for n, one in enumerate(more, 1)]
    return RECORD | {"actions": actions + extra} | changes


class Reply(NamedTuple):
    """`body` is JSON, bytes, or a function that gives pieces of bytes."""

    body: object
    status: int = 200
    headers: tuple = ()


class StandIn(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.serve(until(RUN - 1))

    def serve(self, *replies):
        """Each is given once, and the last from then on."""
        self.replies = [one if isinstance(one, Reply) else Reply(one) for one in replies]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        replies = self.server.replies
        self.server.requests.append((self.path, self.headers))
        body, status, headers = replies.pop(0) if replies[1:] else replies[0]
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        if not callable(body) and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        with suppress(OSError):  # the client may have had enough
            for piece in body() if callable(body) else [body]:
                self.wfile.write(piece)

    def log_message(self, *_):
        pass


@contextmanager
def standing_in(monkeypatch):
    with StandIn() as site:
        monkeypatch.setenv("REVENUE_SITE_URL", site.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        # It speaks no TLS, and each request would first read all the usual certificates.
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        monkeypatch.setenv("SSL_CERT_DIR", str(Path(__file__).parent))
        monkeypatch.setattr("revenue.site.fetching.GAP_SECONDS", 0)
        Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
