"""Describes the public surface as it is now, one fact a line."""

import inspect
import json
import re
from pathlib import Path

import click
import httpx

import revenue
from benchmarks.browser import serving
from revenue.commands.main import COMMANDS, program

GAME = Path(__file__).parents[1] / "game" / "version-1.json"
RUN = {"routes": [{"train": "5", "stops": ["Dortmund", "Berlin", "Vienna"]}], "revenue": 250}

# Keys that are data, such as a company's name or a hex, and not part of a format.
_FIXED_KEY = re.compile(r"[a-z][a-z_]*")


def library():
    for name in revenue.__all__:
        yield from _described(name, getattr(revenue, name))
    for kind in revenue.Action.__args__:
        yield from _described(f"actions.{kind.__name__}", getattr(revenue.actions, kind.__name__))


def _described(name, thing):
    yield name
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        yield from _parameters(name, thing)
    elif inspect.isclass(thing):
        if name.startswith("actions.") or name in ("Route", "Run", "Violation"):
            yield from _parameters(name, thing)
        for member in dir(thing):
            if not member.startswith("_") and not hasattr(Exception, member):
                yield from _described(f"{name}.{member}", getattr(thing, member, None))


def _parameters(name, function):
    parameters = inspect.signature(function).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty]
    yield f"{name} needs ({', '.join(required)})"
    for place, parameter in enumerate(parameters):
        yield f"{name} takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} in place {place}"
        if isinstance(parameter.default, str | int | float):
            yield f"{name} has {parameter.name}={parameter.default!r}"


def commands():
    context = click.Context(program)
    for name in COMMANDS:
        yield f"18eu {name}"
        parameters = program.get_command(context, name).params
        arguments = [p for p in parameters if isinstance(p, click.Argument)]
        for place in range(len(arguments)):
            yield f"18eu {name} takes an argument in place {place}"
        for option in (p for p in parameters if isinstance(p, click.Option)):
            for flag in (*option.opts, *option.secondary_opts):
                yield f"18eu {name} {flag}" + ("" if option.is_flag else " VALUE")


def printed_keys(cli, folder):
    run = folder / "run.json"
    run.write_text(json.dumps(RUN))
    calls = [
        ("solve", "example:late"),
        ("check", "example:late", run),
        ("advise", "example:middle"),
        ("bench", "example:middle"),
        ("bench", "example:middle", "--speed", "--backend", "numba"),
        ("plan", "example:middle", "--turns", 1),
        ("status", GAME),
        ("finish", GAME),
        ("audit", GAME),
        ("simulate", "--games", 1, "--players", 4),
    ]
    for call in calls:
        out = cli(*call, "--json").out.strip()
        name = f"18eu {call[0]}{' --speed' * ('--speed' in call)} --json"
        while out:
            value, end = json.JSONDecoder().raw_decode(out)
            out = out[end:].strip()
            yield from _keys(f"{name}: ", value)


def route_keys():
    late, middle = (revenue.Position.example(name).to_dict() for name in ("late", "middle"))
    game = json.loads(GAME.read_text(encoding="utf-8"))
    calls = [
        ("solve", {"position": late, "lay": {}, "pins": [], "time_limit": 5}),
        ("check", {"position": late, "run": RUN, "time_limit": 5}),
        ("advise", {"position": middle, "first_turn": False, "time_limit": 5}),
        ("review", {"game": game, "time_limit": 5}),
    ]
    with serving() as server, httpx.Client(base_url=server.links()[0], trust_env=False) as client:
        for route, request in calls:
            answer = client.post(f"api/{route}", json=request, timeout=60)
            assert answer.status_code == 200, answer.text
            yield from _keys(f"POST api/{route}: ", answer.json())


def _keys(path, value):
    if isinstance(value, list):
        for item in value:
            yield from _keys(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{key if _FIXED_KEY.fullmatch(key) else '*'}"
            yield inner
            yield from _keys(inner, item)
