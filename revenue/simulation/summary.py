"""What a batch of games shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from revenue.board.rules import MINORS, PHASES
from revenue.errors import InputError, a_type, expect
from revenue.simulation.estimates import Estimate, mean, share
from revenue.simulation.record import GameRecord
from revenue.storage.files import StrPath
from revenue.text.columns import columns_text

_LISTED_SEEDS = 20


class SeatSummary(NamedTuple):
    wins: Estimate  # as a share of the games; tied players split a win
    worth: Estimate


class MinorSummary(NamedTuple):
    price: Estimate
    worth: Estimate
    profit: Estimate


@dataclass(frozen=True, slots=True)
class Summary:
    """The estimates are from the finished games alone; without any, the mappings are empty."""

    finished: int
    unfinished: tuple[int, ...]  # seeds
    failed: tuple[int, ...]
    seats: Mapping[str, SeatSummary]
    minors: Mapping[str, MinorSummary]
    length: Mapping[str, Estimate]  # in "actions" and in "operating rounds"
    endings: Mapping[str, Estimate]
    phases: Mapping[str, Estimate]  # the share of games that ended in each
    kinds: Mapping[str, Estimate] = field(default_factory=dict)  # the wins of each kind of bot
    places: Mapping[int, SeatSummary] = field(default_factory=dict)  # by seat, if players rotated

    def __str__(self) -> str:
        counts = [f"Finished games: {self.finished}"]
        for kind, seeds in (("Unfinished", self.unfinished), ("Failed", self.failed)):
            if seeds:
                more = ", ..." if len(seeds) > _LISTED_SEEDS else ""
                listed = ", ".join(map(str, seeds[:_LISTED_SEEDS]))
                counts.append(f"{kind}: {len(seeds)} (seeds {listed}{more})")
        if not self.finished:
            return "\n".join(counts)
        counts.append("The ranges in brackets are 95% confidence intervals.")
        tables = (columns_text(rows, list(rows[0])) for rows in self._tables())
        return "\n\n".join(["\n".join(counts), *tables])

    def plot(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Draw the summary. The file's ending chooses among PNG, SVG and PDF."""
        from revenue.simulation.plot import save_plot

        if not self.finished:
            raise InputError("no game has finished, so there is nothing to plot")
        save_plot(self, path, overwrite)

    def _tables(self) -> list[list[dict[str, str]]]:
        places = {str(place + 1): seat for place, seat in self.places.items()}
        players = [
            [
                {title: name, "Wins": _percent(seat.wins), "Final worth": _number(seat.worth)}
                for name, seat in rows.items()
            ]
            for title, rows in (("Player" if places else "Seat", self.seats), ("Seat", places))
            if rows
        ]
        if 1 < len(self.kinds) < len(self.seats):
            players.append(
                [{"Bot": kind, "Wins": _percent(wins)} for kind, wins in self.kinds.items()]
            )
        columns = ("Price", "Worth", "Profit")
        minors = [
            {"Minor": name, **dict(zip(columns, map(_number, minor), strict=True))}
            for name, minor in self.minors.items()
        ]
        length = [{"Length": unit, "Mean": _number(n)} for unit, n in self.length.items()]
        endings = {**self.endings, **{f"in phase {name}": n for name, n in self.phases.items()}}
        ends = [{"Ending": name, "Games": _percent(part)} for name, part in endings.items()]
        return [*players, minors, length, ends]


def summarise(records: Iterable[GameRecord]) -> Summary:
    """Sum up the records of one batch."""
    if not isinstance(records, Iterable):
        raise InputError(f"expected the records of simulate, not {a_type(records)}", "records")
    everything = [expect(record, GameRecord, f"records[{i}]") for i, record in enumerate(records)]
    games = [record for record in everything if record.finished]
    names = _first_order(list(games[0].result)) if games else []
    if any(set(game.result) != set(names) or set(game.minors) != set(MINORS) for game in games):
        raise InputError("the records are not those of one batch")
    lengths = {"actions": [g.actions for g in games], "operating rounds": [g.rounds for g in games]}
    ends, phases = [game.end for game in games], [game.phase for game in games]
    endings = dict.fromkeys(["bank", "bankruptcy", *filter(None, ends)])
    seats = {name: _seat(games, [name] * len(games)) for name in names}
    rotated = any(list(game.result) != names for game in games)
    won: dict[str, float] = {}
    for name, seat in seats.items():
        kind = name.rpartition(" ")[0] or name
        won[kind] = won.get(kind, 0) + seat.wins.value * len(games)
    return Summary(
        len(games),
        tuple(r.seed for r in everything if not r.finished and r.error is None),
        tuple(r.seed for r in everything if r.error is not None),
        seats,
        {minor: _minor(games, minor) for minor in MINORS if games},
        {unit: mean(values) for unit, values in lengths.items() if games},
        {end: share(ends.count(end), len(ends)) for end in endings if games},
        {name: share(phases.count(name), len(phases)) for name in PHASES if name in phases},
        {kind: share(min(wins, len(games)), len(games)) for kind, wins in won.items()},
        {
            place: _seat(games, [list(game.result)[place] for game in games])
            for place in range(len(names) if rotated else 0)
        },
    )


def _first_order(names: list[str]) -> list[str]:
    """As the players were listed, before any rotation. The first one's name ends in 1."""
    first = next((seat for seat, name in enumerate(names) if name.endswith(" 1")), 0)
    return names[first:] + names[:first]


def _seat(games: list[GameRecord], names: list[str]) -> SeatSummary:
    """`names` has the player to count in each game."""
    worths = [game.result[name] for game, name in zip(games, names, strict=True)]
    wins = sum(
        1 / len(game.winners)
        for game, worth in zip(games, worths, strict=True)
        if worth == max(game.result.values())
    )
    return SeatSummary(share(wins, len(games)), mean(worths))


def _minor(games: list[GameRecord], minor: str) -> MinorSummary:
    sales = [game.minors[minor] for game in games]
    return MinorSummary(
        mean([sale.price for sale in sales]),
        mean([sale.worth for sale in sales]),
        mean([sale.worth - sale.price for sale in sales]),
    )


def _number(estimate: Estimate, scale: int = 1, unit: str = "") -> str:
    digits = 1 if scale == 1 and abs(estimate.value) < 30 else 0
    value, *ends = (f"{scale * n:.{digits}f}" for n in estimate if n is not None)
    return f"{value}{unit} ({' to '.join(ends)})" if ends else f"{value}{unit}"


def _percent(estimate: Estimate) -> str:
    return _number(estimate, 100, "%")
