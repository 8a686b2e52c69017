"""Which tiles and tokens earn the most over several turns; see docs/plans.md."""

from revenue.analysis.plan.found import Plan, PlannedTurn, Planning, Way
from revenue.analysis.plan.planning import plan

__all__ = ["Plan", "PlannedTurn", "Planning", "Way", "plan"]
