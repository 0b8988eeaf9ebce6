"""Making a failing scenario small enough to follow. This never changes a verdict.

A property's scenario keeps the choices from which Hypothesis drew it. Hypothesis makes those
smaller, the property turns them into steps again, the reference says what the steps must give, and
the submission runs them. Going through the property keeps every smaller input valid: editing the
steps themselves could make one that the statement rules out.

After that, and for written cases too, steps are left out one by one from the end backwards. A
smaller scenario counts only when it fails on the same channel, since a crash that takes the place
of a wrong value is most likely another mistake.
"""

import contextlib
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from judge.execution.reference import MAX_SETTLED, Reference
from judge.formats.location import Location
from judge.generation.hidden import HiddenInputs
from judge.generation.known_paths import Attempt, KnownPaths
from judge.model.outcomes import Mismatch
from judge.model.plan import Plan
from judge.model.scenarios import Case, Scenario
from judge.sandbox.protocol import Sandbox

if TYPE_CHECKING:
    from judge.generation.inference.redrawing import Redrawing
    from judge.generation.properties.definitions import Property

_MAX_DROPS = 40


class Shrinker:
    """Serves many submissions. Budgets count calls, not time, so the outcome is reproducible."""

    def __init__(self, location: Location, sandbox: Sandbox, plan: Plan) -> None:
        self._location, self._sandbox, self._plan = location, sandbox, plan
        self._redrawings: dict[str, Redrawing] = {}
        self._reference = Reference(location.solution, sandbox, plan)
        self._hidden = HiddenInputs(plan)
        self._settle = lru_cache(MAX_SETTLED)(self._reference.settle_one)
        self._paths = KnownPaths()

    def close(self) -> None:
        self._reference.close()

    @cached_property
    def _properties(self) -> "dict[str, Property]":
        from judge.generation.properties.definitions import load_properties

        return load_properties(self._location.properties)

    def shrink(
        self, case: Case, scenario: Scenario, mismatch: Mismatch, attempt: Attempt, draws: int
    ) -> Scenario:
        """A scenario that ends with a step that fails alike. Hypothesis gets `draws` tries."""
        start = case.property_name, case.hidden, scenario, mismatch.step, mismatch.channel, draws
        shrink = partial(self._shrink, case, scenario, mismatch, draws)
        return self._paths.walk(start, attempt, shrink)

    def _shrink(
        self, case: Case, scenario: Scenario, mismatch: Mismatch, draws: int, attempt: Attempt
    ) -> Scenario:
        if case.inferred:
            return self._shrink_inferred(case, scenario, mismatch, attempt, draws)
        settle = self._settle if case.hidden else self._settle_visible
        smallest = _Smallest(settle, attempt, scenario, mismatch)
        if draws:
            with contextlib.suppress(Exception):  # a broken edit must not cost a student's report
                _redraw(partial(self._draft, self._properties[case.property_name]), smallest, draws)
        smallest.drop_steps()
        return smallest.best

    def _shrink_inferred(
        self, case: Case, scenario: Scenario, mismatch: Mismatch, attempt: Attempt, draws: int
    ) -> Scenario:
        """No steps are left out by hand: a call may be valid only after the one before it."""
        as_seen = scenario.up_to(mismatch.step)
        if not draws:
            return as_seen
        from judge.generation.inference.redrawing import Redrawing

        name = case.property_name
        with contextlib.suppress(Exception):  # a broken edit must not cost a student's report
            if name not in self._redrawings:
                self._redrawings[name] = Redrawing(self._location, self._sandbox, self._plan, name)
            with contextlib.closing(self._redrawings[name]) as redrawing:
                smallest = _Smallest(redrawing.settle, attempt, scenario, mismatch)
                _redraw(redrawing.draft, smallest, draws)
            return smallest.best
        return as_seen

    def _draft(self, definition: "Property", draw: Callable[..., Any]) -> Scenario | None:
        draft = definition.draft(draw, self._plan.settings)
        return draft if draft.steps else None

    def _settle_visible(self, draft: Scenario) -> Scenario | None:
        return None if self._hidden.shown_by(draft) else self._settle(draft)


def _redraw(
    drawing: Callable[[Callable[..., Any]], Scenario | None], smallest: "_Smallest", draws: int
) -> None:
    from judge.generation import engine

    def test(draw: Callable[..., Any], _: Callable[[], bytes]) -> bool:
        nonlocal draws
        draws -= 1
        if draws < 0 or smallest.given_up:
            raise engine.Enough
        draft = drawing(draw)
        return draft is not None and smallest.fails(draft)

    engine.shrink(test, smallest.best.choices)


class _Smallest:
    def __init__(
        self,
        settle: Callable[[Scenario], Scenario | None],
        attempt: Attempt,
        scenario: Scenario,
        mismatch: Mismatch,
    ) -> None:
        self._settle, self._attempt, self._channel = settle, attempt, mismatch.channel
        self.best = scenario.up_to(mismatch.step)
        self.given_up = False

    def fails(self, draft: Scenario) -> bool:
        scenario = self._settle(draft)
        if scenario is None:
            return False
        mismatch = self._attempt(scenario)
        if mismatch is None:
            return False
        self.given_up = bool(mismatch.seen.stopped)  # each further try could cost a whole limit
        if mismatch.channel != self._channel:
            return False
        failing = scenario.up_to(mismatch.step)
        if failing.size <= self.best.size:
            self.best = failing
        return True

    def drop_steps(self) -> None:
        """Leave out what the failure does not need. The reference guards that the rest holds."""
        index = len(self.best.steps) - 2
        for _ in range(_MAX_DROPS):
            if index < 0 or self.given_up:
                return
            steps = self.best.steps
            fewer = Scenario(steps[:index] + steps[index + 1 :], setup=self.best.setup)
            self.fails(replace(fewer, chance=self.best.chance, now=self.best.now))
            index = min(index, len(self.best.steps) - 1) - 1
