"""A reference must give the same answers anywhere, or correct students fail.

Running it twice shows little, since the sandbox keeps the hash seed and the random numbers fixed.
So `rewriting` varies one cause at a time, and each variant must pass the tests too. If one fails,
that cause is varied again on one line at a time, which finds the line to blame.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from judge.authoring.check import rewriting
from judge.authoring.check.exercise import PlannedExercise, difference
from judge.authoring.check.findings import Finding
from judge.authoring.check.rewriting import Chance, Clock, SetOrder, Variation
from judge.execution.jobs import compiled
from judge.messages import phrase
from judge.model.outcomes import CaseOutcome
from judge.model.plan import Plan
from judge.model.scenarios import Case, Group, Scenario, Step
from judge.source.parsing import parse
from judge.source.transcript import expected_display, prompt

_ADDRESS = re.compile(r"<[^<>\n]{1,200} at 0x[0-9a-fA-F]{6,}>")
_SLOWER = 10
"""The rewritten reference does more work; whether it fits the limits is asked elsewhere."""


def changed_since_planning(exercise: PlannedExercise) -> Iterator[Finding]:
    """Planning saw the reference pass, so a failure now means that it answers differently."""
    if addresses := list(_expected_addresses(exercise)):
        yield from addresses
        return
    outcome = exercise.first_failure(exercise.reference)
    if not outcome or not (exercise.location.format == "native" or outcome.case.property_name):
        return  # planning put only these cases to the reference
    if answers := _both_answers(outcome):
        yield Finding(
            str(exercise.location.solution),
            rewriting.suspect_line(exercise.solution),
            phrase("varies.answers", place=exercise.place_of(outcome.case)),
            answers,
        )


def varying_answers(exercise: PlannedExercise) -> Iterator[Finding]:
    """Answers that depend on the order of a set, an address, the clock or random numbers."""
    limits = exercise.plan.settings.limits
    time, total_time = limits.time * _SLOWER, limits.total_time * _SLOWER
    exercise = replace(exercise, plan=exercise.plan.with_limits(time=time, total_time=total_time))
    for kind in rewriting.VARIATIONS:
        variation = kind(exercise.solution)
        outcome = _first_failure_under(exercise, variation)
        if outcome and (answers := _both_answers(outcome)):
            yield Finding(
                str(exercise.location.solution),
                _line_to_blame(exercise, variation, outcome),
                phrase(
                    "varies.depends",
                    cause=phrase(kind.cause),
                    place=exercise.place_of(outcome.case),
                    advice=phrase(kind.advice),
                ),
                answers,
                exercise.solution_severity,
            )
    yield from _sets_in_steps(exercise)


def _first_failure_under(exercise: PlannedExercise, variation: Variation) -> CaseOutcome | None:
    if not variation.lines:
        return None
    plan = exercise.plan
    if isinstance(variation, Chance):
        plan = exercise.plan_of_cases(_leaves_it_to_chance)
    if isinstance(variation, Clock):
        plan = exercise.plan_of_cases(lambda case: not case.scenarios[0].now)
    varied = [type(variation)(text).sources() for text in exercise.reference.padded_files]
    for texts in zip(*varied, strict=True):
        if outcome := exercise.first_failure(exercise.reference.with_texts(texts), plan):
            return outcome
    return None


def _both_answers(outcome: CaseOutcome) -> str:
    """Empty if the run gave no answer, as when it was stopped by a limit."""
    if not outcome.scenario or not outcome.mismatch or outcome.mismatch.seen.stopped:
        return ""
    return difference(outcome.scenario, outcome.mismatch, "answer.once", "answer.and_then")


def _leaves_it_to_chance(case: Case) -> bool:
    """A test that sets the seed, or fixes what chance gives, asks for exactly those numbers."""
    for scenario in case.scenarios:
        if scenario.chance:
            return False
        if "seed(" in scenario.setup or any("seed(" in step.code for step in scenario.steps):
            return False
    return True


def _sets_in_steps(exercise: PlannedExercise) -> Iterator[Finding]:
    """The order can also be the test's own doing, as in `print(f())` or `list(f())`."""
    prelude = rewriting.runtime_prelude()
    program = exercise.reference.rewritten(
        lambda text: rewriting.with_prelude(parse(text), prelude)
    )
    for case in exercise.cases:
        changed = []
        for scenario in case.scenarios:
            steps = tuple(map(_with_sets_reversed, scenario.steps))
            if steps != scenario.steps:
                changed.append(compiled(replace(scenario, steps=steps)))
        if not changed or any(scenario.follows for scenario in case.scenarios):
            continue
        outcome = exercise.first_failure(program, _plan_of(exercise, case, changed))
        if outcome and (answers := _both_answers(outcome)):
            assert outcome.scenario and outcome.mismatch
            yield Finding(
                str(exercise.file_of(case)),
                outcome.scenario.steps[outcome.mismatch.step].line or case.line,
                phrase("varies.set_in_test"),
                answers,
                exercise.solution_severity,
            )


def _with_sets_reversed(step: Step) -> Step:
    may_iterate = rewriting.ITERATING.intersection(re.findall(r"\w+", step.code))
    if step.runs or step.mode == "program" or not may_iterate:
        return step
    return replace(step, runs=SetOrder(step.code).code)


def _plan_of(exercise: PlannedExercise, case: Case, scenarios: list[Scenario]) -> Plan:
    group = Group("", 1, (replace(case, scenarios=tuple(scenarios)),))
    return replace(exercise.plan, groups=(group,))


def _line_to_blame(exercise: PlannedExercise, variation: Variation, outcome: CaseOutcome) -> int:
    lines = sorted(variation.lines)
    if isinstance(variation, Chance) or not outcome.scenario:
        return lines[0]
    plan = _plan_of(exercise, outcome.case, [outcome.scenario])
    for line in lines:
        texts = [type(variation)(text, {line}).source for text in exercise.reference.padded_files]
        if exercise.first_failure(exercise.reference.with_texts(texts), plan):
            return line
    return lines[0]


def _expected_addresses(exercise: PlannedExercise) -> Iterator[Finding]:
    """Forks of one interpreter can give an object the same address time after time."""
    for case in exercise.cases:
        steps = (step for scenario in case.scenarios for step in scenario.steps)
        if step := next(filter(_expects_address, steps), None):
            yield Finding(
                str(exercise.file_of(case)),
                step.line or case.line,
                phrase("varies.address_in_test"),
                f"{prompt(step)}\n{expected_display(step).rstrip()}",
            )


def _expects_address(step: Step) -> bool:
    if step.expect.returns and step.expect.returns.check:
        return False
    shown = expected_display(step)
    if " at 0x" not in shown:  # far quicker than the pattern
        return False
    found = _ADDRESS.search(shown)
    return found is not None and found[0] not in step.code
