"""Comparing as the assertions of pytest and unittest do, where `1.0` will do for `1`.

All of it is done on descriptions of values, so no `__eq__` of a student has a say.
"""

from collections import Counter
from collections.abc import Hashable
from decimal import Decimal
from fractions import Fraction

from judge.model.expectations import Assertion
from judge.model.values import Value, value_of

_SET_VIEWS = ("dict_keys", "dict_items")
_CONTAINERS = ("list", "tuple", "set", "frozenset", "dict")
_MAX_EXPONENT = 5000


def holds(assertion: Assertion, expected: Value, actual: Value) -> bool:
    if assertion == "truth":
        return _is_true(actual) == _is_true(expected)
    if assertion == "elements":
        return _elements(actual) == _elements(expected)
    return _key(actual) == _key(expected)


def _is_true(value: Value) -> bool | None:
    """None for an object: its step must have asked for `bool()` of it."""
    if value.kind in _CONTAINERS:
        return bool(value.items)
    if value.kind == "str":
        return bool(value.text)
    if value.kind in ("none", "bool", "int", "float"):
        return value.kind != "none" and _key(value) != _key(value_of(0))
    return None


def _elements(value: Value) -> Counter[Hashable] | None:
    if value.kind == "str":
        return Counter(_key(value_of(letter)) for letter in value.text)
    if value.kind == "dict":
        return Counter(_key(key) for key, _ in value.pairs())
    if value.kind in _CONTAINERS:
        return Counter(map(_key, value.items))
    return None


def _key(value: Value) -> Hashable:
    """Two values have equal keys when Python calls them equal."""
    if value.kind in ("none", "str", "bytes"):
        return value.kind, value.text
    if value.kind in ("list", "tuple"):
        return value.kind, tuple(map(_key, value.items))
    if value.kind == "dict":
        return "dict", frozenset((_key(key), _key(item)) for key, item in value.pairs())
    is_set_view = value.kind == "iterator" and value.class_name in _SET_VIEWS and not value.text
    if value.kind in ("set", "frozenset") or is_set_view:
        return "set", frozenset(map(_key, value.items))
    if value.class_name == "bytearray":
        return "bytes", value.text.removeprefix("bytearray(").removesuffix(")")
    try:
        return _number_key(value)
    except (ValueError, ArithmeticError, KeyError):
        return object()  # equal to nothing


def _number_key(value: Value) -> Hashable:
    if value.kind == "bool":
        return _exact(value.text == "True"), _exact(0)
    if value.kind == "int":
        return _exact(int(value.text, 0)), _exact(0)
    if value.kind in ("float", "complex"):
        number = complex(value.text)
        return _exact(number.real), _exact(number.imag)
    if value.class_name == "Fraction":
        fields = value.by_name()
        fraction = Fraction(int(fields["numerator"].text, 0), int(fields["denominator"].text, 0))
        return _exact(fraction), _exact(0)
    if value.class_name == "Decimal":
        decimal = Decimal(value.text.removeprefix("Decimal('").removesuffix("')"))
        if abs(decimal.adjusted()) < _MAX_EXPONENT:
            return _exact(decimal), _exact(0)
    raise ValueError(value.kind)


def _exact(number: float | Fraction | Decimal) -> str:
    """As text, since a reply could hold thousands of numbers with one hash. NaN is a ValueError."""
    try:
        numerator, denominator = number.as_integer_ratio()
    except OverflowError:
        return str(float(number))  # infinity, with its sign
    return f"{numerator:x}/{denominator:x}"
