"""The routes for what comes in and goes out: a player's file, and a link's code."""

from contextlib import suppress

from revenue.errors import InputError
from revenue.formats.games import read_game
from revenue.formats.inputs import open_text
from revenue.storage.files import decode
from revenue.web.api.documents import describe, describe_after
from revenue.web.api.requests import Json


def open_file(body: bytes) -> Json:
    source = open_text(decode(body))
    if isinstance(source.record, dict) and "at_action" in source.record:
        # The bookmark was used on an earlier move. The page gets the whole game, and that place.
        whole = {key: value for key, value in source.record.items() if key != "at_action"}
        with suppress(InputError):  # a later move that cannot be replayed does not matter
            return describe_after(read_game(whole), int(source.record["at_action"]))
    return describe(source.content())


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
