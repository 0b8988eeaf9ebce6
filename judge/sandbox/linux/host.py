"""Guests that the Linux kernel confines, forked by a warden that never sees a plan.

A wrong file goes through a dozen guests, and each takes a few milliseconds to fork and confine. So
the next one is always ordered ahead, and nobody waits while the last is cleared away.
"""

from __future__ import annotations

import os
import select
import sys
import time

from judge.errors import SandboxError
from judge.messages import phrase
from judge.sandbox import disk
from judge.sandbox.framing import framed
from judge.sandbox.linux import usage
from judge.sandbox.linux.link import Warden, has_hung_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.model.observations import Stop
    from judge.model.plan import Limits

_SIGKILL, _SIGUSR1, _SIGTERM = 9, 10, 15  # `signal` is a slow import
_MAX_THREADS = 128
_GUESTS_OF_ONE_FILE = 2
"""For a correct one, which would only lose by preloading."""


class KernelSandbox:
    name = "kernel"
    confined = True
    python = sys.version_info[:2]

    def __init__(self) -> None:
        if sys.platform != "linux":
            advice = phrase("sandbox.advice")
            raise SandboxError(phrase("sandbox.needs_linux", platform=sys.platform, advice=advice))
        self._warden = Warden()
        self._spare: ConfinedGuest | None = ConfinedGuest(self._warden, ())
        self._guests = 0
        self._preloaded: Warden | None = None

    def can_confine(self) -> bool:
        try:
            return bool(self._warden.answer(self._warden.ask(("can_confine",))))
        except SandboxError:
            return True  # no word on this kernel: `start` tries again, and says what is wrong

    def start(self, limits: Limits, package_paths: tuple[str, ...]) -> ConfinedGuest:
        guest, self._spare = self._spare, None
        if guest and not guest.is_waiting_with(package_paths):
            guest.close()
            guest = None
        if not self._warden.is_alive:
            self._warden.close()
            self._warden = Warden()
        guest = guest or ConfinedGuest(self._warden, package_paths)
        try:
            guest.begin(limits)
            self._spare = ConfinedGuest(self._warden, package_paths)
        except BaseException:
            guest.close()
            raise
        return guest

    def prepare_for(self, source: str) -> None:
        self._guests += 1
        if self._guests <= _GUESTS_OF_ONE_FILE or self._preloaded is self._warden:
            return
        from judge.sandbox.guest.preloading import imported_by

        if imported_by(source):
            self._warden.tell(("preload",))
            self._preloaded = self._warden

    def close(self) -> None:
        spare, self._spare = self._spare, None
        self._warden.close()
        if spare:
            spare.close()


class ConfinedGuest:
    def __init__(self, warden: Warden, packages: tuple[str, ...]) -> None:
        """Orders it. It confines itself, as far as it can without its limits, and waits."""
        self._warden, self._packages = warden, packages
        their_jobs, self._jobs = os.pipe()
        self._replies, their_replies = os.pipe()
        self._stacks, their_stacks = os.pipe()
        theirs = (their_jobs, their_replies, their_stacks)
        try:
            self._ticket = warden.ask(("fork", packages), theirs)
        except BaseException:
            self._close_pipes()
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        self._pid, self._folder = 0, ""
        os.set_blocking(self._jobs, False)
        self._unsent = memoryview(b"")
        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)

    def _await_fork(self) -> None:
        if self._ticket:
            ticket, self._ticket = self._ticket, 0
            self._pid, self._folder = self._warden.answer(ticket)

    def is_waiting_with(self, packages: tuple[str, ...]) -> bool:
        """False too when it was never forked, or was killed since."""
        try:
            self._await_fork()
        except SandboxError:
            return False
        is_alive = self._warden.is_alive and not has_hung_up(self._replies)
        return is_alive and packages == self._packages

    def begin(self, limits: Limits) -> None:
        self._await_fork()
        self._limits = limits
        file_size = max(limits.disk, 2 * limits.output)  # the standard streams are files too
        self.send(framed((limits.memory, file_size, limits.total_time + 60)))

    def send(self, data: bytes) -> None:
        self._unsent = memoryview(bytes(self._unsent) + data)
        self._poll.register(self._jobs, select.POLLOUT)
        self._send_more()

    def _send_more(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._jobs, self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:  # its silence will tell
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._poll.unregister(self._jobs)

    def receive(self, timeout: float) -> bytes | None:
        ready = dict(self._poll.poll(timeout * 1000))
        if self._jobs in ready:
            self._send_more()
        if self._replies in ready:
            return os.read(self._replies, 65536)
        return None

    def cpu_time(self) -> float:
        return usage.cpu_time(self._pid)

    def wall_time(self) -> float:
        return time.monotonic() - usage.time_waiting_for_a_core(self._pid)

    def excess(self) -> Stop | None:
        if usage.threads(self._pid) > _MAX_THREADS:
            return "memory_limit"
        room = self._limits.disk - usage.size_of_deleted_files(self._pid)
        if disk.is_over_limit(self._folder, room):
            return "output_limit"
        return None

    def killed_from_outside(self) -> bool:
        """A guest can send no signal. It can only earn SIGKILL, by using up its CPU time."""
        signal = self._warden.answer(self._warden.ask(("fatal_signal", self._pid)))
        return signal in (_SIGKILL, _SIGTERM) and not usage.reached_cpu_limit(self._pid)

    def stack(self) -> str:
        os.kill(self._pid, _SIGUSR1)  # the pid stays ours until we have it reaped
        poll = select.poll()
        poll.register(self._stacks, select.POLLIN)
        deadline = time.monotonic() + 1
        dump = b""
        while not _is_complete(dump):
            left = deadline - time.monotonic()
            if left <= 0 or not poll.poll(left * 1000):
                break
            more = os.read(self._stacks, 65536)
            if not more:
                break
            dump += more
        return dump.decode("utf-8", "replace")

    def close(self) -> None:
        self._close_pipes()
        if self._pid and self._warden.is_alive:  # else it died with the warden, and its pid is free
            os.kill(self._pid, _SIGKILL)  # now, so that it never runs beside the next
            self._warden.tell(("reap", self._pid))

    def _close_pipes(self) -> None:
        for descriptor in (self._jobs, self._replies, self._stacks):
            os.close(descriptor)


def _is_complete(dump: bytes) -> bool:
    """A dump ends with the guest's own outermost frame, or with dots if the stack is too deep."""
    if len(dump) > 1 << 20 or dump.endswith(b"  ...\n"):
        return True
    return dump.endswith(b" in <module>\n") and b'"<string>"' in dump[-60:]
