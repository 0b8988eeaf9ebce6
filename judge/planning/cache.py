"""Plans on disk, under a hash of all that shapes them."""

import contextlib
import hashlib
import os
import sys
from functools import cache

import msgspec

from judge.files.storage import cache_folder, store
from judge.formats.location import Location
from judge.model.plan import Plan
from judge.sandbox.protocol import Sandbox

_READ_WHOLE = 1 << 20
_SHAPES_NO_PLAN = {
    *("authoring", "classroom", "cli", "feedback", "grading", "messages", "platforms", "report"),
    *("service", "statements", "workers", "starter", "__pycache__"),
}
"""Folders of the package. Naming those to skip makes a new one count, rather than go unseen."""


def load_plan(location: Location, sandbox: Sandbox) -> Plan:
    """From the cache, or built now. Raises ExerciseError for a broken exercise."""
    key = plan_key(location)
    # One file per exercise, installation and sandbox, so that the cache does not grow with edits.
    owner = f"{location.folder}\0{sys.prefix}\0{sandbox.name}{location.infer or ''}"
    slot = hashlib.sha256(os.fsencode(owner)).hexdigest()[:32]
    path = cache_folder() / "plans" / slot
    with contextlib.suppress(OSError, msgspec.DecodeError):
        data = path.read_bytes()
        if data.startswith(key):
            return msgspec.msgpack.decode(memoryview(data)[len(key) :], type=Plan)
    from judge.execution.precompiling import with_guest_jobs
    from judge.planning.build import build_plan

    plan = build_plan(location, sandbox)
    if sandbox.python != sys.version_info[:2]:
        plan = with_guest_jobs(plan, sandbox)
    data = msgspec.msgpack.encode(plan)
    if plan_key(location) == key:  # else it was edited while we planned
        store(path, key + data)
    # Decoding makes a float of a whole number, so the first run must get its plan that way too.
    return msgspec.msgpack.decode(data, type=Plan)


def plan_key(location: Location) -> bytes:
    """Changes whenever the exercise's files do. It is cheap enough to ask before each grading."""
    digest = hashlib.sha256(_toolchain() + (location.infer or "").encode())
    for path in location.inputs():
        digest.update(os.fsencode(f"\0{path}\0"))
        with contextlib.suppress(OSError), open(path, "rb") as file:
            details = os.fstat(file.fileno())
            digest.update(b"%d\0" % details.st_size)
            small = details.st_size <= _READ_WHOLE
            digest.update(file.read() if small else b"%d" % details.st_mtime_ns)
    return digest.digest()


@cache
def _toolchain() -> bytes:
    """Python, the judge's own code, and what is installed: Hypothesis and allowed packages."""
    parts = [sys.version]
    package = os.path.dirname(os.path.dirname(__file__))
    parts += map(str, sorted(_times_of_change(package, _SHAPES_NO_PLAN)))
    for folder in sys.path:
        if folder.endswith("-packages") and os.path.isdir(folder):
            parts += sorted(name for name in os.listdir(folder) if name.endswith(".dist-info"))
    return os.fsencode("\0".join(parts))


def _times_of_change(folder: str, skipped: set[str]) -> list[int]:
    times = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                times.append(entry.stat().st_mtime_ns)
            elif entry.name not in skipped:
                times += _times_of_change(entry.path, {"__pycache__"})
    return times
