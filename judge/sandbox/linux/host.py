"""Guests that the Linux kernel confines, forked by a warden that never sees a plan."""

from __future__ import annotations

import _socket  # `socket` takes 5 ms to import, before the warden could start
import marshal
import os
import select
import sys
import time

from judge.errors import SandboxError
from judge.messages import phrase
from judge.sandbox import disk, interpreter
from judge.sandbox.linux import usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from judge.model.observations import Stop
    from judge.model.plan import Limits

_SIGINT, _SIGKILL, _SIGUSR1, _SIGTERM = 2, 9, 10, 15  # `signal` is another slow import
_MAX_THREADS = 128


class KernelSandbox:
    name = "kernel"
    confined = True
    python = sys.version_info[:2]

    def __init__(self) -> None:
        if sys.platform != "linux":
            advice = phrase("sandbox.advice")
            raise SandboxError(phrase("sandbox.needs_linux", platform=sys.platform, advice=advice))
        self._start_warden()

    def _start_warden(self) -> None:
        self._socket, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        command = interpreter.command("linux.warden", temporary)
        try:
            self._warden = os.posix_spawn(
                command[0],
                command,
                interpreter.environment(),
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
                    (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
                ],
                # Until it has left our session. Not every Python has `setsid=True`.
                setsigmask=[_SIGINT],
            )
        finally:
            theirs.close()

    def can_confine(self) -> bool:
        try:
            return bool(self.ask(("can_confine",)))
        except SandboxError:
            return True  # no word on this kernel: `start` tries again, and says what is wrong

    def start(self, limits: Limits, package_paths: tuple[str, ...]) -> ConfinedGuest:
        if select.select([self._socket], [], [], 0)[0]:  # it never speaks unasked, so it is gone
            self.close()
            self._start_warden()
        return ConfinedGuest(self, limits, package_paths)

    def ask(self, request: tuple[Any, ...], descriptors: tuple[int, ...] = ()) -> Any:
        """The requests are listed in `guest/linux/warden.py`."""
        rights = []
        if descriptors:
            packed = b"".join(fd.to_bytes(4, sys.byteorder) for fd in descriptors)
            rights.append((_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed))
        try:
            self._socket.sendmsg([marshal.dumps(request)], rights)
            succeeded, answer = marshal.loads(self._socket.recv(65536))
        except (OSError, EOFError) as error:
            raise SandboxError(phrase("sandbox.warden_stopped", error=error)) from error
        if not succeeded:
            advice = phrase("sandbox.advice")
            raise SandboxError(phrase("sandbox.refused", answer=answer, advice=advice))
        return answer

    def close(self) -> None:
        if self._socket.fileno() >= 0:
            self._socket.shutdown(_socket.SHUT_RDWR)  # a fork of ours may hold a copy
            self._socket.close()
            os.waitpid(self._warden, 0)


class ConfinedGuest:
    def __init__(self, sandbox: KernelSandbox, limits: Limits, packages: tuple[str, ...]) -> None:
        self._sandbox, self._limits = sandbox, limits
        their_jobs, self._jobs = os.pipe()
        self._replies, their_replies = os.pipe()
        self._stacks, their_stacks = os.pipe()
        theirs = (their_jobs, their_replies, their_stacks)
        file_size = max(limits.disk, 2 * limits.output)  # the standard streams are files too
        rlimits = (limits.memory, file_size, limits.total_time + 60)
        try:
            self._pid, self._folder = sandbox.ask(("fork", rlimits, packages), theirs)
        except BaseException:
            self._close_pipes()
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        os.set_blocking(self._jobs, False)
        self._unsent = memoryview(b"")
        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)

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
        signal = self._sandbox.ask(("fatal_signal", self._pid))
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
        self._sandbox.ask(("reap", self._pid))

    def _close_pipes(self) -> None:
        for descriptor in (self._jobs, self._replies, self._stacks):
            os.close(descriptor)


def _is_complete(dump: bytes) -> bool:
    """A dump ends with the guest's own outermost frame, or with dots if the stack is too deep."""
    if len(dump) > 1 << 20 or dump.endswith(b"  ...\n"):
        return True
    return dump.endswith(b" in <module>\n") and b'"<string>"' in dump[-60:]
