"""Reads an action as a person types it: any letter case, stray spaces, names for hexes."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Literal, NamedTuple

from revenue.board import names
from revenue.board.frozen import FrozenDict
from revenue.board.reach import Tiles
from revenue.board.rotations import lay_text, read_lay
from revenue.board.rules import MINORS
from revenue.errors import InputError, quote
from revenue.game import actions as a
from revenue.routes.run import MAX_ROUTES, Route, Run
from revenue.routes.typed import in_site_form, read_places
from revenue.storage.reading import read_number, suggestion
from revenue.text import OURS, LabelSet, Message, coordinate, in_use, short_name, using

MAX_ACTION_TEXT = 10_000
_MAX_PLAIN_TEXT = 120  # of any action but a run
_NO_TILES: Tiles = FrozenDict()

_COMPANY = r"((?:minor )?\S+)"
_TRAIN = r"(?:an? )?(\S+(?: train)?)"
_PRICE = r"(\S+?)(?: ?\(up to (\S+)\))?"
_AGREED = r"( agreed| with consent)?"
_SHARE_SOURCE = r"(?: (?:from )?(?:the )?(pool|treasury))?"
_SHARES = r"(?: shares?)?"
_FILLER = re.compile("^dividend |^pay(?:out)? (?=half)")
_IN_TURN = "lay|token|run|pay|payout|half|withhold|buy|sell|discard|issue|redeem"
_NEXT_PART = rf"(?:\band )?\bthen\b|[,;] ?(?=(?:{_IN_TURN})\b)"
_WHOLE_TURN = re.compile(r"((?:minor )?[^\s:]+) ?:.*")

# The moves of one game name the same few companies, hexes, trains and prices again and again.
_remembered = lru_cache(maxsize=512)
_company, _corporation = _remembered(names.read_company), _remembered(names.read_corporation)
_hex, _laid = _remembered(names.read_hex), _remembered(names.read_laid)
_train = _remembered(names.read_train)


@_remembered
def _minor(word: str) -> str:
    name = names.read_company(word)
    if name not in MINORS:
        raise InputError(f"{word.upper()} is a corporation; name a minor from 1 to 15")
    return name


def _number(word: str | None) -> int | None:
    return None if word is None else _price(word)


@_remembered
def _price(word: str) -> int:
    return read_number(word.strip("£$€"), "")


def _shares(word: str | None) -> int:
    if word is None:
        return 1
    number = read_number(word.removesuffix("%"), "")
    if word.endswith("%") and number % 10:
        raise InputError(f"a share is 10%, so {quote(word)} is no number of shares")
    return number // 10 if word.endswith("%") else number


def _sell(labels: LabelSet, first: str, second: str | None) -> a.Action:
    if second is not None and first[0].isdigit():
        first, second = second, first
    return a.Sell(_corporation(first, "", labels), _shares(second))


def _buy(
    labels: LabelSet,
    thing: str,
    source: str | None,
    price: str | None,
    up_to: str | None,
    agreed: str | None,
) -> a.Action:
    if thing[0].isalpha() and thing != "p" and not thing.startswith(("pu", "p-", "p ")):
        corporation = _corporation(thing, "", labels)
        if source not in (None, a.POOL, a.TREASURY) or price is not None:
            raise InputError(
                Message("write 'buy {0:short}' or 'buy {0:short} from pool'", corporation)
            )
        return a.BuyShare(corporation, source)
    if source not in (None, a.POOL, a.BANK):
        source = _company(source, "", labels)
    train = _train(thing)
    return a.BuyTrain(train, source, _number(price), bool(agreed), _number(up_to))


def _lay(
    labels: LabelSet,
    tiles: Tiles,
    place: str,
    tile: str,
    rotation: str | None,
    sides: str | None,
    agreed: str | None,
) -> a.Action:
    hex_id = _hex(place, "", labels)
    if rotation is None:
        laid = read_lay(hex_id, lay_text(hex_id, f"{tile}/{sides}", "", labels), tiles.get(hex_id))
    else:
        laid = _laid(f"{tile}/{rotation}")
    return a.Lay(hex_id, laid, bool(agreed))


def _correction(labels: LabelSet, text: str) -> a.Action:
    from revenue.game.tabletop.statements import restated

    lines, agreements = re.subn(r"(?i)(?<=[\s,;])(agreed|with consent)$", "", text.strip())
    return a.Correct(restated(lines, labels, OURS), bool(agreements))


def _dividend(kind: Literal["payout", "half", "withhold"]) -> Callable[[], a.Action]:
    return lambda: a.Dividend(kind)


def _run(labels: LabelSet, text: str | None) -> a.Action:
    text, agreements = re.subn("[ ;,]+(agreed|with consent)$", "", text or "")
    if text == "best":
        return a.RunTrains()
    if total := re.fullmatch(r"for (\S+)", text):
        return a.RunFor(_price(total[1]), bool(agreements))
    routes, doubled, claims = [], [], []
    # A part ends where the next begins, so stops may be set apart by semicolons too.
    starts = r"(?<!\w)(?=[0-9](?:[- ]?train|t)? ?(?::|via\b)|p ?:|pullman\b|claim\b)"
    parts = [part.strip(" ;,+|&") for part in re.split(starts, text)]
    for part in filter(None, parts):
        if match := re.fullmatch(r"(?:pullman(?: ?:| on | at | )|p ?:) ?(.+)", part):
            doubled.append(names.read_hex(match[1], labels=labels))
        elif match := re.fullmatch(r"claim ?:? ?(\S+)", part):
            claims.append(_price(match[1]))
        elif match := re.fullmatch(r"([^:]{1,12}?) ?(:|via )(.+)", part):
            train, places = names.read_train(match[1]), read_places(match[3], labels=labels)
            if not places:
                raise InputError(f"the {train}-train's route names no place")
            if match[2] == ":":
                routes.append(Route(train, stops=places, every_stop=in_site_form(match[3])))
            else:
                routes.append(Route(train, places))
        elif part not in ("none", "nothing"):
            raise InputError(f"cannot read {quote(part)}; write {_forms(labels)['run'].example}")
    if len(routes) > MAX_ROUTES or len(doubled) > MAX_ROUTES:
        raise InputError(f"a run has at most {MAX_ROUTES} routes")
    if len(claims) > 1 or not any(parts):
        raise InputError(f"write {_forms(labels)['run'].example}")
    run = Run(tuple(routes), tuple(doubled), claims[0] if claims else None)
    return a.RunTrains(run, bool(agreements))


class _Form(NamedTuple):
    pattern: str  # of what follows the verb
    build: Callable[..., a.Action]  # from the pattern's groups
    example: str


@cache
def _forms(labels: LabelSet) -> dict[str, _Form]:
    corporation = partial(names.read_corporation, labels=labels)
    company = partial(names.read_company, labels=labels)
    with using(labels):
        bnr, c8, a10 = short_name("BNR"), coordinate("C8"), coordinate("A10")
    return {
        "pass": _Form("", a.Pass, "'pass'"),
        "choose": _Form(f" {_COMPANY}", lambda minor: a.Choose(_minor(minor)), "'choose 7'"),
        "bid": _Form(
            f"(?: (?:on )?{_COMPANY})??(?: for| at)? {_PRICE}",
            lambda minor, price, top: a.Bid(minor and _minor(minor), _price(price), _number(top)),
            "'bid 7 100', the minor and then the price",
        ),
        "par": _Form(
            r" (\S+)(?: at)? (\S+)",
            lambda name, price: a.Par(corporation(name), _price(price)),
            f"'par {bnr} 90'",
        ),
        "buy": _Form(
            rf"(?: train| share)? {_TRAIN}{_SHARES}"
            rf"(?: (?:from (?:the )?|(?=pool|bank|treasury)){_COMPANY})?"
            rf"(?:(?: for| at)? (?=[0-9£$€]){_PRICE})?{_AGREED}",
            partial(_buy, labels),
            f"'buy {bnr}', 'buy {bnr} from pool', 'buy 3-train' or"
            " 'buy 3-train from minor 7 for 120'",
        ),
        "sell": _Form(
            rf" (\S+){_SHARES}(?: of)?(?: (\S+))??{_SHARES}",
            partial(_sell, labels),
            f"'sell {bnr} 2'",
        ),
        "exchange": _Form(
            rf" {_COMPANY}(?: for| into| with)? (\S+){_SHARE_SOURCE}",
            lambda minor, name, source: a.Exchange(_minor(minor), corporation(name), source),
            f"'exchange 7 {bnr}'",
        ),
        "close": _Form(f" {_COMPANY}", lambda minor: a.Close(_minor(minor)), "'close 7'"),
        "lay": _Form(
            rf" (.+?)[ :]+(# ?[0-9]+|[^ :/]+) ?(?:[/ ] ?([0-9]+)|/ ?([^\W0-9].*?)){_AGREED}",
            partial(_lay, labels),
            f"'lay {c8} 201/2': the hex, the tile and its rotation",
        ),
        "token": _Form(
            " (.+)",
            lambda place: a.PlaceToken(*names.read_city(place, "", labels)),
            f"'token {c8}' or 'token {a10}-1'",
        ),
        "run": _Form(
            "(?: (.+))?",
            partial(_run, labels),
            f"'run best', 'run none', 'run for 460 agreed' or"
            f" 'run 3: Rotterdam, Brussels; pullman {c8}'",
        ),
        "payout": _Form(
            "(?: out| all| full)?", _dividend("payout"), "'payout', 'half' or 'withhold'"
        ),
        "half": _Form("", _dividend("half"), "'half'"),
        "withhold": _Form("", _dividend("withhold"), "'withhold'"),
        "discard": _Form(
            f" {_TRAIN}(?: (?:from|of) {_COMPANY})?",
            lambda train, owner: a.Discard(names.read_train(train), owner and company(owner)),
            "'discard 3-train'",
        ),
        "issue": _Form(rf"(?: (\S+))??{_SHARES}", lambda n: a.Issue(_shares(n)), "'issue 2'"),
        "redeem": _Form(rf"(?: (\S+))??{_SHARES}", lambda n: a.Redeem(_shares(n)), "'redeem 2'"),
        "bankrupt": _Form("", a.Bankrupt, "'bankrupt'"),
        "set": _Form(
            "(?s)(.*)",
            partial(_correction, labels),
            f"'set player Ann: cash 320', 'set {bnr}: trains 5 P', 'set tiles: {c8} 582/0' or"
            f" 'move {bnr} from Ann to Bo', and add 'agreed'",
        ),
        "end": _Form(f"(?: game)?{_AGREED}", lambda agreed: a.End(bool(agreed)), "'end agreed'"),
    }


_compiled = cache(re.compile)  # only those that are met
_SYNONYMS = {
    "found": "par",
    "merge": "exchange",
    "pay": "payout",
    "skip": "pass",
    "done": "pass",
    "move": "set",
    "correct": "set",
}


def verbs(labels: LabelSet = OURS) -> dict[str, str]:
    """Each verb, with examples."""
    return {verb: form.example for verb, form in _forms(labels).items()}


def verb_of(text: str) -> str | None:
    """The verb that `text` begins with, by its usual name."""
    word = _line(text).partition(" ")[0]
    return _SYNONYMS.get(word, word if word in _forms(OURS) else None)


def _line(text: str) -> str:
    line = " ".join(text.replace("\ufeff", " ").lower().split())
    return _FILLER.sub("", line) if line.startswith(("dividend", "pay")) else line


def is_whole_turn(text: str) -> bool:
    found = _WHOLE_TURN.fullmatch(_line(text)) if ":" in text else None
    return found is not None and verb_of(found[1]) is None


def _whole_turn(line: str, labels: LabelSet, tiles: Tiles) -> a.WholeTurn:
    company, _, rest = line.partition(":")
    parts = [part.strip(" ,;") for part in re.split(_NEXT_PART, rest)]
    # After a move that needs no consent, the word stands for the whole turn.
    agreed = parts[-1].endswith(" agreed") and verb_of(parts[-1]) not in ("lay", "run", "buy")
    if agreed:
        parts[-1] = parts[-1].removesuffix(" agreed").rstrip(",;")
    for part in parts:
        if is_whole_turn(part) or verb_of(part) in ("set", "end"):
            raise InputError(f"{quote(part)} is no part of a turn; enter it by itself")
    moves = tuple(read_action(part, labels, tiles) for part in parts if part)
    if agreed:
        moves = tuple(map(_agreed, moves))
    return a.WholeTurn(names.read_company(company.strip(), labels=labels), moves)


def _agreed(move: a.Action) -> a.Action:
    if isinstance(move, a.Lay | a.RunTrains | a.RunFor | a.BuyTrain) and move != a.RunTrains():
        return replace(move, agreed=True)
    return move


def read_action(text: str, labels: LabelSet = OURS, tiles: Tiles = _NO_TILES) -> a.Action:
    """The `tiles` on the board tell which upgrade is meant if only its new sides are named."""
    if len(text) > MAX_ACTION_TEXT:
        raise InputError(f"an action is longer than the limit of {MAX_ACTION_TEXT} characters")
    line = _line(text)
    if ":" in line and is_whole_turn(line):
        return _whole_turn(line, labels, tiles)
    word = line.partition(" ")[0]
    verb = _SYNONYMS.get(word, word)
    form = _forms(labels).get(verb)
    if form is None:
        raise InputError(f"unknown action {quote(word)}{suggestion(word, verbs())}")
    if verb == "set":  # the names of players keep their case
        return form.build(text.replace("\ufeff", " ").strip()[len(word) :])
    short = word == "run" or len(line) <= _MAX_PLAIN_TEXT
    match = _compiled(form.pattern).fullmatch(line, len(word)) if short else None
    if match is None:
        raise InputError(f"cannot read {quote(text.strip())}; write {form.example}")
    return form.build(tiles, *match.groups()) if verb == "lay" else form.build(*match.groups())


def as_action(action: a.Action | str, tiles: Tiles = _NO_TILES) -> a.Action:
    """An action or its text, as a caller gave it."""
    if isinstance(action, str):
        return read_action(action, OURS, tiles)
    if not isinstance(action, a.Action):
        is_run = isinstance(getattr(action, "run", action), Run)
        advice = "; a run is played as actions.RunTrains(run)" if is_run else ""
        raise InputError(f"expected an action or its text, not {quote(action)}{advice}")
    if isinstance(action, a.RunTrains):
        run = action.run and Run.from_dict(action.run.to_dict())
        return a.RunTrains(run, run is not None and bool(action.agreed))
    # Through its text, so that a value built by hand is checked like one that was typed.
    return read_action(str(action))


def action_text(action: a.Action | str) -> str:
    """An action as a person types it in the labels in use. `str(action)` always has ours."""
    if in_use() == OURS:
        return str(action)
    match action:
        case str():
            return action_text(read_action(action))
        case a.Lay() | a.PlaceToken():
            action = replace(action, hex=coordinate(action.hex))
        case a.Par() | a.BuyShare() | a.Sell() | a.Exchange():
            action = replace(action, corporation=short_name(action.corporation))
        case a.BuyTrain(source=str(seller)):
            action = replace(action, source=short_name(seller))
        case a.Discard(company=str(owner)):
            action = replace(action, company=short_name(owner))
        case a.RunTrains(Run() as run):
            routes = tuple(Route(r.train, _hexes(r.hexes), _hexes(r.stops)) for r in run.routes)
            action = replace(action, run=Run(routes, _hexes(run.pullman), run.revenue))
        case a.Correct(lines):
            from revenue.game.tabletop.statements import as_shown

            action = replace(action, lines=as_shown(lines))
        case a.WholeTurn(company, moves):
            return f"{short_name(company)}: {' then '.join(map(action_text, moves))}".rstrip()
    return str(action)


def _hexes(hexes: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(coordinate, hexes))
