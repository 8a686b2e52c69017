"""The order of play: from round to round, and on to the next step that needs a decision."""

from revenue.board.position import Position
from revenue.errors import IllegalAction
from revenue.game import actions as a
from revenue.game import events, presets, site_failures
from revenue.game.actions import BANK, Action
from revenue.game.log import ENDINGS
from revenue.game.move import Move
from revenue.game.state import Auction, Holder, Round, State
from revenue.game.steps import (
    auction,
    buying,
    discard,
    dividend,
    final_exchange,
    founding,
    issuing,
    merging,
    pullman,
    running,
    stock,
    token,
    track,
    turns,
)
from revenue.game.steps.step import NEXT_ROUND, NEXT_TURN
from revenue.text import Message, Words

STEPS = {
    "auction": auction.STEP,
    "shares": stock.STEP,
    "home": founding.STEP,
    "replace": merging.STEP,
    "exchange": final_exchange.STEP,
    "track": track.STEP,
    "token": token.STEP,
    "run": running.STEP,
    "dividend": dividend.STEP,
    "pullman": pullman.STEP,
    "train": buying.STEP,
    "issue": issuing.STEP,
    "discard": discard.STEP,
}


def opening(names: tuple[str, ...], rules: presets.Ruleset) -> State:
    each = presets.STARTING_CASH[len(names)]
    cash: dict[Holder, int] = dict.fromkeys(range(len(names)), each)
    cash[BANK] = presets.BANK - each * len(names)
    return State(
        names=names,
        rules=rules,
        board=Position("2", rules=rules.name),
        cash=cash,
        auction=Auction(0),
        trains_sold={"2": 15},
        events=[events.GameBegan("auction", each)],
    )


def choices(state: State) -> list[Action]:
    listed = [] if state.ending else list(STEPS[state.step].choices(state))
    if listed and site_failures.possible(state):
        return [action for action in listed if not _fails_on_site(state, action)] or listed
    return listed


def _fails_on_site(state: State, action: Action) -> bool:
    if not isinstance(action, a.BuyShare | a.Sell | a.Exchange):
        return False
    trial = state.copy()
    STEPS[state.step].play(trial, Move(action=action))
    return site_failures.happens(state, action, trial)


def _instead_of_failure(before: State, action: Action, state: State) -> State:
    """11.8: a bankruptcy ends the game, and any other move is refused if there is a choice."""
    if isinstance(action, a.Bankrupt):
        state = before.copy()
        state.record(events.Remark(f"The game cannot go on: {site_failures.CAUSE}"))
        state.ending = "deadlock"
    elif not _fails_on_site(before, choices(before)[0]):
        raise IllegalAction("11.8", site_failures.CAUSE)
    return state


def prompt(state: State) -> Words:
    """Who must do what, or why the game is over."""
    if state.ending:
        return f"the game is over: {ENDINGS[state.ending]}"
    actor = state.actor
    president = "" if isinstance(actor, int) else f" ({state.label(state.seat_of(actor))})"
    return Message("{}{} must {}", state.named(actor), president, task(state))


def task(state: State) -> str:
    """Completes "X must ...", for the one who must act."""
    step = STEPS[state.step]
    return step.task if isinstance(step.task, str) else step.task(state)


def consenters(state: State, action: Action) -> tuple[int, ...]:
    """The other players whose agreement an action needs."""
    seat = None
    if state.ending or state.rules.keeps_score:
        return ()
    if isinstance(action, a.End | a.RunFor | a.Correct) or (
        isinstance(action, a.RunTrains) and action.agreed
    ):
        return tuple(state.solvent_from(state.seat_of(state.actor))[1:])
    if isinstance(action, a.WholeTurn):
        return tuple(dict.fromkeys(s for move in action.moves for s in consenters(state, move)))
    if isinstance(action, a.Lay) and state.operating:
        seat = track.consenter(state, action.hex)
    elif isinstance(action, a.BuyTrain) and state.operating:
        seat = buying.consenter(state, action.source)
    return () if seat is None else (seat,)


def after(before: State, move: Move, turns_begun: list[State] | None = None) -> State:
    """The state that a move leads to. The one before is left as it is."""
    action = move.action
    if before.ending and not isinstance(action, a.Correct):
        raise IllegalAction("13", prompt(before))
    state = before.copy()
    if isinstance(action, a.Correct):
        from revenue.game.tabletop.correcting import correct

        correct(state, action)
    elif isinstance(action, (step := STEPS[before.step]).accepts):
        step.play(state, move)
        if (
            before.bankrupt
            and move.site is None
            and site_failures.possible(before)
            and site_failures.happens(before, action, state)
        ):
            state = _instead_of_failure(before, action, state)
    elif isinstance(action, a.End):
        if not action.agreed and not state.rules.keeps_score:
            raise IllegalAction("13.4", "write 'end agreed' if all players agree to stop")
        state.ending = "agreed"
    elif isinstance(action, a.RunFor) and running.lacks_route(state):
        move.best = 0  # the real table may have a tile more than this one
        running.STEP.play(state, move)
    elif isinstance(action, a.Discard) and state.step == "train":
        raise buying.no_discard(state)
    else:
        verb = str(action).partition(" ")[0]
        raise IllegalAction(step.rule, "this '{}' is out of place: {}", verb, prompt(state))
    for remark in move.remarks:
        source = "As stated" if move.site is None else "As recorded"
        state.record(events.Remark(f"{source}: {remark}"))
    advance(state, turns_begun)
    return state


def advance(state: State, turns_begun: list[State] | None = None) -> None:
    """Move on to the next decision, or to the end. `turns_begun` gets each company's start."""
    charts: list[object] = []  # the markers at the end of each stock round on the way
    while not state.ending:
        if state.step == NEXT_TURN:
            turns.next_turn(state)
            if turns_begun is not None and state.operating:
                turns_begun.append(state.copy())
        elif state.step == NEXT_ROUND:
            if state.round == "stock":
                # Only prices change without a decision, so if they repeat, none will come (13.5).
                charts.append([corporation.cell for corporation in state.corporations.values()])
            if charts and charts[-1] in charts[:-1]:
                state.ending = "deadlock"
            else:
                _next_round(state)
        elif (step := STEPS[state.step]).waits(state):
            return
        else:
            step.skip(state)
    state.operating, state.merger = "", None
    worths = tuple(map(state.worth, range(len(state.names))))
    state.record(events.GameEnded(state.ending, worths))


def _next_round(state: State) -> None:
    if state.rules.stops_at_set_100 and state.set_number >= presets.LAST_SET:
        state.record(
            events.Remark(f"18xx.games stops a game at its {presets.LAST_SET}th set of rounds")
        )
        state.ending = "deadlock"
    elif state.round == "final exchange":
        _open_stock_round(state)
    elif state.operating_number < 2:
        state.operating_number += 1
        _open(state, "operating", NEXT_TURN)
        state.waiting = state.operating_order()
    elif state.bank_broken:
        state.ending = "bank"
    else:
        state.set_number, state.operating_number = state.set_number + 1, 0
        if state.first_five is not None and state.minors():
            _open(state, "final exchange", "exchange")
            state.turn = final_exchange.starter(state, state.first_five)
        else:
            _open_stock_round(state)


def _open_stock_round(state: State) -> None:
    _open(state, "stock", "shares")
    state.turn = state.solvent_from(state.priority)[0]
    state.passes, state.last_to_act, state.sold_in_round = 0, None, frozenset()
    discard.then(state, "shares")  # what the final exchange has left (12.6)


def _open(state: State, kind: Round, step: str) -> None:
    state.round, state.step = kind, step
    state.record(events.RoundBegan(state.round_name))
