"""What a search found, whichever back end ran it, as bare data."""

from dataclasses import dataclass, field
from typing import Any

from revenue.board.position import Position
from revenue.routes.run import Run


@dataclass(frozen=True, slots=True)
class BestRun:
    """The best run found, and the evidence for it."""

    position: Position = field(repr=False)
    company: str
    run: Run
    revenue: int
    upper_bound: int  # proved: no legal run earns more
    backend: str
    nodes: int
    seconds: float
    interrupted: bool = False  # by Ctrl-C

    @property
    def optimal(self) -> bool:
        """Whether the run is proved to be the best."""
        return self.revenue >= self.upper_bound

    def to_dict(self) -> dict[str, Any]:
        warnings = self.position.warnings()
        return {
            "company": self.company,
            "revenue": self.revenue,
            "optimal": self.optimal,
            "upper_bound": self.upper_bound,
            "backend": self.backend,
            "seconds": self.seconds,
            "nodes": self.nodes,
            "run": self.run.to_dict(),
        } | ({"warnings": warnings} if warnings else {})
