"""Puts the page, its Python and what makes them an app together, and writes them to a folder.

All that a running page loads lies in a folder named after its content. So no cache can mix two
versions, and a page that is open during an update goes on with its own.
"""

import json
import re
from collections.abc import Mapping
from hashlib import sha256

from revenue.storage.files import MAX_FILE_BYTES, StrPath
from revenue.storage.saving import refuse_folder_loss, save_folder
from revenue.text import BOX, OURS, LabelSet
from revenue.web.api.dispatch import respond
from revenue.web.api.host import Host
from revenue.web.assets import page_files
from revenue.web.bundle.icons import icon_png
from revenue.web.bundle.licences import licences
from revenue.web.bundle.registries import Say
from revenue.web.bundle.runtime import javascript, runtime_files, supplier

_PAGE, _SERVICE_WORKER, _SUPPORT = "index.html", "service-worker.js", "support.js"
_ICON_SIZES = (192, 512)
_COLOUR = "#20303c"
_MANIFEST = {
    "name": "18EU best runs",
    "short_name": "18EU",
    "description": "Proved best runs, a run checker and a game table for the board game 18EU",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "theme_color": _COLOUR,
    "background_color": _COLOUR,
    "icons": [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in _ICON_SIZES
        for use in ("any", "maskable")
    ],
    "file_handlers": [{"action": "./", "accept": {"application/json": [".json"]}}],
}
_HEAD = """\
<meta http-equiv="content-security-policy" content="default-src 'self'; base-uri 'none'; \
form-action 'none'; object-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
connect-src 'self' blob:" />
    <meta name="referrer" content="same-origin" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    """


def write_bundle(
    folder: StrPath, say: Say, *, overwrite: bool = False, labels: LabelSet = OURS
) -> int:
    """Returns the bundle's size in bytes. The page starts in `labels` until a player chooses."""
    refuse_folder_loss(folder, overwrite=overwrite)
    page = page_files() | page_files("static")
    if labels == BOX:
        page[_PAGE] = page[_PAGE].replace(b"<html", b'<html data-labels="box"', 1)
    with supplier(say) as supply:
        legal = licences(supply)
        files = bundle_files(page, runtime_files(supply), legal)
    save_folder(folder, files, overwrite=overwrite)
    return sum(map(len, files.values()))


def bundle_files(
    page: Mapping[str, bytes], runtime: Mapping[str, bytes], legal: bytes
) -> dict[str, bytes]:
    """In the order of writing: what names a file comes after it, so the folder always works."""
    app = {**page, "start.js": _start(), **runtime}
    top = {
        "licences.txt": legal,
        "manifest.json": json.dumps(_MANIFEST, indent=1).encode(),
        **{f"icon-{size}.png": icon_png(size) for size in _ICON_SIZES},
    }
    version = _hash(json.dumps([_hashes(app | top), _HEAD]).encode())[:12]
    large = {name: runtime[name] for name in runtime if name.endswith((".bin", ".zip"))}
    app["build.js"] = javascript(
        version=version,
        sizes={name: len(content) for name, content in large.items()},
        unpackedSizes={name: _unpacked_size(name, content) for name, content in large.items()},
        mostBytes=MAX_FILE_BYTES,
    )
    service_worker = app.pop(_SERVICE_WORKER)
    top[_SUPPORT] = app.pop(_SUPPORT)
    # Named here, the page's modules all load at once, and not each after the one that imports it.
    modules = [n for n in app if n.endswith(".js") and n not in (*runtime, "worker.js")]
    top[_PAGE] = _index(app.pop(_PAGE).decode(), f"app-{version}/", modules).encode()
    files = {f"app-{version}/{name}": content for name, content in app.items()} | top
    listing = f'const VERSION = "{version}";\nconst FILES = {json.dumps(_hashes(files))};\n\n'
    # Without the last, GitHub Pages would treat a branch of these files as a blog's source.
    return files | {_SERVICE_WORKER: listing.encode() + service_worker, ".nojekyll": b""}


def _unpacked_size(name: str, content: bytes) -> int:
    """A packed file ends with it, as gzip prescribes."""
    return int.from_bytes(content[-4:], "little") if name.endswith(".bin") else len(content)


def _start() -> bytes:
    answer = respond("start", None, Host(static=True)).text
    return f"export default {json.dumps(answer)};\n".encode()


def _index(served: str, folder: str, modules: list[str]) -> str:
    # The script that explains a missing folder must lie outside it.
    page = re.sub(rf'\b(href|src)="(?!#|{_SUPPORT})', rf'\1="{folder}', served)
    preloads = "".join(f'  <link rel="modulepreload" href="{folder}{n}" />\n  ' for n in modules)
    return page.replace("<title>", _HEAD + "<title>", 1).replace("</head>", preloads + "</head>")


def _hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: _hash(content) for name, content in files.items()}


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()
