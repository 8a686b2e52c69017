"""What a player who opens a game wants first: whose turn it is, the best run, and what to click."""

from dataclasses import dataclass, field
from textwrap import fill, wrap
from typing import Any

from revenue.analysis.subject import Subject
from revenue.board.rules import PULLMAN, company_label
from revenue.errors import expect
from revenue.game.game import Game
from revenue.routes.result import Result
from revenue.routes.solve import DEFAULT_TIME_LIMIT, best_run
from revenue.site.clicks import TrainClicks, clicks_for
from revenue.text import capital

NO_ROUTE_FINDER = "This table chose to play without a route finder (auto routing is off)."
_BEFORE_THE_RUN = ("track", "token", "run")
_WIDTH = 79


@dataclass(frozen=True, slots=True)
class Briefing:
    """`str` gives it as the terminal prints it."""

    round: str
    prompt: str  # what the game waits for, or how it has ended
    player: str | None  # who must decide; None once the game is over
    company: str | None  # the company whose operating turn it is
    result: Result | None  # its best run on the board as it stands
    others: tuple[Result, ...]  # where none operates, the best run of each company with a train
    step: str | None
    clicks: tuple[TrainClicks, ...]  # in a game from 18xx.games, while the run is still to come
    auto_routing: bool | None  # the table's setting on the site, where it is known
    _turn: str = field(repr=False)  # as a sentence

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.headline, clicks_text(self.clicks)]))

    @property
    def headline(self) -> str:
        """Whose turn it is, and what the best run earns."""
        return "\n".join(filter(None, [self._turn, self._earnings(), self._notice()]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "prompt": self.prompt,
            "player": self.player,
            "company": self.company,
            "step": self.step,
            "best_run": self.result and self.result.to_dict(),
            "others": {other.company: other.revenue for other in self.others},
            "clicks": [train.to_dict() for train in self.clicks],
            "auto_routing": self.auto_routing,
        }

    def _earnings(self) -> str:
        if self.others:
            each = (f"{other.amount()} for {company_label(other.company)}" for other in self.others)
            return fill(f"The best runs as the board stands earn {', '.join(each)}.", _WIDTH)
        if self.result is None:
            return ""
        name = company_label(self.result.company)
        if not self.result.run.routes and self.result.optimal:
            trains = self.result.position.companies[self.result.company].trains
            return f"The best run of {name} earns 0: it has no {'route' if trains else 'train'}."
        earns = f"The best run of {name} earns {self.result.amount()}"
        if self.step == "run":
            return f"{earns}."
        if self.step in _BEFORE_THE_RUN:
            return f"{earns} as the board stands, before it builds."
        return f"{earns} with the trains that it has now; this turn's run is over."

    def _notice(self) -> str:
        return NO_ROUTE_FINDER if self.auto_routing is False and self.player is not None else ""


def brief(game: Game | Subject, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> Briefing:
    """Whose turn it is, the best run, and how to enter that run on 18xx.games."""
    subject = game if isinstance(game, Subject) else Subject(expect(game, Game, "game"))
    game = expect(subject.game or subject.start, Game, "game")
    turn = game.turn
    setting = auto_routing(game)
    if turn is None:
        ending, told = game.prompt, turn_line(game)
        return Briefing(game.round.name, ending, None, None, None, (), None, (), setting, told)
    company = turn.operating.name if turn.operating else None
    position, result, others = game.position(), None, []
    if game.ruleset.hints and company:
        result = best_run(position, company, time_limit=time_limit)
    elif game.ruleset.hints:
        running = (name for name, owner in position.companies.items() if owner.trains)
        found = (best_run(position, name, time_limit=time_limit) for name in running)
        others = sorted((other for other in found if other.revenue), key=lambda r: -r.revenue)
    return Briefing(
        game.round.name,
        turn.prompt,
        turn.player.name,
        company,
        result,
        tuple(others),
        turn.step,
        () if result is None else site_clicks(subject, result),
        setting,
        turn_line(game),
    )


def auto_routing(game: Game) -> bool | None:
    return None if game.origin is None else game.origin.auto_routing


def site_clicks(subject: Subject, result: Result) -> tuple[TrainClicks, ...]:
    """The clicks for a run that is about to be made in a game from the site, after legal moves."""
    game = subject.game
    turn = game.turn if game and game.origin and subject.is_legal else None
    if turn is None or turn.step not in _BEFORE_THE_RUN:
        return ()
    if turn.operating is None or turn.operating.name != result.company:
        return ()
    return clicks_for(result.position, result.run)


def turn_line(game: Game) -> str:
    if game.acting is None:
        return f"{capital(game.prompt)}."
    must = f"{game.label(game.actor)} must {game.task}"
    return f"{game.label(game.acting)}'s turn, {game.round.name}: {must}."


def clicks_text(trains: tuple[TrainClicks, ...]) -> str:
    if not trains:
        return ""
    lines = ["To enter this run on 18xx.games, click Clear All, and then:"]
    for train, label in zip(trains, train_labels(trains), strict=True):
        # Lines break only between stops.
        stops = " ".join(f"> {stop}".replace(" ", "\xa0") for stop in train.stops)
        lines += wrap(
            f"{label} {stops}",
            _WIDTH,
            initial_indent="  ",
            subsequent_indent="    ",
            break_long_words=False,
            break_on_hyphens=False,
        )
    return "\n".join([*lines, "  Submit"]).replace("\xa0", " ")


def train_labels(trains: tuple[TrainClicks, ...]) -> list[str]:
    """The site's buttons bear only a train's name, so equal trains are told apart in words."""
    names = [train.train for train in trains]
    return [
        f"{'Another' if name in names[:index] else 'The'} "
        + ("Pullman, P" if name == PULLMAN else f"{name}-train")
        for index, name in enumerate(names)
    ]
