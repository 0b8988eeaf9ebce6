"""The steps of one lowered test, and a test's code rewritten so that it can be a step.

Data stays on the host for as long as it can: a step gets a value only when its code uses it. A
list, set or dictionary that a step has got may be changed there, so from then on the host no longer
knows it, and it cannot serve as an answer.
"""

import ast
import builtins
from collections import ChainMap
from copy import deepcopy
from typing import Any, TypeVar

from judge.formats.suites.calls import is_fixture
from judge.formats.suites.data import NotLowerable, changeable_parts, literal
from judge.formats.suites.names import (
    COMPREHENSIONS,
    FRAMEWORKS,
    Data,
    Helper,
    Library,
    Meaning,
    TopLevel,
    Variable,
    bound_in,
    free_names,
    value_in,
)
from judge.model.expectations import ANYTHING, Expect
from judge.model.scenarios import Step

MAX_STEPS = 1000
_EQUALITY = ast.Eq | ast.NotEq | ast.In | ast.NotIn
_NEVER_IN_A_STEP = ast.Assert | ast.Global | ast.Nonlocal | ast.NamedExpr | ast.Await
Code = TypeVar("Code", bound=ast.AST)


class Frame:
    """The names within one call of a test, a fixture or a helper."""

    def __init__(self, members: dict[str, Meaning], top: dict[str, Meaning]) -> None:
        self.own: dict[str, Meaning] = {}
        self._members = members
        self.names = ChainMap(self.own, members, top)
        self.variables: dict[str, str] = {}
        """What its variables are called in the steps."""

    def bind(self, name: str, meaning: Meaning) -> None:
        if name.startswith("self."):
            self._members[name] = meaning
        else:
            self.own[name] = meaning


class Script:
    def __init__(self, top: TopLevel) -> None:
        self.top = top
        self.steps: list[Step] = []
        self.line = 0
        self.builtins_used: set[str] = set()
        self._prepared: set[str] = set()
        """The imports and helpers that a step has defined."""
        self._given: dict[int, str] = {}
        """By the identity of a value that the steps have got: its variable."""
        self._lost: set[int] = set()
        self._kept_alive: list[object] = []
        self._taken = set(dir(builtins))
        for name, meaning in top.names.items():
            if isinstance(meaning, Variable):
                self._taken.add(meaning.name)
            elif isinstance(meaning, Library) or _can_be_called(meaning, top):
                self._taken.add(name)

    def add(self, code: str, expect: Expect = ANYTHING, runs: str = "") -> None:
        if len(self.steps) >= MAX_STEPS:
            raise NotLowerable("under_pytest.many_steps", MAX_STEPS)
        self.steps.append(Step(code, expect, line=self.line, runs=runs))

    def value(self, node: ast.expr, frame: Frame) -> Any:
        """Raises NotLowerable unless the host knows it."""
        value = value_in(node, frame.names)
        sources = [value]
        if not isinstance(node, ast.Subscript):
            meanings = map(frame.names.get, free_names(node))
            sources += [each.value for each in meanings if isinstance(each, Data)]
        if self._lost and not self._lost.isdisjoint(changeable_parts(sources)):
            raise NotLowerable("under_pytest.may_have_changed", ast.unparse(node))
        return value

    def knows(self, node: ast.expr, frame: Frame) -> bool:
        try:
            self.value(node, frame)
        except NotLowerable:
            return False
        return True

    def rewritten(self, node: Code, frame: Frame) -> Code:
        """The code as a step has it. What it needs first is added to the steps."""
        result: Code = _Rewriter(self, frame).visit(deepcopy(node))
        return result

    def variable(self, name: str, frame: Frame) -> str:
        """Make this name a variable of the steps, which it is about to be assigned in."""
        if name not in frame.variables:
            match frame.names.get(name):
                case Variable(shared) if name.startswith("self.") and shared == name[5:]:
                    frame.variables[name] = shared
                case _:
                    frame.variables[name] = self.new_name(name)
        frame.bind(name, Variable(frame.variables[name]))
        return frame.variables[name]

    def new_name(self, name: str) -> str:
        name = stem = name.removeprefix("self.")
        number = 1
        while name in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name)
        return name

    def is_taken(self, name: str) -> bool:
        return name in self._taken

    def given(self, value: object, name: str) -> ast.expr:
        """Code for a value that a step uses."""
        changeable = changeable_parts(value)
        if not changeable:
            return literal(value)
        if id(value) not in self._given:
            if not self._lost.isdisjoint(changeable):
                raise NotLowerable("under_pytest.may_have_changed", name)
            self._given[id(value)] = self.new_name(name)
            self._lost |= changeable
            self._kept_alive.append(value)
            self.add(f"{self._given[id(value)]} = {ast.unparse(literal(value))}")
        return ast.Name(self._given[id(value)], ast.Load())

    def prepare(self, name: str, meaning: Library | Helper) -> None:
        """Import or define it, once."""
        if name in self._prepared:
            return
        self._prepared.add(name)
        self._taken.add(name)
        if isinstance(meaning, Library):
            self.add(meaning.statement)
        else:
            self.add(ast.unparse(self.rewritten(meaning.node, Frame({}, self.top.names))))


def _can_be_called(meaning: Meaning, top: TopLevel) -> bool:
    """A fixture cannot, which leaves its name free for its value."""
    return isinstance(meaning, Helper) and not is_fixture(meaning, top.names)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, script: Script, frame: Frame) -> None:
        self._script, self._frame = script, frame
        self._inner: set[str] = set()
        """The names of the comprehensions and functions around this place."""
        self._lambdas = 0
        self._called: ast.AST | None = None

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, _NEVER_IN_A_STEP | ast.Import | ast.ImportFrom):
            raise NotLowerable("under_pytest.depends", ast.unparse(node))
        compares = isinstance(node, ast.Compare) and any(isinstance(o, _EQUALITY) for o in node.ops)
        if compares and not self._lambdas:
            raise NotLowerable("under_pytest.own_equality", ast.unparse(node))
        outside, is_lambda = self._inner, isinstance(node, ast.Lambda)
        if isinstance(node, COMPREHENSIONS):
            own = {name for loop in node.generators for name in bound_in(loop.target)}
            if not own.isdisjoint(free_names(node.generators[0].iter)):
                raise NotLowerable("under_pytest.name_reused", ast.unparse(node))
            self._inner = outside | own
        elif isinstance(node, ast.Lambda | ast.FunctionDef | ast.ClassDef):
            self._inner = outside | bound_in(node)
        self._lambdas += is_lambda
        result = super().visit(node)
        self._lambdas -= is_lambda
        self._inner = outside
        return result

    def visit_Name(self, node: ast.Name) -> ast.expr:
        name, script = node.id, self._script
        if name in self._inner or name.partition(".")[0] in self._inner:
            return node
        match self._frame.names.get(name):
            case Data(value):
                return script.given(value, name)
            case Variable(variable):
                return ast.Name(variable, node.ctx)
            case Library(path) as library if not path.startswith(FRAMEWORKS):
                script.prepare(name, library)
            case Helper(definition) as helper if name == definition.name:
                script.prepare(name, helper)
            case None if script.top.imports_everything and not name.startswith(("self", "__")):
                pass
            case None if hasattr(builtins, name) and not name.startswith("__"):
                script.builtins_used.add(name)
            case _:
                raise NotLowerable("under_pytest.uses", name)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """`table[2]` must not hand over the whole table, which may hold the answers."""
        is_own = not self._inner.isdisjoint(free_names(node))
        if is_own or not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        if not self._script.knows(node, self._frame):
            return self.generic_visit(node)
        return self._script.given(self._script.value(node, self._frame), "data")

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """`module.function` reads as the student would type it: `function`."""
        is_of_module = (
            isinstance(node.value, ast.Name)
            and isinstance(meaning := self._frame.names.get(node.value.id), Library)
            and meaning.path == self._script.top.module
        )
        if is_of_module and self._is_fixed(node):
            return ast.Name(node.attr, ast.Load())
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self._called = node.func
        return self.generic_visit(node)

    def _is_fixed(self, node: ast.Attribute) -> bool:
        """Steps have a copy of the student's globals, in which a variable would be outdated."""
        if self._script.is_taken(node.attr) or node.attr in self._inner:
            return False
        return node is self._called or (node.attr.isupper() and isinstance(node.ctx, ast.Load))
