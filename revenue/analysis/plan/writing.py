"""Turns a build into the plan that a user sees, with runs that the checker has confirmed."""

from dataclasses import replace
from itertools import pairwise
from math import inf

from revenue.analysis.plan.found import Plan, PlannedTurn
from revenue.board.hexes import Token
from revenue.board.names import token_text
from revenue.building.builds import Build, Builder
from revenue.game.actions import Lay
from revenue.routes.result import Result
from revenue.routes.solve import best_run


class Writer:
    def __init__(self, builder: Builder, base: Result) -> None:
        """`base` is the best run on the starting board."""
        self.builder, self.base = builder, base
        self._results = {0: base}

    def plan(self, build: Build, turns: int) -> Plan:
        line = build.line()
        written = tuple(self._turn(line, number) for number in range(turns))
        total = sum(turn.revenue - turn.cost for turn in written)
        return Plan(total=total, gain=total - turns * self.base.revenue, turns=written)

    def _turn(self, line: list[Build], number: int) -> PlannedTurn:
        end = [build for build in line if build.turn <= number][-1]
        position = replace(self.builder.position(end), company=self.builder.company)
        if end.key not in self._results:  # it has been solved in time before, so no clock is needed
            self._results[end.key] = best_run(position, time_limit=inf)
        tiles, token, actions, cost = {}, None, [], 0
        for before, build in pairwise(line):
            if build.turn != number or build.move is None:
                continue
            cost += before.total - build.total
            if isinstance(build.move, Token):
                token = token_text(build.move, position.tiles)
                actions.append(f"token {token}")
            else:
                tiles[build.move.hex] = str(build.move.laid)
                actions.append(str(Lay(build.move.hex, build.move.laid, False)))
        result = self._results[end.key]
        return PlannedTurn(
            tiles=tiles,
            token=token,
            cost=cost,
            revenue=result.revenue,
            actions=tuple(actions),
            run=result.run,
            position=position,
        )
