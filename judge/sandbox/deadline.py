"""A sandbox that stops by the clock, for a platform that kills the judge after so many seconds."""

import time
from typing import Any

from judge.errors import OutOfTimeError
from judge.messages import phrase
from judge.model.observations import Stop
from judge.model.plan import Limits
from judge.sandbox.protocol import Guest, Sandbox

_TO_START = 0.5
"""Seconds that even the last guest gets, so that it is not stopped while it starts."""


class SandboxWithDeadline:
    """Past the deadline, a running guest is over its time limit, and no other one starts."""

    def __init__(self, sandbox: Sandbox, deadline: float) -> None:
        """`deadline` is a moment of `time.monotonic`."""
        self._sandbox, self._deadline = sandbox, deadline
        self.name = sandbox.name
        self.confined = sandbox.confined
        self.python = sandbox.python

    def start(self, limits: Limits, package_paths: tuple[str, ...]) -> Guest:
        now = time.monotonic()
        if now > self._deadline:
            raise OutOfTimeError(phrase("sandbox.out_of_time"))
        guest = self._sandbox.start(limits, package_paths)
        return _GuestWithDeadline(guest, max(self._deadline, now + _TO_START))

    def prepare_for(self, source: str) -> None:
        self._sandbox.prepare_for(source)

    def close(self) -> None:
        self._sandbox.close()


class _GuestWithDeadline:
    def __init__(self, guest: Guest, deadline: float) -> None:
        self._guest, self._deadline = guest, deadline

    def excess(self) -> Stop | None:
        if time.monotonic() > self._deadline:
            return "time_limit"
        return self._guest.excess()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._guest, name)
