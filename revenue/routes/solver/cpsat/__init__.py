"""The OR-Tools back end. It lists no routes, and shares nothing with the numba search."""

from revenue.routes.solver.cpsat.rounds import search

__all__ = ["search"]
