"""The exact search in numba. docs/algorithm.md explains it; `driver` runs it."""
