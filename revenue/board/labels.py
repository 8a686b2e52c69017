"""Our labels or the box's, and hints for someone who has typed the others (docs/box.md)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from revenue.board.hexes import HEXES
from revenue.errors import IllegalAction, IllegalRun, InputError, RevenueError, quote
from revenue.storage.reading import read_word, suggestion
from revenue.text import BOX, OURS, LabelSet, Message
from revenue.text.labels import box_coordinate

BOX_HEXES = {hex_id: box_coordinate(hex_id) for hex_id in HEXES}
FROM_BOX = {printed: hex_id for hex_id, printed in BOX_HEXES.items()}

OTHER = {OURS: BOX, BOX: OURS}
_WOULD_WORK = {
    BOX: "; with the coordinates printed on the box (--labels box) this would work",
    OURS: "; with the coordinates of 18xx.games (without --labels box) this would work",
}

Attempt = Callable[[LabelSet], object]  # reads what was typed in some labels, and changes nothing


def read_labels(value: object, place: str = "") -> LabelSet:
    word = read_word(value, place)
    if word.lower() in ("box", "printed"):
        return BOX
    if word.lower() in (OURS, "18xx", "site", "ours", "standard", "default"):
        return OURS
    raise InputError(f"unknown labels {quote(word)}{suggestion(word, (BOX, OURS))}", place)


def other_reading(attempt: Attempt, labels: LabelSet) -> str:
    """The end of a message about input that has failed in `labels`, if it works in the others.

    An attempt has failed if it raises one of our errors or returns False.
    """
    try:
        return "" if attempt(OTHER[labels]) is False else _WOULD_WORK[OTHER[labels]]
    except RevenueError:
        return ""


@contextmanager
def hinting(attempt: Attempt, labels: LabelSet) -> Iterator[None]:
    """Add what `other_reading` finds to an error raised inside."""
    try:
        yield
    except (InputError, IllegalAction) as error:
        error.words = Message("{}{}", error.words, other_reading(attempt, labels))
        raise
    except IllegalRun as error:
        *others, last = error.violations
        message = last.message + other_reading(attempt, labels)
        raise IllegalRun((*others, last._replace(message=message))) from None
