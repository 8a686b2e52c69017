"""Opens a table, whether it is typed text or JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from revenue.board.names import TO_TYPE_PRINTED
from revenue.board.rules import STANDARD
from revenue.errors import InputError
from revenue.game import events, flow, saved
from revenue.game.state import State
from revenue.game.table_format import WrittenTable
from revenue.game.tabletop import lines, rounds, seating, writing
from revenue.storage import filekinds
from revenue.text import BOX, OURS, LabelSet, Message, in_use, using

_ADD_LINE = "add the line 'labels: box'"
_OTHER_READING = {
    OURS: f"; the table would work in the names and coordinates of the box, so {_ADD_LINE}",
    BOX: "; the table would work in the labels of 18xx.games, without the line 'labels: box'",
}
# Before 2.0.0 we wrote all these keys, and left out the rules just where they were `standard`.
_ALWAYS_WRITTEN = {"phase", "bank", "priority", "pool_trains"}
_KEPT_STANDARD = (
    "the table is in the form in which an earlier release kept the rules 'standard', "
    "so they apply; give it the key 'rules' to choose"
)


class Start(NamedTuple):
    table: WrittenTable  # in full, so that a saved game never depends on what was worked out
    state: State
    warnings: tuple[str, ...]


def read_table(given: object) -> Start:
    """From text or bytes, or from parsed JSON."""
    if isinstance(given, str | bytes):
        given = filekinds.parse_file(given)
    if not isinstance(given, dict) or filekinds.kind_of(given) is not filekinds.TABLE:
        raise filekinds.wrong_kind(given, [filekinds.TABLE])
    if given.keys() != {"format", "text"} or not isinstance(text := given["text"], str):
        return _from_json(given)
    # Unlike a command line, a file is read in the labels that it names itself.
    labels = lines.labels_of(text)
    try:
        return _from_text(text, labels)
    except InputError as error:
        if _ADD_LINE in getattr(error.words, "parts", ()):
            raise
        hint = _OTHER_READING[labels] if _reads(text, OURS if labels == BOX else BOX) else ""
        raise InputError(error.message + hint, error.place) from None


def _from_json(given: dict[str, object]) -> Start:
    if "rules" in given or not given.keys() >= _ALWAYS_WRITTEN:
        return _started(given, OURS)
    start = _started({**given, "rules": STANDARD}, OURS)
    return start._replace(warnings=(_KEPT_STANDARD, *start.warnings))


def _reads(text: str, labels: LabelSet) -> bool:
    try:
        _from_text(text, labels)
    except InputError:
        return False
    return True


def _from_text(text: str, labels: LabelSet) -> Start:
    with using(labels), _told_in(labels):
        given = lines.read_lines(text)
    return _started(given, labels)


def _started(given: object, labels: LabelSet) -> Start:
    with _told_in(labels):
        table = saved.convert(given, WrittenTable)
        before, warnings = seating.seat(table, saved.read_names(p.name for p in table.players))
    now = rounds.coming(before)
    whole = writing.written_down(before, writing.round_text(now), turn=table.turn is not None)
    if whole != table:  # start as its saved game will, down to the order of the legal moves
        before = seating.seat(whole, before.names).state
    state = before.copy()
    state.events = [events.GameBegan(now.round_name, None)]
    flow.advance(state)
    return Start(whole, state, tuple(warnings))


@contextmanager
def _told_in(labels: LabelSet) -> Iterator[None]:
    """A message about a table in the box's labels uses those, whichever are in use outside."""
    with using(BOX if labels == BOX else in_use()):
        try:
            yield
        except InputError as error:
            words = error.words
            if isinstance(words, Message) and words.parts[-1:] == (TO_TYPE_PRINTED,):
                words = Message(words.template, *words.parts[:-1], _ADD_LINE)
                raise InputError(words, error.place) from None
            raise InputError(error.message, error.place) from None
