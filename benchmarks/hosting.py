"""A plain file server on loopback, as a club's web host, for the bundle's tests and benchmark."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class FileHost(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, root: Path) -> None:
        self.asked: list[str] = []
        self.before: Callable[[str], object] = lambda path: None  # may hold an answer back
        self.headers: dict[str, str] = {}
        host = self

        class Files(SimpleHTTPRequestHandler):
            def __init__(self, *arguments: Any) -> None:
                super().__init__(*arguments, directory=str(root))

            def do_GET(self) -> None:
                host.asked.append(self.path)
                host.before(self.path)
                super().do_GET()

            def end_headers(self) -> None:
                for name, value in host.headers.items():
                    self.send_header(name, value)
                super().end_headers()

            def log_message(self, *_: Any) -> None:
                pass

        super().__init__(("127.0.0.1", 0), Files)
        self.link = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, *_: Any) -> None:
        """A browser hangs up on what it no longer needs."""

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


@contextmanager
def hosting(root: Path) -> Iterator[FileHost]:
    host = FileHost(root)
    threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield host
    finally:
        host.stop()
