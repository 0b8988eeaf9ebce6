"""`assertRaises` and `pytest.raises`, and what a test goes on to ask of the exception."""

import ast
import re
from textwrap import indent

from msgspec import Struct
from msgspec.structs import replace

from judge.formats.suites.assertions import CHECKER
from judge.formats.suites.data import NotLowerable
from judge.formats.suites.names import Variable, library_path
from judge.formats.suites.script import Frame, Script
from judge.model.expectations import Check, Expect, Raises

FIRST_ARGUMENT = "args[0]"
"""Stands in `Step.runs` until the step's code is final."""
_ONLY_FIRST_ARGUMENT = """\
try:
{code}
except BaseException as __error__:
    __error__.args = __error__.args[:1]
    if type(__error__).__module__ != "builtins":
        type(__error__).__str__ = BaseException.__str__
    raise
"""


def with_first_argument(code: str) -> str:
    """What runs for a step whose test reads `args[0]`: that must be all that `str()` gives."""
    if not isinstance(ast.parse(code).body[-1], ast.Expr) or "\n" in code:
        return _ONLY_FIRST_ARGUMENT.format(code=indent(code, "    "))
    return _ONLY_FIRST_ARGUMENT.format(code=f"    __result__ = {code}") + "__result__"


def class_name(node: ast.expr, frame: Frame) -> str:
    if path := library_path(node, frame.names):
        return path.rpartition(".")[2]
    match node:
        case ast.Name(name) if isinstance(meaning := frame.names.get(name), Variable):
            return meaning.name
        case ast.Name(name) if name not in frame.names:
            return name
    raise NotLowerable("under_pytest.several_classes", ast.unparse(node))


def raises(name: str, pattern: object = None) -> Raises:
    if pattern is None:
        return Raises(name)
    if not isinstance(pattern, str):
        raise NotLowerable("under_pytest.pattern")
    return Raises(name, check=Check(CHECKER, f"raised(actual, {name!r}, {pattern!r})"))


class Caught(Struct, frozen=True):
    """The `as` of a `with`, and the step that raises."""

    name: str
    step: int

    def refine(self, condition: ast.expr, script: Script, frame: Frame) -> None:
        """Add to that step's expectation what this condition asks of the exception."""
        step = script.steps[self.step]
        expected = step.expect.raises
        is_comparison = isinstance(condition, ast.Compare) and len(condition.ops) == 1
        if not is_comparison or expected is None or expected.check:
            raise self._too_much(condition)
        assert isinstance(condition, ast.Compare)
        is_open = expected.message is None
        subject, other = condition.left, condition.comparators[0]
        if not self._aspect(subject):
            subject, other = other, subject
        match self._aspect(subject), condition.ops[0]:
            case "type", ast.Eq() | ast.Is() if class_name(other, frame) == expected.type:
                expected = replace(expected, exact_type=True)
            case "str" | "args[0]" as aspect, ast.Eq() if is_open:
                expected = replace(expected, message=_text(other, script, frame))
                if aspect == FIRST_ARGUMENT:
                    step = replace(step, runs=FIRST_ARGUMENT)
            case "str", ast.In() if is_open and other is condition.left and not expected.exact_type:
                expected = raises(str(expected.type), re.escape(_text(other, script, frame)))
            case _:
                raise self._too_much(condition)
        script.steps[self.step] = replace(step, expect=Expect(raises=expected))

    def _aspect(self, node: ast.expr) -> str:
        code = re.sub(rf"\b{self.name}\.(exception|value)\b", "error", ast.unparse(node))
        aspects = {
            "type(error)": "type",
            f"{self.name}.type": "type",
            "str(error)": "str",
            "error.args[0]": FIRST_ARGUMENT,
            "str(error.args[0])": FIRST_ARGUMENT,
        }
        return aspects.get(code, "")

    def _too_much(self, condition: ast.expr) -> NotLowerable:
        return NotLowerable("under_pytest.condition", ast.unparse(condition))


def _text(node: ast.expr, script: Script, frame: Frame) -> str:
    text = script.value(node, frame)
    if not isinstance(text, str):
        raise NotLowerable("under_pytest.message")
    return text
