"""The page on a real server and in real Chromium, for its tests and its benchmark."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from revenue.web.api.documents import Opened
from revenue.web.server.listening import Listener, build_server, listen

NO_CHROMIUM = "Chromium is not on PATH, and CHROMIUM does not name it"

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium() -> str | None:
    """The headless shell comes first: it draws no window, which saves a third of the time."""
    usual = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM", ""), *usual)
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=_OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def serving(
    opened: Opened | None = None, host: str = "127.0.0.1", port: int = 0
) -> Iterator[Listener]:
    listener = listen(host, port, opened.key if opened else None)
    with listener.socket:
        server = build_server(listener, opened)
        thread = threading.Thread(target=server.run, args=([listener.socket],), daemon=True)
        thread.start()
        try:
            yield listener
        finally:
            server.should_exit = True
            thread.join()
