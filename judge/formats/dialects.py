"""Putting a generated case in the words of a dialect."""

import ast
import re
import warnings
from collections.abc import Iterable

from msgspec.structs import replace

from judge.messages import phrase
from judge.model.compat import Dialect
from judge.model.scenarios import Case, Step
from judge.model.values import Value


def replaced(text: str, replacements: Iterable[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text


def why_invalid(pattern: str, replacement: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            re.sub(pattern, replacement, "")
    except (re.error, IndexError, ValueError, OverflowError, RecursionError) as error:
        return phrase("exercise.bad_pattern", error=error)
    return ""


def translated(case: Case, dialect: Dialect) -> Case:
    """Shrinking would draw the untranslated names again, so its choices are dropped."""
    translator = _Translator(dialect.replacements)
    scenarios = []
    for scenario in case.scenarios:
        steps = tuple(map(translator.step, scenario.steps))
        scenarios.append(replace(scenario, steps=steps, choices=b""))
    return replace(case, scenarios=tuple(scenarios))


class _Translator:
    def __init__(self, replacements: tuple[tuple[str, str], ...]) -> None:
        self._replacements = replacements

    def step(self, step: Step) -> Step:
        returns, raises, stdout = step.expect.returns, step.expect.raises, step.expect.stdout
        if returns:
            returns = replace(returns, options=tuple(map(self._value, returns.options)))
        if raises and raises.type:
            raises = replace(raises, type=self._text(raises.type))
        if raises and raises.message:
            raises = replace(raises, message=self._text(raises.message))
        if stdout:
            stdout = replace(stdout, options=tuple(map(self._text, stdout.options)))
        expect = replace(step.expect, returns=returns, raises=raises, stdout=stdout)
        return replace(step, code=self._code(step.code), runs=self._code(step.runs), expect=expect)

    def _text(self, text: str) -> str:
        return replaced(text, self._replacements)

    def _code(self, code: str) -> str:
        try:
            ast.parse(translation := self._text(code))
        except (SyntaxError, ValueError):  # a replacement brought a quote into a string
            return code
        return translation

    def _value(self, value: Value) -> Value:
        if value.kind in ("str", "object"):
            text, class_name = self._text(value.text), self._text(value.class_name)
            return replace(value, text=text, class_name=class_name)
        return replace(value, items=tuple(map(self._value, value.items)))
