"""Answers whose JSON has a key for each field."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar

from revenue.board.position import Position
from revenue.routes.run import Run


@dataclass(frozen=True, slots=True)
class Record:
    _not_in_json: ClassVar[tuple[str, ...]] = ("position", "interrupted")

    @classmethod
    def json_keys(cls) -> list[str]:
        return [each.name for each in fields(cls) if each.name not in cls._not_in_json]

    def to_dict(self) -> dict[str, Any]:
        return {name: _plain(getattr(self, name)) for name in self.json_keys()}


def _plain(value: Any) -> object:
    if value is None or isinstance(value, (int, str, float)):
        return value
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, (Record, Run)) else dict(value)


def with_warnings(data: dict[str, Any], position: Position) -> dict[str, Any]:
    warnings = position.warnings()
    return data | {"warnings": warnings} if warnings else data
