"""The few system calls that Python does not wrap."""

import ctypes
import os

_libc = ctypes.CDLL(None, use_errno=True)
_libc.syscall.restype = ctypes.c_long
# Looked up now, in the warden, so that no fork has to.
_FUNCTIONS = {name: getattr(_libc, name) for name in ("syscall", "prctl", "capget", "capset")}


class ConfinementError(Exception):
    """Says what this machine lacks, and how to mend it."""


def call(function: str, *arguments: int | bytes | None) -> int:
    result: int = _FUNCTIONS[function](
        *(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    )
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(option: int, first: int, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)
