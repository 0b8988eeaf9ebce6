"""The command that starts a guest's interpreter: new, bare, and the same every time."""

import os
import sys

# What a Python may need in order to start at all. The guest forgets them before student code runs.
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT")


def command(module: str, *arguments: str) -> list[str]:
    """Run `main` of a module of the guest, which is imported without `judge` around it."""
    start = (
        f"import sys; sys.path.insert(0, {os.path.dirname(__file__)!r}); "
        f"from guest.{module} import main; del sys.path[0]; main(*sys.argv[1:])"
    )
    # Not -I, which would ignore the hash seed.
    return [sys.executable, "-S", "-s", "-P", "-X", "utf8", "-c", start, *arguments]


def environment() -> dict[str, str]:
    kept = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    # One malloc arena: each further one reserves 64 MB of the memory limit for a thread.
    return {**kept, "PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}
