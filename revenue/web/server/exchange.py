"""One request to the server: its progress goes out as it comes, and hanging up stops the work."""

import json
from collections.abc import Callable
from time import monotonic

from anyio import CapacityLimiter, create_task_group, from_thread, to_thread
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from revenue.progress import Cancelled, Progress, watching
from revenue.web.api.dispatch import Reply
from revenue.web.api.host import PROGRESS_SECONDS, Host

LINES = "application/x-ndjson"


class LiveResponse(Response):
    """Plain JSON, unless the work reports progress and the client accepts `LINES`.

    Then each line is {"progress": ...}, and the last one {"status": ..., "data": ...}.
    """

    def __init__(self, work: Callable[[Host], Reply], host: Host, threads: CapacityLimiter) -> None:
        super().__init__()
        self._work, self._host, self._threads = work, host, threads
        self._gone = self._begun = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._send = send
        self._follows = LINES in Headers(scope=scope).get("accept", "")
        self._reported = monotonic()
        async with create_task_group() as tasks:
            tasks.start_soon(self._watch, receive)
            reply = await to_thread.run_sync(self._run, limiter=self._threads)
            tasks.cancel_scope.cancel()
        if reply is None:
            return
        if self._begun:
            await self._line(f'{{"status": {reply.status}, "data": {reply.text}}}', last=True)
        else:
            whole = Response(reply.text, reply.status, media_type="application/json")
            await whole(scope, receive, send)

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._gone = True

    def _run(self) -> Reply | None:
        try:
            with watching(self._report):
                return self._work(self._host)
        except Cancelled:
            return None

    def _report(self, progress: Progress) -> None:
        if self._gone:
            raise Cancelled
        if self._follows and monotonic() - self._reported >= PROGRESS_SECONDS:
            self._reported = monotonic()
            news = {"done": progress.done, "total": progress.total, "text": str(progress)}
            from_thread.run(self._line, json.dumps({"progress": news}))

    async def _line(self, text: str, last: bool = False) -> None:
        if not self._begun:
            self._begun = True
            headers = [(b"content-type", LINES.encode())]
            await self._send({"type": "http.response.start", "status": 200, "headers": headers})
        body = text.encode() + b"\n"
        await self._send({"type": "http.response.body", "body": body, "more_body": not last})
