"""`Labels`, for programs whose users play with the box (docs/box.md)."""

import re
from collections.abc import Iterable
from contextlib import suppress

from revenue.board import names
from revenue.board.labels import BOX_HEXES, read_labels
from revenue.errors import InputError
from revenue.game.notation import read_action, verb_of
from revenue.routes.typed import route_text
from revenue.storage.reading import read_word
from revenue.text import BOX, OURS, LabelSet
from revenue.text.labels import BOX_NAMES

_IN_THE_BOX = BOX_NAMES | BOX_HEXES


class Labels:
    """Puts text into the box's names and coordinates and back. Ours leave all text as it is."""

    def __init__(self, name: LabelSet = BOX) -> None:
        self.name = read_labels(name, "labels")

    def __repr__(self) -> str:
        return f"Labels({self.name!r})"

    def text(self, thing: object, *, keep: Iterable[str] = ()) -> str:
        """`str(thing)` in these labels. The words in `keep`, such as players' names, stay.

        A caller's text has no typed parts, so this looks up each word. The package never does.
        """
        if self.name == OURS:
            return str(thing)
        kept = sorted(
            filter(None, [keep] if isinstance(keep, str) else keep), key=len, reverse=True
        )
        words = "|".join([*map(re.escape, kept), r"https?://\S+", r"(\w+)"])
        pattern = re.compile(rf"(?<!\w)(?:{words})(?!\w)")
        return pattern.sub(lambda found: _IN_THE_BOX.get(found[1], found[0]), str(thing))

    def read(self, text: str) -> str:
        """A corporation, a place, a route or an action as typed in these labels, in ours."""
        text = read_word(text, "text")
        if self.name == OURS:
            return text
        if verb_of(text):
            return str(read_action(text, BOX))
        if ":" in text:
            return route_text(text, BOX)
        with suppress(InputError):
            return names.read_corporation(text, labels=BOX)
        return text if text.isdigit() else names.city_text(text, labels=BOX)
