"""Lines of the reference that no scenario runs.

Tracing would be thirty times slower, so the reference is rewritten instead: a probe before each
statement writes its position to stderr, the first time only. The scenarios run once on that copy,
and their answers are not compared. A statement whose position never shows up did not run. Of those,
only the outermost are reported: an `if` that is never reached is one finding, not one per branch.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby

from msgspec.structs import replace

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.check.findings import Finding
from judge.authoring.check.rewriting import RUNTIME, runtime_prelude, with_prelude
from judge.execution.jobs import compiled
from judge.execution.trial import Trial
from judge.messages import phrase
from judge.model.program import locate
from judge.model.scenarios import Scenario, Step
from judge.source.parsing import is_docstring, parse
from judge.source.trees import is_future, is_main_guard

_NO_COVER = re.compile(r"#\s*pragma:\s*no cover")
_PROBE = re.compile(r"\0ran (\d+):(\d+)\n")
_SLOWER = 10

Position = tuple[int, int]


def unrun_lines(exercise: PlannedExercise) -> Iterator[Finding]:
    lines = exercise.solution.split("\n")
    run = _statements_run(exercise)
    if run is None:
        return
    for first, last in _gaps(parse(exercise.solution), lines, run, exercise):
        start, end = (locate(exercise.reference.parts, line)[1] for line in (first, last))
        yield Finding(
            str(exercise.location.solution),
            first,
            phrase("check.unrun", count=last - first + 1, start=start, end=end),
            "\n".join(lines[first - 1 : last][:5]),
            "error" if exercise.location.format == "native" else "warning",
        )


def _statements_run(exercise: PlannedExercise) -> set[Position] | None:
    """None if it cannot be known, since the reference with its probes ran into a limit."""
    plan = exercise.plan.with_limits(time=exercise.plan.settings.limits.time * _SLOWER)
    scenarios = [_with_last_step(scenario) for scenario in exercise.scenarios]
    probed = exercise.reference.rewritten(_with_probes)
    found: set[Position] = set()
    with (
        Trial(exercise.sandbox, plan, probed) as trial,
        closing(trial.session.run(scenarios)) as runs,
    ):
        for run in runs:
            if run.stopped:
                return None
            for seen in (run.load, *run.steps):
                for line, column in _PROBE.findall(seen.stderr):
                    found.add((int(line), int(column)))
    return found


def _with_probes(source: str) -> str:
    tree = parse(source)
    for block in [block for node in ast.walk(tree) for block in _blocks(node)]:
        for index, statement in reversed([*enumerate(block)]):
            if _does_something(statement):
                key = f"'{statement.lineno}:{statement.col_offset}'"
                probe = f"{key} in {RUNTIME}.ran or {RUNTIME}.report({key})"
                block[index:index] = parse(probe).body
    return with_prelude(tree, runtime_prelude())


def _with_last_step(scenario: Scenario) -> Scenario:
    """A `__repr__` or a generator runs when its value is described, so it reports a step later."""
    if not scenario.steps or scenario.steps[-1].mode == "program":
        return scenario
    return compiled(replace(scenario, steps=(*scenario.steps, Step("None"))))


def _gaps(
    node: ast.AST, lines: list[str], run: set[Position], exercise: PlannedExercise
) -> Iterator[tuple[int, int]]:
    """The outermost stretches of statements that did not run."""
    if is_main_guard(node) and not exercise.is_program:
        return

    def was_missed(statement: ast.stmt) -> bool:
        return (statement.lineno, statement.col_offset) not in run

    for block in _blocks(node):
        header = lines[block[0].lineno - 2]
        if _opens_block(header) and _NO_COVER.search(header):
            continue
        for missed, group in groupby(filter(_does_something, block), key=was_missed):
            stretch = list(group)
            kept = [each for each in stretch if not _NO_COVER.search(lines[each.lineno - 1])]
            if not missed:
                yield from (gap for each in kept for gap in _gaps(each, lines, run, exercise))
            elif kept == stretch:
                yield stretch[0].lineno, stretch[-1].end_lineno or stretch[-1].lineno


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    if not isinstance(node, ast.stmt | ast.Module):
        return []
    branches = [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    own = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]
    blocks = (*own, *(branch.body for branch in branches))
    return [block for block in blocks if block]


def _opens_block(line: str) -> bool:
    return line.partition("#")[0].rstrip().endswith(":")


def _does_something(statement: ast.stmt) -> bool:
    only_declares = isinstance(statement, ast.AnnAssign) and statement.value is None
    idle = isinstance(statement, ast.Pass | ast.Global | ast.Nonlocal)
    return not (idle or only_declares or is_docstring(statement) or is_future(statement))
