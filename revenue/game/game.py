"""A game of 18EU: its setup and its moves, from which everything else follows."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

from msgspec import to_builtins

from revenue.board.labels import hinting, read_labels
from revenue.board.moments import read_at, undone
from revenue.board.names import read_rules
from revenue.board.rules import DEFAULT_RULES, SITE
from revenue.errors import IllegalAction, InputError, quote, within
from revenue.game import flow, presets, saved, whole_turns
from revenue.game.actions import (
    Action,
    Discard,
    Lay,
    Pass,
    PlaceToken,
    RunFor,
    RunTrains,
    WholeTurn,
)
from revenue.game.events import Entry, Event, GameBegan, RoundBegan
from revenue.game.history import Moment, Played, RunRecord, under
from revenue.game.move import Move
from revenue.game.notation import as_action, read_action
from revenue.game.queries import GameView
from revenue.game.state import State
from revenue.game.table_format import WrittenTable
from revenue.garbage import uncollected
from revenue.progress import checkpoint
from revenue.storage import filekinds, saving
from revenue.storage.files import StrPath, real_path
from revenue.text import OURS, LabelSet, in_use

if TYPE_CHECKING:
    from revenue.routes.result import Result


class Game(GameView):
    """Start one with `new`, `from_table` or `load`. Players are named by seat, from 0."""

    def __init__(
        self, now: Moment, origin: saved.Origin | None = None, table: WrittenTable | None = None
    ) -> None:
        if not isinstance(now, Moment):
            raise InputError(
                "start a game with Game.new(players), or open one with Game.load(path)"
            )
        self._now = now
        self._seen: dict[str, str] = {}  # the text that each file had when we last met it
        self._notes: tuple[str, ...] = ()
        self._log: tuple[Moment | None, LabelSet, list[str]] = None, OURS, []
        self.origin = origin
        self.table = table

    @classmethod
    def new(
        cls, players: Iterable[str], *, rules: str = DEFAULT_RULES, options: Iterable[str] = ()
    ) -> Self:
        """`players` are names in seating order; `options` are the optional rules."""
        chosen = [options] if isinstance(options, str) else options or ()
        ruleset = presets.ruleset(read_rules(rules, "rules"), chosen)
        return cls(Moment(flow.opening(saved.read_names(players), ruleset)))

    @classmethod
    def from_table(
        cls, table: str | bytes | Mapping[str, Any], *, options: Iterable[str] = ()
    ) -> Self:
        """Go on from a table, as its file's text or its JSON form. `options` add to its own."""
        from revenue.game.table_opening import read_table

        start = read_table(dict(table) if isinstance(table, Mapping) else table)
        notes, added = start.warnings, [options] if isinstance(options, str) else list(options)
        if added:
            start = read_table(
                to_builtins(start.table) | {"options": [*start.table.options, *added]}
            )
        game = cls(Moment(start.state), table=start.table)
        game._notes = notes
        return game

    def to_table(self) -> str:
        """The text of a table file. The game must stand at the start of a round or a turn."""
        from revenue.game.table_moments import table_at
        from revenue.game.tabletop.writing import typed_table

        untouched = self._now.previous is None
        return typed_table(self.table if self.table and untouched else table_at(self._now))

    @classmethod
    def load(cls, path: StrPath) -> "Game":
        """Open a saved game, a table, or an 18xx.games game by its download or its link."""
        from revenue.formats.games import load_game

        return load_game(path)

    @classmethod
    @uncollected()
    def from_json(cls, text: str | bytes) -> Self:
        return cls.from_dict(filekinds.parse_file(text))

    @classmethod
    @uncollected()
    def from_dict(cls, data: object) -> Self:
        """Replay a saved game. Every move is checked again, and nothing is solved."""
        setup, entries = saved.read_setup(data)
        game = cls.new(setup.players, rules=setup.rules, options=setup.options)
        if setup.table is not None:
            with within("table"):
                game = game._moved_to(setup.table, imported=setup.site is not None)
        game.origin = setup.site
        if setup.site and (
            not game.state.rules.replays_site or len(setup.site.player_ids) != len(game.players)
        ):
            raise InputError(f"an import has the rules {SITE} and an id for each player", "site")
        revision = setup.revision
        known: dict[object, Action] = {}
        moves = saved.read_entries(entries)
        for entry in entries:
            try:
                written = next(moves)
                move = saved.read_move(written, known)
                if written.revision is not None:
                    revision = saved.known_revision(written.revision)
                game._replay(move, revision, joined=written.joined)
            except (InputError, IllegalAction):
                with saved.naming(saved.place_of_entry(entry, game.last_id)):
                    raise
        return game

    def to_json(self) -> str:
        played = self._now.chain()[1:]
        setup = {
            "format": saved.FORMAT,
            "version": saved.VERSION,
            "players": self.players,
            "rules": self.rules,
            "options": self.options,
            "revision": played[0].revision if played else presets.REVISION,
            **({"site": self.origin} if self.origin else {}),
            **({"table": self.table} if self.table else {}),
        }
        return saved.dump(setup, map(Moment.saved_line, played))

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write atomically. An existing file must be as this game last loaded or saved it."""
        text = self.to_json() + "\n"
        seen = self._seen.get(real_path(path))
        saving.save(path, text, filekinds.SAVED_GAME, overwrite=overwrite, seen=seen)
        self.remember(path, text)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        setups = [
            (game.players, game.state.rules, game.origin, game.table) for game in (self, other)
        ]
        return setups[0] == setups[1] and (
            self._now is other._now
            # Under two revisions of the rules, the same moves can lead to different places.
            or (self._moves() == other._moves() and self.state.standing() == other.state.standing())
        )

    def __repr__(self) -> str:
        where = f"{self.state.round_name}, after {self._now.length} actions"
        return f"<Game in {where}: {flow.prompt(self.state)}>"

    def copy(self) -> Self:
        """An independent game. It costs the same however long the game is."""
        twin = type(self)(self._now, self.origin, self.table)
        twin._seen, twin._notes, twin._log = dict(self._seen), self._notes, self._log
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        # Pickling the chain of moments would recurse once for each move.
        return type(self).from_json, (self.to_json(),), {"_seen": self._seen}

    @property
    def actions(self) -> list[Action]:
        """What has been played, with each run in full."""
        return [move.action for move in self._moves()]

    @property
    def log(self) -> list[str]:
        # A program may read the log after each move, so the last reading is carried on.
        last, labels, lines = self._log
        moments = self._now.chain(since=last if labels == in_use() else None)
        new = [line for moment in moments for line in moment.log()]
        lines = new if moments and moments[0].previous is None else lines + new
        self._log = self._now, in_use(), lines
        return lines.copy()

    def history(self) -> list[Played]:
        """Every action with its id, who acted and in which round."""
        return list(self._now.played())

    def status(self, *, solve: bool = True) -> dict[str, Any]:
        """All that is on the table, ready for JSON. With `solve`, a run step shows the best run."""
        from revenue.game.status import status

        offered = solve and self._at_run() and self.state.rules.hints
        return status(self, self._now.length, self.best() if offered else None)

    def apply(self, action: Action | str, *, labels: LabelSet = OURS) -> None:
        """Play an action or its text. IllegalAction names the rule, and nothing changes."""
        labels = read_labels(labels, "labels") if labels != OURS else labels
        tiles = self.state.board.tiles
        given = read_action(action, labels, tiles) if isinstance(action, str) else as_action(action)
        if isinstance(action, str) and isinstance(given, Lay | PlaceToken | RunTrains | WholeTurn):
            with hinting(lambda way: self.copy()._apply(read_action(action, way, tiles)), labels):
                self._apply(given)
        else:
            self._apply(given)

    def _apply(self, given: Action) -> None:
        if isinstance(given, Discard) and self._has_stopped_to_ask():
            given = WholeTurn(self.operating, (given,))
        if isinstance(given, WholeTurn):
            trial = self.copy()
            for number, action in enumerate(whole_turns.moves(trial, given)):
                trial._make(action, joined=number > 0)
            self._now = trial._now
        else:
            self._make(given)

    def _has_stopped_to_ask(self) -> bool:
        """Whether a whole turn waits for a choice of discards, after which it goes on."""
        moment = self._now
        while moment.state.step == "discard" and moment.previous and not moment.joined:
            moment = moment.previous
        return moment.state.step == "discard" and moment.joined and bool(self.operating)

    def _make(self, given: Action, *, joined: bool = False) -> None:
        move = Move(action=given, id=self.next_id)
        if isinstance(given, RunTrains | RunFor) and self._at_run():
            if given == RunTrains() and not self.state.rules.offers_best:
                raise IllegalAction("2.3", "hints are off in this game; name the routes")
            best = self.best()
            if given == RunTrains():
                move.action = RunTrains(best.run)
            move.best, move.proved = best.revenue, best.optimal
        self.play(move, given, joined=joined)

    def undo(self) -> Action:
        """Take back the last action, and return it. A whole turn goes back as one."""
        moments = self._latest()
        before, given = moments[0].previous, [m.given for m in moments if m.given is not None]
        if before is None:
            raise InputError("there is no action to undo")
        self._now = before
        if len(given) == 1:
            return given[0]
        return WholeTurn(before.state.operating, tuple(a for a in given if a != Pass()))

    def at(self, action_id: int | str) -> Self:
        """The game just before the action with this id, or at the start of a round: `"OR 4.1"`.

        An id that was undone on 18xx.games leads to the game as it stood before that action.
        """
        at, moments = read_at(action_id, "action_id"), self._now.chain()
        if isinstance(at, str):
            start = next((m for m in moments if at in m.rounds()), None)
            if start is None:
                held = f"{moments[0].state.round_name} to {self.state.round_name}"
                raise InputError(f"the game has no {at}; it runs from {held}")
            return type(self)(start, self.origin, self.table)
        idle = self.origin.idle_ids if self.origin else ()
        ids = [*idle, *(m.move.id for m in moments if m.move)]
        following = min((number for number in ids if number >= at), default=None)
        # The file of an import does not say how many actions were undone after its last one.
        if at < 1 or (following is None and self.origin is None):
            known = f"they run from 1 to {max(ids)}" if ids else "it has none yet"
            raise InputError(f"the game has no action with the id {quote(at)}; {known}")
        earlier = [m for m in moments if m.move is None or m.move.id < at]
        game = type(self)(earlier[-1], self.origin, self.table)
        if following != at:
            game.note(undone(at, following))
        return game

    # The members below serve the package itself and are not public.

    @property
    def state(self) -> State:
        return self._now.state

    def moments(self) -> list[Moment]:
        return self._now.chain()

    @property
    def latest_log(self) -> list[str]:
        return [line for moment in self._latest() for line in moment.log()]

    @property
    def latest_events(self) -> tuple[Event, ...]:
        return tuple(event for moment in self._latest() for event in moment.state.events)

    @property
    def last_move(self) -> Move | None:
        return self._now.move

    @property
    def last_id(self) -> int:
        return self._now.move.id if self._now.move else 0

    @property
    def next_id(self) -> int:
        if self.origin and self.origin.idle_ids:
            return max(self.last_id, self.origin.idle_ids[-1]) + 1
        return self.last_id + 1

    def remember(self, path: StrPath, text: str) -> None:
        """Note what a file holds, so that `save` may replace just that."""
        self._seen[real_path(path)] = text

    def note(self, warning: str) -> None:
        """A warning about how the game was opened. It is not saved."""
        self._notes += (warning,)

    @property
    def unsure(self) -> list[str]:
        """The companies still to operate of which the game's table left open if they have."""
        return self.state.still_unsure()

    def check_order_is_known(self) -> None:
        """Before the game is played on by itself, when nobody would notice a second turn."""
        if self.unsure:
            from revenue.game.tabletop.rounds import who_has_operated

            raise InputError(who_has_operated(self.state))

    def best(self) -> "Result":
        """The best run of the company whose turn it is; solved once for each moment."""
        if self._now.best is None:
            from revenue.routes.solve import best_run

            self._now.best = best_run(self.position())
        return self._now.best

    def play(
        self,
        move: Move,
        given: Action | None = None,
        revision: int = presets.REVISION,
        *,
        joined: bool = False,
    ) -> None:
        """Apply a move with its details, without solving. The game keeps the move."""
        checkpoint()
        now = self._now
        if now.length >= saved.MAX_ACTIONS:
            raise InputError(f"a game has at most {saved.MAX_ACTIONS} actions")
        state = flow.after(under(revision, now.state), move)
        if revision != presets.REVISION:
            state.rules = state.rules.at_revision(presets.REVISION)
        if move.best is not None and (move.earns or 0) > move.best and not move.proved:
            move.best = move.earns  # a player has beaten a search that ran out of time
        self._now = Moment(state, now, move, given or move.action, now.length + 1, revision, joined)

    def events(self) -> list[Entry]:
        """All that has happened, oldest first: every payment, and every piece that has moved."""
        entries, name = [], ""
        for moment in self._now.chain():
            for event in moment.state.events:
                if isinstance(event, GameBegan | RoundBegan):
                    name = event.round
                entries.append(Entry(moment.move.id if moment.move else 0, name, event))
        return entries

    def runs(self) -> list[RunRecord]:
        return [
            RunRecord(
                move.id,
                before.round.name,
                before.operating,
                before.company(before.operating).president.name,
                before.position(),
                move.run,
                move.recorded if move.recorded is not None else move.run.revenue or 0,
                move.earns,
                move.best,
                move.proved,
                move.remarks,
                isinstance(move.action, RunFor),
            )
            for before, move, _ in self._now.played()
            if move.run is not None
        ]

    def warnings(self) -> list[str]:
        """Where a table or a record from 18xx.games was followed against our own reading."""
        remarks = (f"action {move.id}: {text}" for move in self._moves() for text in move.remarks)
        return [*self._notes, *(self.origin.notes if self.origin else ()), *remarks]

    def _latest(self) -> list[Moment]:
        """The present moment, after those that were made in one go with it."""
        moments = [self._now]
        while moments[0].joined and moments[0].previous is not None:
            moments.insert(0, moments[0].previous)
        return moments

    def _moves(self) -> list[Move]:
        return [moment.move for moment in self._now.chain() if moment.move is not None]

    def _moved_to(self, table: WrittenTable, *, imported: bool) -> Self:
        """This new game, as it stands at the table that its file starts from."""
        # Earlier releases left the table's rules out where they were `standard`.
        game = self.from_table({"rules": self.rules, **to_builtins(table)})
        if imported or (game.players, game.state.rules) != (self.players, self.state.rules):
            raise InputError("it does not have the players, rules and options of the game")
        game._notes = ()
        return game

    def _at_run(self) -> bool:
        return self.state.step == "run" and not self.finished

    def _replay(self, move: Move, revision: int, *, joined: bool) -> None:
        if move.site is not None and self.origin is None:
            raise InputError("only an imported game has moves from 18xx.games")
        # The site's automatic actions share their parent's id.
        last = self.last_id
        if move.id < last + (move.site is None):
            raise InputError(f"its id must be above {last}, that of the action before")
        if self.origin is None and move.id != last + 1:
            raise InputError(f"action {last + 1} is missing before it")
        earlier = self._now.previous
        if joined and not (earlier and earlier.state.operating == self.operating != ""):
            raise InputError("only the moves of one company's turn can be joined")
        self.play(move, revision=revision, joined=joined)
        if move.best is not None and (move.earns or 0) > move.best:
            raise InputError(f"the run earns {move.earns}, more than its best of {move.best}")
