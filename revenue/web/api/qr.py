"""A link as a QR code."""

from typing import Any

from revenue.errors import InputError
from revenue.storage.reading import read_fields

MAX_BYTES = 2**14


def answer(data: object) -> dict[str, Any]:
    import segno

    text = read_fields(data, "", ("text",), ["text"])["text"]
    if not isinstance(text, str) or not text.isascii():
        raise InputError("expected a link", "text")
    try:
        # A screen has no dirt to correct for, and fewer modules are easier to scan.
        code = segno.make_qr(text, error="L")
    except segno.DataOverflowError:
        raise InputError("the link is too long for a QR code; copy it instead") from None
    svg = code.svg_inline(omitsize=True, light="#fff", title="The link as a QR code")
    return {"svg": svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg" role="img"', 1)}
