"""People and bots around one saved game: who is asked what, and when."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from revenue.board.labels import hinting
from revenue.board.names import read_company
from revenue.bots import Bot, hint, next_action
from revenue.commands import output
from revenue.commands.gamefile import GameFile
from revenue.commands.labels import chosen
from revenue.commands.terminal import moves, status
from revenue.commands.terminal.help import COMMANDS, SYNONYMS, help_text
from revenue.commands.terminal.keyboard import Keyboard
from revenue.errors import InputError, RevenueError, quote
from revenue.formats.streams import name_of
from revenue.game import actions as a
from revenue.game.captions import consent
from revenue.game.game import Game
from revenue.game.notation import action_text, is_whole_turn, read_action, verb_of, verbs
from revenue.storage.reading import read_number, suggestion
from revenue.text import printable

_LOG_LINES = 20
_ANSWERS = {"yes": True, "y": True, "no": False, "n": False}


def forced_move(game: Game) -> a.Action | None:
    """The only move that is possible, if there is just one."""
    legal = game.legal_actions()
    # A player may always name routes, or another price, although the list shows none.
    if len(legal) != 1 or game.step == "run" or getattr(legal[0], "up_to", None):
        return None
    return None if game.consenters(legal[0]) else legal[0]


def _words(text: str) -> set[str]:
    return {*text.lower().replace("/", " ").split()}


class Dialogue:
    def __init__(self, file: GameFile, bots: Mapping[int, Bot], keyboard: Keyboard) -> None:
        self.file, self.game = file, file.game
        self.bots = bots  # by seat
        self.keyboard = keyboard

    def play(self) -> None:
        """Until the game is over. EOFError if the players leave before that."""
        seen = ""  # the round in which the whole table was last shown
        while (seat := self.game.acting) is not None:
            if action := forced_move(self.game):
                self._apply(action)
            elif seat in self.bots:
                self._apply(next_action(self.game, self.bots, self._agrees))
            else:
                if seen != self.game.round.name:
                    seen = self.game.round.name
                    output.say(f"\n{status.overview(self.game)}")
                output.say(f"\n{moves.turn_text(self.game)}")
                self._persons_move(seat)

    def _apply(self, action: a.Action) -> None:
        self.game.apply(action)
        self.file.save()
        for line in self.game.latest_log:
            output.say(line)

    def _persons_move(self, seat: int) -> None:
        """Answer lines until one of them changes the game. A failed save is not answered."""
        prompt, answers = f"{printable(self.game.players[seat])}> ", self._answers()
        while True:
            line = self.keyboard.ask(prompt, answers)
            word, _, rest = " ".join(line.split()).partition(" ")
            command = SYNONYMS.get(word.lower(), word.lower())
            action = None
            try:
                if command == "undo":
                    self._undo(rest)
                    break
                if command in COMMANDS:
                    self._obey(command, rest)
                else:
                    action = self._checked(line, command)
            except RevenueError as error:
                output.say(f"Refused: {error}")
            if action is not None and all(
                self._agrees(s, action) for s in self.game.consenters(action)
            ):
                self._apply(action)
                return
        self.file.save()

    def _answers(self) -> dict[str, str]:
        answers = {}
        for action in self.game.legal_actions():
            notes = [moves.describe(self.game, action)]
            if isinstance(action, a.Bid | a.BuyTrain) and action.up_to is not None:
                notes.insert(0, f"up to {action.up_to}")
                action = replace(action, up_to=None)
            answers[moves.typed(action)] = "; ".join(filter(None, notes))
        return answers | COMMANDS

    def _checked(self, line: str, verb: str) -> a.Action:
        """A typed move that will apply once all have agreed, so that nobody is asked in vain."""
        if verb_of(line) is None and not is_whole_turn(line):
            like = suggestion(verb, [*verbs(), *COMMANDS], listing=False) or "; try 'help'"
            raise InputError(f"unknown action {quote(verb)}{like}")
        tiles = self.game.board.tiles
        action = read_action(line, chosen(), tiles)
        if isinstance(action, a.Bid | a.BuyTrain):
            action = replace(action, up_to=None)
        action = self.game.with_consent(action)
        with hinting(lambda way: self.game.copy().apply(read_action(line, way, tiles)), chosen()):
            self.game.copy().apply(action)
        return action

    def _agrees(self, seat: int, action: a.Action) -> bool:
        name = self.game.label(seat)
        if seat in self.bots:
            agrees = self.bots[seat].agrees(self.game.copy(), seat, action)
        else:
            agrees = self._ask_consent(name, action)
        output.say(f"{name} {'agrees' if agrees else 'refuses'}")
        return agrees

    def _ask_consent(self, name: str, action: a.Action) -> bool:
        output.say(f"\n{consent(self.game, action)[0]}")
        while True:
            line = self.keyboard.ask(f"{name}, do you agree? (yes/no) ", {"yes": "", "no": ""})
            word = line.lower()
            if word in _ANSWERS:
                return _ANSWERS[word]
            if SYNONYMS.get(word, word) in ("status", "quit"):
                self._obey(SYNONYMS.get(word, word), "")

    def _undo(self, rest: str) -> None:
        """Past the bots' moves and the forced ones, which would only be made again."""
        if rest:
            raise InputError("'undo' takes back one decision at a time")
        earlier, steps = self.game.copy(), 0
        while steps == 0 or earlier.acting in self.bots or forced_move(earlier):
            try:
                earlier.undo()
            except InputError:
                raise InputError("there is no decision to take back") from None
            steps += 1
        undone = [self.game.undo() for _ in range(steps)]
        others = f", and the {steps - 1} after it" if steps > 1 else ""
        output.say(f"Took back: {action_text(undone[-1])}{others}")

    def _obey(self, command: str, rest: str) -> None:
        match command:
            case "quit":
                raise EOFError
            case "help":
                output.say(help_text(rest.lower()))
            case "status":
                output.say(status.status_text(self.game, 0))
            case "log":
                lines = read_number(rest, "log") if rest else _LOG_LINES
                output.say(status.log_text(self.game, lines))
            case "moves":
                self._list(rest)
            case "hint":
                self._hint(rest and read_company(rest, "company", chosen()))
            case "map":
                self._draw(rest or str(Path(self.file.path).with_suffix(".svg")))

    def _list(self, text: str) -> None:
        wanted = _words(text)
        legal = self.game.legal_actions()
        fitting = [m for m in legal if wanted <= _words(action_text(m))]
        output.say("\n".join(moves.listing(self.game, fitting)) or "No legal move is like that.")

    def _hint(self, company: str) -> None:
        from revenue.analysis.advise.advising import advise

        if not self.game.ruleset.hints:
            raise InputError("hints are off in this game")
        with suppress(KeyboardInterrupt):  # it ends the search, not the game
            output.say(str(advise(self.game, company or None)))
            if not company:
                output.say(f"\n{hint(self.game)}")

    def _draw(self, path: str) -> None:
        from revenue.draw import position_svg

        run = self.game.best().run if self.game.step == "run" and self.game.ruleset.hints else None
        output.save_drawing(path, position_svg(self.game, run))
        output.say(f"The map is in {name_of(path)}.")
