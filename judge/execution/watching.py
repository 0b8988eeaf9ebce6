"""Holding a guest to its limits from the outside, while waiting for its replies.

The guest cannot be trusted to time itself, so the host looks at the kernel's clocks and counts at
every tick. Time is CPU time, which a busy machine does not stretch. A guest that sleeps uses none,
so the wall clock counts too, scaled so that both reach the limit together.
"""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from judge.errors import GuestKilledError, SandboxError
from judge.execution import replies
from judge.messages import phrase
from judge.model.observations import Observation, Run, Stop
from judge.model.plan import MB, Limits
from judge.sandbox.framing import framed
from judge.sandbox.protocol import Guest

START_UP = Limits(time=30)
"""For importing the packages that the file names, and again for compiling it."""
_TICK = 0.02
"""Seconds between two looks at what a guest has used."""
_LOOKS_OF_GRACE = 5
"""Looks that a guest may spend over its disk or thread limit while its replies keep coming."""
_NAP_PER_REPLY, _LONGEST_NAP, _WORTH_A_NAP = 0.000_015, 0.002, 4
"""Waking the host for each reply costs more than a step, so it sleeps while many are to come."""


class WatchedGuest:
    """A guest with its replies in a queue, and clocks on the scenario that it is busy with."""

    def __init__(self, process: Guest, limits: Limits) -> None:
        self.process = process
        self.is_new = True
        self.has_loaded = False
        self.replies_due = 0
        """About how many are still to come for what it was sent."""
        self.start_up_time = 0.0
        # JSON spends up to six bytes on a byte of output, and a step can also leave files.
        self._reader = replies.ReplyReader(max_line=16 * MB + 24 * limits.output)
        self._lines: deque[bytes] = deque()
        self._next_look = time.monotonic() + _TICK
        self._looks_in_excess = 0
        self._cpu_start = 0.0
        self._wall_start: float | None = None  # dearer to read, so left to the first look
        self._wall_used = 0.0

    def send(self, message: object) -> None:
        self.process.send(framed(message))

    def lap(self, limits: Limits) -> float:
        """The time of the scenario that has ended. The clocks start again."""
        cpu = self.process.cpu_time()
        used = self._time_used(cpu, limits)
        self._cpu_start, self._wall_start, self._wall_used = cpu, None, 0.0
        return used

    @contextmanager
    def not_timed(self) -> Iterator[None]:
        """For while the guest waits for the host."""
        start = self.process.wall_time()
        yield
        if self._wall_start is not None:
            self._wall_start += self.process.wall_time() - start

    def _time_used(self, cpu: float, limits: Limits) -> float:
        return max(cpu - self._cpu_start, self._wall_used * limits.time / limits.wall_time)

    def await_ready(self) -> None:
        """The first line comes before student code is compiled, so it can be believed."""
        if stop := self._fill(START_UP):
            raise SandboxError(phrase("sandbox.stopped_early", stop=stop))
        line = self._lines.popleft()
        if line != b"ready":
            raise SandboxError(
                phrase("sandbox.cannot_confine", why=line.decode("utf-8", "replace"))
            )

    def common_run(self, count: int) -> Run | None:
        """The next so many replies at once, if they have come and are nothing special."""
        if len(self._lines) < count:
            return None
        run = replies.common_run(tuple(islice(self._lines, count)))
        if run:
            for _ in range(count):
                self._lines.popleft()
        return run

    def next(self, limits: Limits) -> Observation:
        try:
            stop = None if self._lines else self._fill(limits)
            if stop is None:
                return replies.observation(self._lines.popleft())
        except replies.GarbledError:
            return Observation(stopped="crash")
        return Observation(stopped=stop, busy=replies.busy_frames(self.process.stack()))

    def _fill(self, limits: Limits) -> Stop | None:
        if self.replies_due >= _WORTH_A_NAP:
            time.sleep(min(self.replies_due * _NAP_PER_REPLY, _LONGEST_NAP))
        while not self._lines:
            data = self.process.receive(_TICK)
            if data == b"":
                if self.process.killed_from_outside():
                    raise GuestKilledError(phrase("sandbox.killed"))
                return "crash"
            if data:
                self._lines.extend(self._reader.feed(data))
            if time.monotonic() >= self._next_look and (stop := self._look(limits)):
                return stop
        return None

    def _look(self, limits: Limits) -> Stop | None:
        self._next_look = time.monotonic() + _TICK
        excess = self.process.excess()
        self._looks_in_excess = self._looks_in_excess + 1 if excess else 0
        # The guest may be ahead of us. At a second look we have caught up with the step to blame,
        # unless it keeps replying in order to go on.
        if self._looks_in_excess > (_LOOKS_OF_GRACE if self._lines else 1):
            return excess
        if self._lines:  # a reply that has come was in time, however long we took to read it
            return None
        now = self.process.wall_time()
        if self._wall_start is None:
            self._wall_start = now
        self._wall_used = now - self._wall_start
        too_slow = self._time_used(self.process.cpu_time(), limits) > limits.time
        return "time_limit" if too_slow else None
