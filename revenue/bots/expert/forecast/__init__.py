"""The money of a game, played to its end (docs/expert.md)."""
