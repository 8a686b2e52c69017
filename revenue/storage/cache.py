"""Where files go that can be made again."""

from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """The project's folder in the user's cache. It may not exist yet, or not be writable."""
    return user_cache_path("18eu", appauthor=False, opinion=False)
