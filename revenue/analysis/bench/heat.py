"""Heat maps: what a token in each city would add for a company, and where track pays most."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any, Literal

from revenue.analysis.plan.text import city_label, moves_text
from revenue.analysis.records import Record, with_warnings
from revenue.analysis.subject import Subject
from revenue.board import reach
from revenue.board.hexes import HEXES, Token
from revenue.board.names import token_text
from revenue.board.position import Position
from revenue.board.rules import company_label
from revenue.building.builds import Build, Builder
from revenue.building.problem import Problem
from revenue.building.trains import engines, first_fleet
from revenue.draw import position_svg
from revenue.draw.marks import Mark, marked
from revenue.errors import InputError, quote
from revenue.game.game import Game
from revenue.game.turn import Turn
from revenue.progress import report
from revenue.routes.solve import DEFAULT_TIME_LIMIT, seconds_allowed, warm_up
from revenue.routes.variations import Pricer, Variation
from revenue.storage.reading import read_word, suggestion
from revenue.text import capital
from revenue.text.columns import columns_text

HeatKind = Literal["tokens", "track"]
HEAT_KINDS: tuple[HeatKind, ...] = ("tokens", "track")


@dataclass(frozen=True, slots=True, kw_only=True)
class HeatSpot(Record):
    """A city with a token of the company, or a hex with its best tile."""

    place: str  # a city, such as `A10-1`, or a hex
    gain: int
    tiles: dict[str, str]  # on a map of track: one, or two where only both together pay
    cost: int
    obstacle: str | None  # why the company cannot do it in one turn


@dataclass(frozen=True, slots=True, kw_only=True)
class HeatMap(Record):
    position: Position = field(repr=False)
    company: str
    kind: HeatKind
    trains: tuple[str, ...]  # its own, or those that it is expected to buy if it has none
    base: int
    optimal: bool  # if not, time ran out, and a gain may be wrong
    spots: tuple[HeatSpot, ...]  # the highest gain first

    def to_dict(self) -> dict[str, Any]:
        return with_warnings(Record.to_dict(self), self.position)

    def to_svg(self) -> str:
        """The map, with each hex shaded by its gain."""
        hollow = "a token cannot go there now" if self.kind == "tokens" else "it takes two tiles"
        marks, caption = heat_marks(self), self.title()
        if not all(mark.firm for mark in marks):
            caption += f" A dashed mark means that {hollow}."
        picture = position_svg(self.position, company=self.company, caption=caption)
        return marked(picture, marks, veil=True)

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        rows = [
            {
                "Place": city_label(spot.place),
                **({"Build": moves_text(spot.tiles, None)} if self.kind == "track" else {}),
                "Note": spot.obstacle,
                "Gain": f"{spot.gain:+}",
                **({"Cost": spot.cost} if self.kind == "track" else {}),
            }
            for spot in self.spots
            if spot.gain > 0
        ]
        left = 3 if self.kind == "track" else 2
        table = columns_text(rows, list(rows[0]), left) if rows else "Nothing adds to its best run."
        doubt = "" if self.optimal else "\nTime ran out, so these figures are not proved."
        return f"{self.title()}\n\n{table}{doubt}"

    # The method below serves the package itself and is not public.

    def title(self) -> str:
        what = "a token in each city" if self.kind == "tokens" else "the best tile on each hex"
        who, trains = capital(company_label(self.company)), "+".join(self.trains) or "no train"
        earns = (
            "earns" if self.trains == self.position.companies[self.company].trains else "would earn"
        )
        return f"{who} {earns} {self.base} with {trains}. This is what {what} would add."


def heat_map(
    subject: Position | Game | Subject,
    kind: HeatKind = "tokens",
    company: str | None = None,
    *,
    trains: str | Iterable[str | int] | None = None,
    phase: str | int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> HeatMap:
    """What a company's best run would gain by a token in each city, or by a tile on each hex."""
    turn = Subject.of(subject, company, trains, phase).turn()
    return heat_of(turn, read_heat_kind(kind), seconds_allowed(time_limit))


def read_heat_kind(value: object) -> HeatKind:
    word = read_word(value, "kind")
    for kind in HEAT_KINDS:
        if kind == word.lower():
            return kind
    raise InputError(f"unknown heat map {quote(word)}{suggestion(word, HEAT_KINDS)}", "kind")


def heat_of(turn: Turn, kind: HeatKind, seconds: float) -> HeatMap:
    position, company = turn.position, turn.company
    if not engines(turn.trains):
        likely = first_fleet(turn)
        position = position.with_phase(likely.phase).with_trains(company, likely.trains)
    warm_up()
    gains = _Gains(Pricer(position, company, perf_counter() + seconds))
    found = _tokens(position, company, gains) if kind == "tokens" else _track(turn, gains)
    spots = sorted(found, key=lambda spot: (-spot.gain, spot.obstacle is not None, spot.cost))
    return HeatMap(
        position=turn.position,
        company=company,
        kind=kind,
        trains=position.companies[company].trains,
        base=gains.base,
        spots=tuple(spots),
        optimal=gains.optimal,
    )


def heat_marks(heat: HeatMap) -> list[Mark]:
    """One for each hex that gains: its best city, where it has several."""
    marks: dict[str, Mark] = {}
    for spot in (spot for spot in heat.spots if spot.gain > 0):
        hex_id, label = spot.place.partition("-")[0], f"{spot.gain:+}"
        move = moves_text(spot.tiles, None if spot.tiles else spot.place)
        meaning = f"{label}: {move}" + (f" ({spot.obstacle})" if spot.obstacle else "")
        firm = len(spot.tiles) == 1 or not spot.obstacle
        marks.setdefault(hex_id, Mark(hex_id, label, meaning, spot.gain / heat.spots[0].gain, firm))
    return list(marks.values())


class _Gains:
    def __init__(self, pricer: Pricer) -> None:
        self.pricer, self.base, self.optimal = pricer, 0, True
        self.base = self.confirmed(Variation())

    def confirmed(self, variation: Variation) -> int:
        result = self.pricer.result(variation)
        self.optimal &= result.optimal
        return max(0, result.revenue - self.base)

    def by_key(self, builds: Iterable[Build]) -> dict[int, int]:
        asked = {build.key: Variation(build.tiles) for build in builds}
        prices = self.pricer.prices(asked.values())
        self.optimal &= all(price.optimal for price in prices)
        return {key: price.revenue - self.base for key, price in zip(asked, prices, strict=True)}


def _tokens(position: Position, company: str, gains: _Gains) -> Iterator[HeatSpot]:
    """A full city is priced as if it had one slot more, which shows what its tokens deny."""
    own = {city.hex for city in position.companies[company].tokens}
    free, legal = reach.free_cities(position), reach.legal_tokens(position, company)
    reached = reach.reach(position, company).nodes
    hexes = [h for h, place in HEXES.items() if place.kind == "city" and h not in own]
    for done, hex_id in enumerate(hexes):
        report("Pricing tokens", done, len(hexes))
        for city in (Token(hex_id, index) for index in range(len(position.centres(hex_id)))):
            obstacle = (
                "full" if city not in free else "not reached" if city not in reached else None
            )
            yield HeatSpot(
                place=token_text(city, position.tiles),
                gain=gains.confirmed(Variation(tokens=(city,))),
                tiles={},
                cost=0,
                obstacle=obstacle or (None if city in legal else "no token left"),
            )


def _track(turn: Turn, gains: _Gains) -> Iterator[HeatSpot]:
    """A pair counts for a hex if it gains more than the two apart, and twice what the hex does."""
    problem = Problem.of(turn._replace(lays=1), 1)
    builder = Builder(replace(problem, cash=None, barred=frozenset()))
    singles = builder.lays(builder.blank)
    beside = ((first, first.surroundings() & ~first.changed) for first in singles)
    pairs = [pair for first, among in beside for pair in builder.lays(first, among, useful=True)]
    report("Pricing tiles")
    gain = gains.by_key([*singles, *pairs])
    best: dict[str, Build] = {}
    for build in sorted(singles, key=lambda build: (-gain[build.key], -build.total)):
        best.setdefault(build.tiles[0][0], build)
    alone = {hex_id: gain[build.key] for hex_id, build in best.items()}
    for build in sorted(pairs, key=lambda build: (-gain[build.key], -build.total)):
        apart = {hex_id: alone.get(hex_id, 0) for hex_id, _ in build.tiles}
        for hex_id, own in apart.items():
            taken = hex_id in best and len(best[hex_id].tiles) > 1
            if not taken and gain[build.key] > max(sum(apart.values()), 2 * own):
                best[hex_id] = build
    for hex_id, build in sorted(best.items()):
        minors = [minor for place, _ in build.tiles if (minor := turn.consent_for(place))]
        notes = ["takes two tiles"] if len(build.tiles) > 1 else []
        notes += [f"reserved for {company_label(minor)}" for minor in minors]
        yield HeatSpot(
            place=hex_id,
            gain=gain[build.key] and gains.confirmed(Variation(build.tiles)),
            tiles={place: str(laid) for place, laid in build.tiles},
            cost=-build.total,
            obstacle=", ".join(notes) or None,
        )
