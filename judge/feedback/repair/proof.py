"""The normal run without which no repair counts: a new guest, the real file, every scenario."""

from collections.abc import Callable, Collection
from contextlib import closing

from judge.execution.trial import Trial
from judge.feedback.repair.bench import Bench
from judge.model.outcomes import CaseOutcome
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox

BrokenRules = Callable[[Program], set[str]]
"""Which of the exercise's `forbid` and `require` a program breaks."""

_MAX_SECONDS = 0.4
"""For one scenario. A repair that is slower is not worth the wait."""
_PER_GUEST, _PER_HARNESS, _PER_STEP, _PER_STOP = 5_000, 250_000, 60, 400_000


class Prover:
    def __init__(
        self,
        sandbox: Sandbox,
        plan: Plan,
        program: Program,
        outcomes: list[CaseOutcome],
        bench: Bench,
    ) -> None:
        """Its work is added to that of the bench."""
        self._plan = plan.hurried(_MAX_SECONDS)
        self._sandbox, self._program, self._outcomes = sandbox, program, outcomes
        self._bench = bench

    def failures(
        self, source: str, needed: Collection[int], others: Collection[int] = ()
    ) -> dict[int, Scenario]:
        """By case, the first scenario that fails. It stops at a case that is `needed` and fails.

        Give it visible cases or hidden ones, so that no guest sees both.
        """
        if not needed and not others:
            return {}
        failed: dict[int, Scenario] = {}
        waiting = self._in_order({*needed, *others})
        with Trial(self._sandbox, self._plan, self._program.with_source(source)) as trial:
            while waiting and not any(index in failed for index in needed):
                has_harness = self._outcomes[waiting[0]].case.scenarios[0].harness
                self._bench.work += _PER_HARNESS if has_harness else _PER_GUEST
                waiting = self._run(trial, waiting, needed, failed)
            self._bench.seconds_elsewhere += trial.session.time_used
        return failed

    def _in_order(self, cases: set[int]) -> list[int]:
        """First what the submission fails, since a false repair most likely fails there too."""
        if any(self._outcomes[index].case.scenarios[0].follows for index in cases):
            return sorted(cases)
        return sorted(cases, key=lambda index: (self._outcomes[index].status == "correct", index))

    def _run(
        self, trial: Trial, cases: list[int], needed: Collection[int], failed: dict[int, Scenario]
    ) -> list[int]:
        """Gives the cases that are left when a failure makes it stop."""
        owners = [index for index in cases for _ in self._outcomes[index].case.scenarios]
        scenarios = [each for index in cases for each in self._outcomes[index].case.scenarios]
        with closing(trial.run(scenarios)) as tried:
            for index, outcome in zip(owners, tried, strict=True):
                self._bench.work += _PER_STEP * (1 + len(outcome.scenario.steps))
                if outcome.mismatch is None:
                    continue
                failed.setdefault(index, outcome.scenario)
                if outcome.run.stopped:  # the other cases may take as long: none counts as passed
                    self._bench.work += _PER_STOP
                    rest = cases[cases.index(index) + 1 :]
                    failed |= {at: outcome.scenario for at in rest if at not in needed}
                    return [at for at in rest if at in needed]
                if index in needed or self._outcomes[index].case.property_name:
                    return cases[cases.index(index) + 1 :]
        return []
