"""What a company earns: the solver's figure today, and then a rate that grows as it builds."""

from revenue.compiled.jit import kernel, stage
from revenue.forecasting.interface import MINORS, NOBODY, RINGS, TYPES, Firm, Ledger
from revenue.forecasting.kernels.luck import BUILDING, LINKING, draw, spread, this_round

_USUAL_STANDING, _BEST_STANDING = 20, 32


@kernel
def one(train: int) -> int:
    """The fleet of one train."""
    return 1 << 8 * train


@kernel
def count_of(fleet: int, train: int) -> int:
    return fleet >> 8 * train & 255


@kernel
def shortest(fleet: int) -> int:
    """TYPES for an empty fleet."""
    train = 0
    while train < TYPES and not count_of(fleet, train):
        train += 1
    return train


@kernel
def longest(fleet: int) -> int:
    """-1 for an empty fleet."""
    train = -1
    while fleet:
        fleet >>= 8
        train += 1
    return train


@stage
def weight_of(ledger: Ledger, fleet: int) -> int:
    model, total, counted = ledger.model, 0, 0
    for train in range(longest(fleet), -1, -1):
        for _ in range(count_of(fleet, train)):
            total += model.weights[train] * (model.further[min(counted, 3) - 1] if counted else 100)
            counted += 1
    return total // 100


@kernel
def edge_of(ledger: Ledger, firm: Firm, fleet: int) -> int:
    if firm.survey != NOBODY:
        survey = ledger.surveys[firm.survey]
        for index in range(survey.count):
            if survey.priced[index].fleet == fleet:
                return survey.priced[index].edge
    return 0


@stage
def set_fleet(ledger: Ledger, firm: Firm, fleet: int) -> None:
    firm.fleet, firm.engines = fleet, fleet % 255  # the sum of its bytes
    firm.weight, firm.edge = weight_of(ledger, fleet), edge_of(ledger, firm, fleet)


@stage
def read_survey(ledger: Ledger, index: int) -> None:
    """Complete a company in the books at the start."""
    model, firm, survey = ledger.model, ledger.start.firms[index], ledger.surveys[index]
    earned = weight = 0
    for place in range(survey.count):
        priced = survey.priced[place]
        earned += priced.counts * priced.revenue
        weight += priced.counts * weight_of(ledger, priced.fleet)
    firm.rate = 100 * earned // max(weight, 1)
    for place in range(survey.count):
        priced = survey.priced[place]
        priced.edge = priced.revenue - firm.rate * weight_of(ledger, priced.fleet) // 100
    firm.members, firm.survey, firm.fresh = 1 << index, index, 100
    if index < MINORS:
        firm.promise = model.promises[index]
    else:
        firm.promise = survey.cities + firm.spare_tokens * model.city_to_come
    set_fleet(ledger, firm, firm.fleet)


@kernel
def revenue(ledger: Ledger, firm: Firm) -> int:
    earned = max(0, (firm.rate * firm.weight + firm.edge * firm.fresh) // 100)
    if not earned or not firm.pullman:
        return earned
    usual = ledger.model.pullman[ledger.now.table.phase]
    known = ledger.surveys[firm.survey].pullman if firm.survey != NOBODY else 0
    return earned + usual + ((known - usual) * firm.fresh // 100 if known else 0)


@kernel
def revenue_with(ledger: Ledger, firm: Firm, fleet: int) -> int:
    """With other trains, and no Pullman."""
    edge = edge_of(ledger, firm, fleet)
    return max(0, (firm.rate * weight_of(ledger, fleet) + edge * firm.fresh) // 100)


@kernel
def build(ledger: Ledger, index: int) -> None:
    """A turn's track and token."""
    model, table, firm = ledger.model, ledger.now.table, ledger.now.firms[index]
    part = 100 + ledger.board_luck + ledger.now.players[firm.owner].skill
    if index >= MINORS:
        part += (min(firm.promise, _BEST_STANDING) - _USUAL_STANDING) * model.city_part // 100
        firm.rate += (model.top[table.phase] * part // 100 - firm.rate) * model.pull // 100
        if firm.spare_tokens:
            firm.spare_tokens -= 1
            firm.rate += model.token_gain
    elif table.clock:
        top = model.minor_top[table.phase] * part * firm.promise // 10_000
        firm.rate += (top - firm.rate) * model.minor_pull // 100
    else:
        firm.rate = max(firm.rate, model.opening * part * firm.promise // 10_000)
        firm.turns, firm.fresh = 1, 0  # it lays two tiles, on a map that had none
    wobble = spread(ledger, BUILDING, this_round(ledger, index), model.wobble)
    firm.rate += firm.rate * wobble // 100
    firm.turns += 1
    firm.fresh = firm.fresh * model.lasting // 100


@kernel
def links(ledger: Ledger, minor: int) -> int:
    """A bit for each company that the minor is connected to by now."""
    pace = ledger.model.linking * (50 + draw(ledger, LINKING, minor, 101))
    ring = min(RINGS - 1, ledger.now.firms[minor].turns * pace // 10_000)
    return ledger.surveys[minor].rings[ring]


@kernel
def take_over_track(ledger: Ledger, firm: Firm, minor: int) -> None:
    """A minor's city becomes the corporation's home, or a further token."""
    model, source = ledger.model, ledger.now.firms[minor]
    if not firm.spare_tokens:
        return
    if firm.spare_tokens == ledger.rules.tokens:
        firm.survey, firm.rate = minor, source.rate
        firm.turns, firm.fresh = source.turns, source.fresh
    else:
        firm.rate = max(firm.rate, source.rate) + model.merger_gain
    firm.members |= 1 << minor
    firm.spare_tokens -= 1
    firm.promise += ledger.surveys[minor].cities - model.city_to_come


@kernel
def take_free_city(ledger: Ledger, firm: Firm) -> None:
    firm.rate = ledger.model.top[ledger.now.table.phase] * ledger.model.newcomer // 100
    firm.survey = NOBODY
    firm.spare_tokens -= 1


@kernel
def raise_values(ledger: Ledger) -> None:
    """Off-board areas and bonuses rise with phase 5."""
    for index in range(len(ledger.now.firms)):
        firm = ledger.now.firms[index]
        firm.rate += firm.rate * ledger.model.late_gain // 100
