"""`18eu edit`."""

from collections.abc import Iterator
from dataclasses import replace

import click

from revenue.analysis.subject import Subject
from revenue.board import names, validation, whatifs
from revenue.board.hexes import HEXES, Token, place_label
from revenue.board.labels import hinting
from revenue.board.lays import city_moves
from revenue.board.phases import counted_trains, phase_started, rusted_by
from revenue.board.position import Position
from revenue.board.rotations import leads
from revenue.board.rules import PHASES, company_label
from revenue.commands import options, output
from revenue.commands.answering import trains_lost
from revenue.commands.labels import chosen
from revenue.errors import InputError, within
from revenue.formats.patching import patched
from revenue.formats.streams import STDIN, is_example, name_of, whole_text
from revenue.site.links import is_link
from revenue.storage import filekinds, saving
from revenue.text import LabelSet, Message, coordinate

_GAME_HINT = "a game changes by its moves, with '18eu act'"


@click.command("edit")
@click.argument("file", metavar="POSITION", type=options.PATH)
@options.change_options
@click.option(
    "--remove-tile", "bare", multiple=True, metavar="HEX", help="Take the tile off this hex."
)
@click.option(
    "--remove-token",
    "freed",
    multiple=True,
    metavar="D7",
    help="Take the company's token out of this city.",
)
@click.option(
    "--remove-company",
    "closed",
    multiple=True,
    metavar="C",
    help="Take a company off the board, such as a minor that has closed.",
)
@click.option("--force", is_flag=True, help="Lay a tile that leaves the map or has a wrong label.")
@options.json_option
def edit_command(
    file: str,
    asked: options.Asked,
    bare: tuple[str, ...],
    freed: tuple[str, ...],
    closed: tuple[str, ...],
    force: bool,
    as_json: bool,
) -> None:
    """Change a position file in place.

    Removals come first, then the phase, the mergers, the tiles in their order, and the tokens. If
    the board cannot take one of them, nothing is changed. A train starts its phase, and a new
    phase rusts trains. The file keeps its comments and its layout.
    With - as POSITION, standard input is changed and printed.

    \b
    Examples:
      18eu edit table.json --lay Lille:58/NW,S
      18eu edit table.json --company DR --token D7 --trains 5,P --phase 5
      18eu edit table.json --merge 7:RPR
    """
    if asked == options.Asked() and not (bare or freed or closed):
        raise click.UsageError("nothing to change; give --lay, --token, --trains, --phase or more")
    with within(name_of(file)):
        text = _read(file)
        old = Position.from_json(text)

        def clear(labels: LabelSet) -> Position:
            gone = [names.read_company(name, "--remove-company", labels) for name in closed]
            cities = [names.city_text(city, "--remove-token", labels) for city in freed]
            hexes = [names.read_hex(place, "--remove-tile", labels) for place in bare]
            subject = Subject(old).trying(*map(whatifs.Close, gone))
            for city in cities:
                holder = _holder(subject.position(), city, asked.company)
                subject = subject.trying(whatifs.RemoveToken(holder, city))
            return subject.trying(*map(whatifs.RemoveTile, hexes)).position()

        with hinting(clear, chosen()):
            cleared = clear(chosen())
        subject = asked.subject(cleared)
        new = _in_its_phase(subject.position(), asked)
        if asked.company is None and cleared.company is None:  # it comes to name none by itself
            new = replace(new, company=None)
        doubts = list(_judge_lays(subject, new.phase, force))
        changed = patched(text, new)
    warnings = [*doubts, *new.warnings()]
    output.warn(warnings, name_of(file))
    if file == STDIN:
        output.say_document(changed.replace("\t", "    "))
        return
    if changed != text:
        saving.save(file, changed, filekinds.POSITION, seen=text)
    with output.after_saving():
        if as_json:
            output.say_json(new.to_dict(), warnings)
        else:
            news = "".join(f"\n  {line}" for line in _news(old, new))
            output.say(f"Changed {name_of(file)}:{news}" if news else "Nothing had to change.")


def _read(file: str) -> str:
    if is_link(file):
        raise InputError(filekinds.mismatch(filekinds.DOWNLOAD, [filekinds.POSITION]))
    if is_example(file):
        copy = f"18eu examples {file.partition(':')[2]} > my.json"
        raise InputError(f"an example cannot be changed; edit a copy, made with: {copy}")
    text = whole_text(file)
    filekinds.position_in(text, _GAME_HINT)
    return text


def _holder(position: Position, text: str, company: str | None) -> str:
    city = names.read_token(text, position.tiles, "--remove-token")
    holders = position.holders().get(city, [])
    name = company or (holders[0] if len(holders) == 1 else position.company)
    if name is None or name not in holders:
        there = ", ".join(map(company_label, holders))
        cause = f"holds tokens of {there}; --company must be one" if there else "has no token"
        raise InputError(f"{place_label(city.hex)} {cause}", "--remove-token")
    return name


def _in_its_phase(position: Position, asked: options.Asked) -> Position:
    """A file is no what-if: a train that it gets starts its phase, and cannot be a rusted one."""
    if asked.trains is None:
        return position
    phase = phase_started(position.phase, asked.trains)
    if asked.phase not in (None, phase):
        raise InputError(f"the {phase}-train is ahead of phase {asked.phase}", "--trains")
    if rusted := rusted_by(position.phase).intersection(asked.trains):
        fault = f"the {min(rusted)}-trains have rusted by phase {position.phase}"
        raise InputError(f"{fault}; nothing was changed", "--trains")
    return position.with_phase(phase)


def _judge_lays(subject: Subject, phase: str, force: bool) -> Iterator[str]:
    """Refuse what can only be a slip. A tile that drops track may mend an earlier one."""
    for lay in (lay for lay in subject.what_ifs if isinstance(lay, whatifs.Lay)):
        hex_id, laid, where = lay.hex, names.read_laid(lay.tile), place_label(lay.hex)
        fault = None if force else next(validation.slips(hex_id, laid), None)
        if not fault and (fault := validation.ahead_of_phase(laid, phase)):
            first = next(p for p in PHASES if not validation.ahead_of_phase(laid, p))
            fault += f", so give --phase {first} or later with it"
        if fault:
            raise InputError(
                Message("{} on {}: {}; nothing was changed", laid, where, fault), "--lay"
            )
        if city_moves(hex_id, names.read_laid(lay.over) if lay.over else None, laid) is None:
            yield f"--lay: {laid} does not keep all the track that was on {where}"


def _news(old: Position, new: Position) -> Iterator[str]:
    if new.phase != old.phase:
        over = ", ".join(company_label(name) for name in new.companies if _over_limit(new, name))
        news = [f"phase {new.phase}", *trains_lost(old, new)]
        yield "; ".join([*news, f"now over the train limit: {over}"] if over else news)
    if new.rules != old.rules:
        yield f"{new.rules} rules"
    for hex_id in HEXES:
        if (laid := new.tiles.get(hex_id)) != old.tiles.get(hex_id):
            now = f"tile {laid}, with track {leads(hex_id, laid)}" if laid else "no tile"
            yield f"{place_label(hex_id)}: {now}"
    rusted = replace(old, rules=new.rules).with_phase(new.phase)
    for name in {**old.companies, **new.companies}:
        if name not in new.companies:
            yield f"{company_label(name)} is off the board"
        elif (company := new.companies[name]) != rusted.companies.get(name):
            trains, tokens = "+".join(company.trains), _cities(new, company.tokens)
            yield f"{company_label(name)}: trains {trains or 'none'}; tokens {tokens or 'none'}"
    if new.company not in (None, old.company):
        yield f"the run asked for is that of {company_label(new.asked())}"


def _over_limit(position: Position, name: str) -> bool:
    count = counted_trains(position.companies[name].trains, position.rules)
    return count > PHASES[position.phase].train_limit(name)


def _cities(position: Position, tokens: tuple[Token, ...]) -> str:
    return ", ".join(coordinate(names.token_text(token, position.tiles)) for token in tokens)
