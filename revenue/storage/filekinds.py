"""The marks by which a file's kind is told, from its content alone.

`formats` opens files by these marks. They stand this low so that `Position` and `Game`, which
load and save themselves, go by the very same ones.
"""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from revenue.errors import InputError, quote
from revenue.storage.files import decode
from revenue.storage.reading import NotJson, either, parse_json, read_json_text, without_extras


class Kind(NamedTuple):
    name: str  # as in "is a saved game"
    advice: str = ""  # for someone who gave such a file where it is of no use


_FROM_THE_SITE = (
    "for a game on 18xx.games, use the text that Copy in its Tools tab gives "
    "(on the command line, its link will do)"
)
_NOT_OURS = (
    "is no file that 18eu reads: games and positions are JSON, and a table is plain text with "
    f"lines such as 'round: OR 5.1'; {_FROM_THE_SITE}"
)
_BOARD_OF_A_GAME = "revenue.load_game(path).position() gives its board"
_DRAWN_FROM = "give the game or the position that it was made from"

POSITION = Kind("a position")
CASE = Kind("a case file")
RUN = Kind("a run")
SAVED_GAME = Kind("a saved game")
DOWNLOAD = Kind("a game from 18xx.games")
EXPORT = Kind("an export for 18xx.games")  # a download in all but that we wrote it
TABLE = Kind("a table")
BENCH_RESULT = Kind("a result of 18eu bench", "it goes with '18eu bench --compare'")
ANSWER = Kind("an answer that 18eu printed", _DRAWN_FROM)
SCHEMA = Kind("a JSON Schema", "give a file that follows it")
JOURNAL = Kind("the journal of a simulation", "its games are the other files in its folder")
SITE_ERROR = Kind("an error message from a web site", _FROM_THE_SITE)
OTHER_JSON = Kind("JSON of an unknown kind")

MAP = Kind("a map drawn by 18eu", _DRAWN_FROM)
REPORT = Kind("an audit report", _DRAWN_FROM)
PLOT = Kind("the plot of a simulation")
SUMMARY = Kind("the summary of a simulation", JOURNAL.advice)
SITE_LOG = Kind("the log of a game on 18xx.games, and not the game", _FROM_THE_SITE)
LINK = Kind("a link in a file", "give the link itself, in place of the file's name")
DAMAGED = Kind("JSON with a mistake in it")
FOREIGN = Kind("something that is not 18eu's")

GAMES = (SAVED_GAME, DOWNLOAD, EXPORT, TABLE)
GAME = Kind("a game")  # any of these, in a message

# The marks that our writers put in, by which an earlier output is known.
MAP_MARK = "18eu-map"  # the class of the root element
PLOT_TITLE = "18EU simulation"  # in the metadata

_FORMATS = {"18eu-game": SAVED_GAME, "18eu-bench": BENCH_RESULT, "18eu-table": TABLE}
_ANSWER_KEYS = ({"optimal"}, {"base"}, {"runs", "lost"}, {"worth", "winners"}, {"best_run"})
_EXPORT_KEYS = {"id", "title", "description", "players", "min_players", "max_players", "settings"}
_EXPORT_KEYS |= {"mode", "status", "turn", "round", "acting", "result", "actions"}

# How files that are not JSON begin; the first match counts.
_STARTS = (
    (MAP, rf'<svg xmlns="[^"]*" class="{MAP_MARK}"'),
    (REPORT, r"<!doctype html>\s<html lang=.{0,900}<title>18EU audit: "),
    (SUMMARY, r"Finished games: \d+\s"),
    (LINK, r"(\[InternetShortcut\]\s+URL=)?https?://\S+\s*$"),
    (SITE_LOG, r"(?m:[^{<]*?^ *(\[\d\d?:\d\d[^\]\n]{0,6}\]|-- (Phase|\w+ Round) ))"),
    (FOREIGN, r"<|\{\\|[^\x00{\[]*\x00"),  # markup or binary, though JSON may lie inside it
)
_START_LETTERS = 2000
# A table is typed as lines, and needs one for its round and one for each player.
_TABLE_LINE = (
    r"(?im)(?:^|[\r\x85\u2028\u2029])[^\w\n#]{0,20}(round\W{0,9}|player\s[^\r\n]{1,400})[:=\t]"
    r'|^\W{0,20}round"?[,;]'
)
_TABLE_LETTERS = 100_000


def kind_of(data: object) -> Kind:
    """What parsed JSON is meant to be, sound or not. A stray or missing key does not change it."""
    if isinstance(data, list):
        cases = (item for item in data if isinstance(item, dict))
        return CASE if any(kind_of(item) is CASE for item in cases) else OTHER_JSON
    if not isinstance(data, dict):
        return OTHER_JSON
    fields = {str(key).strip().lower(): value for key, value in data.items()}
    keys = fields.keys()
    if isinstance(named := fields.get("format"), str) and named in _FORMATS:
        return _FORMATS[named]
    if "position" in keys:
        return CASE
    if any(keys >= marks for marks in _ANSWER_KEYS):
        return ANSWER
    if "tiles" in keys or "companies" in keys or ("phase" in keys and "actions" not in keys):
        return POSITION
    if "actions" in keys and not keys.isdisjoint(("format", "version", "rules", "options")):
        return SAVED_GAME
    if "$schema" in keys and not keys.isdisjoint(("properties", "$defs")):
        return SCHEMA
    if "title" in keys or "actions" in keys:
        return EXPORT if _is_own_export(fields) else DOWNLOAD
    if "routes" in keys:
        return RUN
    if "error" in keys and "id" not in keys:  # with an id, it is our answer to a bad case
        return SITE_ERROR
    if keys == {"version", "settings"}:
        return JOURNAL
    return CASE if "id" in keys and "players" not in keys else OTHER_JSON


def _is_own_export(fields: dict[str, Any]) -> bool:
    """The site adds keys of its own, and dates each move that is made there."""
    actions = fields.get("actions")
    return (
        fields.keys() - {"game_end_reason"} == _EXPORT_KEYS
        and isinstance(actions, list)
        and not any(isinstance(action, dict) and "created_at" in action for action in actions)
    )


def foreign_kind(text: str) -> Kind | None:
    """The kind of a file whose start shows that it was never meant as JSON."""
    start = text[:_START_LETTERS].lstrip("\ufeff \t\r\n")
    if start.startswith(('{"', "{\n")):  # spares the usual file the patterns
        return None
    return next((kind for kind, mark in _STARTS if re.match(mark, start, re.S)), None)


def kind_of_file(data: bytes) -> Kind:
    if data.startswith((b"\x89PNG", b"%PDF", b"<?xml")) and b"Matplotlib" in data:
        return PLOT if PLOT_TITLE.encode() in data else FOREIGN
    text = ""
    try:
        text = decode(data)
        return foreign_kind(text) or kind_of(parse_json(text))
    except InputError:
        if _is_typed_table(text):
            return TABLE
        return _kind_of_lines(text) or (DAMAGED if re.search(r'\{\s*"', text) else FOREIGN)


def _is_typed_table(text: str) -> bool:
    start = text[:_TABLE_LETTERS]
    is_json = re.search(r'(?m)^\W*[{\[]\s*["{]', start[:_START_LETTERS])
    return not is_json and not foreign_kind(text) and re.search(_TABLE_LINE, start) is not None


def _kind_of_lines(text: str) -> Kind | None:
    with suppress(InputError):
        kind = kind_of(parse_json(text.lstrip().partition("\n")[0]))
        if kind in (CASE, ANSWER, JOURNAL):
            return kind
    return None


def parse_file(content: str | bytes, line: int = 1, column: int = 1) -> object:
    """A whole file's JSON. If it has none, the error says what the file is and what to do.

    A typed table, the one input that is not JSON, comes wrapped as JSON.
    """
    text = read_json_text(content)
    try:
        return parse_json(text, line, column)
    except InputError as error:
        if _is_typed_table(text):
            return {"format": "18eu-table", "text": text}
        raise _explained(error, text) from None


def _explained(error: InputError, text: str) -> InputError:
    kind = foreign_kind(text) or _kind_of_lines(text)
    if kind and kind is not FOREIGN:
        advice = "give one of its cases" if kind is CASE else kind.advice
        return InputError(f"is {kind.name}; {advice}" if advice else f"is {kind.name}")
    is_json = isinstance(error, NotJson)
    if kind or (is_json and not without_extras(text).lstrip().startswith(("{", "[", '"'))):
        return InputError(_NOT_OURS)
    if not is_json or not _ends_early(text):
        return error
    if re.search(r'"(description|max_players|entity_type)"\s*:|"title"\s*:\s*"18', text):
        cause = "the site's Download button stops at the first # in the chat or the description"
        return InputError(f"is a download that is cut off ({cause}); {_FROM_THE_SITE}")
    cause = "not valid JSON: it ends too early, so it is cut off or a closing bracket is missing"
    return InputError(cause, error.place)


def _ends_early(text: str) -> bool:
    plain = without_extras(text).rstrip()
    try:
        json.loads(plain)
    except json.JSONDecodeError as error:
        stump = re.fullmatch(r"[\w.\\-]{0,5}", plain[error.pos :])  # of a word, number or escape
        return error.msg.startswith("Unterminated") or (bool(stump) and error.msg != "Extra data")
    return False


def wrong_kind(data: object, wanted: Collection[Kind], hint: str = "") -> InputError:
    kind = kind_of(data)
    told = data.get("error") if kind is SITE_ERROR and isinstance(data, dict) else None
    said = f" ({quote(told)})" if isinstance(told, str) else ""
    advice = kind.advice or hint
    return InputError(mismatch(Kind(kind.name + said), wanted) + (f"; {advice}" if advice else ""))


def mismatch(found: Kind, wanted: Collection[Kind]) -> str:
    needed = GAME.name if wanted == GAMES else either(kind.name for kind in wanted)
    return f"is {found.name}, and {needed} is needed here"


def position_in(text: str | bytes, game_hint: str = _BOARD_OF_A_GAME) -> object:
    """The position in a file's text, still to be read: the whole of it, or that of its one case."""
    data = parse_file(text)
    kind = kind_of(data)
    if kind is CASE:
        case = data[0] if isinstance(data, list) and len(data) == 1 else data
        fields = case.items() if isinstance(case, dict) else ()
        held = [value for key, value in fields if key.strip().lower() == "position"]
        if len(held) == 1:
            return held[0]
    if kind not in (POSITION, OTHER_JSON):
        raise wrong_kind(data, [POSITION], game_hint if kind in GAMES else "")
    return data


def run_in(data: object) -> tuple[object, str]:
    """The run in a file's JSON, and its place: the whole of it, or that of an answer or a case."""
    if isinstance(data, dict) and "run" in data and "routes" not in data:
        return data["run"], "run"
    if kind_of(data) not in (RUN, OTHER_JSON):  # the latter is left for its reader to fault
        raise wrong_kind(data, [RUN])
    return data, ""
