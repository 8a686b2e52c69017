"""What `solve` returns: the best run, which prints as text and shows as a picture."""

from typing import Any

from msgspec import Struct

from revenue.board.frozen import like_dataclass
from revenue.board.hexes import place_name
from revenue.board.position import Position
from revenue.board.rules import company_label
from revenue.routes.explain import explain_items, itemise, rust_remark
from revenue.routes.run import Run


@like_dataclass
class Result(Struct, frozen=True):
    """The best run found, and the evidence for it."""

    position: Position
    company: str
    run: Run
    revenue: int
    upper_bound: int  # proved: no legal run earns more
    backend: str
    nodes: int
    seconds: float
    interrupted: bool = False  # by Ctrl-C
    pinned: bool = False  # some routes were given, so the bound holds only beside those

    @property
    def optimal(self) -> bool:
        """Whether the run is proved to be the best."""
        return self.revenue >= self.upper_bound

    def to_dict(self) -> dict[str, Any]:
        warnings = self.position.warnings()
        return self.figures() | ({"warnings": warnings} if warnings else {})

    def figures(self) -> dict[str, Any]:
        """`to_dict` without the warnings, for a caller that has them already."""
        return {
            "company": self.company,
            "revenue": self.revenue,
            "optimal": self.optimal,
            "upper_bound": self.upper_bound,
            "backend": self.backend,
            "seconds": self.seconds,
            "nodes": self.nodes,
            "run": self.run.to_dict(),
        }

    def with_trains_dict(self) -> dict[str, Any]:
        """For a run with other trains, or in another phase, than were asked about."""
        trains = self.position.companies[self.company].trains
        return {"trains": list(trains), "phase": self.position.phase, **self.to_dict()}

    def __repr__(self) -> str:
        return f"<Result: {self.summary()}>"

    def __str__(self) -> str:
        items = itemise(self.position, self.run, self.company)
        heading = f"Best run {'' if self.optimal else 'found '}for {company_label(self.company)}"
        return f"{heading}: {self.revenue}\n{explain_items(items, self.standing())}"

    def amount(self) -> str:
        """The revenue in a sentence, which says so if it is not proved."""
        return str(self.revenue) if self.optimal else f"at least {self.revenue}"

    def summary(self) -> str:
        """The result on one line."""
        parts = [
            f"{route.train}-train {', '.join(map(place_name, route.stops))}"
            for route in self.run.routes
        ]
        parts += [f"Pullman {place_name(stop)}" for stop in self.run.pullman]
        earns = f"{company_label(self.company)} earns {self.revenue}"
        return "; ".join([f"{earns}, {self.standing()}", *parts])

    def standing(self) -> str:
        """Whether it is proved, and if not, how much better a run could be."""
        given = " with the pinned routes" if self.pinned else ""
        remark = rust_remark(self.position, self.company)
        if self.optimal:
            return f"proved best{given}{remark}"
        cause = "interrupted" if self.interrupted else "stopped at its limit"
        return (
            f"not proved best ({cause}); no run{given} earns more than {self.upper_bound}{remark}"
        )

    def _repr_svg_(self) -> str:
        from revenue.draw import position_svg

        return position_svg(self.position, self.run, company=self.company)
