"""Limits on how often one sender may do something."""

import time
from collections.abc import Callable

_REMEMBERED = 50_000


class Allowance:
    """A token bucket per sender. For one thread."""

    def __init__(
        self, burst: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._left: dict[object, tuple[float, float]] = {}

    def spend(self, sender: object, cost: float = 1) -> float:
        """Zero when it is allowed; else the seconds until it will be."""
        now = self._clock()
        left, then = self._left.pop(sender, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._left[sender] = (left - cost if left >= cost else left, now)
        if len(self._left) > _REMEMBERED:
            del self._left[next(iter(self._left))]
        return max(0.0, cost - left) / self._per_second
