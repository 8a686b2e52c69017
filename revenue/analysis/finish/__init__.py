"""Scores the last rounds: what each company will pay, and who will win (docs/table.md)."""
