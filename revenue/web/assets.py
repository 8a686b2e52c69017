"""The page's own files, which the server sends and a bundle holds."""

from pathlib import Path

_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "mjs": "text/javascript",
    "svg": "image/svg+xml",
    "txt": "text/plain",
}


def media_type(name: str) -> str | None:
    return _TYPES.get(name.rpartition(".")[2])


def page_files(folder: str = "page") -> dict[str, bytes]:
    """The content of each file, by its path in the folder."""
    root = Path(__file__).with_name(folder)
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(root.rglob("*"))
        if media_type(path.name)
    }
