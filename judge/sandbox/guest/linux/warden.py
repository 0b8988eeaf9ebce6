"""A warm interpreter that forks a confined guest on request, and cleans up after it.

It passes on three pipes and never reads them, so a fork inherits no test and nobody else's code.

The host sends marshalled requests, and gets `(True, answer)` or `(False, why not)` in their order:

    ("can_confine",)       gives whether this machine has Landlock and seccomp
    ("fork", packages)     with the three pipes; gives the guest's pid and folder
    ("fatal_signal", pid)  gives the signal that ended it, or 0
    ("reap", pid)          kills it and removes its folder; no answer
    ("preload",)           imports common modules for the guests to come; no answer

A new guest reads its limits from the first pipe, and only then a program.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import faulthandler
import gc
import marshal
import os
import time
from _struct import unpack

from .. import preloading, surroundings
from ..runner import serve
from . import scratch
from .confinement import Confinement
from .kernel import ConfinementError, memory_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn


def main(temporary: str) -> None:
    os.setsid()  # no terminal, and Ctrl-C leaves it time to clean up
    _close_all_but([])
    host = _socket.socket(fileno=0)
    warden = Warden(scratch.new_path(temporary))
    _signal.signal(_signal.SIGTERM, _signal.default_int_handler)  # so that it cleans up
    try:
        _signal.pthread_sigmask(_signal.SIG_SETMASK, [])
        warden.warm_up()
        while True:
            request, rights, _, _ = host.recvmsg(65536, _socket.CMSG_SPACE(12))  # three ints
            if not request:
                break
            pipes = unpack("3i", rights[0][2]) if rights else ()
            verb, *arguments = marshal.loads(request)
            answer = warden.answer(pipes, verb, *arguments)
            if verb not in ("reap", "preload"):
                host.send(marshal.dumps(answer))
    except (ConnectionError, KeyboardInterrupt):
        pass
    finally:
        warden.close()
    os._exit(0)


class Warden:
    def __init__(self, root: str) -> None:
        self._root = root
        self._folders: dict[int, str] = {}
        self._confinement: Confinement | None = None

    def warm_up(self) -> None:
        surroundings.prepare()
        try:
            self._confinement_for(())
            scratch.remove_abandoned(os.path.dirname(self._root))
        except (ConfinementError, OSError):
            return  # the first request meets it again, and is told why
        compile("", "", "exec")  # the first call builds the types of `ast`, which takes 2 ms
        gc.freeze()  # a fork's collector would otherwise touch, and so copy, every page

    def _confinement_for(self, packages: tuple[str, ...]) -> Confinement:
        if self._confinement is None:
            confinement = Confinement(self._root)
            scratch.create(self._root)
            self._confinement = confinement
        self._confinement.prepare(packages)
        return self._confinement

    def answer(self, pipes: tuple[int, ...], verb: str, *arguments: object) -> tuple[bool, Any]:
        verbs = {
            "can_confine": self._can_confine,
            "fork": self._fork,
            "fatal_signal": _fatal_signal,
            "reap": self._reap,
            "preload": _preload,
        }
        try:
            return True, verbs[verb](*arguments, *pipes)  # type: ignore[operator]
        except (ConfinementError, OSError) as error:
            return False, str(error)
        finally:
            for pipe in pipes:
                os.close(pipe)

    def _can_confine(self) -> bool:
        try:
            self._confinement_for(())
        except ConfinementError:
            return False
        return True

    def _fork(self, packages: tuple[str, ...], *pipes: int) -> tuple[int, str]:
        confinement = self._confinement_for(packages)
        warden = os.getpid()
        folder = os.path.join(self._root, os.urandom(8).hex())
        os.mkdir(folder, 0o700)
        os.utime(folder, (0, 0))  # see Folder.reset
        if pid := os.fork():
            self._folders[pid] = folder
            return pid, folder
        try:
            _become_guest(lambda: confinement.enter(folder, packages, warden, pipes[0]), *pipes)
        finally:
            os._exit(1)

    def _reap(self, pid: int) -> None:
        folder = self._folders.pop(pid, None)
        if folder:
            os.kill(pid, _signal.SIGKILL)
            os.waitpid(pid, 0)
            scratch.remove(folder)

    def close(self) -> None:
        for pid in self._folders:  # all at once, since ending takes a while
            os.kill(pid, _signal.SIGKILL)
        for pid in list(self._folders):
            self._reap(pid)
        if self._confinement:
            scratch.remove(self._root)


def _become_guest(confine: Callable[[], None], jobs: int, replies: int, stacks: int) -> NoReturn:
    try:
        files = [memory_file("stream") for _ in range(3)]
        for number, file in enumerate(files):
            os.dup2(file, number)  # in place of the warden's socket and the judge's terminal
        faulthandler.enable(stacks, all_threads=False)
        faulthandler.register(_signal.SIGUSR1, stacks, all_threads=False)
        _signal.signal(_signal.SIGTERM, _signal.SIG_DFL)
        confine()
        _close_all_but([jobs, replies, stacks, *files])
    except OSError as error:
        os.write(replies, f"{error}\n".encode())
        raise
    serve(jobs, replies, files)


def _preload() -> None:
    preloading.preload()
    gc.freeze()


def _fatal_signal(pid: int) -> int:
    """The signal that ended a guest, or 0. The guest stays to be reaped."""
    for _ in range(100):  # a dying process closes its pipes a moment before it can be waited for
        ending = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        if ending:
            return 0 if ending.si_code == os.CLD_EXITED else ending.si_status
        time.sleep(0.001)
    return 0


def _close_all_but(kept: list[int]) -> None:
    """A guest that held on to a Landlock ruleset could add to it, for every later guest."""
    start = 3
    for descriptor in [*sorted(kept), min(os.sysconf("SC_OPEN_MAX"), 1 << 16)]:
        if start < descriptor:
            os.closerange(start, descriptor)
        start = descriptor + 1
