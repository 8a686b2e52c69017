"""The local server of `18eu serve`, as a host of the page and its routes."""
