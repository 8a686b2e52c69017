"""Replays a game of other rules under the site's preset, as far as the two agree.

The site asks for passes in other places, so passes are added and dropped to keep both games at
the same decision. Every other action is played as it is, and must leave the same holdings.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from revenue.board.rules import SITE
from revenue.errors import IllegalAction
from revenue.game import actions as a
from revenue.game.game import Game
from revenue.game.history import Played
from revenue.game.move import Move
from revenue.game.presets import EXTRA_TRAINS, KEEP_SCORE
from revenue.game.queries import GameView
from revenue.site.limits import refusal
from revenue.text import coordinate, short_name

# The row of section 15 that explains a difference which an action of this kind leaves behind,
_RULE_BY_ACTION = {
    a.Lay: "7.8",
    a.RunTrains: "9.9",
    a.BuyTrain: "10.7",
    a.Exchange: "10.7",
    a.Discard: "10.7",
    a.Bankrupt: "11.3",
}
# and the row that explains why only one of the two games waits at a step.
_RULE_BY_STEP = {
    "discard": "10.5",
    "exchange": "12.2",
    "train": "10.6",
    "issue": "10.11",
    "shares": "5.7",
}


def under_site_rules(game: Game) -> Game:
    options = [option for option in game.options if option in (*EXTRA_TRAINS, KEEP_SCORE)]
    site = Game.new(game.players, rules=SITE, options=options)
    latest = None  # the last move played there, which is to blame if the holdings differ
    for played in game.history():
        passing = isinstance(played.move.action, a.Pass)
        if passing and played.before.step == "shares":
            # Catching up supplies these, from whoever has priority on the site (3.6).
            continue
        level = _caught_up(site, played.before)
        if level is not None:
            _compare(latest, played.before, level)
            site = level
        elif passing:
            continue
        elif not isinstance(played.move.action, a.End):
            raise _why_apart(played, latest, site)
        with _refusing(played, site):
            site.play(_translated(played, site))
        if (
            isinstance(played.move.action, a.Close)
            and site.companies.keys() != played.after.companies.keys()
        ):
            raise refusal(played, "12.3", "a player closes all their minors at once there")
        latest = played
    site = _caught_up(site, game) or site
    _compare(latest, game, site)
    return site


def _stage(game: GameView) -> tuple[int, int]:
    """A round's place in the order of play."""
    now = game.round
    return now.set_number, -1 if now.kind == "final exchange" else now.number


def _caught_up(site: Game, goal: GameView) -> Game | None:
    """The site's game, after the passes that bring it to the same decision, if any do."""
    site = site.copy()
    while not _at_same_decision(site, goal):
        # In the final exchange a pass is a move: it closes minors.
        if site.finished or site.step == "exchange" or _stage(site) > _stage(goal):
            return None
        try:
            site.apply(a.Pass())
        except IllegalAction:
            return None
    return site


def _at_same_decision(site: GameView, goal: GameView) -> bool:
    if site.ending or goal.ending:
        return site.ending == goal.ending
    if site.step == goal.step == "discard":
        return goal.actor in site.over_train_limit  # the site takes discards in any order
    return (_stage(site), site.decision) == (_stage(goal), goal.decision)


def _translated(played: Played, site: Game) -> Move:
    """Copies and certificates are picked afresh, as they may lie in another order there."""
    action = played.move.action
    return Move(action=a.Pass() if isinstance(action, a.Close) else action, id=site.next_id)


def holdings_of(game: GameView) -> Iterator[tuple[str, object]]:
    """All that must be equal, each part under the name that a message gives it."""
    companies = sorted(game.companies.items())
    yield "the open companies", ", ".join(short_name(name) for name, _ in companies)
    for name, corporation in sorted(game.corporations.items()):
        yield f"the price of {name}", corporation.price
        yield f"the president of {short_name(name)}", game.label(corporation.president.seat)
        unsold = corporation.treasury_shares, corporation.pool_shares
        yield f"the holdings of {name}", [*corporation.holdings, *unsold]
    for name, company in companies:
        yield f"the trains of {game.label(name)}", "+".join(company.trains) or "none"
        yield f"the tokens of {game.label(name)}", sorted(coordinate(t.hex) for t in company.tokens)
    for name, company in companies:
        yield f"the cash of {game.label(name)}", company.cash
    for player in game.seats:
        yield f"the cash of {game.label(player.seat)}", player.cash


def _compare(latest: Played | None, ours: GameView, theirs: GameView) -> None:
    # The site takes the fee for the tokens before the home is chosen; we take it after.
    if latest is None or ours.step == "home":
        return
    parts = list(zip(holdings_of(ours), holdings_of(theirs), strict=False))
    if ours.turn and theirs.turn and ours.step == "dividend" == theirs.step:
        parts.append((("the revenue", ours.turn.revenue), ("", theirs.turn.revenue)))
    for (what, here), (_, there) in parts:
        if here != there:
            rule = _RULE_BY_ACTION.get(type(latest.move.action), "2.4")
            rule = "4.1" if (here, there) == (220, 225) and "price" in what else rule
            raise refusal(latest, rule, f"{what} would be {there} there, not {here}")


def _why_apart(played: Played, latest: Played | None, site: Game) -> IllegalAction:
    """Why no passes bring the site's game to the decision at which an action was played."""
    ours, theirs = played.before, site
    if latest and latest.before.step == "discard" and _same_turn(latest.before, ours):
        cause = f"the discards come only after the turn of {ours.label(ours.operating)} there"
        return refusal(played, "10.5", cause)
    # A step that the site could simply pass is not where the games part.
    stuck = theirs.step == "exchange" or a.Pass() not in site.legal_actions()
    steps = (ours.step, theirs.step) if stuck else (ours.step,)
    rule = next((rule for step, rule in _RULE_BY_STEP.items() if step in steps), "2.4")
    if _must_buy(ours):
        rule = "10.8"
    if stuck:
        return refusal(played, rule, f"it cannot be played there, where {theirs.prompt}")
    return refusal(played, rule, f"{ours.label(ours.actor)} is not asked there to {ours.task}")


def _must_buy(game: GameView) -> bool:
    return game.turn is not None and game.turn.must_buy


def _same_turn(one: GameView, other: GameView) -> bool:
    return bool(one.operating) and (_stage(one), one.operating) == (_stage(other), other.operating)


@contextmanager
def _refusing(played: Played, theirs: GameView) -> Iterator[None]:
    try:
        yield
    except IllegalAction as error:
        # Where the site forces no purchase, it lets no president help either.
        rule = "10.8" if _must_buy(played.before) and not _must_buy(theirs) else error.rule
        raise refusal(played, rule, error.message) from None
