"""Seeded batches of whole games."""

from collections.abc import Generator, Iterable
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import SupportsIndex

from revenue.board.rules import DEFAULT_RULES
from revenue.bots.bot import play_out
from revenue.bots.kinds import KINDS, Maker, read_kind
from revenue.errors import InputError, RevenueError, a_type, quote
from revenue.game.game import Game
from revenue.game.presets import STARTING_CASH
from revenue.progress import part
from revenue.simulation import folder
from revenue.simulation.record import GameRecord
from revenue.storage.files import StrPath
from revenue.text import printable

MAX_GAMES = 1_000_000
MAX_SEED = 10**15


def simulate(
    games: int,
    players: int | Iterable[str | Maker] = 4,
    *,
    seed: int = 0,
    rules: str = DEFAULT_RULES,
    options: Iterable[str] = (),
    jobs: int | None = 1,
    scheduler: str | None = None,
    out: StrPath | None = None,
    rotate: bool = False,
) -> Generator[GameRecord, None, None]:
    """Play games with the seeds `seed`, `seed + 1` and so on, and yield their records in order.

    `players` is a number of sensible bots, or for each seat a kind's name or a function from a
    seed to a Bot. `jobs` is the number of processes (None for one on each core), and `scheduler`
    the address of a Dask cluster. Games that the folder `out` already holds are not played again.
    With `rotate` the players move on by one seat from each seed to the next.
    """
    for place, number in (("games", games), ("seed", seed), ("jobs", 1 if jobs is None else jobs)):
        if not isinstance(number, SupportsIndex):
            raise InputError(f"expected a whole number, not {a_type(number)}", place)
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"must be from 1 to {MAX_GAMES}, not {quote(games)}", "games")
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"must be from 0 to {MAX_SEED}, not {quote(seed)}", "seed")
    if jobs is not None and jobs < 1:
        raise InputError(f"must be 1 or more, not {quote(jobs)}", "jobs")
    seats = _read_seats(players)
    names = [f"{name.rpartition(':')[2][:80]} {n}" for n, (name, _) in enumerate(seats, 1)]
    opening = Game.new(names, rules=rules, options=options)
    settings: folder.Settings = {
        "players": [name for name, _ in seats],
        "rules": opening.rules,
        "options": list(opening.options),
    }
    if rotate:
        settings["rotate"] = True
    player = _GamePlayer(opening, tuple(maker for _, maker in seats), out is not None, rotate)
    return _records(player, range(seed, seed + games), jobs, scheduler, out, settings)


def _read_seats(players: int | Iterable[str | Maker]) -> list[tuple[str, Maker]]:
    if isinstance(players, int):
        if players not in STARTING_CASH:
            raise InputError(f"a game has 2 to 6 players, not {quote(players)}", "players")
        players = ["sensible"] * players
    elif not isinstance(players, Iterable):
        raise InputError(f"expected a number or a list of bots, not {a_type(players)}", "players")
    known = {maker: kind for kind, maker in KINDS.items()}
    seats = []
    for player in players.split(",") if isinstance(players, str) else players:
        maker = KINDS[read_kind(player, "players")] if isinstance(player, str) else player
        if not callable(maker):
            raise InputError(f"expected a kind of bot or a class, not {quote(maker)}", "players")
        name = getattr(maker, "__name__", type(maker).__name__)
        seats.append((known.get(maker, f"{getattr(maker, '__module__', '')}:{name}"), maker))
    return seats


@dataclass(frozen=True)
class _GamePlayer:
    """All that a worker needs to play a game, but for the seed."""

    opening: Game
    makers: tuple[Maker, ...]
    saves: bool
    rotate: bool

    def __call__(self, seed: int) -> tuple[GameRecord, str]:
        names, count = self.opening.players, len(self.makers)
        shift = seed if self.rotate else 0
        order = [(seat - shift) % count for seat in range(count)]
        game = Game.new(
            [names[i] for i in order], rules=self.opening.rules, options=self.opening.options
        )
        try:
            play_out(game, [self.makers[i](10 * seed + seat) for seat, i in enumerate(order)])
        except (Exception, SystemExit) as error:  # a bot's `sys.exit` ends only its own game
            where = f"at action {game.next_id}: {_cause(error)}"
            return GameRecord(seed, actions=game.last_id, error=where), ""
        return GameRecord.of(seed, game), game.to_json() + "\n" if self.saves else ""


def _cause(error: BaseException) -> str:
    kind = "" if isinstance(error, RevenueError) else f"{type(error).__name__}: "
    return printable(f"{kind}{error}")


def _records(
    player: _GamePlayer,
    seeds: range,
    jobs: int | None,
    scheduler: str | None,
    out: StrPath | None,
    settings: folder.Settings,
) -> Generator[GameRecord, None, None]:
    from revenue.batch import BatchError, run_batch

    with nullcontext() if out is None else folder.opened(out, settings) as kept:
        done = {seed: record for seed in seeds if kept and (record := kept.record(seed))}
        missing = (seed for seed in seeds if seed not in done)
        with closing(run_batch(player, missing, jobs=jobs, scheduler=scheduler)) as outcomes:
            for seed in seeds:
                if seed in done:
                    yield done[seed]
                    continue
                try:
                    with part("Playing games", seeds.index(seed), len(seeds)):
                        outcome = next(outcomes)
                except BatchError as error:
                    raise InputError(printable(str(error)), "scheduler") from None
                if outcome.error is not None:
                    yield GameRecord(seed, error=_cause(outcome.error))
                    continue
                record, saved = outcome.result()
                if kept and saved:
                    kept.keep(record, saved)
                yield record
