"""Sharing the work of shrinking between the programs of a class.

Shrinking is a walk: which scenario it tries next depends only on where it started, and on how the
earlier ones failed. Programs with the same mistake take the same path. So each fork is remembered,
and a later program is led along it without Hypothesis or the reference. It still runs every
scenario itself, once and in the same order, so it ends where it would have ended alone.
"""

from collections.abc import Callable, Hashable

from judge.model.outcomes import Mismatch
from judge.model.scenarios import Scenario

Attempt = Callable[[Scenario], Mismatch | None]
"""Runs a scenario against the submission."""

_MAX_FORKS = 20_000


class _Fork:
    def __init__(self) -> None:
        self.to_try: Scenario | None = None
        self.smallest: Scenario | None = None
        """Set where the path ends."""
        self._after: dict[Hashable, _Fork] = {}

    def after(self, mismatch: Mismatch | None) -> "_Fork":
        """By all that shrinking may look at."""
        outcome = mismatch and (mismatch.step, mismatch.channel, mismatch.seen.stopped)
        return self._after.setdefault(outcome, _Fork())


class KnownPaths:
    def __init__(self) -> None:
        self._starts: dict[Hashable, _Fork] = {}
        self._forks = 0

    def walk(
        self, start: Hashable, attempt: Attempt, shrink: Callable[[Attempt], Scenario]
    ) -> Scenario:
        """What `shrink(attempt)` gives. `start` holds all else on which that depends."""
        if self._forks > _MAX_FORKS:
            self._starts, self._forks = {}, 0
        fork = self._starts.setdefault(start, _Fork())
        behind: list[Mismatch | None] = []
        while fork.to_try:
            behind.append(attempt(fork.to_try))
            fork = fork.after(behind[-1])
        if fork.smallest:
            return fork.smallest

        def attempt_once(scenario: Scenario) -> Mismatch | None:
            nonlocal fork
            if behind:  # `shrink` begins at the start, and those have been run
                return behind.pop(0)
            here, fork = fork, _Fork()  # after an error, the rest of this walk is not remembered
            mismatch = attempt(scenario)
            here.to_try, fork = scenario, here.after(mismatch)
            self._forks += 1
            return mismatch

        smallest = shrink(attempt_once)
        fork.smallest = smallest
        return smallest
