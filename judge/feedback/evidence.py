"""Finding the smallest transcript that shows each failure, and that shows it on its own."""

from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import INCONCLUSIVE, CheckCrash, UnsupportedError
from judge.execution.jobs import compiled
from judge.execution.trial import Trial
from judge.model.observations import Run
from judge.model.outcomes import CaseOutcome, Mismatch
from judge.model.scenarios import Scenario

if TYPE_CHECKING:
    from judge.generation.shrinking import Shrinker

DRAWS = 80
"""Hypothesis's tries, for the smallest failure only: that one opens the report."""
MAX_CONFIRMED = 12
"""Failures past these are told as they were seen."""


class Evidence(Struct, frozen=True):
    scenario: Scenario
    """It ends with the step that fails."""
    mismatch: Mismatch
    alone: Run | None = None
    """Its run in a fresh process, with lines traced and arguments watched."""
    depends_on_others: bool = False
    """It passed in that fresh process: something outlives the module, or is left to chance."""


def as_seen(outcome: CaseOutcome) -> Evidence:
    assert outcome.scenario and outcome.mismatch
    scenario = outcome.scenario.up_to(outcome.mismatch.step)
    if scenario.counted:
        return _at_one_size(scenario, outcome.mismatch)
    return Evidence(scenario, outcome.mismatch)


def _at_one_size(scenario: Scenario, mismatch: Mismatch) -> Evidence:
    """Only the size that fails, as ordinary steps."""
    earlier = [at for at, step in enumerate(scenario.steps[:-1]) if step.expect.work]
    steps = scenario.steps[max(earlier, default=-1) + 1 :]
    scenario = replace(scenario, steps=steps).uncounted()
    return Evidence(compiled(scenario), replace(mismatch, step=len(steps) - 1))


class Investigation:
    def __init__(self, trial: Trial, shrinker: "Shrinker") -> None:
        self._trial, self._plan, self._shrinker = trial, trial.plan, shrinker

    def evidence(self, failed: list[CaseOutcome]) -> list[Evidence]:
        """In the same order."""
        found = [as_seen(outcome) for outcome in failed]
        # Running into a limit again would take as long again, and tell nothing new.
        # And a scenario that goes on from another one means something else on its own.
        worthwhile = [
            index
            for index, evidence in enumerate(found)
            if not evidence.mismatch.seen.stopped and not evidence.scenario.follows
            if evidence.mismatch.channel != "work"  # it had a process of its own
        ]
        worthwhile.sort(key=lambda i: (failed[i].case.hidden, found[i].scenario.size))
        draws = DRAWS
        self._trial.restart()  # from here on, each guest serves the shrinking of the next failure
        for index in worthwhile[:MAX_CONFIRMED]:
            # The verdict stands, and so does the failure as it was seen.
            with suppress(*INCONCLUSIVE):
                found[index] = self._confirmed(failed[index], found[index], draws)
            if failed[index].case.property_name:
                draws = 0
        return found

    def _confirmed(self, outcome: CaseOutcome, seen: Evidence, draws: int) -> Evidence:
        candidates = [seen.scenario]
        is_long = self._plan.reference and len(seen.scenario.steps) > 2
        # A picture would shrink to a few pixels, just past the margin.
        if (outcome.case.property_name or is_long) and seen.mismatch.channel != "picture":
            candidates.insert(0, self._shrunk(outcome, seen, draws))
        for scenario in candidates:
            if confirmed := self._alone(scenario):
                return confirmed
        return replace(seen, depends_on_others=True)

    def _shrunk(self, outcome: CaseOutcome, seen: Evidence, draws: int) -> Scenario:
        trial = self._trial
        budget = trial.session.time_used + self._plan.settings.limits.time

        def attempt(scenario: Scenario) -> Mismatch | None:
            if trial.session.time_used > budget:
                return None  # so slow that shrinking would keep the student waiting
            with suppress(CheckCrash, UnsupportedError):  # that input shows nothing
                return trial.run_one(scenario).mismatch
            return None

        if not outcome.case.property_name:
            draws = 0
        return self._shrinker.shrink(outcome.case, seen.scenario, seen.mismatch, attempt, draws)

    def _alone(self, scenario: Scenario) -> Evidence | None:
        for trace in (True, False):  # tracing is slow enough to run into the time limit
            self._trial.restart()
            tried = self._trial.run_one(compiled(scenario, watch=trace), trace=trace)
            if not tried.run.stopped:
                break
        if tried.mismatch is None:
            return None
        return Evidence(scenario.up_to(tried.mismatch.step), tried.mismatch, tried.run)
