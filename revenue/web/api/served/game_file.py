"""The saved game that gets every move. Other programs may play in its file too."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from time import monotonic
from typing import Any

from revenue.errors import InputError, within
from revenue.game.game import Game
from revenue.progress import report
from revenue.storage import filekinds, saving
from revenue.storage.files import place_of, read_text
from revenue.web.api.documents import Conflict, Opened
from revenue.web.api.records import replayed
from revenue.web.api.served.seating import Moves, Seating, new_id
from revenue.web.api.served.visit import Visit

AWAY_SECONDS = 20  # a page on show looks every second
_KEPT = 200  # requests, and makers of moves


class ServedGame(Opened):
    """With a `seating_file`, the key, the seats, an open question and Redo outlast the server."""

    _path: Path
    _content: Game

    def __init__(self, path: Path, seating_file: Path | None = None, *, anew: bool = False) -> None:
        with within(place_of(path.name)):
            text = read_text(path)
            super().__init__(path.name, replayed(text), path)
        self._text, self._seating_file, self._has_warned = text, seating_file, False
        self._started = monotonic()
        self._seen: dict[str, float] = {}
        kept = Seating.load(seating_file) if seating_file and not anew else None
        if kept is None or kept.players != self._content.players:
            kept = Seating(self._content.players)
        self._seating, self.key = kept, kept.key
        self._follow(self._content, undone=False)

    def change(
        self, device: str, request: str, moment: str | None, work: Callable[[Visit], None]
    ) -> None:
        """Do a device's request once, whole or not at all, if the game is still at `moment`."""
        with self._lock:
            self._refresh()
            if request in self._seating.done:
                return
            if moment not in (None, self._seating.moment):
                raise Conflict(f"{place_of(self.name)} has other moves by now")
            visit = self._visit(device, deepcopy(self._seating))
            work(visit)
            seating = visit.seating
            if visit.game is not self._content:
                report("Saving the move")  # a move that the player has given up on is not saved
                self._save(visit.game)
                seating.moves, seating.moment = Moves.of(visit.game), new_id()
            seating.done = [*seating.done, request][-_KEPT:]
            seating.watchers = seating.watchers[-_KEPT:]
            seating.movers = dict(sorted(seating.movers.items())[-_KEPT:])
            # After a kill between the two files, `_follow` finds a changed game, and ends `moment`.
            self._keep(seating)

    def _visit(self, device: str, seating: Seating) -> Visit:
        now = self._seen[device] = monotonic()
        self._seen = {name: at for name, at in self._seen.items() if now - at < AWAY_SECONDS}
        present = set(self._seen)
        if now - self._started < AWAY_SECONDS:  # they have had no time to come back
            present |= {*seating.holders.values(), seating.scorer or device}
        return Visit(device, seating, self._content, present)

    def _save(self, game: Game) -> None:
        text = game.to_json() + "\n"
        try:
            saving.save(self._path, text, filekinds.SAVED_GAME, seen=self._text)
        except InputError as error:  # its folder is no business of whoever has the link
            raise InputError(error.message, place_of(self.name)) from None
        self._text, self._content = text, game

    def _keep(self, seating: Seating) -> None:
        self._seating = seating
        try:
            if self._seating_file:
                seating.save(self._seating_file)
        except InputError as error:  # the game itself is safe, so it goes on
            if not self._has_warned:
                import logging  # late, as the page without a server loads this module too

                logging.warning("the link and the seats will not outlast the server: %s", error)
            self._has_warned = True

    def _traits(self, device: str | None) -> dict[str, Any]:
        traits = {"writable": True, "bots": self._seating.bots}
        if device is None:
            return traits
        return traits | {"devices": self._visit(device, self._seating).describe()}

    def _take(self, text: str) -> None:
        old, game = self._content, replayed(text)
        left = len(game.actions)
        undone = len(old.actions) < 2 * left and Moves.of(old, left) == Moves.of(game)
        self._content = game
        self._follow(game, undone=undone)

    def _follow(self, game: Game, *, undone: bool) -> None:
        """Bring the seating up to a game that somebody else may have written."""
        seating = self._seating
        if seating.players != game.players:
            seating = Seating(game.players, key=seating.key)
        if seating.moves != Moves.of(game):
            # Where it is in doubt, it is another game, as a bot must never move for a person.
            if not undone and seating.moves != Moves.of(game, seating.moves.length):
                seating.bots = []
            seating.moves, seating.moment = Moves.of(game), new_id()
            seating.question, seating.movers, seating.redos = None, {}, []
        self._keep(seating)
