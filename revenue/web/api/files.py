"""The routes for what comes in and goes out: a player's file, and a link's code."""

from contextlib import suppress

from revenue.errors import InputError
from revenue.formats.games import read_game
from revenue.formats.inputs import open_text
from revenue.storage.files import decode
from revenue.web.api.documents import describe, describe_record
from revenue.web.api.requests import Json


def open_file(body: bytes) -> Json:
    source = open_text(decode(body))
    game, record = source.game, source.record
    if game is None or game.origin is None or not isinstance(record, dict):
        return describe(source.content())
    after = record.pop("at_action", None)  # the bookmark was used on an earlier move
    if after is not None:
        with suppress(InputError):  # a later move that cannot be replayed does not matter
            game = read_game(record)
    return describe_record(game, record, after and int(after))


def qr_code(text: str) -> Json:
    import segno

    if not text.isascii():
        raise InputError("expected a link", "text")
    try:
        # A screen has no dirt to correct for, and fewer modules are easier to scan.
        code = segno.make_qr(text, error="L")
    except segno.DataOverflowError:
        raise InputError("the link is too long for a QR code; copy it instead") from None
    svg = code.svg_inline(omitsize=True, light="#fff", title="The link as a QR code")
    return {"svg": svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg" role="img"', 1)}
