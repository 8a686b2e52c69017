"""The moves that are worth comparing, among the many that are legal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import MINORS, PHASES, PULLMAN
from revenue.building.earnings import board_of, word
from revenue.forecasting.comparing import Line, after
from revenue.game.actions import (
    BANK,
    POOL,
    Action,
    BuyTrain,
    Close,
    Exchange,
    Par,
    Pass,
    PlaceToken,
    Redeem,
    Sell,
)
from revenue.game.depot import list_price
from revenue.game.market import PAR_CELLS
from revenue.game.presets import FLOAT
from revenue.game.queries import GameView

_MOST_TRADES = 6
_MOST_MINORS = 3  # that count toward floating, beside the president's certificate


def candidates(game: GameView, actions: Sequence[Action] | None = None) -> list[Line]:
    """Among `actions`, by default all legal ones. None needs another player's consent.

    There are none for bids, track, runs and a home without a minor. What those are worth lies in
    track that is still to be laid, which the ledger does not see.
    """
    if game.finished or game.step in ("auction", "track", "run"):
        return []
    moves = list(game.legal_actions() if actions is None else actions)
    if game.step == "shares":
        plain = [move for move in moves if not isinstance(move, Par | Sell)]
        return [*((move,) for move in (*plain, *_blocks(game, moves))), *foundings(game, moves)]
    if game.step == "train":
        moves = _train_moves(game, moves)
    elif game.step == "issue":
        redeemed = [move for move in moves if isinstance(move, Redeem)]
        moves = [move for move in moves if move not in redeemed[1:-1]]
    elif game.step == "home":
        moves = [move for move in moves if not isinstance(move, PlaceToken)]
    elif game.step == "exchange":
        # A minor that gets nothing goes last, as a merger may yet connect it.
        paying: list[Action] = [
            move for move in moves if isinstance(move, Exchange) and move.source
        ]
        closing: list[Action] = [move for move in moves if isinstance(move, Close | Pass)]
        moves = paying or closing[:1] or moves
    return [(move,) for move in moves]


def _blocks(game: GameView, moves: Sequence[Action]) -> list[Sell]:
    """Of each corporation the smallest sale and the largest, and the one that leaves one share."""
    sales, blocks = [move for move in moves if isinstance(move, Sell)], []
    for name in dict.fromkeys(sale.corporation for sale in sales):
        sizes = [sale.shares for sale in sales if sale.corporation == name]
        all_but_one = game.corporation(name).holdings[game.seat_in_turn] - 1
        blocks += [Sell(name, size) for size in sizes if size in (sizes[0], sizes[-1], all_but_one)]
    return blocks


def foundings(game: GameView, moves: Sequence[Action], name: str | None = None) -> list[Line]:
    """At the highest price at which the player can float alone: from cash, and by selling too."""
    me = game.player(game.seat_in_turn)
    unfloated = any(not game.corporation(own).floated for own in me.presidencies)
    if not game.bank.unfounded or unfloated or Pass() not in moves:
        return []
    blocks = {
        sale.corporation: sale
        for sale in moves
        if isinstance(sale, Sell) and sale.corporation not in me.presidencies
    }
    prices = {other: game.corporation(other).price for other in blocks}
    raised = sum(sale.shares * prices[other] for other, sale in blocks.items())
    shares, lines = FLOAT - _largest_group(game, me.minors), list[Line]()
    for means in (me.cash, me.cash + raised):
        price = max((price for price in PAR_CELLS if shares * price <= means), default=0)
        lacking, crowded = 2 * price - me.cash, me.certificates + 1 - me.certificate_limit
        sales = []
        for other in sorted(blocks, key=lambda other: _yield(game, other)):
            count = min(blocks[other].shares, max(-(-lacking // prices[other]), crowded))
            if count > 0:
                sales.append(Sell(other, count))
                lacking, crowded = lacking - count * prices[other], crowded - count
        par = Par(name or game.bank.unfounded[0], price)
        if price and par in (after(game, sales).legal_actions() if sales else moves):
            lines.append((*sales, par))
    return list(dict.fromkeys(lines))


def _yield(game: GameView, name: str) -> int:
    corporation = game.corporation(name)
    return 100 * board_of(game.board).revenue(name, word(corporation.trains)) // corporation.price


def _largest_group(game: GameView, minors: Sequence[str]) -> int:
    """How many of the minors could go into one new corporation."""
    if PHASES[game.phase].late:
        return 0
    board = board_of(game.board)
    sizes = (1 + sum(home in board.links(other) for other in minors) for home in minors)
    return min(max(sizes, default=0), _MOST_MINORS)


def _train_moves(game: GameView, moves: Sequence[Action]) -> list[Action]:
    offers = [m for m in moves if isinstance(m, BuyTrain) and m.source not in (BANK, POOL)]
    sales = {sale.corporation: sale for sale in moves if isinstance(sale, Sell)}
    others = [move for move in moves if move not in offers and not isinstance(move, Sell)]
    own = [offer for offer in offers if game.seat_of(str(offer.source)) == game.acting]
    trades = sorted(_trades(game, own, forced=Pass() not in moves), key=lambda trade: -trade[0])
    return [*others, *sales.values(), *dict.fromkeys(trade for _, trade in trades[:_MOST_TRADES])]


def _trades(
    game: GameView, offers: Sequence[BuyTrain], *, forced: bool
) -> Iterator[tuple[int, BuyTrain]]:
    """The trades with the president's other companies that have a point, with a rough merit."""
    if not offers:
        return
    buyer, new, board = game.company(game.operating), game.bank.next_train, board_of(game.board)
    owned = word(buyer.trains)
    for offer in offers:
        seller, least = game.company(str(offer.source)), offer.price or 1
        had = word(seller.trains)
        kept = had.replace(offer.train, "", 1)
        income = board.revenue(seller.name, kept)
        gain = board.revenue(buyer.name, word((*owned, offer.train))) + income
        gain -= board.revenue(buyer.name, owned) + board.revenue(seller.name, had)
        most = max(least, min(offer.up_to or least, buyer.cash))
        lacking = list_price(new) - seller.cash
        if not forced and not kept.rstrip(PULLMAN) and gain < 0 and lacking > most:
            continue  # the seller would stand idle
        stuck = seller.train_room <= 0 and lacking <= income // 2
        first_to_last = offer.train in PERMANENT_TRAINS and PERMANENT_TRAINS.isdisjoint(owned)
        if forced or gain > 0 or stuck or first_to_last:
            yield gain + (50 if stuck else 0), replace(offer, price=least, up_to=None)
        if most == least or offer.train != had[0]:
            continue
        # The price moves cash to where it buys a new train, or to where it will not be lost.
        rescued = buyer.name in MINORS and seller.name not in MINORS and most >= 100
        if 0 < lacking <= most + income // 2 or rescued:
            yield gain + 60, replace(offer, price=most, up_to=None)
        elif forced or (gain > 0 and seller.name not in MINORS):
            yield gain, replace(offer, price=most, up_to=None)
        if least < lacking <= most - 100:
            yield gain + 55, replace(offer, price=lacking, up_to=None)
