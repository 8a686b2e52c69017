"""Batches of games among bots, their folder and their statistics; see docs/bots.md."""
