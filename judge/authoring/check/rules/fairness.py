"""Tests that the reference passes, but that another correct solution would fail.

A student's file need not import what the reference imports, and is seldom as lean.
"""

import ast
import re
from collections.abc import Iterator

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.check.findings import Finding
from judge.messages import phrase
from judge.model.plan import MB
from judge.model.scenarios import Case, Scenario, Step
from judge.source.parsing import parse
from judge.source.transcript import prompt
from judge.source.trees import find

_INTERPRETER = 32 * MB
"""What a guest takes before the reference has done anything."""


def tight_limits(exercise: PlannedExercise) -> Iterator[Finding]:
    """The reference must fit in half of each limit."""
    limits = exercise.plan.settings.limits
    halved = exercise.plan.with_limits(
        time=limits.time / 2,
        total_time=limits.total_time / 2,
        memory=(limits.memory + _INTERPRETER) // 2,
        output=limits.output // 2,
        disk=limits.disk // 2,
    )
    replay = exercise.replay(exercise.reference, halved).run(until_first_failure=True)
    outcome = next((outcome for outcome in replay.outcomes if outcome.mismatch), None)
    if replay.unloadable:
        seen = replay.unloadable.load
    elif outcome and outcome.mismatch:
        seen = outcome.mismatch.seen
    else:
        return
    names = {
        "time_limit": f"`time` ({limits.time:g} s)",
        "memory_limit": f"`memory` ({limits.memory / MB:g} MB)",
        "output_limit": phrase(
            "check.output_or_disk", output=limits.output / MB, disk=limits.disk / MB
        ),
    }
    if seen.stopped not in names:
        return
    limit = names[seen.stopped]
    where = (
        phrase("check.on_test", place=exercise.place_of(outcome.case))
        if outcome
        else phrase("check.to_load")
    )
    if replay.out_of_time:
        limit, where = f"`total_time` ({limits.total_time:g} s)", ""
    yield Finding(
        str(exercise.location.solution),
        seen.busy[-1].line if seen.busy else 0,
        phrase("check.tight_limit", limit=limit, where=where),
    )


def borrowed_imports(exercise: PlannedExercise) -> Iterator[Finding]:
    """A test must not use a name that is only there because the reference imports it."""
    if not exercise.plan.reference:
        return
    imports = _only_imported(parse(exercise.solution))
    if not imports:
        return
    for case in exercise.cases:
        if found := _first_borrowed(case, imports):
            name, step = found
            statement = imports[name]
            if case.property_name:
                statement = f'scenario.do(scenario["{statement}"])'
            yield Finding(
                str(exercise.file_of(case)),
                step.line or case.line,
                phrase("check.borrowed_import", name=name, statement=statement),
                prompt(step),
            )


def _first_borrowed(case: Case, imports: dict[str, str]) -> tuple[str, Step] | None:
    mention = re.compile(rf"\b(?:{'|'.join(imports)})\b")  # far quicker than parsing every step
    for scenario in case.scenarios:
        if any(mention.search(step.code) for step in scenario.steps):
            for name, step in _unbound(scenario):
                if name in imports:
                    return name, step
    return None


def _only_imported(tree: ast.Module) -> dict[str, str]:
    """Each name, with the statement that imports just that."""
    imports: dict[str, str] = {}
    defined = set()
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            imports |= {_name(alias): f"{start}import {ast.unparse(alias)}" for alias in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
    return {name: line for name, line in imports.items() if name not in {"*", *defined}}


def _unbound(scenario: Scenario) -> Iterator[tuple[str, Step]]:
    """The names that a scenario takes from the student's file."""
    bound = _bound(parse(scenario.setup))
    for step in scenario.steps:
        tree = parse(step.runs or step.code)
        bound |= _bound(tree)
        if "*" in bound:
            return
        yield from ((node.id, step) for node in find(tree, ast.Name) if node.id not in bound)


def _bound(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.alias():
                names.add(_name(node))
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.FunctionDef() | ast.ClassDef():
                names.add(node.name)
    return names


def _name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
