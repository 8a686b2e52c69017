"""The exact search: numba kernels, the code that compiles them, and the Python that calls them."""
