"""What a company could make of its first two turns: each minor, and each home of a corporation."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from time import perf_counter

from revenue.analysis.advise.options import HomeOption, MinorOption
from revenue.analysis.advise.trains import Depot, Fleet
from revenue.analysis.plan.found import Plan
from revenue.analysis.plan.writing import Writer
from revenue.board.hexes import MINOR_HOMES, Token
from revenue.board.names import token_text
from revenue.board.position import Company, Position
from revenue.board.rules import MINORS
from revenue.building.problem import Problem
from revenue.building.search.beam import Search
from revenue.game import views
from revenue.game.actions import Exchange, PlaceToken
from revenue.game.state import State
from revenue.game.steps import founding, token
from revenue.game.turn import Turn
from revenue.routes.result import Result
from revenue.routes.solve import best_run

TURNS = 2
_WORK_FOR_A_HOME = 150  # late in a game there are twenty, each with a hundred lays


class Starts:
    def __init__(self, state: State, deadline: float) -> None:
        self.state, self.deadline = state, deadline
        self.optimal = True  # whether every plan is proved

    def minors(self) -> list[MinorOption]:
        """Those still for sale first, each group best first."""
        state, lot = self.state, views.TurnView(self.state).auction
        everyone = {minor: Company(("2",), (MINOR_HOMES[minor],)) for minor in MINORS}
        board, sold = replace(state.board, companies=everyone), views.companies(state)
        found = [
            MinorOption(
                minor=minor,
                city=token_text(MINOR_HOMES[minor], board.tiles),
                owner=sold[minor].president.name if minor in sold else None,
                on_sale=lot is not None and lot.minor == minor,
                plan=self._plan(
                    replace(Problem.of(Turn(board, minor, 2, False), TURNS), cash=0), inf
                ),
            )
            for minor in MINORS
        ]
        return sorted(found, key=lambda option: (option.owner is not None, -option.plan.total))

    def homes(self) -> list[HomeOption]:
        """For the corporation that has just been founded, or one that the player could found."""
        turn, unfounded = views.TurnView(self.state), views.BankView(self.state).unfounded
        if turn.step == "home" and turn.company is not None:
            name = turn.company.name
        elif turn.step == "shares" and unfounded:
            name = unfounded[0]
        else:
            return []
        found = (self._home(name, city, minor) for city, minor in self._places())
        return sorted(found, key=lambda option: -option.plan.total)

    def _places(self) -> Iterator[tuple[Token, str | None]]:
        for move in founding.STEP.choices(self.state):
            if isinstance(move, Exchange):
                yield views.CompanyView(self.state, move.minor).tokens[0], move.minor
            elif isinstance(move, PlaceToken):
                yield token.city_of(self.state, move), None

    def _home(self, name: str, city: Token, minor: str | None) -> HomeOption:
        state = self.state
        old = None if minor is None else views.CompanyView(state, minor)
        others = {key: company for key, company in state.board.companies.items() if key != minor}
        founded = Company(old.trains if old else (), (city,))
        board = replace(state.board, companies={**others, name: founded})
        turn = Turn(board, name, 1, True)
        fleet = Depot(turn).buy(Fleet.of(turn), views.BankView(state).next_train)
        later = board.with_trains(name, fleet.trains)
        problem = Problem.of(turn._replace(position=later), TURNS)
        move = Exchange(minor, name) if minor else token.action_for(state, city)
        return HomeOption(
            city=token_text(city, board.tiles),
            minor=minor,
            cash=old.cash if old else 0,
            trains=founded.trains,
            revenue=self._run(board, name).revenue,
            expected_trains=fleet.trains,
            expected_revenue=self._run(later, name).revenue,
            plan=self._plan(problem, _WORK_FOR_A_HOME),
            actions=(str(move),) if views.TurnView(state).step == "home" else (),
        )

    def _plan(self, problem: Problem, work: float) -> Plan:
        search = Search(problem, work=work, deadline=self.deadline)
        best = search.run()[0].build
        self.optimal &= search.proved
        return Writer(search.builder, self._run(problem.position, problem.company)).plan(
            best, TURNS
        )

    def _run(self, board: Position, company: str) -> Result:
        return best_run(board, company, time_limit=max(0, self.deadline - perf_counter()))
