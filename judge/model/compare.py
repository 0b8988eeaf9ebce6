"""Comparing two values by type and content, and two texts by an exercise's rules."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from judge.model.expectations import DEFAULT_TOLERANCE, TextRules, Tolerance
from judge.model.values import Value

_NUMBER = r"(-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
_DEFAULT_REPR = r"<[\w.<>]+ object( [\w.<>]+)?>"


def same_value(
    expected: Value,
    actual: Value,
    tolerance: Tolerance = DEFAULT_TOLERANCE,
    *,
    any_order: bool = False,
) -> bool:
    """`any_order` frees the order of the outer sequence only."""
    kind = expected.kind
    if kind == "sequence" and actual.kind in ("list", "tuple"):
        kind = actual.kind
    if kind != actual.kind or kind == "cut" or len(expected.items) != len(actual.items):
        return False
    if expected == actual:
        return True
    if kind in ("float", "complex"):
        return _close(expected.text, actual.text, tolerance)
    if kind == "object":
        if expected.class_name == actual.class_name == "Decimal":
            return _same_decimal(expected.text, actual.text)
        # Where the reference has no repr of its own, a student is free to add one.
        if has_own_repr(expected):
            return expected.text == actual.text
        return expected.class_name == actual.class_name
    if kind == "dict":
        return _same_members(_entries(expected), _entries(actual), tolerance)
    if kind in ("set", "frozenset") or (any_order and kind in ("list", "tuple")):
        return _same_members(expected.items, actual.items, tolerance)
    if kind in ("list", "tuple"):
        pairs = zip(expected.items, actual.items, strict=True)
        return all(same_value(wanted, got, tolerance) for wanted, got in pairs)
    return False


def _same_decimal(expected: str, actual: str) -> bool:
    from decimal import Decimal

    try:
        return Decimal(expected[9:-2]) == Decimal(actual[9:-2])  # inside Decimal('…')
    except ArithmeticError:
        return False


def has_own_repr(value: Value) -> bool:
    return value.kind == "object" and not re.fullmatch(_DEFAULT_REPR, value.text)


def _entries(dictionary: Value) -> list[Value]:
    return [Value("tuple", items=pair) for pair in dictionary.pairs()]


def _same_members(expected: Sequence[Value], actual: Sequence[Value], tolerance: Tolerance) -> bool:
    wanted, got = Counter(expected), Counter(actual)
    unmatched = list((got - wanted).elements())
    for item in (wanted - got).elements():
        partner = next((other for other in unmatched if same_value(item, other, tolerance)), None)
        if partner is None:
            return False
        unmatched.remove(partner)
    return not unmatched


def _close(expected: str, actual: str, tolerance: Tolerance) -> bool:
    try:
        wanted, got = complex(expected), complex(actual)
    except ValueError:
        return False
    return all(
        math.isclose(a, b, rel_tol=tolerance.relative, abs_tol=tolerance.absolute)
        for a, b in ((wanted.real, got.real), (wanted.imag, got.imag))
    )


def same_text(expected: str, actual: str, rules: TextRules) -> bool:
    if expected == actual:
        return True
    if rules.by_line:
        ends, each = rules.by_line == "with_ends", replace(rules, by_line="")
        ours, theirs = expected.splitlines(ends), actual.splitlines(ends)
        pairs = zip(ours, theirs, strict=False)
        return len(ours) == len(theirs) and all(same_text(a, b, each) for a, b in pairs)
    if rules.as_number:
        with suppress(ValueError):
            numbers = [float(expected), float(actual)]
            if rules.decimals is not None:
                numbers = [round(number, rules.decimals) for number in numbers]
            return math.isclose(*numbers)
    expected, actual = _normalised(expected, rules), _normalised(actual, rules)
    if rules.tolerance is None:
        return expected == actual
    wanted, got = re.split(_NUMBER, expected), re.split(_NUMBER, actual)
    return wanted[::2] == got[::2] and all(
        _same_number(a, b, rules.tolerance) for a, b in zip(wanted[1::2], got[1::2], strict=True)
    )


def _same_number(expected: str, actual: str, tolerance: Tolerance) -> bool:
    """Whole numbers are counts, not measurements, unless the tolerance is meant for them."""
    if tolerance.absolute <= 1 and expected.lstrip("-").isdigit() and actual.lstrip("-").isdigit():
        return expected == actual
    return _close(expected, actual, tolerance)


def _fields(line: str, separator: str | None, rules: TextRules) -> list[str]:
    fields = line.split(separator)
    return sorted(fields if rules.whitespace == "exact" else map(str.strip, fields))


def _normalised(text: str, rules: TextRules) -> str:
    if rules.ignore_case:
        text = text.lower()
    if rules.whitespace != "exact":
        text = text.rstrip()
    lines = text.split("\n")
    if rules.trim_blank_lines:
        filled = [index for index, line in enumerate(lines) if line.strip()]
        lines = lines[filled[0] : filled[-1] + 1] if filled else []
    if rules.any_field_order:
        separator = rules.field_separator or None
        lines = [(separator or " ").join(_fields(line, separator, rules)) for line in lines]
    if rules.whitespace == "line_ends":
        lines = [line.rstrip() for line in lines]
    elif rules.whitespace in ("collapse", "ignore"):
        gap = " " if rules.whitespace == "collapse" else ""
        lines = [gap.join(line.split()) for line in lines]
    if rules.any_line_order:
        lines.sort()
    return ("" if rules.whitespace == "ignore" else "\n").join(lines)
