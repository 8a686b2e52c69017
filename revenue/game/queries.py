"""All that may be asked of one moment of a game. Code above `game/` reads a game only so."""

from collections.abc import Mapping
from dataclasses import replace

from revenue.board import reach
from revenue.board.hexes import HEXES
from revenue.board.names import read_company
from revenue.board.position import Position
from revenue.errors import InputError
from revenue.game import actions as a
from revenue.game import depot, flow, site_failures, views
from revenue.game.actions import BANK, Action, BuyTrain, Exchange
from revenue.game.events import Event
from revenue.game.move import Move
from revenue.game.notation import as_action
from revenue.game.presets import Ruleset
from revenue.game.state import Ending, Holder, State, Train
from revenue.game.steps import buying, emergency, merging, pullman, running, track
from revenue.routes.run import Run
from revenue.text import Message

__all__ = ["Ending", "GameView", "Holder", "Train"]


class GameView:
    """A moment without its past. A `Game` is such a view of its latest moment."""

    def __init__(self, state: State) -> None:
        self._state = state

    def __eq__(self, other: object) -> bool:
        return self.state == other.state if type(other) is GameView else NotImplemented

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.names

    @property
    def rules(self) -> str:
        return self.state.rules.name

    @property
    def options(self) -> tuple[str, ...]:
        return self.state.rules.options

    @property
    def finished(self) -> bool:
        return self.state.ending is not None

    @property
    def acting(self) -> int | None:
        """The seat that must decide; None once the game is over."""
        return None if self.finished else self.state.seat_of(self.state.actor)

    @property
    def seats(self) -> tuple[views.PlayerView, ...]:
        """The players in seating order. Like every view, they go on showing this moment."""
        return tuple(views.PlayerView(self.state, seat) for seat in range(len(self.players)))

    def player(self, who: int | str | views.PlayerView) -> views.PlayerView:
        """By seat, by name, or by a view of the player at another moment."""
        return views.player(self.state, who)

    @property
    def companies(self) -> Mapping[str, views.CompanyView]:
        """The minors and corporations in play, by name."""
        return views.companies(self.state)

    @property
    def corporations(self) -> Mapping[str, views.CorporationView]:
        return views.corporations(self.state)

    def company(self, name: str | int) -> views.CompanyView:
        """By its name, as loosely typed as anywhere else."""
        return views.company(self.state, self._in_play(name))

    def corporation(self, name: str) -> views.CorporationView:
        found = self._in_play(name)
        if found not in self.state.corporations:
            raise InputError(Message("{:company} is no corporation", found), "company")
        return views.CorporationView(self.state, found)

    @property
    def bank(self) -> views.BankView:
        return views.BankView(self.state)

    @property
    def turn(self) -> views.TurnView | None:
        """Who must decide, and on what; None once the game is over."""
        return None if self.finished else views.TurnView(self.state)

    @property
    def round(self) -> views.RoundView:
        return views.RoundView(self.state)

    @property
    def phase(self) -> str:
        return self.state.board.phase

    @property
    def priority(self) -> views.PlayerView:
        """The player who has the priority deal."""
        return views.PlayerView(self.state, self.state.solvent_from(self.state.priority)[0])

    @property
    def ending(self) -> Ending | None:
        """Why the game is over; None while it goes on."""
        return self.state.ending

    def result(self) -> dict[str, int]:
        """Each player's worth as the game stands, in seating order."""
        return {name: self.state.worth(seat) for seat, name in enumerate(self.players)}

    def position(self) -> Position:
        """The board, with the company whose turn it is in an operating round."""
        return self.state.position()

    def legal_actions(self) -> list[Action]:
        """Each applies as it is. Where a price is free, `price` is the least, `up_to` the most."""
        return flow.choices(self.state)

    def consenters(self, action: Action | str) -> tuple[int, ...]:
        """The other seats that must agree to an action. It then carries `agreed`."""
        return flow.consenters(self.state, as_action(action, self.state.board.tiles))

    # The members below serve the package itself and are not public.

    @property
    def state(self) -> State:
        """For `game/` alone, and never to be changed."""
        return self._state

    def after(self, move: Move | Action) -> "GameView":
        """A trial: where a move would lead. A run must name its routes."""
        return GameView(
            flow.after(self.state, move if isinstance(move, Move) else Move(action=move))
        )

    def with_consent(self, action: Action) -> Action:
        """The action as it is played once its `consenters` have agreed."""
        if isinstance(action, a.WholeTurn):
            return replace(action, moves=tuple(map(self.with_consent, action.moves)))
        if isinstance(action, a.Lay | a.BuyTrain | a.End | a.RunFor | a.Correct):
            return replace(action, agreed=True) if self.consenters(action) else action
        return action

    def with_bank(self, cash: int, *, broken: bool) -> "GameView":
        """A what-if on the bank's cash, which decides when the game ends."""
        state = self.state.copy()
        state.cash[BANK], state.bank_broken = cash, broken
        return GameView(state)

    @property
    def money(self) -> object:
        """Equal at two moments with the same cash in all hands, share prices and pool trains."""
        cells = tuple(corporation.cell for corporation in self.state.corporations.values())
        return tuple(self.state.cash.items()), cells, self.state.pool_trains

    @property
    def ruleset(self) -> Ruleset:
        return self.state.rules

    @property
    def board(self) -> Position:
        """As `position()`, but it names no company and costs nothing."""
        return self.state.board

    @property
    def latest_log(self) -> list[str]:
        """What the move that led here did."""
        return list(self.state.log)

    @property
    def latest_events(self) -> tuple[Event, ...]:
        return tuple(self.state.events)

    def label(self, holder: Holder) -> str:
        """A player or a company, as a sentence names them."""
        return self.state.label(holder)

    # Who may do what.

    @property
    def actor(self) -> Holder:
        """The seat or the company that must act."""
        return self.state.actor

    @property
    def step(self) -> str:
        """As in `turn`; once the game is over, the step at which it ended."""
        return self.state.step

    @property
    def step_rule(self) -> str:
        """The rule that says whose step it is."""
        return flow.STEPS[self.step].rule

    @property
    def task(self) -> str:
        """Completes "X must ...", for the actor."""
        return flow.task(self.state)

    @property
    def prompt(self) -> str:
        """Who must do what, or why the game is over."""
        return str(flow.prompt(self.state))

    @property
    def decision(self) -> object:
        """Equal at two moments at which the same is asked of the same actor, in whatever round."""
        state = self.state
        lays = state.lays if state.step == "track" else 0
        return state.step, state.actor, state.auction, state.sold_in_turn, lays

    @property
    def operating(self) -> str:
        """The company whose operating turn it is, or an empty text."""
        return self.state.operating

    @property
    def operating_order(self) -> tuple[str, ...]:
        """That of an operating round which began now."""
        return self.state.operating_order()

    @property
    def first_turn(self) -> bool:
        """Whether the operating company has never operated before."""
        return self.state.first_turn

    @property
    def over_train_limit(self) -> list[str]:
        return self.state.crowded()

    def seat_of(self, holder: Holder) -> int:
        """A company's president, or the seat itself."""
        return self.state.seat_of(holder)

    @property
    def step_after_discards(self) -> str:
        """The step at hand, or the one that follows the discards that are due."""
        return self.state.after_discards if self.step == "discard" else self.step

    @property
    def seat_in_turn(self) -> int:
        """Outside operating rounds, even while another player's corporation decides."""
        return self.state.turn

    @property
    def passes(self) -> int:
        """In a row, in this stock round."""
        return self.state.passes

    @property
    def last_to_act(self) -> int | None:
        """The last seat that did something in this stock round."""
        return self.state.last_to_act

    @property
    def first_five(self) -> int | None:
        """The seat whose company began phase 5, and so begins the final exchange (12.2)."""
        return self.state.first_five

    @property
    def sold_in_round(self) -> frozenset[tuple[int, str]]:
        """Each seat with each corporation that it has sold in this stock round."""
        return self.state.sold_in_round

    @property
    def has_sold_in_turn(self) -> bool:
        return bool(self.state.sold_in_turn)

    @property
    def last_turn(self) -> views.TurnView:
        """As `turn`; once the game is over, the one in which it ended."""
        return views.TurnView(self.state)

    def exchanges(self, seat: int) -> list[Exchange]:
        """Of a player's minors; by the stock round's rule outside the final exchange."""
        return list(merging.exchanges(self.state, seat))

    @property
    def lingering_minor(self) -> tuple[str, views.PlayerView] | None:
        """The site lists an exchanged minor, emptied, with its owner until its token is decided."""
        state = self.state
        minor = state.merger.minor if state.merger and state.rules.minor_lingers else None
        return None if minor is None else (minor, self.player(state.turn))

    def site_failure(self, action: Action, after: "GameView") -> str | None:
        """Why 18xx.games breaks down on the move that leads to `after`, if it does (11.8)."""
        fails = site_failures.possible(self.state) and site_failures.happens(
            self.state, action, after.state
        )
        return site_failures.CAUSE if fails else None

    # The operating company's track and trains.

    @property
    def lays_left(self) -> int:
        return track.lays_left(self.state)

    @property
    def previous_run(self) -> Run | None:
        """Its run of the turn before, if that can be run again."""
        return running.last_run(self.state)

    @property
    def reserved(self) -> dict[str, str]:
        """The hexes that are still kept for a minor, each with that minor (7.9)."""
        return {h: minor for h in HEXES if (minor := reach.reserved_for(self.board, h))}

    def lay_cost(self, hex_id: str) -> int:
        return track.cost(self.state, hex_id)

    def lay_consenter(self, hex_id: str) -> int | None:
        """The other seat that must agree to any lay on a hex."""
        return track.consenter(self.state, hex_id)

    def train_consenter(self, source: str) -> int | None:
        """The other seat that must agree to any purchase from a source."""
        return buying.consenter(self.state, source)

    @property
    def shortfall(self) -> int:
        """What company and president together lack for a forced purchase, if more than 0."""
        return emergency.shortfall(self.state)

    def pullman_replacements(self) -> list[BuyTrain]:
        """What the company could buy once it had discarded its Pullman."""
        return pullman.replacements(self.state)

    # Which one of several equal pieces lies where. Only 18xx.games tells them apart.

    def certificates(self, holder: Holder, corporation: str) -> tuple[int, ...]:
        return self.state.certificates(holder, corporation)

    def trains_at(self, source: str) -> tuple[Train, ...]:
        """Of a company or the pool, or those that the bank would sell next."""
        return depot.stock(self.state, source)

    def tile_copy(self, hex_id: str) -> int:
        return self.state.copies[hex_id]

    def _in_play(self, name: str | int) -> str:
        if isinstance(name, str) and name in self.state.presidents:
            return name
        found = read_company(name, "company")
        if found not in self.state.presidents:
            raise InputError(Message("{:company} is not in play", found), "company")
        return found
