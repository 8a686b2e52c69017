"""The CP-SAT model: which links each train uses, without direction or order.

A train's links meet in pairs everywhere but at its two ends. That makes them one route plus,
perhaps, rings of track detached from it. Rings are ruled out one by one (`forbid`), so the
model always admits every legal run, and its bound is a true bound. Directed circuits, flows and
spanning trees rule out all rings at once, but prove dense boards several times more slowly.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise
from math import gcd

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from revenue.board.rules import red_to_red_bonus
from revenue.routes.solver.cpsat.usable import Node, Ring, UsableTrack
from revenue.routes.solver.task import Found, Task


def _total(terms: Iterable[LinearExprT]) -> LinearExpr:
    return LinearExpr.sum(list(terms))


class TrainModel:
    """One train's variables, and the rules that concern its route alone."""

    def __init__(self, model: CpModel, track: UsableTrack, train: str) -> None:
        self.model = model
        self.train = train
        self.runs = model.new_bool_var("")
        self.uses = {link: model.new_bool_var("") for link in track.within(int(train))}
        meeting: defaultdict[Node, list[IntVar]] = defaultdict(list)
        for link, used in self.uses.items():
            meeting[link.first].append(used)
            meeting[link.last].append(used)
        self.stops = {node: track.stops[node] for node in sorted(meeting) if node in track.stops}
        self.visits = {node: model.new_bool_var("") for node in self.stops}
        self.ends = {
            node: model.new_bool_var("") if stop.passable else self.visits[node]
            for node, stop in self.stops.items()
        }
        for node, links in meeting.items():
            if node in self.stops:
                self._join_at_stop(node, links)
            else:
                self._join_at_junction(links)
        self._limit_stops()

    def _join_at_stop(self, node: Node, links: list[IntVar]) -> None:
        self.model.add(_total(links) + self.ends[node] == 2 * self.visits[node])
        for part in (*links, self.ends[node]):
            self.model.add_implication(part, self.visits[node])

    def _join_at_junction(self, links: list[IntVar]) -> None:
        """Each pass takes two sides, so a junction of four can be passed twice (9.7)."""
        first, *others = (self.model.new_bool_var("") for _ in range(max(1, len(links) // 2)))
        self.model.add(_total(links) == 2 * _total([first, *others]))
        for part in (*links, *others):
            self.model.add_implication(part, first)

    def _limit_stops(self) -> None:
        """Two ends (9.1), a token (9.2), the train's length (9.3) and one stop a hex (9.5)."""
        model, visits, stops = self.model, self.visits, self.stops
        model.add(_total(self.ends.values()) == 2 * self.runs)
        model.add_bool_or([~self.runs, *(visits[n] for n in stops if stops[n].token)])
        counted = _total(visits[n] for n in stops if stops[n].counted)
        model.add(counted <= int(self.train) * self.runs)
        for _, cities in groupby(stops, key=lambda node: node[0]):
            model.add(_total(visits[n] for n in cities) <= self.runs)

    def revenue(self, bonuses: list[int], unit: int) -> LinearExpr:
        """In units. `bonuses[n]` is the red-to-red bonus for n tokens."""
        stops = _total(stop.value // unit * self.visits[n] for n, stop in self.stops.items())
        reds = [self.ends[node] for node, stop in self.stops.items() if stop.red]
        if len(reds) < 2 or not bonuses[-1]:
            return stops
        model, red_to_red = self.model, self.model.new_bool_var("")
        model.add(2 * red_to_red <= _total(reds))
        for end in reds:  # implied, but it tightens the linear relaxation
            model.add(red_to_red <= _total(reds) - end)
        paying = {node: model.new_bool_var("") for node, stop in self.stops.items() if stop.token}
        for node, pays in paying.items():
            model.add_bool_and(red_to_red, self.visits[node]).only_enforce_if(pays)
        model.add(_total(paying.values()) <= (int(self.train) - 2) * red_to_red)
        bonus = model.new_int_var(0, bonuses[-1] // unit, "")  # the site's cap, if any
        model.add(bonus <= bonuses[1] // unit * _total(paying.values()))
        return stops + bonus

    def forbid(self, ring: Ring) -> None:
        """A route that stops in a set of nodes enters and leaves it, or else ends in it."""
        inside = set(ring)
        ways = _total(
            [used for (a, b, _), used in self.uses.items() if (a in inside) != (b in inside)]
            + [self.ends[node] for node in ring if node in self.ends]
        )
        for node in ring:
            if node in self.visits:
                self.model.add(ways >= 2 * self.visits[node])


class RunModel:
    """All trains together. Call `add_train` for each, longest first, and then `finish`."""

    def __init__(self, task: Task, track: UsableTrack) -> None:
        self.task = task
        self.track = track
        self.model = CpModel()
        self.trains: list[TrainModel] = []
        self.revenues: list[LinearExpr] = []
        tokens = sum(stop.token for stop in track.stops.values())
        rules, phase = task.position.rules, task.position.phase
        self.bonuses = [red_to_red_bonus(rules, phase, n) for n in range(tokens + 1)]
        values = (stop.value for stop in track.stops.values())
        self.unit = gcd(task.pinned_top, *self.bonuses, *values) or 1

    def add_train(self, train: str) -> None:
        self.trains.append(TrainModel(self.model, self.track, train))
        self.revenues.append(self.trains[-1].revenue(self.bonuses, self.unit))

    def finish(self) -> None:
        for link in self.track.links:  # 9.6
            self.model.add_at_most_one(t.uses[link] for t in self.trains if link in t.uses)
        # Equal trains can trade routes. So the first of a kind may be the one that takes the
        # doubled stop, and the others may come in order of revenue.
        carriers = []
        for _, group in groupby(range(len(self.trains)), key=lambda i: self.trains[i].train):
            kind = list(group)
            carriers.append(self.trains[kind[0]])
            for one, other in pairwise(kind[1:] if self.task.pullmans else kind):
                self.model.add(self.revenues[one] >= self.revenues[other])
        self.objective = _total(self.revenues) + self.task.pullmans * self._doubled(carriers)
        self.model.maximize(self.objective)

    def _doubled(self, carriers: list[TrainModel]) -> LinearExpr:
        """The value of the stop that the Pullmans double (9.10)."""
        pinned, gains, choices = self.task.pinned_top, [], []
        for node, stop in self.track.stops.items():
            if self.task.pullmans and stop.counted and stop.value > pinned:
                chosen = self.model.new_bool_var("")
                self.model.add(chosen <= _total(t.visits.get(node, 0) for t in carriers))
                choices.append(chosen)
                gains.append((stop.value - pinned) // self.unit * chosen)
        self.model.add_at_most_one(choices)
        return _total(gains) + pinned // self.unit

    def must_beat(self, best: Found) -> None:
        """Look only for better runs than the best so far, and start looking near it."""
        self.model.add(self.objective >= best.value // self.unit + 1)
        self.model.add(self.objective <= best.bound // self.unit)
        self.model.clear_hints()  # type: ignore[no-untyped-call]
        idle = list(self.trains)
        for name, hexes in best.paths:
            train = next(train for train in idle if train.train == name)
            idle.remove(train)
            borders = {frozenset(pair) for pair in pairwise(hexes)}
            for link, used in train.uses.items():
                self.model.add_hint(used, frozenset(link.hexes[:2]) in borders)
