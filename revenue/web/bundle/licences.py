"""The licences of all that a bundle holds, as one text."""

import json
from importlib.metadata import distribution
from pathlib import Path

from revenue.web.bundle.packages import untar, unzip
from revenue.web.bundle.pins import LICENCE_TEXTS, PYODIDE, WHEELS
from revenue.web.bundle.registries import Supplier

# What is compiled into Pyodide or into our core, with its licence by its SPDX name and its holders.
_PARTS = (
    (f"Pyodide {PYODIDE.version}", "MPL-2.0", "Pyodide contributors and Mozilla"),
    ("hiwire", "MPL-2.0", "Hood Chatham"),
    ("Python", "Python-2.0.1", "2001 Python Software Foundation. All Rights Reserved"),
    ("Emscripten", "MIT", "Emscripten authors"),
    ("musl", "MIT", "Rich Felker and others"),
    ("LLVM's runtime libraries", "Apache-2.0", "LLVM contributors, with the LLVM exceptions"),
    ("libffi", "MIT", "Anthony Green, Red Hat, Inc. and others"),
    ("Expat", "MIT", "Thai Open Source Software Center Ltd, Clark Cooper and Expat maintainers"),
    ("HACL*", "MIT", "INRIA, CMU, Microsoft Corporation and HACL* contributors"),
    ("error-stack-parser and stackframe", "MIT", "Eric Wendelin and other contributors"),
    ("mpdecimal", "BSD-2-Clause", "Stefan Krah"),
    ("Zstandard", "BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
    ("zlib", "Zlib", "Jean-loup Gailly and Mark Adler"),
    ("bzip2", "bzip2-1.0.6", "Julian Seward"),
    ("XZ Utils", "0BSD", "The XZ Utils authors and contributors"),
    ("SQLite", "blessing", "none; its authors disclaim it"),
    ("Numba, which compiled the search", "BSD-2-Clause", "Anaconda, Inc."),
)
_CHANGES = """
The source of Pyodide is at https://github.com/pyodide/pyodide. Its files here are renamed or
compressed, and otherwise unchanged. Python's standard library is partly compiled to bytecode, and
modules that the page does not use are left out.
"""


def licences(supply: Supplier) -> bytes:
    sections = {"18eu": _our_licence()}
    for pin in WHEELS:
        files = unzip(supply.get(pin))
        sections[str(pin)] = "\n".join(files[n].decode() for n in files if "/licenses/" in n)
    listed = (f"{part}: {licence}. Copyright: {holders}" for part, licence, holders in _PARTS)
    sections["Pyodide and the search, with their parts"] = "\n".join(listed) + "\n" + _CHANGES
    texts = untar(supply.get(LICENCE_TEXTS), "licenses/")
    for licence in dict.fromkeys(licence for _, licence, _ in _PARTS):
        sections[licence] = json.loads(texts[f"licenses/{licence}.json"])["licenseText"]
    text = "\n\n".join(f"{'=' * 79}\n{name}\n\n{body.strip()}" for name, body in sections.items())
    # The mark tells a browser the encoding, which a plain host does not.
    return (text.replace("\r\n", "\n") + "\n").encode("utf-8-sig")


def _our_licence() -> str:
    checkout = Path(__file__).resolve().parents[3]
    if (checkout / "maps").is_dir() and (checkout / "LICENSE").is_file():
        return (checkout / "LICENSE").read_text(encoding="utf-8")
    installed = distribution("18eu").files or []
    return next(file for file in installed if file.name == "LICENSE").read_text("utf-8")
