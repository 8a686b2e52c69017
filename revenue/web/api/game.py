"""One step of a game."""

from typing import Any

from revenue.web.games import play
from revenue.web.host import HOST


def answer(data: object) -> dict[str, Any]:
    return play(HOST.get().opened, data)
