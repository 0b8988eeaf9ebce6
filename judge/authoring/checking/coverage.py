"""Lines of the reference that no scenario runs, and properties that seldom test anything."""

import ast
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby

from msgspec.structs import replace

from judge.authoring.checking.findings import Finding
from judge.authoring.checking.subject import Subject
from judge.authoring.mutation.source import is_docstring, is_main_guard, parse
from judge.model.scenarios import Scenario, Step
from judge.sandbox.jobs import compiled
from judge.sandbox.session import Session

LEAST_REACH = 0.1
_EXCUSE = re.compile(r"#\s*pragma:\s*no cover")
_TRACING_COST = 30


def unrun_lines(subject: Subject) -> Iterator[Finding]:
    lines = subject.solution.split("\n")
    for first, last in _gaps(parse(subject.solution), lines, _lines_run(subject), subject):
        which = "this line" if first == last else f"lines {first} to {last}"
        yield Finding(
            str(subject.location.solution),
            first,
            f"no test runs {which}, so a student may get that part wrong. Add a case, "
            "or write `# pragma: no cover` there if the statement rules it out.",
            "\n".join(lines[first - 1 : last][:5]),
            "error" if subject.location.format == "native" else "warning",
        )


def idle_properties(subject: Subject) -> Iterator[Finding]:
    for case in subject.cases:
        if len(case.scenarios) >= 2 * LEAST_REACH * case.attempts:
            continue
        # The plan leaves out repeats, which makes a property with few inputs look worse.
        from judge.planning.search import reach_rate

        if (rate := reach_rate(subject.location, subject.plan, case)) < LEAST_REACH:
            yield Finding(
                str(subject.file_of(case)),
                case.line,
                f"{case.property_name} reaches its expectation in only {rate:.0%} of its draws. "
                "Draw inputs that fit, instead of dropping others with `assume`, `filter` or `if`.",
            )


def _lines_run(subject: Subject) -> set[int]:
    limits = subject.plan.settings.limits
    plan = subject.limited(time=limits.time * _TRACING_COST)
    scenarios = [_showing_objects(scenario) for scenario in subject.scenarios]
    with (
        Session(subject.sandbox, plan, subject.solution) as session,
        closing(session.run(scenarios, trace=True)) as runs,
    ):
        return {line for run in runs for seen in (run.load, *run.steps) for line in seen.lines}


def _showing_objects(scenario: Scenario) -> Scenario:
    """The `__repr__` of an object inside a value is compared, but runs after the trace."""

    def shown(step: Step) -> Step:
        options = step.expect.returns.options if step.expect.returns else ()
        has_object = any(part.kind == "object" for value in options for part in value.walk())
        return replace(step, mode="repr") if has_object and step.mode == "value" else step

    steps = tuple(map(shown, scenario.steps))
    return scenario if steps == scenario.steps else compiled(replace(scenario, steps=steps))


def _gaps(
    node: ast.AST, lines: list[str], run: set[int], subject: Subject
) -> Iterator[tuple[int, int]]:
    """The outermost stretches of statements that did not run."""
    if is_main_guard(node) and not subject.is_program:
        return
    for block in _blocks(node):
        header = lines[block[0].lineno - 2]
        if _opens_block(header) and _EXCUSE.search(header):
            continue
        tested = filter(_does_something, block)
        for missed, group in groupby(tested, key=lambda each: run.isdisjoint(_span(each))):
            stretch = list(group)
            kept = [each for each in stretch if not _EXCUSE.search(lines[each.lineno - 1])]
            if not missed:
                yield from (gap for each in kept for gap in _gaps(each, lines, run, subject))
            elif kept == stretch:
                yield stretch[0].lineno, _span(stretch[-1])[-1]


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    branches = [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    own = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]
    return [block for block in (*own, *(branch.body for branch in branches)) if block]


def _opens_block(line: str) -> bool:
    return line.partition("#")[0].rstrip().endswith(":")


def _does_something(statement: ast.stmt) -> bool:
    only_declares = isinstance(statement, ast.AnnAssign) and statement.value is None
    idle = isinstance(statement, ast.Pass | ast.Global | ast.Nonlocal)
    return not (idle or only_declares or is_docstring(statement))


def _span(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
