"""The rest of the turn: what each train adds, what will rust, and what each dividend leaves."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from revenue.analysis.advise.options import DividendOption, RivalLoss, Rusting, TrainOffer
from revenue.board.phases import trains_in_phase
from revenue.board.rules import COMPANIES, MINORS, PHASES, PULLMAN
from revenue.building.trains import Depot, Fleet, engines
from revenue.game import depot, trials
from revenue.game.payouts import payouts
from revenue.game.turn import Turn
from revenue.routes.variations import Pricer, Variation


def offers(
    turn: Turn, pricer: Pricer, built: Variation, revenue: int, cost: int
) -> Iterator[TrainOffer]:
    """On the board `built`, which has cost `cost` and earns `revenue` with today's trains."""
    shop, today = Depot(turn), Fleet.of(turn)
    for train in shop.on_sale(today) if turn.step != "over" else ():
        fleet = shop.buy(today, train)
        result = pricer.result(built._replace(trains=fleet.trains, phase=fleet.phase))
        yield TrainOffer(
            train=train,
            revenue=result.revenue,
            gain=result.revenue - revenue,
            cost=fleet.paid,
            optimal=result.optimal,
            trains=fleet.trains,
            phase=fleet.phase,
            obstacle=_obstacle(shop, train, revenue, cost),
            discards=fleet.discards,
            rusts=fleet.rusts,
            rivals=tuple(_rival_losses(turn, pricer, built, fleet.phase)),
        )


def _rival_losses(turn: Turn, pricer: Pricer, built: Variation, phase: str) -> Iterator[RivalLoss]:
    board, game = turn.position, turn.game
    others = (name for name in COMPANIES if name in board.companies and name != turn.company)
    for name in others if phase != board.phase else ():
        had = board.companies[name].trains
        left = trains_in_phase(had, phase, name, board.rules)
        spare = turn.rules.weakest(left, -turn.rules.train_room(phase, name, left))
        if left == had and not spare:
            continue
        kept = tuple((Counter(left) - Counter(spare)).elements())
        today = built._replace(runner=name)
        revenue = pricer.result(today._replace(trains=kept, phase=phase)).revenue
        yield RivalLoss(
            company=name,
            player=game.company(name).president.name if game and name in game.companies else None,
            loses=tuple((Counter(had) - Counter(left)).elements()),
            trains=left,
            over_limit=len(spare),
            revenue=revenue,
            gain=revenue - pricer.result(today).revenue,
        )


def _obstacle(shop: Depot, train: str, revenue: int, cost: int) -> str | None:
    turn = shop.turn
    if not shop.open:
        return f"{turn.label} is past its train step"
    if train == PULLMAN and not turn.trains:
        return f"{turn.label} has no train"
    if train == PULLMAN and turn.owes_train:
        return f"{turn.label} has given up its Pullman, and must buy a train first"
    if not shop.has_room(Fleet.of(turn), train):
        return f"{turn.label} is at its train limit"
    if turn.game is None or (cash := shop.budget(revenue)) is None:
        return None
    if trials.can_pay(turn.game, train, cash - cost):
        return None
    return f"{turn.label} {'has' if cash - cost == turn.cash else 'will have'} only {cash - cost}"


def rusting(turn: Turn, pricer: Pricer, built: Variation) -> Iterator[Rusting]:
    """The soonest first."""
    shop, trains = Depot(turn), turn.trains
    for name, phase in PHASES.items() if turn.step != "over" else ():
        if name > turn.position.phase and phase.rusts in trains:
            trains = tuple(train for train in trains if train != phase.rusts)
            first = shop.next_new(Fleet.of(turn))
            between = (t for t in takewhile(name.__ne__, PHASES) if t >= first)
            sales = None if turn.game is None else sum(shop.left[t] or 0 for t in between)
            left = pricer.result(built._replace(trains=trains)).revenue if engines(trains) else 0
            yield Rusting(train=phase.rusts, by=name, sales_before=sales, revenue=left)


def dividends(turn: Turn, revenue: int, cost: int) -> Iterator[DividendOption]:
    """By the engine's own step. `revenue` and `cost` are the best option's, until it has run."""
    before, name = turn.game, turn.company
    if before is None or name in MINORS or turn.step not in ("track", "token", "run", "dividend"):
        return
    if turn.step == "dividend" and before.turn:
        revenue = before.turn.revenue
    next_train, old = Depot(turn).next_to_own(Fleet.of(turn)), before.corporation(name)
    needed = depot.list_price(next_train) if next_train else 0
    holders = [before.player(seat) for seat, held in enumerate(old.holdings) if held]
    for kind, paid, kept, per_share, price in payouts(before, revenue) if revenue else ():
        assert per_share is not None and price is not None
        yield DividendOption(
            kind=kind,
            revenue=revenue,
            per_share=per_share,
            players={player.name: paid[player.seat] for player in holders},
            player_cash={player.name: player.cash + paid[player.seat] for player in holders},
            cash=old.cash + kept - cost,
            price=price,
            price_change=price - old.price,
            next_train=next_train,
            lacking=max(0, needed - old.cash - kept + cost),
        )
