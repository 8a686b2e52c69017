"""The FILE of `serve` as it stands, and the seats of its bots."""

from typing import Any

from revenue.errors import InputError, within
from revenue.storage.reading import read_fields
from revenue.web.documents import ServedGame
from revenue.web.host import HOST
from revenue.web.records import replayed
from revenue.web.seats import read_bots


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("known", "seat", "restore"))
    opened = HOST.get().opened
    for key in fields.keys() & {"seat", "restore"}:
        if not isinstance(opened, ServedGame):
            raise InputError("the server was not started with a saved game", key)
        seating = read_fields(fields[key], key, ("game", "bots"), ["game", "bots"])
        with within(key):
            game = replayed(seating["game"], "game")
            bots = read_bots(seating["bots"], game)
        opened.seat(game, bots, only_first=key == "restore")
    return {"file": opened and opened.describe(fields.get("known"))}
