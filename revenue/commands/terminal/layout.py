"""Labelled lines that fit a terminal."""

from collections.abc import Iterable

WIDTH = 79


def flowing(start: str, items: Iterable[str], gap: str = "  ") -> list[str]:
    """`start`, then the items, on as many lines as they need. No items give no line."""
    lines: list[str] = []
    for item in items:
        if not lines:
            lines.append(start + item)
        elif len(lines[-1] + gap + item) < WIDTH:
            lines[-1] += gap + item
        else:
            lines[-1] += gap.rstrip()
            lines.append(" " * len(start) + item)
    return lines


def labelled(label: str, items: Iterable[str]) -> list[str]:
    return flowing(f"{label:<11}", items, "; ")
