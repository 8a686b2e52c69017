"""What a company could make of its first two turns: each minor, and each home of a corporation."""

from dataclasses import replace
from math import inf
from time import perf_counter

from revenue.analysis.advise.auction import WORTHS, most_to_bid
from revenue.analysis.advise.options import HomeOption, MinorOption
from revenue.analysis.plan.found import Plan
from revenue.analysis.plan.writing import Writer
from revenue.board.hexes import MINOR_HOMES, Token
from revenue.board.names import token_text
from revenue.board.position import Company, Position
from revenue.board.rules import MINORS
from revenue.building.problem import Problem
from revenue.building.search.beam import Search
from revenue.building.trains import Depot, Fleet
from revenue.game import trials
from revenue.game.actions import Action, Exchange
from revenue.game.queries import GameView
from revenue.game.turn import Turn
from revenue.progress import part
from revenue.routes.result import Result
from revenue.routes.solve import best_run

TURNS = 2
_WORK_FOR_A_HOME = 150  # late in a game there are twenty, each with a hundred lays


class Starts:
    def __init__(self, game: GameView, deadline: float) -> None:
        self.game, self.deadline = game, deadline
        self.optimal = True  # whether every plan is proved

    def minors(self) -> list[MinorOption]:
        """Those still for sale first, each group best first."""
        sold, lot = self.game.companies, self.game.turn.auction if self.game.turn else None
        everyone = {minor: Company(("2",), (MINOR_HOMES[minor],)) for minor in MINORS}
        board, found = replace(self.game.board, companies=everyone), list[MinorOption]()
        for minor in MINORS:
            problem = replace(Problem.of(Turn(board, minor, 2, False), TURNS), cash=0)
            with part("Planning for each minor", len(found), len(MINORS)):
                option = MinorOption(
                    minor=minor,
                    city=token_text(MINOR_HOMES[minor], board.tiles),
                    owner=sold[minor].president.name if minor in sold else None,
                    on_sale=lot is not None and lot.minor == minor,
                    estimated_worth=WORTHS[minor],
                    most_to_bid=most_to_bid(self.game, minor),
                    plan=self._plan(problem, inf),
                )
            found.append(option)
        return sorted(found, key=lambda option: (option.owner is not None, -option.estimated_worth))

    def homes(self) -> list[HomeOption]:
        """For the corporation that has just been founded, or one that the player could found."""
        game, found = self.game, list[HomeOption]()
        if game.step == "home" or (game.step == "shares" and game.bank.unfounded):
            name = str(game.actor) if game.step == "home" else game.bank.unfounded[0]
            homes = list(trials.homes(game))
            for city, move in homes:
                with part("Planning for each home", len(found), len(homes)):
                    found.append(self._home(name, city, move))
        return sorted(found, key=lambda option: -option.plan.total)

    def _home(self, name: str, city: Token, move: Action) -> HomeOption:
        game, minor = self.game, move.minor if isinstance(move, Exchange) else None
        old = None if minor is None else game.company(minor)
        others = {key: company for key, company in game.board.companies.items() if key != minor}
        founded = Company(old.trains if old else (), (city,))
        board = replace(game.board, companies={**others, name: founded})
        turn = Turn(board, name, 1, True)
        fleet = Depot(turn).buy(Fleet.of(turn), game.bank.next_train)
        later = board.with_trains(name, fleet.trains)
        problem = Problem.of(turn._replace(position=later), TURNS)
        return HomeOption(
            city=token_text(city, board.tiles),
            minor=minor,
            cash=old.cash if old else 0,
            trains=founded.trains,
            revenue=self._run(board, name).revenue,
            expected_trains=fleet.trains,
            expected_revenue=self._run(later, name).revenue,
            plan=self._plan(problem, _WORK_FOR_A_HOME),
            actions=(str(move),) if game.step == "home" else (),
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
