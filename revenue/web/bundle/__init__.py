"""Writes the page and its Python as static files."""
