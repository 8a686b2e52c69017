"""Comparing positions, and timing the solver; see docs/bench.md."""
