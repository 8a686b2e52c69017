"""Reads a table as people type it: one line for each player, company and fact."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from revenue.board import names
from revenue.board.labels import BOX_NAMES, OURS, LabelSet, in_use, read_labels, typed
from revenue.board.rules import MINORS, company_label
from revenue.errors import InputError, quote, within
from revenue.game.actions import POOL
from revenue.game.written import FORMAT
from revenue.reading import read_number, suggestion
from revenue.wording import verbatim

MAX_TEXT = 100_000
MAX_LINE = 4_000

Json = dict[str, Any]

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_COMMENT = re.compile(rf"({_QUOTED})|(?:^|\s)(?://|#(?![0-9]+ ?/)).*")  # but #57/2 is a tile
_LINE = re.compile(rf'((?:{_QUOTED}|[^:="])*)[:=](.*)')
_TILE = re.compile(r"[\s,;]*([^,;:=/]+?)[\s:=]+(?:# ?)?([^\s,;:=/]+ ?/ ?[^\s,;]+)[\s,;]*")
_FACTS = ("round", "rules", "phase", "priority", "first 5-train")
_KEYS = (*_FACTS, "options", "labels", "bank", "pool", "pool trains", "tiles")
_COMPANY_WORDS = ("cash", "price", "row", "trains", "tokens", "pool", "treasury", "president")
_SYNONYMS = {"train": "trains", "token": "tokens", "owner": "president", "share price": "price"}
_FLAGS = {"new": False, "unfloated": False, "operated": True}
_WORD = re.compile(rf"(?i)(?<![\w-])({'|'.join((*_SYNONYMS, *_COMPANY_WORDS, *_FLAGS))})\b[:=]?")
_NOTHING = ("", "-", "none", "no", "0")


def labels_of(text: str) -> LabelSet:
    """The labels in which a table is written: ours, unless one of its lines says otherwise."""
    for number, key, value in _lines(text):
        if key.lower() == "labels":
            return read_labels(value, f"line {number}")
    return OURS


def read_lines(text: str) -> Json:
    """The table in the shape of `WrittenTable`. The labels of `labels_of` must be in use."""
    table = _Reader()
    for number, key, value in _lines(text):
        with within(f"line {number}"):
            if "?" in re.sub(_QUOTED, "", value):
                raise InputError("a question mark is still to be filled in")
            table.read(key, value)
    return table.finished()


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each key with its value. A line without a key goes on from the one before."""
    if len(text) > MAX_TEXT:
        raise InputError(f"is longer than the limit of {MAX_TEXT:,} letters for a table")
    entries: list[tuple[int, str, str]] = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        if len(raw) > MAX_LINE:
            raise InputError(f"is longer than the limit of {MAX_LINE:,} letters", f"line {number}")
        line = _COMMENT.sub(lambda found: found[1] or "", raw).strip("\ufeff").strip()
        line = re.sub(r"^[-*•]\s+|^```.*", "", line)
        if found := _LINE.fullmatch(line):
            entries.append((number, found[1].strip(), found[2].strip()))
        elif line and entries and entries[-1][1].lower() in ("tiles", "tile"):
            entries.append((number, "tiles", line))
        elif line and entries and (raw[0].isspace() or entries[-1][2][-1:] in ("", ",")):
            first, key, value = entries.pop()
            entries.append((first, key, f"{value}, {line}"[: MAX_LINE + 1]))
        elif line:
            form = "write 'name: value', or start a remark with #"
            raise InputError(f"cannot read {quote(line)}; {form}", f"line {number}")
    yield from entries


class _Reader:
    def __init__(self) -> None:
        self.facts: Json = {"format": FORMAT, "tiles": {}}
        self.players: list[Json] = []
        self.companies: dict[str, Json] = {}
        self.described: list[str] = []  # the companies that have had a line of their own

    def read(self, key: str, value: str) -> None:
        word = " ".join(key.lower().replace("_", " ").split())
        if found := re.fullmatch(r"(?is)player\s+(.+)", key):
            self._player(_name(found[1]), _plain(value))
        elif word in ("priority", "priority deal"):
            _set(self.facts, "priority", _name(value), word)
        elif word.startswith("first 5"):
            _set(self.facts, "first_five", _name(value), word)
        elif word in _FACTS:
            _set(self.facts, word, _plain(value), word)
        elif word in ("options", "option"):
            chosen = [option.strip() for option in re.split("[,;]", value)]
            self.facts.setdefault("options", []).extend(o for o in chosen if o not in _NOTHING)
        elif word == "bank":
            self._bank(_plain(value).lower())
        elif word in ("pool", "pool trains"):
            self._pool(_plain(value), trains_only=word != "pool")
        elif word in ("tiles", "tile"):
            self._tiles(value)
        elif "/" in value and re.fullmatch(r"[^a-z]*\w+ ?/ ?\w(\W.*)?", value):
            self._tiles(f"{key} {value}")
        elif word != "labels":
            self._company(self._known(key), value)

    def finished(self) -> Json:
        if "round" not in self.facts:
            raise InputError("the round is missing; add a line such as 'round: OR 5.1'")
        # Lines of their own keep their order, which says whose marker is on top.
        order = dict.fromkeys((*self.described, *self.companies))
        for name in order:
            if name not in (*self.described, *MINORS):
                raise InputError(f"{name} needs a line with its price, cash, trains and tokens")
        companies = [self.companies[name] for name in order]
        return {**self.facts, "players": self.players, "companies": companies}

    def _known(self, key: str) -> str:
        try:
            return _company(key)
        except InputError:
            corporations = (
                BOX_NAMES.keys() if in_use() == OURS else map(verbatim, BOX_NAMES.values())
            )
            hint = suggestion(key, (*_KEYS, *corporations), listing=False)
            hint = hint or f"; for a player, write {quote(f'player {key}:')}"
            raise InputError(f"unknown name {quote(key)}{hint}") from None

    def _entry(self, name: str) -> Json:
        return self.companies.setdefault(name, {"name": name})

    def _player(self, name: str, value: str) -> None:
        player: Json = {"name": name, "shares": {}}
        self.players.append(player)
        value = re.sub(r"(?i)\bminors? ?:? ?(M?#?[0-9]{1,2}\b(?!%)[ ,;&+]*)+", _one_item, value)
        for index, item in enumerate(_items(value)):
            if found := re.fullmatch(r"(?i)cash ?:? ?(\S+)|(\S+) cash", item):
                _set(player, "cash", _money(found[1] or found[2]), "cash")
            elif index == 0 and re.fullmatch(r"[£$€]? ?[0-9.]+", item):
                player["cash"] = _money(item)
            elif item.lower() == "bankrupt":
                player["bankrupt"] = True
            elif found := re.fullmatch(r"(?i)minors? ?:? ?(.*)", item):
                for word in found[1].split() if found[1].lower() not in _NOTHING else ():
                    self._preside(_minor(word), name)
            else:
                for corporation, percent, presides in _holdings(item):
                    _set(player["shares"], corporation, percent, corporation)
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
            clash = "; if DR is the box's DR, add the line 'labels: box'" * (name == "DR")
            clash = verbatim(clash) if in_use() == OURS else ""
            raise InputError(f"{company_label(name)} has a line already{clash}")
        self.described.append(name)
        entry = self._entry(name)
        if found := re.search(rf"(?i)\b(?:president|owner)\b[:=]?\s*({_QUOTED}|[^,;]+)", value):
            self._preside(name, _name(found[1]))
            value = value.replace(found[0], "")
        value = re.sub(r"(?i)(?<=\b[0-9]) train(?= ?([,;]|$))", "", _plain(value))
        words = list(_WORD.finditer(value))
        if stray := value[: words[0].start() if words else None].strip(" ,;"):
            hint = suggestion(stray.split()[0], _COMPANY_WORDS)
            raise InputError(f"cannot read {quote(stray)}{hint}")
        for word, after in zip(words, [*words[1:], None], strict=False):
            key = word[1].lower()
            key, text = _SYNONYMS.get(key, key), value[word.end() : after and after.start()]
            field = "operated" if key in _FLAGS else key
            with within(key):
                _set(entry, field, _detail(key, text.strip(" ,;()")), key)

    def _bank(self, value: str) -> None:
        self.facts["broken"] = "broken" in value
        amount = value.replace("broken", "").replace("−", "-").strip(" ,;()")
        sign = -1 if amount.startswith("-") else 1
        _set(self.facts, "bank", sign * _money(amount.lstrip("-")) if amount else None, "bank")

    def _pool(self, value: str, *, trains_only: bool) -> None:
        trains = self.facts.setdefault("pool_trains", [])
        for item in _items(value):
            if item.lower() in _NOTHING:
                continue
            if trains_only or re.match(r"(?i)trains? |[0-9][- ]?train|pullman", item):
                trains += names.read_trains(re.sub(r"(?i)^trains? ", "", item))
            else:
                for corporation, percent, _ in _holdings(item):
                    _set(self._entry(corporation), POOL, percent, f"the pool's {corporation}")

    def _tiles(self, value: str) -> None:
        start = 0
        while start < len(value) and value.lower() not in _NOTHING:
            found = _TILE.match(value, start)
            if found is None:
                form = "write the hex, the tile and its rotation, as in 'C8 201/2'"
                raise InputError(f"cannot read {quote(value[start:])}; {form}")
            hex_id, start = names.read_hex(typed(found[1])), found.end()
            _set(self.facts["tiles"], hex_id, str(names.read_laid(found[2])), hex_id)


def _set(entry: Json, key: str, value: object, said: str) -> None:
    if key in entry:
        raise InputError(f"{said} is given twice")
    entry[key] = value


def _plain(value: str) -> str:
    """Without odd spaces, and without the commas of thousands."""
    words = " ".join(unicodedata.normalize("NFKC", value).split())
    return re.sub(r"(?<![0-9])([0-9]{1,2})[,'](?=[0-9]{3}(?![0-9%]))", r"\1", words)


def _items(value: str) -> list[str]:
    """The parts between commas. `cash` and `minors` begin a part even without one."""
    parts = re.split(r"(?i)[,;]| (?=minors?\b|cash:? ?[£$€]?[0-9])", value)
    parts = [p for part in parts for p in re.split(r"(?i)(?:^|(?<= ))(cash:? ?\S+) ", part)]
    return [part.strip() for part in parts if part.strip()]


def _one_item(minors: re.Match[str]) -> str:
    return re.sub(r"[ ,;&+]+", " ", minors[0]) + ","


def _name(text: str) -> str:
    name = text.strip()
    if not re.fullmatch(_QUOTED, name):
        return name
    try:
        return str(json.loads(name, strict=False))
    except ValueError:
        return name[1:-1]


def _company(word: str) -> str:
    return names.read_company(typed(word, hexes=False))


def _minor(word: str) -> str:
    name = _company(word)
    if name not in MINORS:
        raise InputError(f"{name} is no minor; set it apart with a comma")
    return name


def _money(text: str) -> int:
    return read_number(text.strip("£$€ "), "")


def _percent(text: str) -> int:
    """`30%`, `30` and `3` are the same: nobody holds 3%, or 30 shares."""
    number = read_number(re.sub(r"(?i) ?(%|shares?)$", "", text), "")
    return 10 * number if number < 10 and not text.endswith("%") else number


def _holdings(item: str) -> Iterator[tuple[str, int, bool]]:
    """Of `BNR 60%*` or `60% BNR`, or several: the corporation, the percent and the star."""
    amount, name = r"(?P<amount>[0-9]+(?: ?%| shares?)?)", r"(?P<name>[^\W\d_]+)"
    number_first = item.lstrip("* ")[:1].isdigit()
    first, second = (amount, rf"(?:of )?{name}") if number_first else (name, amount)
    pattern, start = re.compile(rf"\*?{first}\*? ?[:=]? ?\*?{second}(?: ?\*(?!\w))? ?"), 0
    while start < len(item):
        found = pattern.match(item, start)
        if found is None:
            form = "write shares as in 'FS 30%', and the rest as in 'cash 320' or 'minors 2 7'"
            raise InputError(f"cannot read {quote(item[start:])}; {form}")
        start = found.end()
        corporation = names.read_corporation(typed(found["name"], hexes=False))
        yield corporation, _percent(found["amount"]), "*" in found[0]


def _detail(key: str, text: str) -> object:
    if key in _FLAGS:
        if text:
            raise InputError(f"cannot read {quote(text)} after it")
        return _FLAGS[key]
    if key == "trains":
        return () if text.lower() in _NOTHING else names.read_trains(text)
    if key == "tokens":
        return _tokens(typed(text))
    if key == "treasury" and not text.endswith("%"):
        raise InputError("write its own shares as in 'treasury 20%', and its money as 'cash 200'")
    return _percent(text) if key in (POOL, "treasury") else _money(text)


def _tokens(text: str) -> list[str]:
    """Places are set apart by commas or spaces, though a name may hold a space itself."""
    tokens = []
    for part in re.split("[,;]", re.sub(r" ?[-–—] ?(?=[0-9])", "-", text)):
        whole = names.find_hex(re.sub(r"-[0-9]+$", "", part.strip()))
        tokens += [part.strip()] if whole else re.split(r" (?!\()", part.strip())
    return [token for token in tokens if token]
