"""Users' text, made harmless for a terminal or a picture."""

import re

# What moves the cursor, breaks or reverses a line, or cannot stand in UTF-8 or XML. Unusual spaces
# and the joiners inside emoji are none of these.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot drive a terminal."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)
