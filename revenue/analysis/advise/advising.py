"""`advise`: finds out what is to be decided, and gathers the figures for it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from time import perf_counter

from revenue.analysis.advise import auction, spending
from revenue.analysis.advise.options import Advice
from revenue.analysis.advise.ranking import Ranking
from revenue.analysis.subject import Subject
from revenue.board.position import Position
from revenue.board.rules import MINORS, company_label
from revenue.errors import InputError, quote
from revenue.game.game import Game
from revenue.routes.solve import DEFAULT_TIME_LIMIT, seconds_allowed, warm_up
from revenue.routes.variations import Variation
from revenue.text import capital

DEFAULT_TOP = 10
_OPTIONS_BY = 0.75  # of the time limit; the rest is for the trains and the rivals


def advise(
    subject: Position | Game | Subject,
    company: str | None = None,
    *,
    top: int | None = DEFAULT_TOP,
    first_turn: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    trains: str | Iterable[str | int] | None = None,
    phase: str | int | None = None,
) -> Advice:
    """Try every legal lay and token, and rank them by what the next turn's trains earn there.

    Between the operating rounds of a game, with no company named, weigh the minors, shares, mergers
    and homes. `top` is the number of options to keep (None for all). `first_turn` lets a minor lay
    two tiles on a bare position; a game knows that itself. `trains` and `phase` are what-ifs.
    After `time_limit` seconds in all (None for no limit) or Ctrl-C, what is unproved is marked.
    """
    asked = Subject.of(subject, company, trains, phase)
    if top is not None and (not isinstance(top, int) or top < 1):
        raise InputError(f"must be 1 or more, not {quote(top)}", "top")
    seconds = seconds_allowed(time_limit)
    if asked.game and not asked.position().company and not first_turn and _is_between(asked.game):
        return _between_rounds(asked.game, top, seconds)
    turn, fixed_trains = asked.turn(first_turn), asked.has_given_trains
    warm_up()
    began, ranking = perf_counter(), None
    try:
        ranking = Ranking(turn, began + _OPTIONS_BY * seconds, fixed_trains)
        ranking.expected.learn(ranking.builds)
        return _for_turn(ranking, top, began, seconds)
    except KeyboardInterrupt:  # answer from what is solved so far
        advice = _for_turn(ranking or Ranking(turn, began, fixed_trains), top, began, 0)
        return replace(advice, interrupted=True)


def _for_turn(ranking: Ranking, top: int | None, began: float, seconds: float) -> Advice:
    turn, pricer = ranking.turn, ranking.present.revenues.pricer
    ranking.set_deadline(began + seconds)
    rows, base = ranking.rows(), ranking.present.base
    first = list(islice(rows, 1))
    built, revenue, cost = Variation(), base.revenue, 0
    for build, best in first:
        built, revenue, cost = build.variation, best.revenue, best.cost
    offers = tuple(spending.offers(turn, pricer, built, revenue, cost))
    rusting = tuple(spending.rusting(turn, pricer, built))
    options = tuple(option for _, option in islice(chain(first, rows), top))
    shown = (each for option in options for each in (option, *option.equivalents))
    unproved = max(ranking.unproved(), sum(not option.optimal for option in shown))
    return Advice(
        position=turn.position,
        company=turn.company,
        base=base.revenue,
        options=options,
        trains=offers,
        tried=len(ranking.builds),
        unproved=unproved,
        optimal=base.optimal and ranking.expected.base.optimal and not unproved,
        cash=turn.cash,
        expected_trains=ranking.fleet.trains,
        expected_phase=ranking.fleet.phase,
        expected_base=ranking.expected.base.revenue,
        rusting=rusting,
        dividends=tuple(spending.dividends(turn, revenue, cost)),
        seconds=perf_counter() - began,
    )


def _is_between(game: Game) -> bool:
    return not game.finished and game.round.kind != "operating"


def _between_rounds(game: Game, top: int | None, seconds: float) -> Advice:
    from revenue.analysis.advise.mergers import Mergers
    from revenue.analysis.advise.shares import share_options
    from revenue.analysis.advise.starts import Starts

    warm_up()
    began = perf_counter()

    def gathered(deadline: float) -> Advice:
        starts = Starts(game, deadline)
        mergers = Mergers(game, deadline)
        in_auction = game.round.kind == "auction"
        shares = tuple(share_options(game, deadline))
        advice = Advice(
            position=game.position(),
            company="",
            player=game.players[game.seat_in_turn],
            shares=shares,
            minors=tuple(starts.minors()) if in_auction else (),
            mergers=() if in_auction else tuple(mergers.options()),
            homes=tuple(starts.homes()[:top]),
            optimal=starts.optimal and mergers.optimal and all(each.optimal for each in shares),
            seconds=perf_counter() - began,
        )
        late = perf_counter() > deadline
        return replace(advice, assumptions=tuple(_assumptions(game, advice, late)))

    try:
        return gathered(began + seconds)
    except KeyboardInterrupt:
        return replace(gathered(began), interrupted=True)


def _assumptions(game: Game, advice: Advice, late: bool) -> Iterator[str]:
    if advice.minors:
        yield (
            f"A minor's worth is an estimate: its mean in {auction.GAMES} games of four bots. It "
            "counts what the minor paid its owner, and the share that it became. The most to bid "
            "is its part, by worth, of the cash that is left at the table."
        )
        yield (
            "For the turns, each minor builds alone on the empty map, with two tiles in its first "
            "turn and one in its second, and runs its 2-train. Its owner gets half of that."
        )
    if advice.shares:
        yield "A run is the best on today's track, and a share gets a tenth if it is paid out."
    if advice.mergers:
        yield (
            "Each merger is priced by itself, on today's track. The corporation takes over the "
            "minor's city if it may, and keeps the trains that earn the most."
        )
    if advice.homes:
        yield (
            "For a home, the corporation is taken to run the next new train as well, and to pay "
            "for any terrain. Rivals build nothing, and the phase stays. The two turns are the "
            "best of a short search."
        )
    if game.round.kind == "final exchange" and game.step == "exchange":
        merging = {merger.minor for merger in advice.mergers}
        for minor in (name for name in game.companies if name in MINORS and name not in merging):
            who = capital(company_label(minor))
            yield f"{who} cannot be exchanged now, and would close with nothing."
    if late:
        yield "The search was cut short, so the figures may be too low."
