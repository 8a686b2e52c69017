"""A heat map, with its picture."""

from typing import Any

from revenue.analysis.bench.heat import heat_marks, heat_of, read_heat_kind
from revenue.draw.marks import marked
from revenue.draw.picture import board_svg
from revenue.game.turn import Turn
from revenue.storage.reading import read_fields
from revenue.web.fields import read_seconds
from revenue.web.turns import SUBJECT_KEYS, read_subject, warnings_of


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", (*SUBJECT_KEYS, "kind"), ["kind"])
    kind = read_heat_kind(fields["kind"])
    subject, company, first_turn = read_subject(fields)
    heat = heat_of(Turn.of(subject, company, first_turn), kind, read_seconds(fields))
    picture = marked(board_svg(heat.position, None, heat.company), heat_marks(heat), veil=True)
    return heat.to_dict() | {"svg": picture, "warnings": warnings_of(subject)}
