"""What a program does on all scenarios of a case that it fails, so that a class can be grouped.

Grading leaves a property at its first failure, and different bugs often share that one.
"""

import hashlib
from collections.abc import Sequence
from contextlib import closing, suppress

from judge.errors import INCONCLUSIVE
from judge.execution.trial import Trial
from judge.feedback.sides import sides
from judge.model.outcomes import CaseOutcome, Mismatch
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.result import Behaviour
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox

_MAX_SCENARIOS = 200
"""Of one property."""
_MAX_SECONDS = 0.5
"""For one scenario, and twice that for all. A slower program is known by its first failures."""

_Failed = list[tuple[Scenario, Mismatch]]


def behaviours(
    sandbox: Sandbox, plan: Plan, program: Program, failed: dict[int, CaseOutcome], *, quick: bool
) -> dict[int, Behaviour]:
    """By the index of their outcome. With `quick`, nothing more is run."""
    found: dict[int, _Failed] = {}
    for index, outcome in failed.items():
        assert outcome.scenario and outcome.mismatch
        found[index] = [(outcome.scenario, outcome.mismatch)]
    if not quick and not any(first[0][1].seen.stopped for first in found.values()):
        with (
            Trial(sandbox, plan.hurried(_MAX_SECONDS), program) as trial,
            suppress(*INCONCLUSIVE),
        ):
            for index, outcome in failed.items():
                if not _add_later_failures(trial, outcome.case.scenarios, found[index]):
                    break
    return {index: _behaviour(each, plan) for index, each in found.items()}


def _add_later_failures(trial: Trial, scenarios: Sequence[Scenario], failed: _Failed) -> bool:
    """Says whether there is time for another case."""
    first = scenarios.index(failed[0][0])
    with closing(trial.run(scenarios[first + 1 : _MAX_SCENARIOS])) as tried:
        for outcome in tried:
            if outcome.mismatch:
                failed.append((outcome.scenario, outcome.mismatch))
            if outcome.run.stopped or trial.session.time_used > 2 * _MAX_SECONDS:
                return False
    return True


def _behaviour(failed: _Failed, plan: Plan) -> Behaviour:
    where, answers = [], []
    for scenario, mismatch in failed:
        steps = scenario.up_to(mismatch.step).steps
        where.append([(step.code, step.stdin, step.arguments, step.files) for step in steps])
        answers.append((mismatch.channel, _answer(scenario, mismatch, plan)))
    return Behaviour(_digest(where), _digest(answers))


def _answer(scenario: Scenario, mismatch: Mismatch, plan: Plan) -> str:
    """Without what two programs with one bug may well do differently."""
    step, seen = scenario.steps[mismatch.step], mismatch.seen
    if seen.stopped:
        return seen.stopped
    if seen.raised and not step.expect.raises:
        return seen.raised.type  # its message names the student's variables
    if mismatch.channel == "picture":
        return _digest(seen.picture)
    _, actual = sides(step, mismatch, plan.settings.limits.output)
    if step.expect.checks and actual.type != "bool":
        return actual.type  # many answers are right, so as many are wrong in the same way
    return actual.text


def _digest(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
