"""What a player's file holds."""

from typing import Any

from revenue.formats.inputs import open_text
from revenue.storage.files import decode
from revenue.web.documents import describe


def answer_file(body: bytes) -> dict[str, Any]:
    source = open_text(decode(body))
    answer = describe(source.content())
    updated = source.record.get("updated_at") if isinstance(source.record, dict) else None
    if answer["game"] and isinstance(updated, int):
        answer["about"]["updated"] = updated
    return answer
