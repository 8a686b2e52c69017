"""The names and coordinates that are printed on the components (docs/box.md).

They exist only at the edges: typed text is put into our labels before anything reads it, and text
for people is put into the box's after everything has written it.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from revenue import wording
from revenue.board.hexes import HEXES, place_name
from revenue.errors import IllegalAction, IllegalRun, InputError, RevenueError, quote
from revenue.storage.reading import either, read_word, suggestion

LabelSet = Literal["18xx.games", "box"]
OURS: LabelSet = "18xx.games"
BOX: LabelSet = "box"

BOX_NAMES = {
    "BNR": "SNCB",
    "DR": "NS",
    "FS": "FS",
    "RBSR": "KBS",
    "RPR": "KPEV",
    "AIRS": "KKÖB",
    "SNCF": "SNCF",
    "GSR": "DR",
}
# Each of these can mean only one corporation, and so is taken under any labels.
ALIASES = {"SNCB": "BNR", "NS": "DR", "KBS": "RBSR", "KPEV": "RPR", "KKOB": "AIRS", "KKOEB": "AIRS"}

# The box gives a row a letter and a column a number, and 18xx.games does the opposite.
BOX_HEXES = {h.id: f"{chr(ord('A') + h.row - 1)}{h.column + 1}" for h in HEXES.values()}
FROM_BOX = {printed: hex_id for hex_id, printed in BOX_HEXES.items()}

TO_TYPE_PRINTED = "to type those, use --labels box"

_WORDS = {ours: box for ours, box in (BOX_NAMES | BOX_HEXES).items() if ours != box}
# A link is passed over whole, and so is a key of a file, as in `tiles.A10`.
_WRITTEN = re.compile(
    rf"https?://\S+|(?<![\w{wording.MARK}])(?<!tiles\.)(?<!companies\.)"
    r"(?:[A-Z]{2,4}|[A-N][0-9]{1,2})(?![^\W_])"
)
_KEY = re.compile(r"(?<!\S)((?:tiles|companies)\.(\w+)[\w.\[\]]*)(?=: )")
_COORDINATE = re.compile(r"(?<!\w)([A-Za-z])[ -]?([0-9]{1,3})(?!\w)")  # the rulebook writes M-8
_DR = re.compile(r"(?i)(?<!\w)DR(?!\w)")
# These actions name no hex, and in them M8 is a minor.
_NO_HEX = re.compile(r"(?i)\W*(bid|choose|par|found|buy|sell|exchange|merge|close|discard)\b")


class Labels:
    """Puts text into the box's names and coordinates and back. Ours leave all text as it is."""

    def __init__(self, name: LabelSet = BOX) -> None:
        self.name = read_labels(name, "labels")

    def __repr__(self) -> str:
        return f"Labels({self.name!r})"

    def text(self, thing: object, *, keep: Iterable[str] = ()) -> str:
        """`str(thing)` in these labels. The words in `keep`, such as players' names, stay."""
        with using(self.name):
            text = str(thing)
            for words in sorted([keep] if isinstance(keep, str) else keep, key=len, reverse=True):
                kept = wording.verbatim(words)
                text = kept.join(re.split(rf"(?<!\w){re.escape(words)}(?!\w)", text))
            return wording.shown(text)

    def read(self, text: str) -> str:
        """A corporation, a place, a route or an action as typed in these labels, in ours."""
        with using(self.name):
            try:
                return typed(read_word(text, "text"))
            except InputError as error:
                raise InputError(wording.unmarked(error.message), error.place) from None


def read_labels(value: object, place: str = "") -> LabelSet:
    word = read_word(value, place)
    if word.lower() in ("box", "printed"):
        return BOX
    if word.lower() in (OURS, "18xx", "site", "ours", "standard", "default"):
        return OURS
    raise InputError(f"unknown labels {quote(word)}{suggestion(word, (BOX, OURS))}", place)


class _Box:
    """The wording of one command or request under the box's labels."""

    def __init__(self) -> None:
        self.texts: deque[str] = deque(maxlen=100)  # what was typed lately, in our labels
        self.spellings: dict[str, str] = {}  # how each word that was changed had been typed

    def translated(self, text: str) -> str:
        text = _change(text, lambda word: wording.MARK + _WORDS[word])
        return _KEY.sub(_explained, text)

    def marked(self, text: str) -> str:
        return _change(text, lambda word: wording.MARK + word)

    def as_typed(self, text: str) -> str:
        if any(text.lower() in whole for whole in self.texts):
            text = re.sub(r"\w+", lambda word: self.spellings.get(word[0].upper(), word[0]), text)
        return self.marked(text)


def _explained(key: re.Match[str]) -> str:
    """A key must be found in its file, and `companies.DR` would be taken for the box's DR."""
    return f"{key[1]} ({wording.MARK}{_WORDS[key[2]]} in the box)" if key[2] in _WORDS else key[1]


def _change(text: str, change: Callable[[str], str]) -> str:
    return _WRITTEN.sub(lambda found: change(found[0]) if found[0] in _WORDS else found[0], text)


def use(labels: LabelSet) -> None:
    """For the rest of the current context."""
    wording.ACTIVE.set(_Box() if labels == BOX else None)


@contextmanager
def using(labels: LabelSet) -> Iterator[None]:
    earlier = wording.ACTIVE.set(_Box() if labels == BOX else None)
    try:
        yield
    finally:
        wording.ACTIVE.reset(earlier)


def in_use() -> LabelSet:
    return OURS if wording.ACTIVE.get() is None else BOX


def typed(text: str, place: str = "", *, hexes: bool = True) -> str:
    """What a person typed, in our labels."""
    box = wording.ACTIVE.get()
    if not isinstance(box, _Box):
        return text

    def changed(found: re.Match[str], ours: str) -> str:
        box.spellings[ours] = found[0]
        return ours

    text = _DR.sub(lambda found: changed(found, "GSR"), unicodedata.normalize("NFKC", text))
    if hexes and not _NO_HEX.match(text):
        text = _COORDINATE.sub(lambda found: changed(found, _from_box(found, place)), text)
    box.texts.append(" ".join(text.lower().split()))
    return text


def _spelled(found: re.Match[str]) -> str:
    return f"{found[1].upper()}{int(found[2])}"


def _from_box(found: re.Match[str], place: str) -> str:
    word = _spelled(found)
    if word in FROM_BOX:
        return FROM_BOX[word]
    if word in HEXES:
        printed = " ".join(filter(None, (HEXES[word].name, BOX_HEXES[word])))
        hint = f"as a coordinate of 18xx.games (without --labels box) it would be {printed}"
    else:
        row, column = word[0], int(found[2])
        near = [name for name in (f"{row}{column - 1}", f"{row}{column + 1}") if name in FROM_BOX]
        hint = (
            f"did you mean {either(near)}?" if near else "its rows are A to V, its columns 1 to 14"
        )
    raise InputError(wording.verbatim(f"the box's map has no hex {word}; {hint}"), place)


def printed_hint(word: str) -> str:
    """The end of a message about a coordinate that is none of ours, if the box has it."""
    found = _COORDINATE.fullmatch(word)
    hex_id = FROM_BOX.get(_spelled(found)) if found else None
    if hex_id is None:
        return ""
    name = "" if place_name(hex_id) == hex_id else f"{place_name(hex_id)}, "
    ways = "files always use ours" if in_use() == BOX else TO_TYPE_PRINTED
    return f"; in the coordinates printed on the box it is {name}our {hex_id} ({ways})"


def other_reading(attempt: Callable[..., object], *texts: str) -> str:
    """The end of a message about `texts` that have failed, if they work with the other coordinates.

    `texts` are in our labels. `attempt` gets them as they would have been read, and has failed
    if it raises one of our errors or returns False.
    """
    swap = FROM_BOX if in_use() == OURS else BOX_HEXES
    words = {_spelled(found) for text in texts for found in _COORDINATE.finditer(text)}
    if not words or not words <= swap.keys() & HEXES.keys():
        return ""
    others = [_COORDINATE.sub(lambda found: swap[_spelled(found)], text) for text in texts]
    try:
        if others == list(texts) or attempt(*others) is False:
            return ""
    except RevenueError:
        return ""
    if in_use() == OURS:
        return "; with the coordinates printed on the box (--labels box) this would work"
    return "; with the coordinates of 18xx.games (without --labels box) this would work"


@contextmanager
def hinting(attempt: Callable[..., object], *texts: str) -> Iterator[None]:
    """Add what `other_reading` finds to an error raised inside. `attempt` must change nothing."""
    try:
        yield
    except (InputError, IllegalAction, IllegalRun) as error:
        hint = other_reading(attempt, *texts)
        if not hint:
            raise
        if isinstance(error, InputError):
            raise InputError(error.message + hint, error.place) from None
        if isinstance(error, IllegalAction):
            raise IllegalAction(error.rule, error.message + hint) from None
        *others, last = error.violations
        raise IllegalRun((*others, last._replace(message=last.message + hint))) from None
