"""Runs a job in the core, in short steps, with an eye on the clock and on the core's memory."""

import ctypes
import mmap
import sys
from collections.abc import Iterator
from functools import partial
from struct import Struct
from time import perf_counter
from typing import NamedTuple

from revenue.board.memo import Memo
from revenue.compiled import entry_point
from revenue.compiled.cores import SEARCH
from revenue.progress import checkpoint
from revenue.routes.solver.search import interface
from revenue.routes.solver.search.encoding import printed_map
from revenue.routes.solver.search.interface import DONE, NEEDS_MEMORY, PAUSED, RESERVED, Job


class Allowance(NamedTuple):
    """The values for the core's `CoreLimits`."""

    arcs: int = 8_000_000
    level: int = 400_000
    nodes: int = 1_000_000
    sweep_bytes: int = 200 * 2**20
    tries: int = 12_000


ALLOWANCE = Allowance()
UNLIMITED = 2**62  # nodes
STEP = 100_000  # nodes between two looks at the clock: a few milliseconds
# Bytes. A system provides only the pages that are touched, but a browser provides them all.
FIRST_BLOCK = BLOCK = (4 if sys.platform == "emscripten" else 16) * 2**20

_JOB, _WORD = Job.packer(), Struct("q")
_MEMORY = interface.Memory.packer()
_ANSWER, _DIAGRAM = interface.CoreAnswer.packer(), interface.Diagram.packer()
_CHANGE_SIZE, _QUESTION_SIZE = interface.Change.LAYOUT.size, interface.CoreQuestion.LAYOUT.size
_NODES = Job.offset("nodes")

# After the reserved bytes come the map and the routes; then a job's answers, questions and changes.
_MAP = RESERVED
_ROUTES = _MAP + interface.MOST_HEXES * interface.Printed.LAYOUT.size
_ROUTES_SIZE = 3 * interface.MOST_HEXES + 2 * interface.MOST_TRAINS
_ANSWERS = _ROUTES + _ROUTES_SIZE


class _Block:
    """Memory that a forked process does not share."""

    def __init__(self, size: int) -> None:
        self.data = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        self.start = ctypes.addressof(ctypes.c_char.from_buffer(self.data))
        self.end = self.start + size


def _job(block: _Block, shape: tuple[int, int, int, int, int, Allowance]) -> tuple[bytes, int, int]:
    """The record of a job of this shape, and from where to where its questions and changes lie."""
    goal, changes_size, shared, count, most_work, allowance = shape
    start, asked = block.start, _ANSWERS + count * _ANSWER.size
    changed = asked + count * _QUESTION_SIZE
    free = changed + changes_size
    job = _JOB.pack(
        0, 0, 0, 0, goal, most_work, shared,
        start + changed, changes_size // _CHANGE_SIZE,
        start + asked, count,
        start + _ANSWERS, count,
        start + _ROUTES, _ROUTES_SIZE,
        start + _MAP, len(printed_map()) // interface.Printed.LAYOUT.size,
        start + free, start + free, block.end, 0,
        *allowance,
    )  # fmt: skip
    return job, asked, free


class Workspace:
    """Serves one job at a time. Get one with `lend`, and `give_back` when its answers are read."""

    def __init__(self) -> None:
        self._run = entry_point(SEARCH)
        self._block = _Block(FIRST_BLOCK)
        self._further: list[_Block] = []
        self._data, self._start = self._block.data, self._block.start
        printed = printed_map()
        self._data[_MAP : _MAP + len(printed)] = printed
        self._jobs = Memo(partial(_job, self._block), 512)
        self._count = self._answered = 0

    def submit(
        self, goal: int, changes: bytes, shared: int, questions: bytes, most_work: int = UNLIMITED
    ) -> None:
        self._count = len(questions) // _QUESTION_SIZE
        job, asked, free = self._jobs[goal, len(changes), shared, self._count, most_work, ALLOWANCE]
        self._data[: len(job)], self._data[asked:free] = job, questions + changes

    def finish(self, deadline: float) -> None:
        """Past the deadline, answers come at once. After Ctrl-C this may be called again."""
        while True:
            checkpoint()
            if perf_counter() >= deadline:
                _WORD.pack_into(self._data, Job.offset("hurry"), 1)
            status = self._run(self._start, STEP)
            if status == DONE:
                return
            if status == NEEDS_MEMORY:
                self._add_block()
            elif status != PAUSED:
                raise IndexError("the search read or wrote outside an array")

    def _add_block(self) -> None:
        _, top, _, wanted = _MEMORY.unpack_from(self._data, Job.offset("memory"))
        [answered] = _WORD.unpack_from(self._data, Job.offset("answered"))
        if answered > self._answered:
            del self._further[:-1]  # they served earlier questions
        if self._further and top == self._further[-1].start:
            self._further.pop()  # it holds nothing
        self._answered = answered
        try:
            self._further.append(_Block(max(wanted, BLOCK)))
        except (OSError, MemoryError):
            _WORD.pack_into(self._data, Job.offset("hurry"), 1)
        else:
            block = self._further[-1]
            _MEMORY.pack_into(
                self._data, Job.offset("memory"), block.start, block.start, block.end, 0
            )

    def nodes(self) -> int:
        nodes: int = _WORD.unpack_from(self._data, _NODES)[0]
        return nodes

    def answers(self) -> Iterator[tuple[int, int]]:
        """Each question's value and bound."""
        return _ANSWER.iter_unpack(self._data[_ANSWERS : _ANSWERS + self._count * _ANSWER.size])

    def best_run(self, trains: int) -> tuple[int, int, list[bytes]]:
        """The value and the bound of a RUN, and the hexes of each train, shortest train first."""
        value, bound = _ANSWER.unpack_from(self._data, _ANSWERS)
        routes = self._data[_ROUTES:_ANSWERS].split(_END_OF_ROUTE, trains)[:trains]
        return value, bound, routes

    def diagram(self) -> tuple[memoryview, memoryview, memoryview] | None:
        """Copies of its `first`, `arcs` and `tops`, if it was finished."""
        levels, size, *arrays = _DIAGRAM.unpack_from(self._data, _JOB.size)
        if not size:
            return None
        first = _numbers(arrays[0], size + 1)
        arcs, tops = _numbers(arrays[2], first[size]), _numbers(arrays[4], levels + 1)
        return first, arcs, tops

    def give_back(self) -> None:
        self._further.clear()
        self._answered = 0
        _idle.append(self)


_END_OF_ROUTE = bytes([interface.END_OF_ROUTE])
_idle: list[Workspace] = []


def lend() -> Workspace:
    try:
        return _idle.pop()
    except IndexError:
        return Workspace()


def _numbers(address: int, count: int) -> memoryview:
    return memoryview(ctypes.string_at(address, 4 * count)).cast("i")
