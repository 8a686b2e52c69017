"""Reads the parts of a typed table's lines: names, sums, shares, trains and places."""

import json
import re
import unicodedata
from collections.abc import Iterator

from revenue.board import names
from revenue.board.rules import MINORS
from revenue.errors import InputError, quote, within
from revenue.game.actions import POOL
from revenue.storage.reading import read_number, suggestion
from revenue.text import in_use, short_name

QUOTED = r'"(?:[^"\\]|\\.)*"'
NOTHING = ("", "-", "none", "no", "0")
CURRENCY = "£$€"

_WORDS = ("cash", "price", "row", "trains", "tokens", "pool", "treasury", "president")
_SYNONYMS = {
    "share price": "price",
    "train": "trains",
    "token": "tokens",
    "stations": "tokens",
    "station": "tokens",
    "bank pool": "pool",
    "market": "pool",
    "ipo": "treasury",
    "owner": "president",
}
_FLAGS = {"new": False, "unfloated": False, "operated": True, "closed": True}
_WORD = re.compile(rf"(?i)(?<![\w-])({'|'.join((*_SYNONYMS, *_WORDS, *_FLAGS))})\b ?[:=]?")
_LISTS = ("trains", "tokens")

# Spellings that can mean only one thing, each with the one that the rest of the reader knows.
_SPELLINGS = (
    (r"\bmoney\b", "cash"),
    (r"\bcash ?= ?", "cash "),
    (r"(?<=[0-9])[.,](?:00?|-)(?![0-9])", ""),
    (r"(?<![0-9])([0-9]{1,2})[,.'’](?=[0-9]{3}(?![0-9%]))", r"\1"),
    (r"(?<=[0-9]) ?(?:eur|euros?)\b", "€"),
    (rf"(^|[,;] ?)(?=[0-9][0-9 ]*[{CURRENCY}](?! ?[0-9])|[{CURRENCY}] ?[0-9])", r"\1cash "),
    (rf"(?<=[0-9]) ?[{CURRENCY}](?! ?[0-9])", ""),
    (rf"([{CURRENCY}]) (?=[0-9])", r"\1"),
    (r"#\s(?=[0-9])", "#"),
    (rf"((?:^[-−]?|\bcash:? ?)[{CURRENCY}]?[0-9]{{1,2}}) (?=[0-9]{{3}}(?![0-9%]))", r"\1"),
    (r" and | ?& ?", ", "),
    (r"\.(?=[,;]|$)", ""),
)


def one_spelling(value: str) -> str:
    """In one spelling. Money is whole, so 2,788, 2.788 and 2 788 are all the same."""
    text = " ".join(unicodedata.normalize("NFKC", value).split())
    for pattern, usual in _SPELLINGS:
        text = re.sub(pattern, usual, text, flags=re.IGNORECASE)
    return text


def items(value: str) -> list[str]:
    """The parts between commas. `cash` and `minors` begin a part even without one."""
    value = re.sub(r"(?i)\bminors? ?:? ?(M?#?[0-9]{1,2}\b(?! ?%)[ ,;&+]*)+", _one_item, value)
    parts = re.split(rf"(?i)[,;]| (?=minors?\b|cash:? ?[{CURRENCY}]?[0-9])", value)
    parts = [p for part in parts for p in re.split(r"(?i)(?:^|(?<= ))(cash:? ?\S+) ", part)]
    return [part.strip() for part in parts if part.strip()]


def _one_item(minors: re.Match[str]) -> str:
    return re.sub(r"[ ,;&+]+", " ", minors[0]) + ","


def player(text: str) -> str:
    name = text.strip()
    if found := re.fullmatch(r"[‘‚'](.+)[’‘']\.?", name):
        return found[1]
    if not re.fullmatch(rf"{QUOTED}\.?", name):
        return name
    name = name.removesuffix(".")
    try:
        return str(json.loads(name, strict=False))
    except ValueError:
        return name[1:-1]


def company(word: str) -> str:
    return names.read_company(word, labels=in_use())


def companies(text: str) -> list[str]:
    words = re.sub(r"(?i)\b(minors?|and|then)\b|[,;&#]|\.$", " ", text).split()
    return [] if text.lower() in NOTHING else [company(word) for word in words]


def minor(word: str) -> str:
    name = company(word)
    if name not in MINORS:
        raise InputError(f"{short_name(name)} is no minor; set it apart with a comma")
    return name


def number(text: str) -> int:
    try:
        return read_number(text.strip(f"{CURRENCY} "), "")
    except InputError:
        fault = f", not {quote(text)}" if text else ""
        raise InputError(f"expected a whole number{fault}") from None


def balance(text: str) -> int | None:
    """The bank's cash, which may be a debt, a guess or not given."""
    amount = re.sub(r"(?i)\b(cash|about|roughly)\b|[~≈]", "", text).strip(" ,;()")
    if amount.startswith(("-", "−")):
        return -number(amount[1:])
    return number(amount) if amount else None


def _percent(text: str) -> int:
    """`30%`, `30` and `3` are the same: nobody holds 3%, or 30 shares."""
    count = number(re.sub(r"(?i) ?(%|shares?)$", "", text))
    return 10 * count if count < 10 and not text.endswith("%") else count


def holdings(item: str) -> Iterator[tuple[str, int, bool]]:
    """Of `BNR 60%*` or `60% BNR`, or several: the corporation, the percent and the star."""
    item = re.sub(r"(?i) ?(\(p\)|\(?\bpres(ident|\.)?(?!\w)\)?)", "*", item)
    item = re.sub(r"(?i)^shares\b:? ?|(?<=[0-9]) ?[x×](?= )|(?<= )[x×] ?(?=[0-9])", "", item)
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
        try:
            corporation = names.read_corporation(found["name"], labels=in_use())
        except InputError:
            if hint := suggestion(found["name"], ("cash", "minors"), listing=False):
                raise InputError(f"cannot read {quote(found[0].strip())}{hint}") from None
            raise
        yield corporation, _percent(found["amount"]), "*" in found[0]


def trains(text: str) -> tuple[str, ...]:
    if text.lower() in NOTHING:
        return ()
    text = re.sub(r"(?i)\b([1-9]|1[0-5]) ?[x×] ?([0-9])\b", lambda f: f"{f[2]} " * int(f[1]), text)
    words = re.split(r"(?i)(?! train\b)[ ,;+]+|(?<=[0-9])(?=P\b)", text)
    return tuple(names.read_train(word) for word in words if word)


def details(value: str) -> Iterator[tuple[str, object]]:
    """What a company's line says, by the fields of `WrittenCompany`."""
    value = re.sub(r"(?i)(?<=\b[0-9]) train(?= ?([,;]|$))", "", value)
    value = re.sub(r"(?i)\b(top row|row top)\b", "row 1", value)
    value = re.sub(r"(?i)([,;] ?)([0-9]+ ?%) (?:in (?:the )?)?(pool|treasury)\b", r"\1\3 \2", value)
    words = list(_WORD.finditer(value))
    _refuse_stray(value[: words[0].start() if words else None])
    for word, after in zip(words, [*words[1:], None], strict=False):
        key = _SYNONYMS.get(word[1].lower(), word[1].lower())
        text = value[word.end() : after and after.start()].strip(" ,;()")
        for part in re.split("[,;]", text)[1:]:
            if key not in _LISTS or _is_misspelt(part):
                _refuse_stray(part)
        with within(key):
            detail = _detail(key, text)
        yield "operated" if key in _FLAGS and key != "closed" else key, detail


def _is_misspelt(part: str) -> bool:
    """Whether a part of a list begins with what is nearly a word of the line, and no place."""
    first, _, rest = part.strip().partition(" ")
    near = rest and suggestion(first, _WORDS, listing=False)
    return "%" in part or bool(near and not names.find_hex(first, in_use()))


def _refuse_stray(text: str) -> None:
    if stray := text.strip(" ,;"):
        form = "; each part begins with a word, as in 'price 90, cash 300, trains 3 2, pool 20%'"
        hint = suggestion(stray.split()[0], _WORDS, listing=False)
        raise InputError(f"cannot read {quote(stray)}{hint or form}")


def _detail(key: str, text: str) -> object:
    if key in _FLAGS:
        if text:
            raise InputError(f"cannot read {quote(text)} after it")
        return _FLAGS[key]
    if key == "trains":
        return trains(text)
    if key == "tokens":
        return _tokens(text)
    if key == "treasury" and not text.endswith("%"):
        raise InputError("write its own shares as in 'treasury 20%', and its money as 'cash 200'")
    return _percent(text) if key in (POOL, "treasury") else number(text)


def _tokens(text: str) -> list[str]:
    """Places are set apart by commas or spaces, though a name may hold a space itself."""
    if text.lower() in NOTHING:
        return []
    tokens = []
    for part in re.split("[,;]", re.sub(r" ?[-–—] ?(?=[0-9])", "-", text)):
        whole = names.find_hex(re.sub(r"-[0-9]+$", "", part.strip()), in_use())
        tokens += [part.strip()] if whole else re.split(r" (?!\()", part.strip())
    return [names.city_text(token, labels=in_use()) for token in tokens if token]
