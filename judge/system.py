"""What Windows, macOS and Linux each do in their own way.

Outside the Linux sandbox, only this module may use what one of them lacks.
"""

from __future__ import annotations

import errno
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_LONG = "\\\\?\\"
_MACOS_OPEN_MAX = 10240

OWN_PROCESS_GROUP: dict[str, Any]
"""Options of `Popen` with which Ctrl-C passes a process by, so that the judge can clean up."""
if sys.platform == "win32":
    from subprocess import CREATE_NEW_PROCESS_GROUP

    OWN_PROCESS_GROUP = {"creationflags": CREATE_NEW_PROCESS_GROUP}
else:
    OWN_PROCESS_GROUP = {"start_new_session": True}


def try_lock(file: IO[bytes]) -> bool:
    """False if another process has the lock. It lasts until the file closes or its holder dies.

    Raises OSError on a drive without locks.
    """
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError as error:
        if error.errno == 0:  # Wine gives no reason
            return False
        raise
    return True


def long_path(path: str | os.PathLike[str]) -> str:
    """The spelling with which Windows takes a path of over 260 characters, or one to `aux.py`."""
    if sys.platform == "win32":
        return windows_long_path(os.path.abspath(path))
    return os.fspath(path)


def windows_long_path(absolute: str) -> str:
    if absolute.startswith((_LONG, "\\\\.\\")):
        return absolute
    if absolute.startswith("\\\\"):  # a network drive
        return f"{_LONG}UNC{absolute[1:]}"
    return _LONG + absolute


def allow_open_files(wanted: int) -> None:
    """As far as the system permits. Windows has no such limit."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for limit in (wanted, _MACOS_OPEN_MAX):  # macOS may refuse what its hard limit allows
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, limit)), most))
                return
            except (ValueError, OSError):
                continue


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to a pipe that nobody reads an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def enable_colour() -> None:
    """The older console of Windows prints escape codes, unless it is asked to obey them."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        virtual_terminal_processing = 4
        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        console = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno()))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value | virtual_terminal_processing)


def fork_if_safe() -> int | None:
    """As `os.fork`, or None. A fork of a process with threads can hang, and on macOS any can."""
    if sys.platform == "linux" and "threading" not in sys.modules:
        try:
            return os.fork()
        except OSError:  # no room for another process
            pass
    return None
