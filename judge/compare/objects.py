"""Objects: by what their author made public.

- A *record* is its fields: a dataclass, a date, a member of an enum.
- An object without a `__repr__` is its public attributes and properties.
- An object with a `__repr__` is that text, since students are then free to name and keep its state
  as they like. An attribute that both sides have, of the same kind, must agree as well: a repr may
  leave things out.

Attributes that only the student has never count.
"""

import re
from contextlib import suppress

from judge.compare.difference import Comparison, Difference, Place
from judge.compare.numbers import close
from judge.model.values import OF_THE_CLASS, Value, has_own_repr, is_callable

_FLOAT = re.compile(r"((?<![\w.])-?\d+(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+)(?![\w.]))")
_WITH_REPR = ("object", "record", "array", "series", "frame")


def compare_records(expected: Value, actual: Value, comparison: Comparison) -> Difference | None:
    found = _compare_fields(expected, actual, comparison)
    # A class with a `__repr__` of its own may show the same fields and keep them elsewhere.
    lacks_field = found and found.reason == "no_field" and not found.path
    if lacks_field and actual.kind == "object" and not _compare_reprs(expected, actual, comparison):
        return None
    return found


def compare_objects(expected: Value, actual: Value, comparison: Comparison) -> Difference | None:
    if expected.class_name == actual.class_name == "Decimal":
        return _compare_decimals(expected, actual)
    if has_own_repr(expected):
        return _compare_reprs(expected, actual, comparison)
    return _compare_fields(expected, actual, comparison)


def unobservable(value: Value) -> Value | None:
    """A part of an expected value of which any wrong answer would look the same."""
    parts = value.items
    if value.kind == "object" and has_own_repr(value) and not is_callable(value):
        return None
    if value.kind in ("object", "record"):
        parts = tuple(_fields(value).values())
        if value.kind == "object" and not parts:
            return value
    for part in parts:
        if found := unobservable(part):
            return found
    return None


def _fields(expected: Value) -> dict[str, Value]:
    """Without the constants of the class, which say nothing about this object."""
    return {name.text: part for name, part in expected.pairs() if name.class_name != OF_THE_CLASS}


def _compare_fields(expected: Value, actual: Value, comparison: Comparison) -> Difference | None:
    if actual.kind not in ("object", "record"):
        return Difference("value", expected, actual)
    if expected.class_name != actual.class_name:
        return Difference("class", expected, actual)
    own = actual.by_name()
    for name, wanted in _fields(expected).items():
        if name not in own:
            return Difference("no_field", Value("str", name), actual)
        if found := comparison.difference(wanted, own[name]):
            return found.inside(Place("field", (Value("str", name),)))
    return None


def _compare_reprs(expected: Value, actual: Value, comparison: Comparison) -> Difference | None:
    if actual.kind not in _WITH_REPR:
        return Difference("value", expected, actual)
    own = actual.by_name()
    for name, wanted in _fields(expected).items():
        if name not in own or unobservable(wanted):
            continue
        found = comparison.difference(wanted, own[name])
        if found and not _is_own_layout(found):
            return found.inside(Place("field", (Value("str", name),)))
    if _same_repr(expected, actual, comparison):
        return None
    return Difference("repr", expected, actual)


def _is_own_layout(found: Difference) -> bool:
    """Another type or layout under the same name is a student's own choice, and no mistake."""
    return found.reason in ("no_field", "class", "repr") or found.expected.kind != found.actual.kind


def _same_repr(expected: Value, actual: Value, comparison: Comparison) -> bool:
    if expected.text == actual.text:
        return True
    if not expected.class_name:  # a text that was written down, and no object's
        return False
    wanted, got = _FLOAT.split(expected.text), _FLOAT.split(actual.text)
    if wanted[::2] != got[::2]:
        return False
    for ours, theirs in zip(wanted[1::2], got[1::2], strict=True):
        # `2.50` for `2.5` is another format, and no rounding error.
        unformatted = repr(float(ours)) == ours and repr(float(theirs)) == theirs
        if ours != theirs and not (unformatted and close(ours, theirs, comparison.tolerance)):
            return False
    return True


def _compare_decimals(expected: Value, actual: Value) -> Difference | None:
    from decimal import Decimal

    with suppress(ArithmeticError):
        if Decimal(expected.text[9:-2]) == Decimal(actual.text[9:-2]):  # inside Decimal('…')
            return None
    return Difference("value", expected, actual)
