"""The ledger's C interface: `int run(Ledger *ledger, int count)` plays `count` games to the end.

A ledger is a game without its map. Companies are numbered as in `COMPANIES`, and trains and phases
as in `PHASES`. A fleet is one number, with a byte for how many it has of each train.
"""

from typing import Annotated

from revenue.compiled.structs import Array, Byte, CoreRecord, Int32, Short

MINORS, FIRMS, SEATS, TYPES, CELLS = 15, 23, 6, 6, 160
PULLMAN = TYPES  # as a train's number
NOBODY, BANK, POOL, TREASURY = -1, -2, -3, -4
BATCH = 256  # playouts in one call
PRICED = 12  # fleets of one company
RINGS = 8
SCRIPT = 400  # moves

# Where play goes on.
AUCTION, EXCHANGE, STOCK, TRACK, RUN, DIVIDEND, TRAINS, ISSUE, TURN_OVER, GAME_OVER = range(10)
# The kinds of move.
NONE, PASS, PAY, BUY_TRAIN, DISCARD, ISSUE_SHARES, BUY_SHARE, SELL, FOUND, MERGE = range(10)
HOME, CLOSE, BANKRUPT, END_STOCK_ROUND = range(10, 14)  # only in a script

ByPhase = Annotated[Array[Int32], TYPES]


class Cell(CoreRecord):
    """A place on the price chart, with the cells to which a marker moves from it."""

    price: Short
    column: Short
    up: Byte
    down: Byte
    left: Byte
    right: Byte


class Rules(CoreRecord):
    chart: Annotated[Array[Cell], CELLS]
    pars: Annotated[Array[Int32], 5]  # cells, the dearest first
    prices: Annotated[Array[Int32], TYPES + 1]
    rusts: ByPhase  # a train, or NOBODY
    minor_limit: ByPhase
    corporation_limit: ByPhase
    permanent: Int32  # the first train that never rusts
    late: Int32  # the first phase of late foundings and of the final exchange
    pool_limit: Int32
    holding_limit: Int32
    unsold_at_float: Int32
    token_fee: Int32
    tokens: Int32
    pullman_in_limit: Int32
    minors_are_certificates: Int32


class Model(CoreRecord):
    """What is fitted to games. Chances and parts are in percent.

    A company's run is its rate times its fleet's weight, divided by 100. A rate is ten times what
    a stop pays, and a weight ten times the stops that count.
    """

    weights: ByPhase  # of each train
    further: Annotated[Array[Int32], 3]  # the part that counts of a second, third and later train
    pullman: ByPhase  # what it adds to a run
    minor_top: ByPhase  # the rate that a company tends to
    top: ByPhase
    promises: Annotated[Array[Int32], MINORS]  # each minor's part of that
    minor_pull: Int32  # the part of the way there that one turn goes
    pull: Int32
    opening: Int32  # a minor's rate after its first turn
    token_gain: Int32  # in rate
    merger_gain: Int32
    late_gain: Int32  # the part by which rates rise with phase 5
    newcomer: Int32  # the part of the top at which a corporation without a minor starts
    city_part: Int32  # how far a corporation's cities move its top
    city_to_come: Int32  # the standing of a token that is not placed yet
    lasting: Int32  # the part of a fleet's luck with today's track that is left after a turn
    linking: Int32  # hexes by which a minor's reach grows in 100 turns
    wobble: Int32  # of a rate in one turn, at most
    board_luck: Int32  # of all tops, at most
    skill: Int32  # of one player's tops, at most
    drain: Int32  # what players expect a late round to take from the bank, at least
    buying: ByPhase  # the chance that a company buys a train that it can pay for
    pooling: Int32  # the chance that a player trades trains to afford a new one
    saving: Int32  # the chance that a player saves for a second permanent train
    founding: Annotated[Array[Int32], 7]  # in the first round; then early and late, by those owned
    merging: Int32
    dumping: Int32
    taste: Int32  # by how much players misjudge a share, at most
    swapping: Int32  # what a change of shares must gain
    # What playouts get wrong, by the phase in which they start, as parts of the gain to come.
    bias: ByPhase
    trust: ByPhase  # in the differences between players
    shared_doubt: ByPhase
    own_doubt: ByPhase


class Priced(CoreRecord):
    fleet: int
    revenue: Int32
    counts: Int32  # how many times, toward the company's rate
    edge: Int32  # the ledger's own: the revenue beyond the fleet's weight at that rate


class Survey(CoreRecord):
    """What the solver has found for a company on today's track."""

    priced: Annotated[Array[Priced], PRICED]
    count: Int32
    pullman: Int32  # what its own adds; 0 if that is not known
    cities: Int32  # the standing of those in which it has tokens
    rings: Annotated[Array[Int32], RINGS]  # a minor's links, then the firms within 1, 2... hexes


class Firm(CoreRecord):
    fleet: int
    owner: Int32  # NOBODY while it is not in play
    cash: Int32
    engines: Int32  # its trains, without the Pullman
    pullman: Int32
    treasury: Int32
    pool: Int32
    cell: Int32
    price: Int32
    arrival: Int32  # of its marker
    floated: Int32
    operated: Int32
    spare_tokens: Int32
    held: Annotated[Array[Byte], SEATS]
    # What it earns.
    members: Int32  # a bit for itself, and one for each minor that it has taken in
    survey: Int32  # the company whose survey holds for it, or NOBODY
    rate: Int32
    promise: Int32  # of a minor, its part of the usual rate; of a corporation, its cities' standing
    turns: Int32  # in which it has built since the survey
    fresh: Int32  # the part of its edge that is left
    weight: Int32
    edge: Int32
    # What a share is thought to gain in the next set, and what its president may have to pay in.
    appeal: Int32
    risk: Int32
    forsaken: Int32  # its president leaves it to a rival in the stock round at hand, if they can
    dividends: Int32  # of a share, so far


class Player(CoreRecord):
    cash: Int32
    room: Int32  # for certificates
    bankrupt: Int32
    sold: Int32  # a bit for each corporation, in this stock round
    bought: Int32
    settled: Int32  # founds nothing more in this stock round
    done: Int32  # has passed in it
    skill: Int32


class Table(CoreRecord):
    """The bank, and whose turn it is."""

    depot: int  # a fleet; the last type never runs out
    pool: int
    pullmans: Int32
    bank: Int32
    broken: Int32
    phase: Int32
    next_train: Int32
    arrivals: Int32
    first_five: Int32
    priority: Int32
    step: Int32
    clock: Int32  # the operating round under way or to come, from 0
    left: Int32  # the operating rounds that players expect after that one
    seat: Int32  # in turn outside operating rounds
    passes: Int32
    has_sold: Int32  # in this turn
    last_to_act: Int32
    homeless: Int32  # a corporation that has just been founded, or NOBODY
    operating: Int32
    revenue: Int32
    waiting: Annotated[Array[Byte], FIRMS]  # the next to operate is the last
    waiting_count: Int32
    lot: Int32  # the minor that is being auctioned, or NOBODY
    bid: Int32
    leader: Int32
    out: Int32  # a bit for each seat that has passed on it


class Books(CoreRecord):
    """All that a move can change."""

    table: Table
    players: Annotated[Array[Player], SEATS]
    firms: Annotated[Array[Firm], FIRMS]


class Note(CoreRecord):
    """A move."""

    kind: Int32
    firm: Int32
    other: Int32  # the source of a train or a share; a founding's cell
    item: Int32  # the train, the player's seat, the minor that is exchanged, or the revenue
    amount: Int32  # money, or shares


class Yield(CoreRecord):
    """A share's dividends and price, summed over the playouts."""

    soon: int  # at the end of the first set
    final: int


class Ledger(CoreRecord):
    rules: Rules
    model: Model
    surveys: Annotated[Array[Survey], FIRMS]
    start: Books
    seats: Int32
    priced_phase: Int32  # that of the surveys
    appraised: Int32  # a bit for each corporation whose appeal is given, for the round at hand
    me: Int32
    seed: int
    first: int  # the number of the first playout; playout 0 has no luck in it
    # The playout at hand.
    now: Books
    luck: int
    board_luck: Int32
    tastes: Annotated[Array[Int32], SEATS * FIRMS]  # in the stock round at hand, seat by seat
    usual: Note  # its first move
    # The results.
    yields: Annotated[Array[Yield], FIRMS]
    founded: int  # corporations at the end of the first set, summed likewise
    unsold_trains: int
    leads: Annotated[Array[Int32], BATCH]  # of `me` over the best rival, as played
    worths: Annotated[Array[Int32], BATCH * SEATS]  # with the doubts; seat by seat
    winners: Annotated[Array[Byte], BATCH]  # a bit for each seat
    rounds: Annotated[Array[Byte], BATCH]  # the operating rounds after the one at the start
    # With a script, `run` makes its moves in `now` instead, and says what it expected of each run.
    script: Annotated[Array[Note], SCRIPT]
    script_length: Int32
    expected: Annotated[Array[Int32], SCRIPT]
