"""Python values as plain data, so that comparing and showing them runs no student code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from judge.model.record import Record

Kind = Literal[
    "none", "bool", "int", "float", "complex", "str", "bytes",
    "list", "tuple", "set", "frozenset", "dict",
    "sequence",  # only ever expected: a list or a tuple
    "object",  # anything else, known by its repr
    "cut",  # too large, too deep or cyclic; equal to nothing
]  # fmt: skip

MAX_DEPTH = 100
"""The guest cuts a value at this nesting, and the host refuses a reply that goes deeper."""

CUT_MARK = "⟪…⟫"
"""Stands for what was left out. It is no Python, so nobody takes it for data."""

_BRACKETS = {
    "list": ("[", "]"),
    "sequence": ("[", "]"),
    "tuple": ("(", ")"),
    "set": ("{", "}"),
    "frozenset": ("frozenset({", "})"),
    "dict": ("{", "}"),
}


class Value(Record):
    kind: Kind
    text: str = ""
    """A string itself; the repr of any other scalar or object; why a value was cut."""
    items: tuple[Value, ...] = ()
    """The elements. A dictionary alternates keys and values."""
    class_name: str = ""
    """Of an object."""

    @property
    def type_name(self) -> str:
        return self.class_name or {"none": "None", "sequence": "list"}.get(self.kind, self.kind)

    def pairs(self) -> Iterator[tuple[Value, Value]]:
        return zip(self.items[::2], self.items[1::2], strict=False)

    def walk(self) -> Iterator[Value]:
        yield self
        for item in self.items:
            yield from item.walk()


NONE = Value("none", "None")


def value_of(thing: object) -> Value:
    """Describe a value that an author wrote. The guest describes a student's."""
    match thing:
        case Value():
            return thing
        case None:
            return NONE
        case bool():
            return Value("bool", repr(thing))
        case int():
            # Python refuses to write a huge number in decimal.
            return Value("int", hex(thing) if thing.bit_length() > 12_000 else int.__repr__(thing))
        case float():
            return Value("float", float.__repr__(thing))
        case complex():
            return Value("complex", repr(thing))
        case str():
            return Value("str", str.__str__(thing))
        case bytes():
            return Value("bytes", repr(thing))
        case list():
            return Value("list", items=_values(thing))
        case tuple():
            return Value("tuple", items=_values(thing))
        case set() | frozenset():
            items = tuple(sorted(_values(thing), key=show))
            return Value("set" if isinstance(thing, set) else "frozenset", items=items)
        case dict():
            return Value("dict", items=_values(part for pair in thing.items() for part in pair))
    return Value("object", repr(thing), class_name=type(thing).__name__)


def _values(things: Iterable[object]) -> tuple[Value, ...]:
    return tuple(map(value_of, things))


def show(value: Value) -> str:
    """The value as the `>>>` prompt would show it."""
    if value.kind == "str":
        return repr(value.text)
    if value.kind == "cut":
        return CUT_MARK
    if value.kind not in _BRACKETS:
        return value.text
    if value.kind in ("set", "frozenset") and not value.items:
        return f"{value.kind}()"
    if value.kind == "dict":
        parts = [f"{show(key)}: {show(item)}" for key, item in value.pairs()]
    else:
        parts = [show(item) for item in value.items]
    opening, closing = _BRACKETS[value.kind]
    comma = "," if value.kind == "tuple" and len(parts) == 1 else ""
    return f"{opening}{', '.join(parts)}{comma}{closing}"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit] + CUT_MARK
