"""Runs the checks that were written for Dodona's older Python judge."""

import re
from types import SimpleNamespace
from typing import Any

Verdict = dict[str, bool | str]


class NotOffered(BaseException):
    """No Exception, which processors tend to catch and take for a wrong answer."""


def custom_evaluate(definition: str, expected: str, actual: str) -> Verdict:
    try:
        scope: dict[str, Any] = {}
        exec(definition, scope)
        sides = (text.splitlines(keepends=True) for text in (expected, actual))
        return {"correct": bool(scope["customEvaluate"](*sides))}
    except Exception as error:
        return {"fault": f"customEvaluate broke: {type(error).__name__}: {error}"}


class OutputProcessor:
    def __init__(self, **parameters: Any) -> None:
        self._parameters = parameters

    def _judge(self, expected: object, values: list[object]) -> SimpleNamespace:
        self._state = SimpleNamespace(expected=expected, actual=values[0], repeats=values[1:])
        self._state.messages, self._state.status = [], "WA"
        self.evaluateReturn()
        return self._state

    def evaluateReturn(self, **options: Any) -> None:
        state = self._state
        wanted = self.getParameter("expected_type", type(state.expected))
        fits = _has_type(state.actual, wanted)
        if fits and self.checkReturnValue(state.expected, state.actual):
            state.status = "AC"

    def checkReturnValue(self, expected: object, generated: object, **options: Any) -> bool:
        return _same(expected, generated, 10 ** -self.getParameter("precision", 2))

    def executeStatement(self, **options: Any) -> object:
        if not self._state.repeats:
            raise NotOffered("it runs the statement more often than any number in its definition")
        value = self._state.repeats.pop(0)
        if not _has_type(value, options.get("expected_type", type(value))):
            raise TypeError("the statement gave another type")
        return value

    def getParameter(self, name: str, default: Any = None) -> Any:
        return getattr(self, "_parameters", {}).get(name, default)

    def getStatus(self) -> str:
        return str(self._state.status)

    def setStatus(self, status: str) -> None:
        self._state.status = status

    def addMessage(self, message: object, *_: object, **options: Any) -> None:
        if options.get("escape", True):  # else it is markup, such as a drawing
            self._state.messages.append(str(message))

    def setExpectedOutput(self, channel: str = "return", output: object = None, **_: Any) -> None:
        if channel == "return":
            self._state.expected = output

    def setGeneratedOutput(self, channel: str = "return", output: object = None, **_: Any) -> None:
        if channel == "return":
            self._state.actual = output

    def setOutput(self, *_: object, **options: Any) -> None:
        """It only changes what the older judge's table shows."""


def _has_type(value: Any, wanted: Any) -> bool:
    """`[str]` is a list of strings, and `(int, str)` a pair."""
    if isinstance(wanted, type):
        return isinstance(value, wanted) and (wanted is not int or not isinstance(value, bool))
    if wanted is None or not isinstance(value, type(wanted)):
        return wanted is None
    if isinstance(wanted, dict):
        return all(_has_type(list(value.items()), [pair]) for pair in wanted.items())
    if len(wanted) == 1:
        return all(_has_type(item, *wanted) for item in value)
    return len(value) == len(wanted) and all(map(_has_type, value, wanted))


def _same(expected: Any, actual: Any, margin: float) -> bool:
    if type(expected) is not type(actual):
        return False
    if isinstance(expected, float):
        return bool(expected == actual or abs(expected - actual) <= margin)
    if isinstance(expected, dict):
        keys = expected.keys()
        return keys == actual.keys() and all(_same(expected[k], actual[k], margin) for k in keys)
    if isinstance(expected, list | tuple):
        pairs = zip(expected, actual, strict=False)
        return len(expected) == len(actual) and all(_same(a, b, margin) for a, b in pairs)
    return bool(expected == actual)


def output_processor(
    definition: str,
    construction: str,
    expected: object,
    values: list[object],
    translations: list[tuple[str, str]],
) -> Verdict:
    """`values` is what the statement gave, and then what it gave when it was repeated."""
    try:
        names = ("OutputProcessor", "TypedContentChecker")
        scope: dict[str, Any] = dict.fromkeys(names, OutputProcessor)
        exec(definition, scope)
        state = eval(construction, scope)._judge(expected, values)
    except (Exception, NotOffered) as error:
        return {"fault": f"the processor {construction} broke: {type(error).__name__}: {error}"}
    message = "\n".join(state.messages)
    for pattern, replacement in translations:
        message = re.sub(pattern, replacement, message)
    return {
        "correct": state.status == "AC",
        "message": message,
        "expected": repr(state.expected),
        "actual": repr(state.actual),
    }
