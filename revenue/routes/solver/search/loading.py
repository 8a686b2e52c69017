"""Gets every kernel ready, from numba's cache or by compiling it."""

import sys
from math import inf

from numba.core import event

from revenue.board.position import Position
from revenue.routes.solver.search.driver import search
from revenue.routes.solver.task import Task

_SMALL = {"phase": 2, "tiles": {"C8": "201/2", "C6": "4/0"}, "companies": {2: {"tokens": ["C8"]}}}


class _Notice(event.Listener):
    """numba announces a compilation only when its cache has failed it."""

    said = False

    def on_start(self, event: event.Event) -> None:
        if not self.said and sys.stderr:
            print(
                "Compiling the search. This takes some seconds, once.", file=sys.stderr, flush=True
            )
        self.said = True

    def on_end(self, event: event.Event) -> None:
        pass


def load_kernels() -> None:
    with event.install_listener("numba:compile", _Notice()):
        if search(Task(Position.from_dict(_SMALL), "2", ("2",), 0), inf).interrupted:
            raise KeyboardInterrupt
