"""The hardware that a measurement was taken on."""

import os
import platform
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path


def describe_machine() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "ortools"))
    return (
        f"{_processor()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, {libraries}"
    )


def _processor() -> str:
    # `platform` knows the model on other systems, but not on Linux.
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
