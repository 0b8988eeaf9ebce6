"""The folder for what can be made again: plans and compiled templates."""

import contextlib
import os
from pathlib import Path


def cache_folder() -> Path:
    if chosen := os.environ.get("JUDGE_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "judge")


def store(path: Path, data: bytes) -> None:
    """Atomically, and for this user only. Without a cache, grading is only slower."""
    partial = path.with_name(f"{path.name}.{os.urandom(4).hex()}")
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            partial.unlink()
