"""A company's turn as the table has entered it so far: its run, its payouts and what may be added.

Nothing is played. Each way to end the turn comes with the one move that plays all of it.
"""

from collections.abc import Sequence
from dataclasses import replace

from revenue.errors import IllegalAction, InputError
from revenue.game import actions as a
from revenue.game import whole_turns
from revenue.game.captions import DIVIDEND_LABELS
from revenue.game.game import Game
from revenue.game.notation import action_text
from revenue.game.payouts import Payout, payouts
from revenue.game.status import choice_entry
from revenue.routes.checker import judge
from revenue.text import capital
from revenue.web.api.choices import duty, present
from revenue.web.api.play import Move
from revenue.web.api.records import Replayed, shows_figures
from revenue.web.api.requests import Json
from revenue.web.api.runs import bare, run_as_shown

_UP_TO_THE_RUN = ("track", "token", "run")
_PROVIDED = {"payout": "if it pays out", "half": "if it pays half", "withhold": "if it withholds"}


class _Trial:
    """A copy of a game, in which the turn is played to see what it leads to."""

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.offers: dict[a.Action, Json] = {}  # the moves that were open on the way
        self.board = game.position()  # with what has been built
        self.at_run: Game | None = None
        self.ran: a.Action | None = None
        self.obstacle: str | None = None

    def play(self, turn: a.WholeTurn, *, only_to_the_run: bool = False) -> None:
        try:
            for action in whole_turns.moves(self.game, turn):
                if only_to_the_run and self.game.step not in _UP_TO_THE_RUN:
                    return
                self._make(action)
        except IllegalAction as refusal:
            told = self.game.prompt if self.asks_for_discard else refusal.message
            self.obstacle = duty(self.game) or capital(told)
        if self.asks_for_discard:
            self._note_offers()

    @property
    def asks_for_discard(self) -> bool:
        return not self.game.finished and self.game.step == "discard"

    def _make(self, action: a.Action) -> None:
        if action == a.Pass():
            self._note_offers()
        if action == a.RunTrains() and not shows_figures(self.game):
            raise IllegalAction("2.3", "hints are off in this game, so record the run first")
        is_run = isinstance(action, a.RunTrains | a.RunFor)
        before = self.game.copy()
        self.game.apply(action)
        if is_run:
            self.at_run, self.ran = before, self.game.actions[-1]
        elif isinstance(action, a.Lay | a.PlaceToken):
            self.board = replace(self.game.position(), company=self.board.company)

    def _note_offers(self) -> None:
        for action in self.game.legal_actions():
            if action != a.Pass():
                shown = present(self.game, action, pictured=False)
                self.offers[action] = choice_entry(self.game, action) | shown


def outlook(game: Replayed, moves: Sequence[Move] = ()) -> Json:
    """`moves` may come in any order, and leave the dividend out."""
    company = "" if game.finished else game.operating
    if not company:
        raise InputError("no company is operating")
    building, buying = whole_turns.around_dividend(moves)
    built = _Trial(game)
    if building or game.step in _UP_TO_THE_RUN:
        built.play(a.WholeTurn(company, building), only_to_the_run=True)
    run = _run(game, built)
    is_unpaid = game.step in (*_UP_TO_THE_RUN, "dividend")
    ways: Sequence[Payout | None] = payouts(game, run["revenue"]) if is_unpaid else [None]
    # The ways share the trial so far, so that the best run is looked for only once.
    reached = built.game.round.name, built.game.operating
    goes_on = reached == (game.round.name, company) and not built.game.finished
    endings, offers = [], dict[object, Json](built.offers.items())
    for payout in ways:
        dividend = [d for d in a.DIVIDENDS if payout and len(ways) > 1 and d.kind == payout.kind]
        turn = a.WholeTurn(company, (*building, *dividend, *buying))
        rest = _Trial(built.game if goes_on else game)
        if not built.obstacle and (goes_on or buying):
            rest.play(a.WholeTurn(company, (*dividend, *buying)) if goes_on else turn)
        _add_offers(offers, rest, dividend[0].kind if dividend and run["revenue"] else "")
        endings.append(
            {
                "move": str(turn),
                "label": _label(payout, run["revenue"], len(ways)),
                "payout": payout and payout._asdict(),
                "obstacle": built.obstacle or rest.obstacle,
                "question": capital(rest.game.prompt) if rest.asks_for_discard else None,
            }
        )
    return run | {
        "entered": [action_text(move) for move in moves],
        "position": built.board.to_dict(),
        "offers": list(offers.values()),
        "endings": endings,
    }


def _add_offers(offers: dict[object, Json], trial: _Trial, dividend: str) -> None:
    """Each move once, with the first dividend that allows it, where that makes a difference."""
    for action, offer in trial.offers.items():
        is_trade = isinstance(action, a.BuyTrain) and offer["subject"]
        known = offers.setdefault(offer["subject"] if is_trade else action, offer)
        if known is not offer and "range" in offer:
            known.update(offer)  # the company keeps more with each way, and so can offer more
        elif dividend and (dividend != "payout" or isinstance(action, a.Issue | a.Redeem)):
            offer["detail"] = offer.get("detail") or _PROVIDED[dividend]


def _run(game: Game, built: _Trial) -> Json:
    if built.at_run is None:
        return {"revenue": game.last_turn.revenue, "best": None, "view": bare(built.board)}
    board, company = built.at_run.position(), game.operating
    best = built.at_run.best() if shows_figures(game) else None
    if isinstance(built.ran, a.RunTrains) and built.ran.run:
        verdict = judge(board, built.ran.run, company)
        revenue, view = verdict.revenue, run_as_shown(board, verdict.run, company)
    else:
        assert isinstance(built.ran, a.RunFor)
        revenue = built.ran.revenue
        view = run_as_shown(board, best.run, company) if best else bare(board)
    return {"revenue": revenue, "best": best and best.to_dict(), "view": view}


def _label(payout: Payout | None, revenue: int, ways: int) -> str:
    if payout is None or not revenue:
        return "End the turn"
    return DIVIDEND_LABELS[payout.kind if ways > 1 else "payout"]
