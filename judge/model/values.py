"""Python values as plain data, so that comparing and showing them runs no student code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from judge.model.record import Record

Kind = Literal[
    "none", "bool", "int", "float", "complex", "str", "bytes",
    "list", "tuple", "set", "frozenset", "dict",
    "sequence",  # only ever expected: a list or a tuple
    "deque",
    "iterator",  # what it yields; its text is "", GOES_ON, or the exception that ended it
    "array",  # its shape, and its elements as nested lists
    "series",  # its labels, and its elements
    "frame",  # the labels of its rows, those of its columns, and its rows
    "record",  # nothing but its fields, which alternate names and values: a dataclass, a date
    "object",  # anything else: its repr, and its public attributes if it is no library's
    "cycle",  # an object inside itself; its text says how many objects lie between
    "cut",  # too large, too deep or cyclic; equal to nothing
]  # fmt: skip

MAX_DEPTH = 100
"""The guest cuts a value at this nesting, and the host refuses a reply that goes deeper."""

HUGE_BITS = 12_000
"""A number of more bits is written in hexadecimal: Python refuses to write it in decimal."""

CUT_MARK = "⟪…⟫"
"""Stands for what was left out. It is no Python, so nobody takes it for data."""

GOES_ON = "..."
"""The text of an iterator that was not read to its end."""

OF_THE_CLASS = "class"
"""The `class_name` of an attribute's name, where the class holds it and not the object."""

_DEFAULT_REPR = r"<[\w.<>]+ object( [\w.<>]+)?>"
_CALLABLES = ("function", "method", "partial")
_SHOWN_EVEN_IF_EMPTY = ("iterator", "cycle")
_LEADING_DIGITS = 20

_BRACKETS = {
    "deque": ("deque([", "])"),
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

    def by_name(self) -> dict[str, Value]:
        """The attributes of an object, or the entries of a dictionary whose keys are strings."""
        return {name.text: part for name, part in self.pairs()}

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
            if thing.bit_length() > HUGE_BITS:
                return Value("int", hex(thing))
            return Value("int", int.__repr__(thing))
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


def has_own_repr(value: Value) -> bool:
    return value.kind in ("object", "record") and not re.fullmatch(_DEFAULT_REPR, value.text)


def is_callable(value: Value) -> bool:
    return value.kind == "object" and value.class_name in _CALLABLES and not value.items


def digits_of(number: Value) -> tuple[int, str] | None:
    """How many digits a huge number has, and its first ones. None for any other value."""
    if number.kind != "int" or not re.fullmatch(r"-?0x[1-9a-f][0-9a-f]{2999,1000000}", number.text):
        return None
    size = abs(int(number.text, 16))
    # Its bits say roughly how many digits it has. Without most of those, it can be printed.
    dropped = int(size.bit_length() * 0.30102999566) - 2 * _LEADING_DIGITS  # log10(2)
    leading = str(size // 10**dropped)
    sign = "-" if number.text.startswith("-") else ""
    return dropped + len(leading), sign + leading[:_LEADING_DIGITS]


def show(value: Value) -> str:
    """The value as the `>>>` prompt would show it, or in full where that would hide a part."""
    if value.kind == "str":
        return repr(value.text)
    if value.kind == "cut":
        return CUT_MARK
    if value.kind == "int" and len(value.text) > 3000 and (digits := digits_of(value)):
        last = abs(int(value.text, 16)) % 10**_LEADING_DIGITS
        return f"{digits[1]}{CUT_MARK}{last:0{_LEADING_DIGITS}}"
    if value.kind in _BRACKETS:
        return _show_container(value)
    if value.items or value.kind in _SHOWN_EVEN_IF_EMPTY:
        return _show_content(value)
    return value.text


def _show_container(value: Value) -> str:
    if value.kind in ("set", "frozenset") and not value.items:
        return f"{value.kind}()"
    if value.kind == "dict":
        parts = [f"{show(key)}: {show(item)}" for key, item in value.pairs()]
    else:
        parts = [show(item) for item in value.items]
    opening, closing = _BRACKETS[value.kind]
    comma = "," if value.kind == "tuple" and len(parts) == 1 else ""
    return f"{opening}{', '.join(parts)}{comma}{closing}"


def _show_content(value: Value) -> str:
    match value.kind, value.items:
        case "cycle", _:
            return "..."
        case "iterator", elements:
            parts = [show(element) for element in elements]
            if value.text:
                parts.append(CUT_MARK if value.text == GOES_ON else f"⟪{value.text}⟫")
            return f"<{value.class_name}: {', '.join(parts)}>"
        case "array", (shape, cells) if len(shape.items) > 1:
            return "array([" + ",\n       ".join(map(show, cells.items)) + "])"
        case "array", (_, cells):
            return f"array({show(cells)})"
        case "series", (labels, cells):
            return _table(zip(labels.items, cells.items, strict=False))
        case "frame", (labels, columns, rows):
            pairs = zip(labels.items, rows.items, strict=False)
            heading = (Value("object"), *columns.items)
            return _table([heading, *((label, *row.items) for label, row in pairs)])
        case "object", _ if not has_own_repr(value):
            own = [pair for pair in value.pairs() if pair[0].class_name != OF_THE_CLASS]
            fields = "".join(f" {name.text}={show(part)}" for name, part in own)
            return f"<{value.class_name} object{fields}>"
    return value.text


def _table(rows: Iterable[tuple[Value, ...]]) -> str:
    """Columns have one width, so that one wide cell does not make every line differ."""
    return "\n".join(" ".join(show(cell).rjust(8) for cell in row) for row in rows)


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return text[:limit] + CUT_MARK


def without_backticks(text: str) -> str:
    """For a field of a message: a backtick would end the code span that it stands in."""
    return text.replace("`", "ˋ")
