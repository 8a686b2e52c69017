"""The core's C interface: `int run(void *workspace, int budget)`.

A workspace begins with a `Job`. The caller fills that in, and calls `run` until it returns DONE.
Each call does about `budget` nodes of work. The core never allocates, raises or calls out.
"""

from typing import Annotated

from revenue.compiled.structs import Array, Byte, CoreRecord, Int32, Short
from revenue.compiled.structs import Memory as Memory

RESERVED = 1 << 19  # the first bytes of a workspace: the job, and then the core's own state

DONE, PAUSED, NEEDS_MEMORY = range(3)  # what `run` returns

UNIT = 10  # every value on the board is a multiple of it, and the core counts in these
MOST_HEXES, MOST_CENTRES, MOST_TRAINS, LONGEST_TRAIN = 128, 3, 12, 8

PLAIN, TOWN, CITY, RED = range(4)  # the kinds of hex
LAY, TOKEN, BLOCK = range(3)  # the actions of a change
REVENUE, RUN, DIAGRAM = range(3)  # the goals of a job
END_OF_ROUTE = 255


class HexTrack(CoreRecord):
    """What lies on a hex. Its centres have the same kind, value and number of slots."""

    centres: Annotated[Array[Byte], MOST_CENTRES]  # the set of sides that each joins
    kind: Byte
    early: Byte  # its value before phase 5
    late: Byte
    slots: Byte
    through: Byte  # an off-board area that trains may pass


class Printed(CoreRecord):
    """A hex of the empty map."""

    track: HexTrack
    neighbours: Annotated[Array[Short], 6]  # -1 at the map's edge


class Change(CoreRecord):
    action: Byte
    hex: Byte
    where: Byte  # the centre of a TOKEN, or the side to BLOCK
    company: Byte  # of a TOKEN
    track: HexTrack  # to LAY


class CoreQuestion(CoreRecord):
    """What a company earns at best, on the job's board with some more changes."""

    changes: Int32  # how many of the job's next changes are this question's own
    floor: Int32  # in money; runs that earn no more need not be found
    company: Byte
    late: Byte
    bonus: Byte  # red-to-red, for each token
    bonus_tokens: Byte  # how many tokens can earn it
    pullmans: Byte
    pinned_top: Byte  # the best stop that pinned routes offer a Pullman
    trains: Byte
    lengths: Annotated[Array[Byte], MOST_TRAINS]  # shortest first


class CoreAnswer(CoreRecord):
    """In money, and without what a Pullman earns on a pinned stop."""

    value: Int32  # at least the floor
    bound: Int32  # no run earns more


class CoreLimits(CoreRecord):
    """A question that meets one of the first four gets the best run so far, unproved."""

    arcs: int  # while the diagram is built
    level: int  # nodes in one level
    nodes: int  # in the reduced diagram
    sweep_bytes: int
    tries: int  # of listed routes; here the diagram takes over, and with 0 no routes are listed


class Job(CoreRecord):
    started: int  # 0 for a new job
    hurry: int  # once set, each question left gets a quick run and a true bound
    answered: int  # how many questions
    nodes: int  # the work done for all answers so far
    goal: int
    most_work: int  # nodes for one question
    shared: int  # how many of the first changes make the board that all questions start from
    changes: Array[Change]
    questions: Array[CoreQuestion]
    answers: Array[CoreAnswer]
    routes: Array[Byte]  # for RUN: each train's hexes and END_OF_ROUTE, shortest train first
    map: Array[Printed]
    memory: Memory
    limits: CoreLimits


class Diagram(CoreRecord):
    """For DIAGRAM, it follows the job once that is DONE. See `kernels/diagram.py`."""

    levels: int
    size: int  # the number of nodes, the last being the root; 0 if it was not finished
    first: Array[Int32]  # node n has the arcs from first[n] to below first[n + 1]
    arcs: Array[Int32]
    tops: Array[Int32]  # level i has the nodes from tops[i + 1] to below tops[i]


# An arc is `child << CODE_BITS | code`. A code holds the SIDES by which new edges leave the hex,
# whether the route is in the hex, whether a token there earns the red-to-red bonus, whether the
# route ends there, and whether the stop COUNTS. Every route has a token, so its first one does not
# count, and a train may count one stop fewer than its length.
CODE_BITS = 10
SIDES, VISIT, BONUS, END, COUNTS = 63, 64, 128, 256, 512
