"""Mistakes in a `properties.py` that raise no error, but make it test less than it seems to."""

import ast
from collections.abc import Iterator

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.check.findings import Finding
from judge.formats.files import read_text
from judge.messages import phrase
from judge.source.parsing import parse
from judge.source.trees import find, last_name

LEAST_REACH = 0.1
"""The share of a property's draws that must get as far as an expectation."""
_STEPS = {"let", "do", "expect", "program", "files"}


def property_mistakes(exercise: PlannedExercise) -> Iterator[Finding]:
    yield from _ineffective_code(exercise)
    yield from _seldom_reached(exercise)


def _seldom_reached(exercise: PlannedExercise) -> Iterator[Finding]:
    for case in exercise.cases:
        if len(case.scenarios) >= 2 * LEAST_REACH * case.attempts:
            continue
        # The plan leaves out repeats, which makes a property with few inputs look worse.
        from judge.generation.search import reach_rate

        if (rate := reach_rate(exercise.location, exercise.plan, case)) < LEAST_REACH:
            yield Finding(
                str(exercise.file_of(case)),
                case.line,
                phrase("property.seldom_reached", name=case.property_name, rate=rate),
            )


def _ineffective_code(exercise: PlannedExercise) -> Iterator[Finding]:
    file = exercise.location.properties
    if not file.is_file():
        return
    tree = parse(read_text(file))
    used = {node.id for node in find(tree, ast.Name)}
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        for line, message in _in_function(function, is_used=function.name in used):
            yield Finding(str(file), line, message, severity="warning")


def _in_function(function: ast.FunctionDef, *, is_used: bool) -> Iterator[tuple[int, str]]:
    """The line and the message of each mistake."""
    parameters = [each.arg for each in function.args.args]
    decorators = [last_name(getattr(each, "func", each)) for each in function.decorator_list]
    is_forgotten = parameters == ["draw", "scenario"] and not decorators and not is_used
    if is_forgotten or "given" in decorators:
        yield function.lineno, phrase("property.never_runs", name=function.name)
    if "scenario" not in parameters:
        return
    code = {"scenario"}  # the names that stand for code in the test, rather than for values
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name)], value) if _root(value) in code:
                code.add(name)
    for node in ast.walk(function):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("scenario"), "expect"), [only])):
                if _asks_equality(only, code):
                    yield node.lineno, phrase("property.accepts_false")
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("scenario"), step))) if step in _STEPS:
                pass
            case ast.Expr(ast.Call() as call) if _root(call) in code:
                yield node.lineno, phrase("property.no_step")
            case ast.Call(ast.Attribute(ast.Name("random"))):
                yield node.lineno, phrase("property.uses_random")


def _asks_equality(node: ast.expr, code: set[str]) -> bool:
    """Between two of the student's objects, it is a fair test of `__eq__`."""
    match node:
        case ast.Compare(left, [ast.Eq()], [right]):
            return (_root(left) in code) != (_root(right) in code)
    return False


def _root(node: ast.expr) -> str:
    """The name that a chain of calls, attributes, indexes and operators starts from."""
    match node:
        case ast.Call(inner) | ast.Attribute(inner) | ast.Subscript(inner) | ast.BinOp(inner):
            return _root(inner)
        case ast.Name(name):
            return name
    return ""
