"""Running scenarios on one program, and comparing what it does with what they expect.

Grading, shrinking, mutation testing and checking an exercise all do that through a Trial.
"""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Self

from judge.compare.steps import first_mismatch
from judge.execution.checks import Checks
from judge.execution.session import Session, Tracing
from judge.model.observations import Run
from judge.model.outcomes import Mismatch, Outcome
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox

_MAX_PASSED = 8000
_passed: dict[bytes, Outcome] = {}
"""By job. The very replies that passed a scenario for one program pass it for the next."""


class Trial:
    """Keeps its guests warm until it is closed. The plan must be narrowed to the program.

    with Trial(sandbox, plan, program) as trial:
        failed = [outcome for outcome in trial.run(scenarios) if outcome.mismatch]
    """

    def __init__(self, sandbox: Sandbox, plan: Plan, program: Program) -> None:
        self.plan, self.program = plan, program
        self.session = Session(sandbox, plan, program)
        self.checks = Checks(sandbox, plan, program)
        self.session.partner = self.checks.ask

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.session.close()
        self.checks.close()

    def restart(self) -> None:
        """Give the next scenario a new process and a new folder."""
        self.session.close()

    def run(
        self, scenarios: Sequence[Scenario], *, apart: bool = False
    ) -> Generator[Outcome, None, None]:
        """One outcome per scenario, as they come. Close the generator when you leave it early.

        With `apart`, each scenario gets a process of its own, which is far slower.
        """
        run_all = self.session.run_apart if apart else self.session.run
        with closing(run_all(scenarios)) as runs:
            for scenario, run in zip(scenarios, runs, strict=True):
                yield self._outcome(scenario, run)

    def _outcome(self, scenario: Scenario, run: Run) -> Outcome:
        known = _passed.get(scenario.job)
        if known and known.scenario is scenario and known.run is run:
            return known
        questions = self.checks.questions
        outcome = Outcome(scenario, run, self.compare(scenario, run))
        asked_nobody = self.checks.questions == questions  # a check may read the program, too
        if outcome.mismatch is None and asked_nobody and self.session.run_is_common:
            if len(_passed) >= _MAX_PASSED:
                _passed.clear()
            _passed[scenario.job] = outcome
        return outcome

    def run_one(self, scenario: Scenario, *, trace: Tracing = False) -> Outcome:
        run = self.session.run_one(scenario, trace=trace)
        return Outcome(scenario, run, self.compare(scenario, run))

    def compare(self, scenario: Scenario, run: Run) -> Mismatch | None:
        return first_mismatch(scenario, run, self.plan.settings.compat, self.checks.ask)
