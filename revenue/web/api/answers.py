"""What each route answers, as far as the page reads it. The public routes have further keys.

`python -m tools.page_types` makes the page's types from this, and the tests hold every answer to
it. A result stands for the object with its fields, and a subclass adds or changes keys.
"""

# ruff: noqa: UP013, as a record of a few keys reads best on one line
# mypy: disable-error-code="assignment"

from typing import Literal, NotRequired, TypedDict

from revenue.analysis.advise import options
from revenue.analysis.audit import Total, runs
from revenue.analysis.audit.accounts import RoundWorth
from revenue.analysis.audit.chances import RoundChances
from revenue.analysis.bench.heat import HeatMap
from revenue.analysis.finish.score import RoundPaid
from revenue.analysis.payments import LedgerLine
from revenue.analysis.plan import found
from revenue.board.supply import TileStock
from revenue.forecasting import chances
from revenue.game.log import LogLine
from revenue.game.payouts import Payout
from revenue.routes import explain, run

Bots = list[str | None]  # by seat, a kind of bot or None for a person
Point = TypedDict("Point", {"x": float, "y": float})
Box = TypedDict("Box", {"x": float, "y": float, "width": float, "height": float})

# Boards and runs

Owned = TypedDict("Owned", {"trains": list[str], "tokens": list[str]})
Route = TypedDict(
    "Route", {"train": str, "hexes": NotRequired[list[str]], "stops": NotRequired[list[str]]}
)
Run = TypedDict("Run", {"routes": list[Route], "pullman": NotRequired[str | list[str]]})
Result = TypedDict("Result", {"company": str, "revenue": int, "optimal": bool, "upper_bound": int})
Violation = TypedDict("Violation", {"message": str, "hexes": list[str]})
Lifted = TypedDict("Lifted", {"index": int, "reason": str})
# `will_buy`: it has no train, and the revenue is that of these.
Earning = TypedDict(
    "Earning", {"revenue": int, "optimal": bool, "doubtful": bool, "will_buy": list[str] | None}
)
Earnings = TypedDict("Earnings", {"companies": dict[str, Earning]})
TileGuess = TypedDict("TileGuess", {"tile": str | None, "svg": str, "revenue": int})
Guess = TypedDict("Guess", {"hex": str, "choices": list[TileGuess]})
UnsureTile = TypedDict("UnsureTile", {"hex": str, "svg": str})
Guesses = TypedDict("Guesses", {"guesses": list[Guess], "unsure": list[UnsureTile]})
Picture = TypedDict("Picture", {"svg": str})


class Position(TypedDict):
    phase: str
    rules: str
    company: NotRequired[str]
    companies: dict[str, Owned]
    tiles: dict[str, str]


class Items(explain.Items):
    dividend: dict[str, int]


class View(Picture):
    lines: list[str]  # a sample of each route's line
    items: Items | None  # None without a legal run


class Solved(TypedDict):
    position: Position
    result: Result | None
    warnings: list[str]


class Report(TypedDict):
    company: str
    legal: bool
    revenue: int | None
    earns: int | None
    violations: list[Violation]
    best: int
    gap: int | None
    optimal: bool
    run: Run


class Checked(TypedDict):
    report: Report
    added: list[list[str]]  # for each route, the stops that it did not name
    view: View
    best_view: View
    move: str  # that makes this run in a game
    warnings: list[str]


# Advice

Hint = TypedDict("Hint", {"action": str, "text": str, "reason": str, "hex": str | None})
Click = TypedDict("Click", {"text": str, "times": int, "side": str | None})
Clicks = TypedDict("Clicks", {"stops": list[Click]})


class Built(TypedDict):
    tiles: NotRequired[dict[str, str]]
    token: NotRequired[str]
    cost: int
    revenue: int
    actions: list[str]
    run: Run
    position: Position


class Option(Built):
    expected_gain: int
    later_gain: int | None
    shortfall: int
    optimal: bool
    rivals: dict[str, int] | None
    consent: list[str]
    equivalents: list[object]


class Offer(options.TrainOffer):
    for_rivals: list[str]  # a line for each president whose companies lose trains


class Share(options.ShareOption):
    remarks: list[str]


class Advice(options.Advice):
    company: str | None
    options: tuple[Option, ...]
    trains: tuple[Offer, ...]
    shares: tuple[Share, ...]


class Way(found.Way):
    text: str


class Plans(found.Planning):
    way: Way | None
    proof: str


class Heat(HeatMap):
    svg: str


class Briefing(TypedDict):
    clicks: list[Clicks]
    auto_routing: bool | None


# Games

Acting = TypedDict("Acting", {"seat": int, "player": str, "company": str | None})
Operating = TypedDict("Operating", {"company": str, "waiting": list[str]})
Prices = TypedDict("Prices", {"min": int, "max": int, "step": int})
Outcome = TypedDict("Outcome", {"worth": dict[str, int], "winners": list[str]})


class About(TypedDict):
    id: str  # stays as a game goes on, once it has 30 moves
    version: str  # changes with every move
    moves: NotRequired[int]  # a served position has only the two above
    round: NotRequired[str]
    hints: NotRequired[bool]  # whether best runs may be shown
    latest: NotRequired[int]  # the highest id of an action, undone ones too
    players: NotRequired[list[str]]
    finished: NotRequired[bool]


class Player(TypedDict):
    name: str
    cash: int
    worth: int
    minors: list[str]
    shares: dict[str, int]
    certificates: int
    bankrupt: bool


class Company(TypedDict):
    name: str
    kind: Literal["minor", "corporation"]
    president: str
    cash: int
    trains: list[str]
    tokens: list[str]
    spare_tokens: int
    price: NotRequired[int]
    cell: NotRequired[list[int]]
    rank: NotRequired[int]
    floated: NotRequired[bool]
    treasury: NotRequired[int]
    pool: NotRequired[int]


class Control(TypedDict):
    group: str
    subject: str | None
    label: str
    detail: NotRequired[str]  # where the money goes
    hex: NotRequired[str]
    city: NotRequired[Point]
    svg: NotRequired[str]
    request: NotRequired[str]  # what another player is asked; a free price stands as {price}
    reason: NotRequired[str]


class Choice(Control):
    text: str  # with `consent` it already says "agreed", so ask those people before sending it
    verb: str
    tile: NotRequired[str]
    cost: NotRequired[int]
    range: NotRequired[Prices]
    template: NotRequired[str]
    consent: NotRequired[list[str]]


class Auction(TypedDict):
    minor: str | None
    leader: str | None
    high_bid: int | None
    unsold: dict[str, str]


class Stock(TypedDict):
    train: str
    price: int
    new: int | None
    pool: int
    on_sale: bool


class Status(TypedDict):
    finished: bool
    phase: str
    round: str
    step: str | None
    prompt: str
    options: list[str]
    actions: int
    acting: Acting | None
    operating: Operating | None
    auction: Auction | None
    choices: list[Choice]
    players: list[Player]
    companies: list[Company]
    position: Position
    priority: str
    certificate_limit: int
    bank: int
    bank_broken: bool
    market: list[list[int]]
    trains: list[Stock]
    best_run: Result | None
    result: Outcome | None


class Opened(TypedDict):
    position: Position
    game: str | None
    about: NotRequired[About]
    at: NotRequired[int | None]  # where its link pointed


Whereabouts = Literal["here", "elsewhere", "away"]  # of the device that has taken a role
Seat = TypedDict("Seat", {"name": str, "taken": Whereabouts | None})
News = TypedDict("News", {"id": str, "text": str, "own": bool})
Since = TypedDict("Since", {"log": list[LogLine], "before": Position})


class OpenQuestion(TypedDict):
    id: str
    waiting: list[int]  # the seats that have yet to agree
    own: bool  # this device has asked it
    request: str
    reason: str
    svg: str | None


class Devices(TypedDict):
    moment: str  # a move names this, and is refused once the game has changed
    role: Literal["seats", "score", "watch"] | None
    plays: list[int]  # the seats that this device moves for
    answers: list[int]  # and those whose questions it gets
    seats: list[Seat]
    scorer: Whereabouts | None
    has_stand_in: bool  # a device without a role is there, which plays the free seats
    can_redo: bool
    question: OpenQuestion | None
    news: News | None


class File(TypedDict):
    name: str
    writable: bool
    serving: str  # new at each start of the server
    stamp: str
    position: Position | None  # None if the file cannot be read, as `error` says
    game: str | None
    about: NotRequired[About]
    bots: NotRequired[Bots]
    devices: NotRequired[Devices]  # for a request that names its device
    error: NotRequired[str]


Look = TypedDict("Look", {"file": File | None})
Question = TypedDict("Question", {"player": str, "choice": Control})


class Table(TypedDict):
    game: str
    text: str
    warnings: list[str]
    bank: int | None
    unsure: list[str]  # the corporations that stand behind the turn, yet may have had theirs


class Linked(TypedDict):
    name: str
    version: str
    over: bool
    opened: Opened | None  # None while the version is the known one


class Logged(LogLine):
    move: int  # its id; 0 before the first


class Moment(TypedDict):
    game: str
    about: About
    move_ids: list[int]  # of the whole game
    status: Status
    log: list[Logged]
    view: View
    duty: str | None  # a sentence on a forced purchase
    question: Question | None  # a bot's move waits for this consent


Moved = TypedDict("Moved", {"file": File, "moment": Moment | None})


class TurnEnding(TypedDict):
    move: str  # the whole turn
    label: str
    payout: Payout | None  # None if it has been paid
    obstacle: str | None  # why the turn cannot end so
    question: str | None  # the discard at which it would stop


class Turn(TypedDict):
    entered: list[str]  # the request's `moves`, in words
    position: Position
    revenue: int
    best: Result | None
    view: View
    offers: list[Choice]  # what may be added to the moves
    endings: list[TurnEnding]


class RoundSums(TypedDict):
    round: str
    players: dict[str, int]
    companies: dict[str, int]


class Ledger(TypedDict):
    players: list[str]
    payments: list[LedgerLine]
    rounds: list[RoundSums]
    csv: str
    all_rounds: list[str]
    all_companies: list[str]


class WhatIf(TypedDict):
    """Each `kind` has some of the other keys: see `board/whatifs.py`."""

    kind: str
    hex: NotRequired[str]
    tile: NotRequired[str]
    over: NotRequired[str]
    company: NotRequired[str]
    city: NotRequired[str]
    train: NotRequired[str]
    trains: NotRequired[list[str]]
    minor: NotRequired[str]
    corporation: NotRequired[str]
    phase: NotRequired[str]
    rules: NotRequired[str]
    text: NotRequired[str]
    turn: NotRequired[str]


class Tried(TypedDict):
    what_if: WhatIf
    caption: str
    status: Literal["played", "changed", "lapsed"]
    reason: str
    moves: list[str]


class Standing(TypedDict):
    position: Position
    line: list[Tried]
    legal: bool  # whether moves lead there
    moment: Moment | None
    about: About | None  # of the whole game
    round: NotRequired[str]  # of the place, without the what-ifs


class Best(Briefing):
    labels: list[str]  # of the trains to click
    result: Result | None
    view: View
    warnings: list[str]
    lifted: list[Lifted]
    will_buy: list[str] | None  # it has no train, and the run is that of these


Change = TypedDict("Change", {"before": int | None, "after": int | None, "change": int})


class CompanyChange(Change):
    company: str


class PlayerChange(Change):
    player: str


Supply = TypedDict("Supply", {"tiles": list[TileStock]})


class Comparison(TypedDict):
    companies: list[CompanyChange]
    players: list[PlayerChange]
    optimal: bool


Step = TypedDict("Step", {"action": int, "round": str, "log": list[LogLine]})
Ending = TypedDict("Ending", {"last_round": str, "worth": dict[str, int]})
Worth = TypedDict("Worth", {"name": str, "before": int, "cash": int, "shares": int, "worth": int})
PriceMove = TypedDict("PriceMove", {"company": str, "before": int | None, "price": int})


class AuditedRun(runs.AuditedRun):
    lost: int
    position: Position


class Review(TypedDict):
    summary: str
    missed: int
    steps: list[Step]
    runs: list[AuditedRun]
    players: list[Total]
    companies: list[Total]
    warnings: list[str]
    worths: list[RoundWorth]
    income: dict[str, dict[str, int]]
    sources: dict[str, str]  # the heading of each


class PlayerForecast(chances.PlayerForecast):
    chance: str  # in words that never read as a certainty


class Decision(TypedDict):
    action: int
    round: str
    player: str
    company: str | None
    move_text: str
    better_text: str
    cost: int
    noise: int


Forecast = TypedDict("Forecast", {"players": list[PlayerForecast]})
Chances = TypedDict("Chances", {"chances": list[RoundChances]})
Decisions = TypedDict("Decisions", {"decisions": list[Decision]})


class Score(TypedDict):
    winner: str
    ending: str
    other: str | None
    other_ending: Ending | None
    winners: list[str]
    start: str
    optimal: bool
    operated: list[str]
    players: list[Worth]
    rounds: list[RoundPaid]
    prices: list[PriceMove]
    forced: list[str]
    assumptions: list[str]


# What the page draws and edits with before Python has started

Centre = TypedDict("Centre", {"sides": list[int], "slots": list[Point]})
Lay = TypedDict(
    "Lay", {"colour": str, "count": int, "upgrades": list[str], "centres": list[Centre], "svg": str}
)
Atlas = TypedDict("Atlas", {"box": Box, "maps": list[str], "lays": dict[str, Lay]})
City = TypedDict("City", {"hex": str, "city": int})
Charter = TypedDict("Charter", {"name": str, "minor": bool, "colour": str, "home": City | None})
Inks = TypedDict("Inks", {"name": str, "colour": str, "ink_on": str, "ink_of": str})
Labels = TypedDict("Labels", {"corporations": dict[str, Inks], "hexes": dict[str, str]})
Following = TypedDict("Following", {"least": float, "most": float, "give_up": float})


class Hex(Point):
    name: str | None
    stop: bool
    kind: str
    around: list[str | None]
    centres: list[Centre]
    lays: list[str]
    token_moves: dict[str, dict[str, dict[str, list[list[int]]]]]


class Stage(TypedDict):
    colour: str
    late: bool
    trains: list[str]
    rusted: list[str]
    pullmans: dict[str, dict[str, list[int]]]


class Facts(TypedDict):
    hexes: dict[str, Hex]
    atlas: Atlas
    box: Labels
    charts: dict[str, list[list[int]]]
    companies: list[Charter]
    phases: list[str]
    stages: dict[str, Stage]
    trains: list[str]
    max_trains: int
    rules: dict[str, str]
    default_rules: str
    options: list[str]
    seats: int
    bots: list[str]
    following: Following
    positions: dict[str, Position]
    file: File | None
    guest_path: str | None
    links: list[str]  # for other devices


class Refusal(TypedDict):
    error: str
    plain: NotRequired[str]  # without the keys of the request
    game: NotRequired[str]  # as far as it could be replayed
    at: NotRequired[int]  # the move that could not be, and why
    fault: NotRequired[str]
    retry_after: NotRequired[float]


# The results whose JSON is not just their fields.
WRITTEN_AS: dict[object, object] = {run.Run: Run, found.PlannedTurn: Built}

ANSWERS: dict[str, object] = {
    "advise": Advice,
    "answer": Look,
    "best": Best,
    "bots": Look,
    "briefing": Briefing,
    "chances": Chances,
    "check": Checked,
    "companies": Earnings,
    "compare": Comparison,
    "decisions": Decisions,
    "file": Look,
    "finish": Score,
    "forecast": Forecast,
    "game": Moment,
    "guesses": Guesses,
    "heat": Heat,
    "hint": Hint,
    "ledger": Ledger,
    "link": Linked,
    "move": Moved,
    "open": Opened,
    "plan": Plans,
    "qr": Picture,
    "review": Review,
    "since": Since,
    "sit": Look,
    "solve": Solved,
    "start": Facts,
    "subject": Standing,
    "supply": Supply,
    "table": Table,
    "turn": Turn,
}
