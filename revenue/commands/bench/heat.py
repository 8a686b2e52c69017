"""`18eu bench --heat`: a heat map of one position."""

from revenue.analysis.bench.heat import HeatKind, heat_of
from revenue.commands import output
from revenue.commands.answering import ask, check_drawing
from revenue.commands.bench.common import Settings
from revenue.commands.labels import chosen
from revenue.commands.ticker import ticking
from revenue.errors import InputError
from revenue.formats.inputs import Source
from revenue.text import using
from revenue.text.columns import csv_text

_COLUMNS = ("place", "gain", "tiles", "cost", "obstacle")


def show_heat(sources: list[Source], settings: Settings, kind: HeatKind, svg: str | None) -> int:
    if len(sources) != 1:
        raise InputError("needs one position, or one moment of a game", "--heat")
    if len(settings.train_sets) > 1:
        raise InputError("a heat map is for one set of trains", "--trains")
    check_drawing(svg, prints_data=settings.as_json or settings.as_csv, force=settings.force)
    case, [trains] = sources[0].only_case(), settings.train_sets or [None]
    question = ask(sources[0], case, settings.what_if(trains))
    with ticking():
        heat = heat_of(question.subject.turn(), kind, settings.time_limit)
    if svg is not None:
        with using(chosen()):  # also beside JSON
            output.save_drawing(svg, heat.to_svg(), force=settings.force)
    if settings.as_json:
        output.say_json(heat.to_dict(), question.warnings)
    elif settings.as_csv:
        tiles = (" ".join(map(":".join, spot.tiles.items())) for spot in heat.spots)
        rows = (s.to_dict() | {"tiles": text} for s, text in zip(heat.spots, tiles, strict=True))
        output.say_document(csv_text(rows, _COLUMNS))
    elif svg != "-":
        output.say(str(heat))
    return output.OK
