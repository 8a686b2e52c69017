"""Best runs, a run checker and a rules engine for 18EU. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from revenue.analysis.advise import (
        Advice,
        DividendOption,
        HomeOption,
        MergerOption,
        MinorOption,
        Option,
        Rusting,
        TrainOffer,
        advise,
    )
    from revenue.analysis.audit import Audit, AuditedRun, Total, audit
    from revenue.analysis.bench.heat import HeatMap, HeatSpot, heat_map
    from revenue.analysis.briefing import Briefing, brief
    from revenue.analysis.finish import Finish, RoundPaid, finish
    from revenue.analysis.plan import Plan, PlannedTurn, Planning, Way, plan
    from revenue.board.hexes import Token
    from revenue.board.pieces import Company
    from revenue.board.position import Position
    from revenue.board.tiles import Laid
    from revenue.bots import Bot, Hint, hint, make_bot, play_out
    from revenue.draw import position_svg
    from revenue.errors import IllegalAction, IllegalRun, InputError, RevenueError, Violation
    from revenue.formats.games import load_game
    from revenue.game import actions
    from revenue.game.actions import Action
    from revenue.game.game import Game
    from revenue.game.history import Played
    from revenue.game.labels import Labels
    from revenue.game.views import (
        AuctionView,
        BankView,
        CompanyView,
        CorporationView,
        PlayerView,
        RoundView,
        TurnView,
    )
    from revenue.routes.report import Report, check
    from revenue.routes.result import Result
    from revenue.routes.run import Route, Run
    from revenue.routes.solve import Backend, solve
    from revenue.simulation import simulate, summarise
    from revenue.simulation.estimates import Estimate
    from revenue.simulation.record import GameRecord, MinorRecord
    from revenue.simulation.summary import MinorSummary, SeatSummary, Summary
    from revenue.site.clicks import Click, TrainClicks
    from revenue.site.exporting import export_game
    from revenue.site.following import watch

__version__ = "2.0.0"

__all__ = [
    "Action",
    "Advice",
    "AuctionView",
    "Audit",
    "AuditedRun",
    "Backend",
    "BankView",
    "Bot",
    "Briefing",
    "Click",
    "Company",
    "CompanyView",
    "CorporationView",
    "DividendOption",
    "Estimate",
    "Finish",
    "Game",
    "GameRecord",
    "HeatMap",
    "HeatSpot",
    "Hint",
    "HomeOption",
    "IllegalAction",
    "IllegalRun",
    "InputError",
    "Labels",
    "Laid",
    "MergerOption",
    "MinorOption",
    "MinorRecord",
    "MinorSummary",
    "Option",
    "Plan",
    "PlannedTurn",
    "Planning",
    "Played",
    "PlayerView",
    "Position",
    "Report",
    "Result",
    "RevenueError",
    "RoundPaid",
    "RoundView",
    "Route",
    "Run",
    "Rusting",
    "SeatSummary",
    "Summary",
    "Token",
    "Total",
    "TrainClicks",
    "TrainOffer",
    "TurnView",
    "Violation",
    "Way",
    "actions",
    "advise",
    "audit",
    "brief",
    "check",
    "export_game",
    "finish",
    "heat_map",
    "hint",
    "load_game",
    "make_bot",
    "plan",
    "play_out",
    "position_svg",
    "simulate",
    "solve",
    "summarise",
    "watch",
]

# Each name is imported on first use, so that `18eu --help` stays quick.
_HOMES = {
    "Action": "game.actions",
    "Advice": "analysis.advise",
    "AuctionView": "game.views",
    "Audit": "analysis.audit",
    "AuditedRun": "analysis.audit",
    "Backend": "routes.solve",
    "BankView": "game.views",
    "Bot": "bots",
    "Briefing": "analysis.briefing",
    "Click": "site.clicks",
    "Company": "board.pieces",
    "CompanyView": "game.views",
    "CorporationView": "game.views",
    "DividendOption": "analysis.advise",
    "Estimate": "simulation.estimates",
    "Finish": "analysis.finish",
    "Game": "game.game",
    "GameRecord": "simulation.record",
    "HeatMap": "analysis.bench.heat",
    "HeatSpot": "analysis.bench.heat",
    "Hint": "bots",
    "HomeOption": "analysis.advise",
    "IllegalAction": "errors",
    "IllegalRun": "errors",
    "InputError": "errors",
    "Labels": "game.labels",
    "Laid": "board.tiles",
    "MergerOption": "analysis.advise",
    "MinorOption": "analysis.advise",
    "MinorRecord": "simulation.record",
    "MinorSummary": "simulation.summary",
    "Option": "analysis.advise",
    "Plan": "analysis.plan",
    "PlannedTurn": "analysis.plan",
    "Planning": "analysis.plan",
    "Played": "game.history",
    "PlayerView": "game.views",
    "Position": "board.position",
    "Report": "routes.report",
    "Result": "routes.result",
    "RevenueError": "errors",
    "RoundPaid": "analysis.finish",
    "RoundView": "game.views",
    "Route": "routes.run",
    "Run": "routes.run",
    "Rusting": "analysis.advise",
    "SeatSummary": "simulation.summary",
    "Summary": "simulation.summary",
    "Token": "board.hexes",
    "Total": "analysis.audit",
    "TrainClicks": "site.clicks",
    "TrainOffer": "analysis.advise",
    "TurnView": "game.views",
    "Violation": "errors",
    "Way": "analysis.plan",
    "advise": "analysis.advise",
    "audit": "analysis.audit",
    "brief": "analysis.briefing",
    "check": "routes.report",
    "export_game": "site.exporting",
    "finish": "analysis.finish",
    "heat_map": "analysis.bench.heat",
    "hint": "bots",
    "load_game": "formats.games",
    "make_bot": "bots",
    "plan": "analysis.plan",
    "play_out": "bots",
    "position_svg": "draw",
    "simulate": "simulation",
    "solve": "routes.solve",
    "summarise": "simulation",
    "watch": "site.following",
}


def _load(name: str) -> object:
    if name == "actions":
        return import_module("revenue.game.actions")
    if name not in _HOMES:
        raise AttributeError(f"module 'revenue' has no attribute {name!r}")
    return getattr(import_module(f"revenue.{_HOMES[name]}"), name)


if not TYPE_CHECKING:  # or a type checker would let any misspelt name pass
    __getattr__ = _load


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
