"""Who is winning: the money of a game, played to its end many times (docs/forecast.md)."""
