"""Finds the data of maps/, in a checkout or inside the installed package."""

import json
from pathlib import Path
from typing import Any

from revenue.errors import InputError, quote
from revenue.storage.reading import read_word, suggestion

_PACKAGE = Path(__file__).resolve().parents[1]
MAPS = _PACKAGE / "maps" if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent / "maps"


def load_data(name: str) -> Any:
    return json.loads((MAPS / name).read_text(encoding="utf-8"))


def examples() -> dict[str, Path]:
    """The example positions by name."""
    return {path.stem: path for path in sorted((MAPS / "examples").glob("*.json"))}


def example_path(name: str) -> Path:
    paths, key = examples(), read_word(name, "name").lower().removesuffix(".json")
    if key not in paths:
        raise InputError(f"unknown example {quote(name)}{suggestion(key, paths)}")
    return paths[key]
