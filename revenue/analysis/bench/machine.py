"""The hardware that a measurement was taken on, and the memory that it took."""

import os
import platform
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path


def describe_machine() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "ortools"))
    processor = _linux_fact("cpuinfo", "model name") or platform.processor() or platform.machine()
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}, {libraries}"
    )


def peak_megabytes() -> float | None:
    """The most memory that this process has held. Windows does not tell."""
    # On Linux `getrusage` would include the peak of the process that started this one.
    if kilobytes := _linux_fact("self/status", "VmHWM"):
        return int(kilobytes.split()[0]) / 2**10
    if sys.platform == "win32":
        return None
    import resource

    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def _linux_fact(file: str, key: str) -> str | None:
    with suppress(OSError):
        for line in Path("/proc", file).read_text(encoding="utf-8").splitlines():
            if line.startswith(key):
                return line.partition(":")[2].strip()
    return None
