"""Building a plan: read the exercise, generate its properties, and ask the reference."""

import sys
from itertools import zip_longest

from msgspec.structs import replace

from judge.errors import ExerciseError, Fault
from judge.execution.jobs import compiled
from judge.execution.reference import Disagreement, Reference
from judge.formats.dialects import translated
from judge.formats.files import why_unusable
from judge.formats.location import Location
from judge.formats.read import read_exercise
from judge.formats.solutions import read_reference
from judge.messages import phrase
from judge.model.compat import Dialect
from judge.model.inference import Inferred
from judge.model.plan import Exercise, Plan
from judge.model.scenarios import Case, Group, Reason
from judge.planning.first_release import first_release_version
from judge.planning.repeats import with_repeats
from judge.planning.version import version_of
from judge.sandbox.protocol import Sandbox


def build_plan(location: Location, sandbox: Sandbox) -> Plan:
    exercise = read_exercise(location)
    groups = exercise.groups
    has_properties = location.properties.exists()
    if has_properties:
        from judge.generation.properties.drawing import with_properties

        groups = with_properties(location, exercise)
    _refuse_empty(location, groups)
    if sys.platform != "linux":
        refuse_unusable_names(location, exercise, groups, sys.platform)
    needs_reference = exercise.reference_settles or has_properties
    plan = Plan(
        exercise.settings,
        groups,
        exercise.checkers,
        reference=read_reference(location, exercise) if needs_reference else None,
        package_paths=_package_paths(location, exercise),
        optional_paths=_optional_paths(exercise),
    )
    plan = _with_suites_settled(location, sandbox, plan)
    plan = _settled(location, sandbox, plan, all_cases=exercise.reference_settles)
    dialects = {each: _in_dialect(plan, each, own) for each, own in exercise.dialects.items()}
    plan = replace(plan, dialects=dialects)
    if exercise.reference_settles:  # cases that are kept as written keep their verdicts
        plan = with_repeats(plan, sandbox)
    if plan.settings.infer != "off":
        plan = _with_inferred(location, sandbox, plan, exercise)
    return replace(
        plan, version=version_of(plan), first_release_version=first_release_version(plan)
    )


def _with_inferred(location: Location, sandbox: Sandbox, plan: Plan, exercise: Exercise) -> Plan:
    if not location.solution.exists():
        return replace(plan, inferred=(Inferred("", why_not=Reason("check.no_solution")),))
    from judge.generation.inference.cases import with_inferred

    reference = plan.reference or read_reference(location, exercise)
    inferred = with_inferred(location, sandbox, replace(plan, reference=reference))
    if any(each.scenarios for each in inferred.inferred):
        return inferred
    return replace(plan, inferred=inferred.inferred)


def _with_suites_settled(location: Location, sandbox: Sandbox, plan: Plan) -> Plan:
    if plan.asks_for_tests:
        from judge.planning.student_tests import with_versions_settled

        return with_versions_settled(location, sandbox, plan)
    if any(case.under_pytest for case in plan.cases):
        from judge.planning.suites import with_suites_settled

        plan = with_suites_settled(location, sandbox, plan)
        _refuse_empty(location, plan.groups)  # pytest may have skipped them all
    return plan


def _refuse_empty(location: Location, groups: tuple[Group, ...]) -> None:
    file = location.definition
    if not groups:
        raise ExerciseError.at(file, 0, phrase("exercise.no_tests"))
    for group in groups:
        if not group.cases:
            message = phrase("exercise.empty_group", name=group.name)
            raise ExerciseError.at(file, group.line, message)


def refuse_unusable_names(
    location: Location, exercise: Exercise, groups: tuple[Group, ...], system: str
) -> None:
    """A test with a file that cannot exist here would fail every student."""
    workdir = [name for name, _ in exercise.settings.workdir]
    cases = [case for group in groups for case in group.cases]
    for case in cases:
        steps = [step for scenario in case.scenarios for step in scenario.steps]
        names = [name for step in steps for name, _ in (*step.files, *step.expect.files)]
        if why := why_unusable([*workdir, *names], system):
            message = phrase("exercise.unusable_name", why=why)
            raise ExerciseError.at(location.folder / case.file, case.line, message)


def _package_paths(location: Location, exercise: Exercise) -> dict[str, str]:
    if not exercise.settings.packages:
        return {}
    from judge.sandbox.packages import package_paths

    try:
        return package_paths(exercise.settings.packages)
    except LookupError as error:
        raise ExerciseError.at(
            location.folder, 0, phrase("exercise.package_missing", package=error)
        ) from None


def _optional_paths(exercise: Exercise) -> dict[str, dict[str, str]]:
    if not exercise.settings.optional_packages:
        return {}
    from judge.sandbox.packages import installed_paths

    found = {name: installed_paths(name) for name in exercise.settings.optional_packages}
    return {name: paths for name, paths in found.items() if paths}


def _in_dialect(plan: Plan, dialect: Dialect, written: tuple[Group, ...]) -> tuple[Group, ...]:
    """Its own written cases, and the plan's generated ones in its words."""
    groups = []
    for own, group in zip_longest(written, plan.groups):
        generated = [translated(case, dialect) for case in group.cases if case.property_name]
        cases = (*(own.cases if own else ()), *generated)
        groups.append(replace(group, cases=tuple(map(_as_written, cases))))
    return tuple(groups)


def _as_written(case: Case) -> Case:
    return replace(case, scenarios=tuple(map(compiled, case.scenarios)))


def _settled(location: Location, sandbox: Sandbox, plan: Plan, *, all_cases: bool) -> Plan:
    """Every case that the reference fails is reported, not only the first."""
    faults: list[Fault] = []

    def settle(case: Case) -> Case:
        if all(scenario.job for scenario in case.scenarios):  # a suite's is settled already
            return case
        if not (all_cases or case.property_name):
            return _as_written(case)
        try:
            return replace(case, scenarios=tuple(reference.settle(case.scenarios)))
        except Disagreement as why:
            faults.append(Fault(location.folder / case.file, why.line or case.line, str(why)))
            return case

    with Reference(location.solution, sandbox, plan) as reference:
        groups = tuple(replace(g, cases=tuple(map(settle, g.cases))) for g in plan.groups)
    if faults:
        raise ExerciseError(*faults)
    return replace(plan, groups=groups)
