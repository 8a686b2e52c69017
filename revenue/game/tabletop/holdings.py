"""Works out a written corporation's shares, president and place on the price chart."""

from collections.abc import Mapping
from itertools import islice

from revenue.errors import InputError
from revenue.game import market, shares
from revenue.game.actions import POOL, TREASURY
from revenue.game.presets import POOL_LIMIT, UNSOLD_AT_FLOAT, Ruleset
from revenue.game.state import PRESIDENT, Corporation, Holder, State
from revenue.game.table_format import WrittenCompany
from revenue.game.tabletop.remedies import remedy
from revenue.storage.reading import either
from revenue.text import short_name


def tenths(percent: int, place: str) -> int:
    if percent % 10:
        raise InputError(f"a share is 10%, so {percent}% is no number of shares", place)
    return percent // 10


def president_of(state: State, name: str, held: Mapping[int, int], named: int | None) -> int:
    most = max(held.values(), default=0)
    if most < 2:
        raise InputError("no player holds the 20% of the president's certificate", short_name(name))
    largest = [seat for seat, number in held.items() if number == most]
    who = either(map(state.label, largest))
    if named is None and len(largest) > 1:
        tie = f"{who} could be president, with {10 * most}% each"
        example = remedy(f", as in '{short_name(name)} {10 * most}%*'", "")
        raise InputError(f"{tie}; say who is{example}", short_name(name))
    if named is not None and named not in largest:
        own = f"{state.label(named)} holds {10 * held.get(named, 0)}%"
        raise InputError(
            f"{own} and cannot be president, since {who} holds {10 * most}%", short_name(name)
        )
    return largest[0] if named is None else named


def corporation_of(
    state: State, written: WrittenCompany, held: Mapping[int, int], gaps: list[str]
) -> Corporation:
    """`held` has the players' shares by seat. The president is in `state` already.

    What the line leaves open is added to `gaps`, and the result is then of no use.
    """
    name = written.name
    pool, treasury = _unsold(state, written, held)
    if written.pool and pool > POOL_LIMIT and not state.bankrupt:
        raise InputError(f"the pool holds {10 * pool}%, and its limit is 50%", short_name(name))
    cells = cells_of(state.rules, written)
    at_par = [cell for cell in cells if cell in market.PAR_CELLS.values()]
    # Only a corporation that has floated can have left its starting price.
    floated = treasury <= UNSOLD_AT_FLOAT or bool(written.operated) or not at_par
    operated = floated if written.operated is None else written.operated
    if not operated and at_par and (pool or treasury):
        cells = at_par
    if len(cells) > 1:
        rows = either(str(row + 1) for row, _ in cells)
        row = f"the row of its price {written.price} (row {rows} from the top)"
        gaps.append(f"{short_name(name)}: add {row}")
    if not floated and written.operated is None:
        unsold = f"players hold only {10 * sum(held.values())}%"
        gaps.append(
            f"{short_name(name)}: {unsold}, so add 'new' if it has not floated, or else 'operated'"
        )
    counts: dict[Holder, int] = {POOL: pool, TREASURY: treasury}
    counts.update(held.items())
    certificates = numbered(counts, state.presidents[name])
    return Corporation(cells[0], state.arrivals, certificates, floated, operated)


def numbered(counts: Mapping[Holder, int], president: int) -> dict[Holder, tuple[int, ...]]:
    """Each holder's certificates, from their ten shares."""
    singles = {**counts, president: counts[president] - 2}
    numbers = iter(range(1, 9))
    certificates = {holder: tuple(islice(numbers, count)) for holder, count in singles.items()}
    certificates[president] = (PRESIDENT, *certificates[president])
    return certificates


def _unsold(state: State, written: WrittenCompany, held: Mapping[int, int]) -> tuple[int, int]:
    """The shares in the pool and in the treasury, as `unaccounted` will have to confirm."""
    name = written.name
    pool, treasury = tenths(written.pool or 0, name), tenths(written.treasury or 0, name)
    rest = 10 - sum(held.values()) - pool - treasury
    if rest < 0:
        raise InputError(sum_text(state, written, held), short_name(name))
    return (pool, treasury + rest) if written.treasury is None else (pool + rest, treasury)


def unaccounted(state: State, written: WrittenCompany, held: Mapping[int, int]) -> str | None:
    """What to add if some shares are nobody's, since a player may have forgotten them.

    Where all players are at the certificate limit, the pool and the treasury have the rest
    between them, so one of the two tells the other.
    """
    pool, treasury = written.pool or 0, written.treasury or 0
    rest = 100 - 10 * sum(held.values()) - pool - treasury
    if not rest or (
        (written.pool is None) != (written.treasury is None)
        and state.shares(POOL, written.name) <= max(POOL_LIMIT, pool // 10)
        and all(shares.certificate_room(state, seat) == 0 for seat in state.solvent_from(0))
    ):
        return None
    unsold = f"'pool {pool + rest}%' or 'treasury {treasury + rest}%'"
    advice = f"give the other {rest}% to a player, " + remedy(
        f"or write {unsold}", "the pool or its treasury"
    )
    return f"{short_name(written.name)}: {sum_text(state, written, held)}; {advice}"


def sum_text(state: State, written: WrittenCompany, held: Mapping[int, int]) -> str:
    parts = [(state.label(seat), 10 * number) for seat, number in held.items()]
    parts += [("the pool", written.pool or 0), ("its treasury", written.treasury or 0)]
    listed = ", ".join(f"{who} {percent}%" for who, percent in parts if percent)
    return f"its shares add up to {sum(percent for _, percent in parts)}%: {listed}"


def cells_of(rules: Ruleset, written: WrittenCompany) -> list[market.Cell]:
    """Where on the chart the marker can be."""
    name, price, row = written.name, written.price, written.row
    if price is None:
        raise InputError("its share price is missing", short_name(name))
    if price in (220, 225):  # one cell, which the presets read differently
        price = rules.price_225
    chart = market.chart(rules)
    cells = [(r, prices.index(price)) for r, prices in enumerate(chart) if price in prices]
    if not cells:
        near = sorted({p for prices in chart for p in prices}, key=lambda p: abs(p - price))[:2]
        hint = either(map(str, sorted(near)))
        raise InputError(
            f"the chart has no price of {price}; did you mean {hint}?", short_name(name)
        )
    if row is None:
        return cells
    if all(r + 1 != row for r, _ in cells):
        rows = either(str(r + 1) for r, _ in cells)
        raise InputError(
            f"the price {price} is in row {rows} from the top, not in row {row}", short_name(name)
        )
    return [cell for cell in cells if cell[0] + 1 == row]
