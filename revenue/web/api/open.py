"""What a player's file holds."""

from typing import Any

from revenue.files import decode
from revenue.formats.inputs import open_text
from revenue.web.documents import describe


def answer_file(body: bytes) -> dict[str, Any]:
    return describe(open_text(decode(body)).content())
