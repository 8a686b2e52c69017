"""Reads a table as people type it: one line for each player, company and fact."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from revenue.board import names
from revenue.board.labels import read_labels
from revenue.board.rules import MINORS, company_label
from revenue.errors import InputError, quote, within
from revenue.game.actions import POOL
from revenue.game.table_format import FORMAT
from revenue.game.tabletop import phrases
from revenue.game.tabletop.phrases import CURRENCY, NOTHING, QUOTED, one_spelling
from revenue.game.tabletop.sheets import MAX_LINE, plain_lines
from revenue.storage.reading import suggestion
from revenue.text import OURS, LabelSet, coordinate, in_use, short_name
from revenue.text.labels import BOX_NAMES

Json = dict[str, Any]

# A # before a number is no remark: `minor #1` and `#57/2` say something.
_COMMENT = re.compile(
    rf"(?i)({QUOTED}|\bminors?:? ?# [0-9])|(?:^|\s)(?://|#(?![0-9])).*|^#[0-9]++(?! ?[/:]).*"
)
_LINE = re.compile(rf'((?:{QUOTED}|[^:="])*)[:=](.*)')
_TILE = re.compile(
    r"[\s,;]*([^,;:=/]+?)[\s:=]+(?:# ?)?([^\s,;:=/]+ ?/ ?[^\s,;]+|(?i:none)\b)[\s,;]*"
)
_FACTS = ("round", "rules", "phase", "priority", "first 5-train", "turn", "waiting", "passes")
_KEYS = (*_FACTS, "options", "labels", "bank", "pool", "pool trains", "tiles")
# A line that begins with one of these needs no colon.
_KEYWORD = re.compile(
    rf"(?i)(player\s.{{0,400}}?[^\s,–—-])[\s,–—-]+((?:cash|money|bankrupt)\b.*|[{CURRENCY}].*)"
    rf"|({'|'.join(sorted((*_KEYS, 'priority deal'), key=len, reverse=True))})(?:\s+(.*)|$)"
    r"|((?:minor\s+)?[^\W_]{1,5})\s+((?:price|cash)\b.*)"
)
_HEADINGS = ("players", "corporations", "companies", "minors")


def labels_of(text: str) -> LabelSet:
    """The labels in which a table is written: ours, unless one of its lines says otherwise."""
    for number, key, value in _lines(text):
        if key.lower() == "labels":
            return read_labels(value, f"line {number}")
    return OURS


def read_lines(text: str) -> Json:
    """The table in the shape of `WrittenTable`. The labels of `labels_of` must be in use."""
    table = Reader()
    for number, key, value in _lines(text):
        with within(f"line {number}"):
            if "?" in re.sub(QUOTED, "", value):
                raise InputError("a question mark is still to be filled in")
            table.read(key, value)
    return table.finished()


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each key with its value. A line without a key goes on from the one before."""
    entries: list[tuple[int, str, str]] = []
    for number, raw in enumerate(plain_lines(text), 1):
        line = _COMMENT.sub(lambda found: found[1] or "", raw).strip()
        line = re.sub(r"^[-*•]\s+|^```.*|^[-=_*]{3,}$", "", line)
        line = re.sub(rf"(?i)^player ?: ?({QUOTED}|[^,;:]+)[,;:]", r"player \1:", line)
        if line.lower().rstrip(": ") in _HEADINGS:
            continue
        goes_on = bool(entries) and (raw[:1].isspace() or entries[-1][2][-1:] in ("", ","))
        if entry := key_and_value(line, colon_needed=goes_on):
            entries.append((number, *entry))
        elif line and entries and entries[-1][1].lower() in ("tiles", "tile"):
            entries.append((number, "tiles", line))
        elif line and goes_on:
            first, key, value = entries.pop()
            entries.append((first, key, f"{value}, {line}"[: MAX_LINE + 1]))
        elif line:
            form = "write 'name: value', or start a remark with #"
            raise InputError(f"cannot read {quote(line)}; {form}", f"line {number}")
    yield from entries


def key_and_value(line: str, *, colon_needed: bool = False) -> tuple[str, str] | None:
    if found := _LINE.fullmatch(line):
        return found[1].strip(), found[2].strip()
    if not colon_needed and (found := _KEYWORD.fullmatch(line)):
        key, value, *_ = *filter(None, found.groups()), ""
        return key, value
    return None


class Reader:
    """Collects what lines state, and nothing else, until it is `finished`."""

    def __init__(self) -> None:
        self.facts: Json = {"format": FORMAT, "tiles": {}}
        self.players: list[Json] = []
        self.companies: dict[str, Json] = {}
        self.described: list[str] = []  # the companies that have had a line of their own
        self.pool_listed = False  # whether one line has all the pool's shares

    def read(self, key: str, value: str) -> None:
        word = " ".join(key.lower().replace("_", " ").split())
        if found := re.fullmatch(r"(?is)player\s+(.+)", key):
            self._player(phrases.player(found[1]), one_spelling(value))
        elif word in ("priority", "priority deal"):
            _set(self.facts, "priority", phrases.player(value) or None, word)
        elif word.startswith("first 5"):
            _set(self.facts, "first_five", phrases.player(value) or None, word)
        elif word == "turn":
            if value:
                _set(self.facts, word, phrases.player(value), word)
        elif word == "waiting":
            _set(self.facts, word, phrases.companies(value), word)
        elif word == "passes":
            count = one_spelling(value)
            _set(self.facts, word, 0 if count.lower() in NOTHING else phrases.number(count), word)
        elif word in _FACTS:
            _set(self.facts, word, one_spelling(value), word)
        elif word in ("options", "option"):
            chosen = [option.strip() for option in re.split("[,;]", value)]
            self.facts.setdefault("options", []).extend(o for o in chosen if o not in NOTHING)
        elif word == "bank":
            self._bank(one_spelling(value).lower())
        elif word in ("pool", "pool trains"):
            self._pool(one_spelling(value), trains_only=word != "pool")
        elif word in ("tiles", "tile"):
            self._tiles(value)
        elif "/" in value and re.fullmatch(r"[^a-z]*\w+ ?/ ?\w(\W.*)?", value):
            self._tiles(f"{key} {value}")
        elif word != "labels":
            self._company(self._known(key), value)

    def name_turn(self) -> None:
        """A company's name in our labels. It could be a player's, until the round is known."""
        turn, now = self.facts.get("turn"), self.facts.get("round", "")
        if turn and not now.lower().startswith(("s", "f")):
            with suppress(InputError):
                self.facts["turn"] = phrases.company(turn.rstrip(".,;!"))

    def finished(self) -> Json:
        if "round" not in self.facts:
            raise InputError("the round is missing; add a line such as 'round: OR 5.1'")
        # Lines of their own keep their order, which says whose marker is on top.
        order = dict.fromkeys((*self.described, *self.companies))
        for name in order:
            if name not in (*self.described, *MINORS):
                raise InputError(
                    f"{short_name(name)} needs a line with its price, cash, trains and tokens"
                )
        companies = [self.companies[name] for name in order if "closed" not in self.companies[name]]
        self.name_turn()
        self.facts["tiles"] = {place: laid for place, laid in self.facts["tiles"].items() if laid}
        for player in self.players:
            player.pop("minors", None)  # each has its owner
        for entry in companies if self.pool_listed else ():
            if entry["name"] not in MINORS and "treasury" not in entry:
                entry.setdefault(POOL, 0)
        return {**self.facts, "players": self.players, "companies": companies}

    def _known(self, key: str) -> str:
        try:
            return phrases.company(re.sub(r"(?i)^(corporation|company)\s+", "", key))
        except InputError:
            corporations = map(short_name, BOX_NAMES)
            hint = suggestion(key, (*_KEYS, *corporations), listing=False)
            if key.lower() in ("player", "players"):
                hint = "; each player has a line, as in 'player Ann: cash 320'"
            hint = hint or f"; for a player, write {quote(f'player {key}:')}"
            raise InputError(f"unknown name {quote(key)}{hint}") from None

    def _entry(self, name: str) -> Json:
        return self.companies.setdefault(name, {"name": name})

    def _player(self, name: str, value: str) -> None:
        player: Json = {"name": name, "shares": {}}
        self.players.append(player)
        for index, item in enumerate(phrases.items(value)):
            if found := re.fullmatch(r"(?i)cash ?:? ?(\S+)|(\S+) cash", item):
                _set(player, "cash", phrases.number(found[1] or found[2]), "cash")
            elif index == 0 and re.fullmatch(r"[0-9.]+", item):
                player["cash"] = phrases.number(item)
            elif item.lower() == "bankrupt":
                player["bankrupt"] = True
            elif item.lower() in ("priority", "priority deal"):
                _set(self.facts, "priority", name, "priority")
            elif found := re.fullmatch(r"(?i)minors? ?:? ?(.*)", item):
                listed = player.setdefault("minors", [])
                for word in found[1].split() if found[1].lower() not in NOTHING else ():
                    listed.append(phrases.minor(word))
                    self._preside(listed[-1], name)
            elif found := re.fullmatch(r"(?i)sold\b ?:? ?(.*)", item):
                player.setdefault("sold", []).extend(phrases.companies(found[1]))
            elif "sold" in player and item.isalpha():
                player["sold"] += phrases.companies(item)
            else:
                for corporation, percent, presides in phrases.holdings(item):
                    _set(player["shares"], corporation, percent, short_name(corporation))
                    if percent:
                        self._entry(corporation)
                    if presides:
                        self._preside(corporation, name)

    def _preside(self, company: str, player: str) -> None:
        earlier = self._entry(company).setdefault("president", player)
        if earlier.casefold() != player.casefold():
            both = f"{quote(earlier)} and {quote(player)}"
            raise InputError(f"{company_label(company)} is given to both {both}")

    def _company(self, name: str, value: str) -> None:
        if name in self.described:
            clash = ""
            if name == "DR" and in_use() == OURS:
                clash = "; if DR is the box's DR, add the line 'labels: box'"
            raise InputError(f"{company_label(name)} has a line already{clash}")
        self.described.append(name)
        entry = self._entry(name)
        if found := re.search(rf"(?i)\b(?:president|owner)\b[:=]?\s*({QUOTED}|[^,;]+)", value):
            self._preside(name, phrases.player(found[1]))
            value = value.replace(found[0], "")
        for field, detail in phrases.details(one_spelling(value)):
            _set(entry, field, detail, field)

    def _bank(self, value: str) -> None:
        value, denials = re.subn("not broken|unbroken", "", value)
        if denials or "broken" in value:
            self.facts["broken"] = "broken" in value
        _set(self.facts, "bank", phrases.balance(value.replace("broken", "")), "bank")

    def _pool(self, value: str, *, trains_only: bool) -> None:
        trains: list[str] = []
        self.pool_listed |= not trains_only
        for item in phrases.items(value):
            if item.lower() in NOTHING:
                continue
            if trains_only or re.match(r"(?i)trains? |[0-9][- ]?train|pullman", item):
                trains += phrases.trains(re.sub(r"(?i)^trains? ", "", item))
            else:
                for corporation, percent, _ in phrases.holdings(item):
                    _set(
                        self._entry(corporation),
                        POOL,
                        percent,
                        f"the pool's {short_name(corporation)}",
                    )
        if trains or trains_only:
            self.facts.setdefault("pool_trains", []).extend(trains)

    def _tiles(self, value: str) -> None:
        value, start = re.sub(r" and |&", ",", value).removesuffix("."), 0
        while start < len(value) and value.lower() not in NOTHING:
            found = _TILE.match(value, start)
            if found is None:
                form = f"write the hex, the tile and its rotation, as in '{coordinate('C8')} 201/2'"
                raise InputError(f"cannot read {quote(value[start:])}; {form}")
            hex_id, start = names.read_hex(found[1], labels=in_use()), found.end()
            laid = None if found[2].lower() == "none" else str(names.read_laid(found[2]))
            _set(self.facts["tiles"], hex_id, laid, coordinate(hex_id))


def _set(entry: Json, key: str, value: object, said: str) -> None:
    if key in entry:
        raise InputError(f"{said} is given twice")
    entry[key] = value
