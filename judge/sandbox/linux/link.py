"""The host's line to a warden. Its requests are listed in `guest/linux/warden.py`."""

from __future__ import annotations

import _socket  # `socket` takes 5 ms to import, before the warden could start
import marshal
import os
import select
import sys

from judge.errors import SandboxError
from judge.messages import phrase
from judge.sandbox import interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SIGINT = 2  # `signal` is another slow import


class Warden:
    def __init__(self) -> None:
        self._socket, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        self._asked = 0
        self._answers: dict[int, tuple[bool, Any]] = {}
        self._answered = 0
        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        command = interpreter.command("linux.warden", temporary)
        try:
            self._pid = os.posix_spawn(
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

    @property
    def is_alive(self) -> bool:
        return self._socket.fileno() >= 0 and not has_hung_up(self._socket.fileno())

    def tell(self, request: tuple[Any, ...], descriptors: tuple[int, ...] = ()) -> None:
        """A warden that has stopped is noticed when an answer is wanted."""
        rights = []
        if descriptors:
            packed = b"".join(fd.to_bytes(4, sys.byteorder) for fd in descriptors)
            rights.append((_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed))
        try:
            self._socket.sendmsg([marshal.dumps(request)], rights)
        except OSError:
            if self.is_alive:
                raise

    def ask(self, request: tuple[Any, ...], descriptors: tuple[int, ...] = ()) -> int:
        """Gives a ticket for `answer`, so that the host can go on in the meantime."""
        self.tell(request, descriptors)
        self._asked += 1
        return self._asked

    def answer(self, ticket: int) -> Any:
        try:
            while self._answered < ticket:
                self._answers[self._answered + 1] = marshal.loads(self._socket.recv(65536))
                self._answered += 1
        except (OSError, EOFError) as error:
            raise SandboxError(phrase("sandbox.warden_stopped", error=error)) from error
        succeeded, answer = self._answers.pop(ticket)
        if not succeeded:
            advice = phrase("sandbox.advice")
            raise SandboxError(phrase("sandbox.refused", answer=answer, advice=advice))
        return answer

    def close(self) -> None:
        """It ends its guests and removes their folders first."""
        if self._socket.fileno() >= 0:
            self._socket.shutdown(_socket.SHUT_RDWR)  # a fork of ours may hold a copy
            self._socket.close()
            os.waitpid(self._pid, 0)


def has_hung_up(descriptor: int) -> bool:
    """Whether the other end of a pipe or a socket is closed."""
    poll = select.poll()
    poll.register(descriptor, 0)  # that is told without asking
    return bool(poll.poll(0))
