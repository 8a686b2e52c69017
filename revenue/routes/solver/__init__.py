"""Finds the best run: the numba core in `search/`, and the CP-SAT model in `cpsat/`."""
