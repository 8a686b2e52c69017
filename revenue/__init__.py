"""Best runs, a run checker and a rules engine for 18EU. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from revenue.board.position import Position
    from revenue.errors import IllegalAction, IllegalRun, InputError, RevenueError, Violation
    from revenue.game.game import Game
    from revenue.routes.report import Report, check
    from revenue.routes.result import Result
    from revenue.routes.run import Route, Run
    from revenue.routes.solve import solve

__version__ = "1.0.0"

__all__ = [
    "Game",
    "IllegalAction",
    "IllegalRun",
    "InputError",
    "Position",
    "Report",
    "Result",
    "RevenueError",
    "Route",
    "Run",
    "Violation",
    "check",
    "solve",
]

# Each name is imported on first use, so that `18eu --help` stays quick.
_HOMES = {
    "IllegalAction": "errors",
    "IllegalRun": "errors",
    "InputError": "errors",
    "Position": "board.position",
    "Result": "routes.result",
    "RevenueError": "errors",
    "Route": "routes.run",
    "Run": "routes.run",
    "Violation": "errors",
    "solve": "routes.solve",
    "check": "routes.report",
    "Report": "routes.report",
    "Game": "game.game",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'revenue' has no attribute {name!r}")
    return getattr(import_module(f"revenue.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
