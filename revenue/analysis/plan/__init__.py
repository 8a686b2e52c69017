"""Which tiles and tokens earn the most over several turns; see docs/plans.md."""

from revenue.analysis.plan.found import Plan, PlannedTurn, Way
from revenue.analysis.plan.planning import Planning, plan

__all__ = ["Plan", "PlannedTurn", "Planning", "Way", "plan"]
