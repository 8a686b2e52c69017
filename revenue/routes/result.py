"""What `solve` returns: the best run, which prints as text and shows as a picture."""

from revenue.routes.best import BestRun
from revenue.routes.explain import explain_result


class Result(BestRun):
    """The best run found, and the evidence for it."""

    __slots__ = ()

    def __str__(self) -> str:
        return explain_result(self)

    def _repr_svg_(self) -> str:
        from revenue.draw import position_svg

        return position_svg(self.position, self.run, company=self.company)
