"""Works out a written corporation's shares, president and place on the price chart."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from revenue.errors import InputError
from revenue.game import market
from revenue.game.actions import POOL, TREASURY
from revenue.game.presets import POOL_LIMIT, Ruleset
from revenue.game.state import PRESIDENT, Corporation, Holder, State
from revenue.game.written import WrittenCompany
from revenue.reading import either

_UNSOLD_AT_FLOAT = 5
_USUAL_ROW = 2  # most markers start there, or reach it as they rise


@dataclass(slots=True)
class Guesses:
    """What the corporations' lines left open. Each kind makes one warning."""

    rows: list[str] = field(default_factory=list)
    treasuries: list[str] = field(default_factory=list)

    def warnings(self) -> Iterator[str]:
        if self.treasuries:
            unheld = ", ".join(self.treasuries)
            yield f"nobody is said to hold {unheld}; taken to be in the treasury, not in the pool"
        if self.rows:
            why = "it decides the order at equal prices, and how a price moves at the chart's edge"
            yield f"a price's row is not given ({why}); taken: {', '.join(self.rows)}"


def tenths(percent: int, place: str) -> int:
    if percent % 10:
        raise InputError(f"a share is 10%, so {percent}% is no number of shares", place)
    return percent // 10


def president_of(state: State, name: str, held: Mapping[int, int], named: int | None) -> int:
    most = max(held.values(), default=0)
    if most < 2:
        raise InputError("no player holds the 20% of the president's certificate", name)
    largest = [seat for seat, number in held.items() if number == most]
    who = either(map(state.label, largest))
    if named is None and len(largest) > 1:
        tie = f"{who} could be president, with {10 * most}% each"
        raise InputError(f"{tie}; say who is, as in '{name} {10 * most}%*'", name)
    if named is not None and named not in largest:
        own = f"{state.label(named)} holds {10 * held.get(named, 0)}%"
        raise InputError(f"{own} and cannot be president, since {who} holds {10 * most}%", name)
    return largest[0] if named is None else named


def corporation_of(
    state: State, written: WrittenCompany, held: Mapping[int, int], guesses: Guesses
) -> Corporation:
    """`held` has the players' shares by seat. The president is in `state` already."""
    name = written.name
    pool, treasury = _unsold(state, written, held)
    if pool > POOL_LIMIT and not state.bankrupt:
        raise InputError(f"the pool holds {10 * pool}%, and its limit is 50%", name)
    cells = _cells(state.rules, written)
    at_par = [cell for cell in cells if cell in market.PAR_CELLS.values()]
    # Only a corporation that has floated can have left its starting price.
    floated = treasury <= _UNSOLD_AT_FLOAT or bool(written.operated) or not at_par
    operated = floated if written.operated is None else written.operated
    if not operated and at_par and (pool or treasury):
        cells = at_par
    cell = min(cells, key=lambda cell: abs(cell[0] - _USUAL_ROW))
    if len(cells) > 1:
        guesses.rows.append(f"{name} in row {cell[0] + 1}")
    if floated and treasury and written.pool is None and written.treasury is None:
        guesses.treasuries.append(f"{10 * treasury}% of {name}")
    counts: dict[Holder, int] = {POOL: pool, TREASURY: treasury}
    counts.update(held.items())
    counts[state.presidents[name]] -= 2
    numbers = iter(range(1, 9))
    certificates = {
        holder: (PRESIDENT,) * (holder == state.presidents[name])
        + tuple(next(numbers) for _ in range(count))
        for holder, count in counts.items()
    }
    return Corporation(cell, state.arrivals, certificates, floated, operated)


def _unsold(state: State, written: WrittenCompany, held: Mapping[int, int]) -> tuple[int, int]:
    """The shares in the pool and in the treasury. What is not accounted for is the treasury's."""
    name = written.name
    parts = {state.label(seat): number for seat, number in held.items() if number}
    given = {"the pool": written.pool, "its treasury": written.treasury}
    unsold = {where: tenths(part, name) for where, part in given.items() if part is not None}
    rest = 10 - sum(held.values()) - sum(unsold.values())
    if rest < 0 or (rest and len(unsold) == 2):
        listed = ", ".join(f"{who} {10 * n}%" for who, n in (*parts.items(), *unsold.items()) if n)
        raise InputError(f"its shares add up to {100 - 10 * rest}%: {listed}", name)
    if written.treasury is None:
        return unsold.get("the pool", 0), rest
    return unsold.get("the pool", rest), unsold["its treasury"]


def _cells(rules: Ruleset, written: WrittenCompany) -> list[market.Cell]:
    """Where on the chart the marker can be."""
    name, price, row = written.name, written.price, written.row
    if price is None:
        raise InputError("its share price is missing", name)
    if price in (220, 225):  # one cell, which the presets read differently
        price = rules.price_225
    chart = market.chart(rules)
    cells = [(r, prices.index(price)) for r, prices in enumerate(chart) if price in prices]
    if not cells:
        near = sorted({p for prices in chart for p in prices}, key=lambda p: abs(p - price))[:2]
        hint = either(map(str, sorted(near)))
        raise InputError(f"the chart has no price of {price}; did you mean {hint}?", name)
    if row is None:
        return cells
    if all(r + 1 != row for r, _ in cells):
        rows = either(str(r + 1) for r, _ in cells)
        raise InputError(f"the price {price} is in row {rows} from the top, not in row {row}", name)
    return [cell for cell in cells if cell[0] + 1 == row]
