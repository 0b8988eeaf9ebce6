"""Choosing the form of a suite's tests: steps if the reference passes those, or else pytest."""

from importlib.util import find_spec
from itertools import groupby

from msgspec.structs import replace

from judge.errors import ExerciseError, Fault
from judge.execution.jobs import compiled
from judge.execution.reference import Reference
from judge.execution.session import Session
from judge.formats.location import Location
from judge.messages import phrase, phrase_reason
from judge.model.expectations import Expect, Returns
from judge.model.observations import Observation
from judge.model.plan import Plan
from judge.model.scenarios import Case, Reason, Scenario
from judge.model.values import Value, value_of
from judge.sandbox.protocol import Sandbox

_SECONDS_PER_RUN = 0.5
"""What pytest may spend on itself for one test. It is added to the time for all tests."""


def with_suites_settled(location: Location, sandbox: Sandbox, plan: Plan) -> Plan:
    with Reference(location.solution, sandbox, plan) as reference:
        groups = [replace(g, cases=_lowered(g.cases, reference)) for g in plan.groups]
    waiting = [case for group in groups for case in group.cases if case.under_pytest]
    if not waiting:
        return replace(plan, groups=tuple(groups))
    first = waiting[0]
    why = phrase("suite_file.needs_pytest", why=phrase_reason(first.not_lowered))
    plan = with_pytest(plan, len(waiting), Fault(location.folder / first.file, first.line, why))
    settled = _under_pytest(location, sandbox, plan, waiting)
    kept = []
    for group in groups:
        cases = [settled[id(case)] if case.under_pytest else case for case in group.cases]
        if any(cases) or not group.cases:
            kept.append(replace(group, cases=tuple(filter(None, cases))))
    return replace(plan, groups=tuple(kept))


def with_pytest(plan: Plan, runs: int, need: Fault) -> Plan:
    """The plan with pytest allowed in its guests, and time for so many runs of it."""
    from judge.sandbox.packages import package_paths

    if not find_spec("pytest"):
        raise ExerciseError.at(
            need.file, need.line, phrase("suite_file.install_pytest", message=need.message)
        )
    plan = plan.with_limits(total_time=plan.settings.limits.total_time + runs * _SECONDS_PER_RUN)
    return replace(plan, package_paths=plan.package_paths | package_paths(["pytest"]))


def _lowered(cases: tuple[Case, ...], reference: Reference) -> tuple[Case, ...]:
    """A case that keeps its `under_pytest` has yet to be settled."""
    chosen: list[Case] = []
    for as_it_is, alike in groupby(cases, key=lambda case: case.under_pytest):
        variants = list(alike)
        if as_it_is is None or variants[0].not_lowered:
            chosen += variants
            continue
        settled = [_settled(case, reference) for case in variants]
        if all(settled):
            chosen += filter(None, settled)
        else:
            name = variants[0].name.partition(" [")[0]
            why = Reason("under_pytest.fails_as_steps")
            chosen.append(replace(variants[0], name=name, hint="", not_lowered=why))
    return tuple(chosen)


def _settled(case: Case, reference: Reference) -> Case | None:
    draft = case.scenarios[0]
    scenario = reference.settle_one(draft)
    if scenario is None:
        return None
    # Settling is lenient about the spaces in a message, and pytest is not.
    for written, step in zip(draft.steps, scenario.steps, strict=True):
        if written.expect.raises != step.expect.raises:
            return None
    return replace(case, scenarios=(scenario,), under_pytest=None)


def _under_pytest(
    location: Location, sandbox: Sandbox, plan: Plan, cases: list[Case]
) -> dict[int, Case | None]:
    """By the identity of each case. None for a test that pytest skips."""
    assert plan.reference
    drafts = [compiled(case.under_pytest) for case in cases if case.under_pytest]
    settled: dict[int, Case | None] = {}
    faults = []
    with Session(sandbox, plan, plan.reference) as session:
        for case, draft, run in zip(cases, drafts, session.run(drafts), strict=True):
            seen = run.steps[0] if run.steps else run.load
            tally = seen.value.by_name() if seen.value else {}
            if tally.get("failed") != value_of(False):
                message = phrase("suite_file.reference_fails", seen=_why(seen, tally))
                faults.append(Fault(location.folder / case.file, case.line, message))
            elif tally["passed"] == value_of(0):
                settled[id(case)] = None
            else:
                scenarios = (_expecting(draft, seen),)
                settled[id(case)] = replace(case, scenarios=scenarios, under_pytest=None)
    if faults:
        raise ExerciseError(*faults)
    return settled


def _expecting(draft: Scenario, seen: Observation) -> Scenario:
    """A submission must give the reference's tally: as many tests passed, and no more skipped."""
    assert seen.value
    return replace(draft, steps=(replace(draft.steps[0], expect=Expect(Returns((seen.value,)))),))


def _why(seen: Observation, tally: dict[str, Value]) -> str:
    if seen.stopped:
        text = phrase("suite_file.stopped", stopped=phrase(f"answer.{seen.stopped}"))
    elif seen.raised:
        text = f"{seen.raised.type}: {seen.raised.message}"
    elif "error" in tally:
        text = tally["error"].text
    else:
        text = seen.stdout
    return "    " + text.strip().replace("\n", "\n    ")
