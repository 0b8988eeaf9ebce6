"""The inputs of hidden cases, which a report must not show when a property draws them too.

An input is a call with its arguments, or what a program is given. It is spelt in one way, so that
neither quotes nor the name of a variable disguise it: `rij = [1, 2]` and then `som(rij)` is
`som([1,2])`. A variable that holds an object stands for all that was done with it so far.

Only written cases count. A hidden property draws the same small inputs as any other, and without
those a visible failure would often have no example left.
"""

import ast
import builtins
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256

from judge.model.plan import Plan
from judge.model.scenarios import Scenario, Step

Input = tuple[object, ...]


class HiddenInputs:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def shown_by(self, scenario: Scenario) -> bool:
        """An input that a visible case has too is no secret."""
        if not self._hidden:
            return False
        shared = self._hidden.intersection(_inputs(scenario, every_call=True))
        return bool(shared) and not shared <= self._visible

    @cached_property
    def _hidden(self) -> set[Input]:
        return self._of_written_cases(hidden=True)

    @cached_property
    def _visible(self) -> set[Input]:
        return self._of_written_cases(hidden=False)

    def _of_written_cases(self, *, hidden: bool) -> set[Input]:
        inputs: set[Input] = set()
        for group in self._plan.groups_in_all_dialects:
            for case in group.cases:
                if case.hidden == hidden and not case.property_name:
                    inputs.update(_inputs(case.scenarios[0], every_call=not hidden))
        return inputs


def _inputs(scenario: Scenario, *, every_call: bool) -> Iterator[Input]:
    """Without `every_call`, only the calls that the steps test, and not those that prepare them."""
    variables = _Variables()
    files: dict[str, str] = {}
    for step in scenario.steps:
        files.update(step.files)
        given = step.stdin or "", step.arguments, tuple(sorted(files.items()))
        if step.mode == "program" and any(given):
            yield given
        for statement in _statements(step):
            variables.fill_in(statement)
            calls = [node for node in ast.walk(statement) if _is_own_call(node)]
            if not every_call:
                prepares = isinstance(statement, ast.Assign) and step is not scenario.steps[-1]
                calls = [] if prepares else calls[:1]
            for call in calls:
                if any(given) or _has_arguments(call):
                    yield ast.dump(call), *given


def _statements(step: Step) -> list[ast.stmt]:
    try:
        return ast.parse(step.code).body
    except SyntaxError:  # the step runs other code than it shows
        return []


def _is_own_call(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return False
    return not (isinstance(node.func, ast.Name) and node.func.id in vars(builtins))


def _has_arguments(tree: ast.AST) -> bool:
    return any(isinstance(n, ast.Call) and (n.args or n.keywords) for n in ast.walk(tree))


class _Variables(ast.NodeTransformer):
    def __init__(self) -> None:
        self._literals: dict[str, ast.expr] = {}
        self._objects: dict[str, ast.expr] = {}

    def fill_in(self, statement: ast.stmt) -> None:
        """Replace its variables by what they hold, and remember what it does to them."""
        used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        self.visit(statement)
        for name in used.intersection(self._objects):
            self._objects[name] = _history(statement)
        match statement:
            case ast.Assign([ast.Name(name)], value):
                self._literals.pop(name, None)
                self._objects.pop(name, None)
                if _is_literal(value):
                    self._literals[name] = value
                else:
                    self._objects[name] = _history(value)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if not isinstance(node.ctx, ast.Load):
            return node
        return self._literals.get(node.id) or self._objects.get(node.id) or node


def _is_literal(node: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


def _history(tree: ast.AST) -> ast.expr:
    """A digest, so that it stays small. It has an argument if what it stands for has one."""
    digest = sha256(ascii(ast.dump(tree)).encode()).hexdigest()
    if _has_arguments(tree):
        return ast.Call(ast.Name("object", ast.Load()), [ast.Constant(digest)], [])
    return ast.Name(digest, ast.Load())
