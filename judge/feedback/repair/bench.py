"""Running candidates in the sandbox, and keeping count of the work.

A unit of work is about a microsecond on an ordinary machine. It is reckoned from what is compiled
and run, never from a clock, so a search ends at the same candidate every time.
"""

import time
from collections.abc import Sequence

from msgspec import Struct

from judge.execution.trial import Trial
from judge.feedback.repair.texts import both_texts, first_difference
from judge.model.outcomes import Outcome
from judge.model.plan import MB, Plan
from judge.model.program import Program
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox

_PER_CANDIDATE, _PER_CHARACTER, _PER_STEP, _PER_LINE = 60, 0.5, 110, 0.6
_PER_SLOW_RUN, _PER_LOST_GUEST = 20_000, 30_000
_PER_SUITE_TEST = 2_000
_SECONDS_PER_RUN = 0.5
_MAX_SECONDS = 4.0
"""Of CPU. Only code that is far slower than its lines suggest, or that lies, gets this far."""
_SURE_FAULTS = ("NameError", "UnboundLocalError", "TypeError", "AttributeError")


class Probe(Struct, frozen=True, eq=False):
    """One scenario to try candidates on."""

    scenarios: tuple[Scenario, ...]
    """The last one counts. It may need those before it."""
    lines: int
    """How many lines a right program may need for it."""
    is_shown: bool = False
    """Whether the student's report holds its answer."""


class Bench:
    def __init__(self, sandbox: Sandbox, plan: Plan, program: Program) -> None:
        output = min(plan.settings.limits.output, MB)
        plan = plan.hurried(_SECONDS_PER_RUN).with_limits(output=output)
        self._trial = Trial(sandbox, plan, program)
        self._started = time.thread_time()
        self.work = 0.0
        self.seconds_elsewhere = 0.0
        """Of the guests that prove what it finds."""

    def close(self) -> None:
        self._trial.close()

    @property
    def is_overdue(self) -> bool:
        in_guests = self._trial.session.time_used + self.seconds_elsewhere
        return time.thread_time() - self._started + in_guests > _MAX_SECONDS

    def run(
        self,
        sources: Sequence[str],
        probes: Sequence[Probe],
        *,
        slack: int = 1,
        trace: bool = False,
    ) -> list[list[Outcome]]:
        """For each source, its outcome on each probe. It gets `slack` times the probe's lines."""
        if not probes:
            return []
        scenarios: list[Scenario] = []
        candidates, ends = [], []
        for source in sources:
            self.work += _PER_CANDIDATE + _PER_CHARACTER * len(source)
            starts = self._starts(source)
            for probe in probes:
                scenarios += probe.scenarios
                candidates += [(source, starts, slack * probe.lines)] * len(probe.scenarios)
                ends.append(len(scenarios) - 1)
        runs = []
        for run in self._trial.session.run(scenarios, trace=trace, candidates=candidates):
            runs.append(run)
            self.work += _PER_STEP * (1 + len(run.steps) / 2)
            if scenarios[len(runs) - 1].harness:
                self.work += _PER_SUITE_TEST
            last = run.steps[-1] if run.steps else run.load
            if last.stopped:
                self.work += _PER_LOST_GUEST
            elif any(
                seen.raised and seen.raised.type == "OutOfTime" for seen in (run.load, *run.steps)
            ):
                self.work += _PER_SLOW_RUN
            else:
                self.work += _PER_LINE * max(last.lines_counted, 0)
            if (last.stopped or last.raised) and self.is_overdue:
                raise Overdue
        outcomes = [
            Outcome(scenarios[at], runs[at], self._trial.compare(scenarios[at], runs[at]))
            for at in ends
        ]
        return [outcomes[at : at + len(probes)] for at in range(0, len(outcomes), len(probes))]

    def _starts(self, source: str) -> list[tuple[str, int]]:
        program = self._trial.program
        if not program.is_project:
            return []
        return [(part.file, part.start) for part in program.with_source(source).parts]


class Overdue(Exception):
    """The search takes far longer than its work accounts for."""


def lines_run(outcome: Outcome) -> set[int]:
    """Up to the step that fails."""
    steps = outcome.run.steps
    if outcome.mismatch:
        steps = steps[: outcome.mismatch.step + 1]
    return {line for seen in (outcome.run.load, *steps) for line in seen.lines}


def closeness(outcome: Outcome) -> float:
    """1 for a pass. Below that, a failure that gets further or is less wrong has more."""
    mismatch = outcome.mismatch
    if mismatch is None:
        return 1.0
    if mismatch.channel == "load":
        return 0.0
    return 0.7 * (mismatch.step + _closeness_of_step(outcome)) / len(outcome.scenario.steps)


def _closeness_of_step(outcome: Outcome) -> float:
    assert outcome.mismatch
    seen = outcome.mismatch.seen
    if seen.stopped:
        return 0.0
    if seen.raised:
        line = seen.raised.frames[-1].line if seen.raised.frames else 0
        if seen.raised.type in _SURE_FAULTS:
            return 0.2 * line / (line + 20)
        return 0.25
    if texts := both_texts(outcome):
        actual, expected = texts
        same = first_difference(actual[:5000], expected)
        whole_words = max(expected.rfind(" ", 0, same), expected.rfind("\n", 0, same)) + 1
        return 0.5 + 0.45 * whole_words / (len(expected) + 1)
    returns = outcome.scenario.steps[outcome.mismatch.step].expect.returns
    if not (returns and returns.options and seen.value):
        return 0.5
    right = returns.options[0]
    if seen.value.kind != right.kind:
        return 0.3 if seen.value.kind == "none" else 0.35
    shared = sum(item in right.items[:20] for item in seen.value.items[:20])
    return 0.5 + 0.3 * shared / max(len(right.items[:20]), len(seen.value.items[:20]), 1)
