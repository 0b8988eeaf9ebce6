"""An assertion as a step: the student's part becomes its code, and the rest its expectation.

unittest's methods are first written as the condition of an `assert`. Equality and truth are then
compared by the host. Any other condition with one unknown in it, such as `0 < f(2) < 5`, becomes a
check function: `0 < actual < 5`.
"""

import ast
from copy import deepcopy
from typing import Any

from judge.formats.suites.data import NotLowerable, Series, literal
from judge.formats.suites.names import library_path
from judge.formats.suites.script import Frame, Script
from judge.model.expectations import Assertion, Check, Expect, Returns
from judge.model.values import value_of

CHECKER = "<suite>"
"""The key of `harness/checks.py` among the plan's checkers."""

_UNKNOWN = "\0"  # which no literal holds as such
_EQUAL = "{0} == {1}"
_CONDITIONS = {
    "assertEqual": _EQUAL,
    "assertListEqual": _EQUAL,
    "assertTupleEqual": _EQUAL,
    "assertDictEqual": _EQUAL,
    "assertSetEqual": _EQUAL,
    "assertMultiLineEqual": _EQUAL,
    "assertNotEqual": "{0} != {1}",
    "assertTrue": "{0}",
    "assertFalse": "not {0}",
    "assertIs": "{0} is {1}",
    "assertIsNot": "{0} is not {1}",
    "assertIsNone": "{0} is None",
    "assertIsNotNone": "{0} is not None",
    "assertIn": "{0} in {1}",
    "assertNotIn": "{0} not in {1}",
    "assertLess": "{0} < {1}",
    "assertLessEqual": "{0} <= {1}",
    "assertGreater": "{0} > {1}",
    "assertGreaterEqual": "{0} >= {1}",
    "assertIsInstance": "isinstance({0}, {1})",
    "assertNotIsInstance": "not isinstance({0}, {1})",
}
_CHECKED_CALLS = {
    *("builtins.abs", "builtins.round", "math.isclose"),
    *("re.search", "re.match", "re.fullmatch"),
}
_CHECKED_CLASSES = {
    *("datetime.date", "datetime.datetime", "datetime.time", "datetime.timedelta"),
    *("decimal.Decimal", "fractions.Fraction"),
}
"""A check function gets these as they are, so it can compare them."""
_PLAIN = "(type(None), bool, int, float, str, list, tuple, set, frozenset, dict)"
CONVERSIONS = {
    "truth": "bool(value)",
    "elements": "list(value)",
    "sequence": "list(value) if hasattr(value, '__len__') else value",
}
"""By what an assertion looks at. The key stands in `Step.runs` until the step's code is final."""


def as_plain(aspect: str, code: str) -> str:
    """What runs for a step whose value may be an object: only that knows its truth or elements."""
    function = f"lambda value: value if type(value) in {_PLAIN} else {CONVERSIONS[aspect]}"
    return f"eval({function!r}, {{}})({code})"  # with no globals, so with Python's own builtins


def operands_of(method: str) -> int:
    """How many arguments a method of unittest has before its message."""
    if method == "assertAlmostEqual":
        return 3
    return _CONDITIONS.get(method, _EQUAL).count("{")


def as_condition(method: str, arguments: list[ast.expr]) -> ast.expr:
    if method not in _CONDITIONS or len(arguments) != operands_of(method):
        raise NotLowerable("under_pytest.uses_method", method)
    template = ast.parse(_CONDITIONS[method].format("_0", "_1"), mode="eval").body
    condition: ast.expr = _Filling(arguments).visit(template)
    return condition


class Assertions:
    def __init__(self, script: Script, frame: Frame) -> None:
        self._script, self._frame = script, frame

    def method(self, name: str, arguments: list[ast.expr], options: dict[str, ast.expr]) -> None:
        """One of unittest's, with its message left out."""
        if name == "assertAlmostEqual" and len(arguments) >= 2:
            options = dict(zip(["places"], arguments[2:], strict=False)) | options
            self._close("almost_equal", *self._sides(*arguments[:2]), options)
        elif name == "assertCountEqual" and len(arguments) >= 2:
            code, expected = self._sides(*arguments[:2])
            self._returns(
                code, list(expected) if type(expected) is Series else expected, "elements"
            )
        elif name == "assertRegex" and len(arguments) >= 2:
            code, pattern = self._sides(*arguments[:2])
            self._checked(code, f"re.search({pattern!r}, {_UNKNOWN})")
        else:
            self.condition(as_condition(name, arguments))

    def condition(self, node: ast.expr) -> None:
        match node:
            case ast.BoolOp(ast.And(), parts):
                for part in parts:
                    self.condition(part)
            case ast.Compare(left, [ast.Eq()], [right]) if not self._is_rounded(left):
                self._equal(left, right)
            case ast.Compare(left, [ast.Is()], [right]):
                self._identical(left, right)
            case ast.UnaryOp(ast.Not(), operand) if not self._is_condition(operand):
                self._returns(self._code(operand), False, "truth")
            case _ if self._is_condition(node):
                self._with_one_unknown(node)
            case _:
                self._returns(self._code(node), True, "truth")

    def _is_rounded(self, node: ast.expr) -> bool:
        """`round(f(2), 1) == 0.5`: a report should show what `f(2)` gave."""
        return isinstance(node, ast.Call) and self._path(node) == "builtins.round"

    def _is_condition(self, node: ast.expr) -> bool:
        match node:
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return True
            case ast.Call(ast.Attribute(_, "startswith" | "endswith")):
                return True
        return self._path(node) in _CHECKED_CALLS

    def _path(self, node: ast.expr) -> str:
        """Of the library function that it calls."""
        return library_path(node.func, self._frame.names) if isinstance(node, ast.Call) else ""

    def _code(self, node: ast.expr) -> str:
        if self._script.knows(node, self._frame):
            raise NotLowerable("under_pytest.independent", ast.unparse(node))
        return ast.unparse(self._script.rewritten(node, self._frame))

    def _sides(self, first: ast.expr, second: ast.expr) -> tuple[str, Any]:
        """The student's side as code, and the answer. Authors write them in either order."""
        if self._script.knows(first, self._frame):
            first, second = second, first
        elif not self._script.knows(second, self._frame):
            raise NotLowerable("under_pytest.both_sides")
        code = self._code(first)  # before the answer, which that code may be given
        return code, self._script.value(second, self._frame)

    def _equal(self, left: ast.expr, right: ast.expr) -> None:
        if self._path(left) == "pytest.approx" or self._library_value(left):
            left, right = right, left
        if self._path(left) == "builtins.type" and isinstance(right, ast.Name):
            self._identical(left, right)
        elif isinstance(right, ast.Call) and self._path(right) == "pytest.approx" and right.args:
            options = dict(zip(["rel", "abs"], right.args[1:], strict=False))
            options |= {str(keyword.arg): keyword.value for keyword in right.keywords}
            self._close("approx", *self._sides(left, right.args[0]), options)
        elif answer := self._library_value(right):
            check = Check(CHECKER, f"actual == {answer}")
            self._script.add(self._code(left), Expect(Returns((), check=check)))
        else:
            self._returns(*self._sides(left, right), "equal")

    def _library_value(self, node: ast.expr) -> str:
        """Code for a date or a fraction that is made of data. Empty for anything else."""
        if not isinstance(node, ast.Call) or self._path(node) not in _CHECKED_CLASSES:
            return ""
        try:
            arguments = [self._script.value(each, self._frame) for each in node.args]
            options = {k.arg: self._script.value(k.value, self._frame) for k in node.keywords}
        except NotLowerable:
            return ""
        return f"{self._path(node)}(*{arguments!r}, **{options!r})"

    def _identical(self, left: ast.expr, right: ast.expr) -> None:
        if not any(self._script.knows(side, self._frame) for side in (left, right)):
            self._returns(self._code(ast.Compare(left, [ast.Is()], [right])), True, "")
            return
        code, expected = self._sides(left, right)
        if expected is not None and not isinstance(expected, bool):
            raise NotLowerable("under_pytest.identity", repr(expected))
        self._returns(code, expected, "")

    def _returns(self, code: str, expected: object, assertion: Assertion) -> None:
        if type(expected) is Series:
            raise NotLowerable("under_pytest.iterator")
        expect = Expect(Returns((value_of(expected),), assertion=assertion))
        self._script.add(code, expect, assertion if assertion in CONVERSIONS else "")

    def _close(self, check: str, code: str, expected: object, options: dict[str, ast.expr]) -> None:
        margins = {name: self._script.value(node, self._frame) for name, node in options.items()}
        call = f"{check}(actual, expected, **{margins!r})"
        expect = Expect(Returns((value_of(expected),), check=Check(CHECKER, call)))
        self._script.add(code, expect, "sequence" if isinstance(expected, list | tuple) else "")

    def _checked(self, code: str, condition: str) -> None:
        """In the condition, `_UNKNOWN` stands for the value of the code."""
        call = f"bool({condition.replace(_UNKNOWN, 'actual')})"
        check = Check(CHECKER, call, description=condition.replace(_UNKNOWN, "…"))
        self._script.add(code, Expect(Returns((), check=check)))

    def _with_one_unknown(self, node: ast.expr) -> None:
        unknowns: list[str] = []
        condition = self._around_unknowns(deepcopy(node), unknowns)
        if len(unknowns) != 1:
            raise NotLowerable("under_pytest.both_sides")
        again: list[str] = []
        self._around_unknowns(deepcopy(node), again)
        if len(again) != 1:
            raise NotLowerable("under_pytest.given_answer")
        self._checked(unknowns[0], ast.unparse(condition))

    def _around_unknowns(self, node: ast.expr, unknowns: list[str]) -> ast.expr:
        """The condition with its data written out, and `_UNKNOWN` for each unknown."""

        def inside(part: ast.expr) -> ast.expr:
            return self._around_unknowns(part, unknowns)

        if self._script.knows(node, self._frame):
            return literal(self._script.value(node, self._frame))
        match node:
            case ast.Compare():
                node.left, node.comparators = inside(node.left), [*map(inside, node.comparators)]
            case ast.BinOp():
                node.left, node.right = inside(node.left), inside(node.right)
            case ast.UnaryOp():
                node.operand = inside(node.operand)
            case ast.Call() if self._is_condition(node):
                if path := self._path(node):
                    node.func = ast.Name(path.removeprefix("builtins."))
                elif isinstance(node.func, ast.Attribute):
                    node.func.value = inside(node.func.value)
                node.args = [*map(inside, node.args)]
                for keyword in node.keywords:
                    keyword.value = inside(keyword.value)
            case _:
                unknowns.append(self._code(node))
                return ast.Name(_UNKNOWN)
        return node


class _Filling(ast.NodeTransformer):
    def __init__(self, arguments: list[ast.expr]) -> None:
        self._arguments = arguments

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._arguments[int(node.id[1:])] if node.id in ("_0", "_1") else node
