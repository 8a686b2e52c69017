"""Which device plays which seat of a served game, and all else that outlasts the server."""

from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import Literal, NamedTuple

from msgspec import DecodeError, Struct, field, json

from revenue.errors import InputError
from revenue.game.game import Game
from revenue.storage.files import failure, place_of, read_start, write_file
from revenue.text import and_text
from revenue.web.api.records import digest

Role = Literal["seats", "score", "watch"]


class Step(Struct, frozen=True):
    """A change to the game that a device asks for."""

    kind: Literal["action", "undo", "redo", "bot"]
    action: str = ""  # also the one that a bot asks about
    answers: tuple[bool, ...] = ()  # to a bot's earlier questions


class Question(Struct):
    """A step that waits until the seats in `waiting` have agreed."""

    id: str
    asker: str | None  # a device, or None for a bot
    step: Step
    waiting: list[int]


class News(Struct):
    id: str
    text: str
    cause: str  # the device that knows already


class Moves(NamedTuple):
    """A game's moves so far, in few bytes."""

    length: int
    digest: str

    @classmethod
    def of(cls, game: Game, length: int | None = None) -> "Moves":
        actions = game.actions[:length]
        setup = (game.players, game.rules, game.options, game.table)
        return cls(len(actions), digest(repr((setup, *map(str, actions)))))


def new_id() -> str:
    return token_hex(10)


class Seating(Struct):
    """A device is known by a random name that it has given itself, and that no other one sees."""

    players: tuple[str, ...]
    version: int = 1
    key: str = field(default_factory=new_id)  # of the link, on a network
    moves: Moves = Moves(0, "")
    # New at each change of the game, also at an undo, so no request fits the game twice.
    moment: str = field(default_factory=new_id)
    bots: list[str | None] = []
    holders: dict[int, str] = {}
    scorer: str | None = None
    watchers: list[str] = []
    question: Question | None = None
    news: News | None = None
    done: list[str] = []  # the latest requests
    movers: dict[int, str] = {}  # the devices that made the latest moves, by the move's id
    furthest: str = ""  # the saved game before the first undo
    redos: list[int] = []  # how many of its moves each redo leads to, the next one last

    def is_bot(self, seat: int) -> bool:
        return any(self.bots[seat : seat + 1])

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if not self.is_bot(seat)]

    def role(self, device: str) -> Role | None:
        if device == self.scorer:
            return "score"
        if self.held_by(device):
            return "seats"
        return "watch" if device in self.watchers else None

    def held_by(self, device: str | None) -> list[int]:
        return sorted(seat for seat, holder in self.holders.items() if holder == device)

    def answered_by(self, device: str) -> list[int]:
        """A seat that nobody has taken falls to the scorer, or else to devices without a role."""
        has_rest = device == self.scorer if self.scorer else self.role(device) is None
        rest = [seat for seat in self.people if seat not in self.holders] if has_rest else []
        return self.held_by(device) or rest

    def played_by(self, device: str) -> list[int]:
        return self.people if device == self.scorer else self.answered_by(device)

    def release(self, device: str) -> None:
        self.holders = {seat: held for seat, held in self.holders.items() if held != device}
        self.watchers = [watcher for watcher in self.watchers if watcher != device]
        if self.scorer == device:
            self.scorer = None

    def tell(self, text: str, cause: str) -> None:
        self.news = News(new_id(), text, cause)

    def names(self, seats: list[int]) -> str:
        return and_text(self.players[seat] for seat in seats)

    @classmethod
    def load(cls, path: Path) -> "Seating | None":
        with suppress(InputError, DecodeError):
            return json.decode(read_start(path), type=cls)
        return None

    def save(self, path: Path) -> None:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the key
        except OSError as error:
            raise InputError(failure("made", error), place_of(path.parent)) from None
        write_file(path, json.encode(self))
