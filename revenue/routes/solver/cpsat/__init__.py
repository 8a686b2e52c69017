"""The OR-Tools back end. It lists no routes, and shares nothing with the numba search."""
