"""Advice as rows for a spreadsheet: one for each thing that is weighed, with its JSON keys."""

from collections.abc import Iterator, Sequence
from typing import Any

from revenue.analysis.advise.options import Advice
from revenue.text.columns import Row, csv_text

_LISTS = ("options", "dividends", "trains", "rusting", "shares", "minors", "mergers", "homes")
_LEFT_OUT = ("run", "equivalents")


def csv_rows(advice: Advice) -> Iterator[Row]:
    data = advice.to_dict()
    for section in _LISTS:
        for entry in data[section]:
            if plan := entry.pop("plan", None):
                entry["plan_total"] = plan["total"]
                entry["plan"] = [move for turn in plan["turns"] for move in turn["actions"]]
            cells = {key: _cell(value) for key, value in entry.items() if key not in _LEFT_OUT}
            yield {"section": section, "company": data["company"], **cells}


def advice_csv(rows: Sequence[Row]) -> str:
    """With just the columns that these rows have."""
    columns = dict.fromkeys(["section", "company", *(key for row in rows for key in row)])
    return csv_text(rows, list(columns))


def _cell(value: Any) -> object:
    if isinstance(value, dict):
        told = ((key, _cell(item)) for key, item in value.items() if item not in (None, []))
        return ", ".join(f"{key}: {item}" for key, item in told)
    if isinstance(value, list):
        # A spreadsheet would read the trains `5 / 4` as a date.
        trains = all(isinstance(item, str) and len(item) == 1 for item in value)
        return ("+" if trains else " / ").join(str(_cell(item)) for item in value)
    return value
