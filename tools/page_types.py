"""Writes protocol.d.ts, the page's types of requests and answers, from their Python declarations.

Run it as `python -m tools.page_types` after changing a route or `revenue/web/api/answers.py`.
"""

import json
from collections.abc import Mapping
from inspect import signature
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ForwardRef,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from revenue.game.actions import Action
from revenue.game.game import Game
from revenue.text import Message
from revenue.web.api import answers
from revenue.web.api.answers import ANSWERS, WRITTEN_AS, Refusal
from revenue.web.api.dispatch import endpoints

TYPES = Path(__file__).with_name("protocol.d.ts")

_SENT_AS: dict[Any, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
    Message: "string",
    Game: "string",
    ForwardRef("Game"): "string",
    Action: "string | Run",
}


def fields_of(kind: Any) -> dict[str, tuple[Any, bool]]:
    """The keys of a TypedDict or a result, each with its type and whether it may be missing."""
    kind = WRITTEN_AS.get(kind, kind)
    hidden = set(getattr(kind, "_not_in_json", ()))
    added = kind.__annotations__ if kind.__module__ == answers.__name__ else ()
    return {
        key: (get_args(hint)[0], True) if get_origin(hint) is NotRequired else (hint, False)
        for key, hint in get_type_hints(kind, include_extras=True).items()
        if not key.startswith("_") and (key not in hidden or key in added)
    }


def _parameters(function: Any) -> dict[str, tuple[Any, bool]]:
    declared = signature(function).parameters.values()
    return {each.name: (each.annotation, each.default is not each.empty) for each in declared}


class _Writer:
    def __init__(self) -> None:
        self.named: dict[str, str] = {}

    def object(self, fields: dict[str, tuple[Any, bool]]) -> str:
        lines = (
            f"    {key}{'?' if optional else ''}: {self.type(kind)};\n"
            for key, (kind, optional) in fields.items()
        )
        return f"{{\n{''.join(lines)}  }}"

    def type(self, kind: Any) -> str:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.type(parts[0])
        if kind in _SENT_AS:
            return _SENT_AS[kind]
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type, parts)))
        if origin in (dict, Mapping):
            return f"Record<string, {self.type(parts[1])}>"
        if origin is not None:
            return f"Array<{self.type(parts[0])}>"
        kind = WRITTEN_AS.get(kind, kind)
        if kind.__name__ not in self.named:
            fields = _parameters(kind) if issubclass(kind, tuple) else fields_of(kind)
            self.named[kind.__name__] = self.object(fields)
        return str(kind.__name__)


def page_types() -> str:
    writer = _Writer()
    writer.type(Refusal)
    # Answers go first, so a request's Position or Run is the object of that name in an answer.
    answered = writer.object({name: (kind, False) for name, kind in ANSWERS.items()})
    requests = []
    for name, endpoint in sorted(endpoints().items()):
        title = f"{name.title()}Request"
        takes_file = endpoint.takes_file
        writer.named[title] = "Blob" if takes_file else writer.object(_parameters(endpoint.answer))
        requests.append(f"    {name}: {title};\n")
    named = {"Requests": f"{{\n{''.join(requests)}  }}", "Answers": answered, **writer.named}
    types = "".join(f"  type {name} = {text};\n" for name, text in named.items())
    return f"// Written by `python -m tools.page_types`.\n\ndeclare namespace Api {{\n{types}}}\n"


if __name__ == "__main__":
    TYPES.write_text(page_types(), encoding="utf-8", newline="\n")
