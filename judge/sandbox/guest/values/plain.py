"""Plain values as JSON in the shape of `judge.model.values.Value`, within a budget."""

from __future__ import annotations

import builtins
from _json import encode_basestring_ascii

from .objects import FAILED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

MAX_DEPTH = 100
MAX_ITEMS = 120_000
MAX_CHARACTERS = 1_000_000
_SMALL = 1 << 30
_SHORT_TEXT, _FEW_ITEMS = 500, 30
CONSTANTS = {None: '["none","None"]', True: '["bool","True"]', False: '["bool","False"]'}
CONTAINERS = (list, tuple, dict, set, frozenset)
_BASES = (str, int, float, *CONTAINERS, bytes, complex)


def quote(text: str) -> str:
    """A JSON string. Half a surrogate pair is no Unicode, so it is spelt out."""
    if not text.isascii():
        text = text.encode("utf-8", "backslashreplace").decode()
    return encode_basestring_ascii(text)


def small(value: Any, levels: int = 2) -> str:
    """What an encoder gives for the commonest answers, without its bookkeeping; else nothing.

    These are too small to exhaust a budget, and too shallow to hold a cycle.
    """
    kind = type(value)
    if kind is int:
        if -_SMALL < value < _SMALL:
            return f'["int","{value}"]'
    elif kind is bool or value is None:
        return CONSTANTS[value]
    elif kind is str:
        if len(value) <= _SHORT_TEXT and value.isascii():
            return f'["str",{encode_basestring_ascii(value)}]'
    elif (kind is list or kind is tuple) and levels and len(value) <= _FEW_ITEMS:
        parts = []
        for element in value:
            part = small(element, levels - 1)
            if not part:
                return ""
            parts.append(part)
        return f'["{kind.__name__}","",[{",".join(parts)}]]'
    return ""


def with_class(kind: str, text: str, parts: list[str], class_name: str) -> str:
    text = str.__str__(text)
    if len(text) > MAX_CHARACTERS:
        return '["cut","size"]'
    if text.startswith("<") and " at 0x" in text:  # an address differs from run to run
        text = text.rpartition(" at 0x")[0] + ">"
    return f'["{kind}",{quote(text)},[{",".join(parts)}],{quote(class_name[:200])}]'


class PlainEncoder:
    """Reads a subclass through its base's methods, so that overriding them changes nothing."""

    def __init__(self) -> None:
        self.items, self.characters = MAX_ITEMS, MAX_CHARACTERS
        self.depth = 0
        self.enclosing: list[int] = []
        """The containers around this place, up to the nearest object."""

    def _not_plain(self, value: Any) -> str:
        raise NotImplementedError

    def encode(self, value: Any) -> str:
        self.items -= 1
        base: Any = type(value)
        if base is int and -_SMALL < value < _SMALL:  # the commonest element by far
            return f'["int","{value}"]'
        if value is None or base is bool:
            return CONSTANTS[value]
        if base is not str and base is not int and base is not tuple and base is not list:
            base = _plain_base(base)
        if base is str:
            return self._text(str.__str__(value))
        if base is int:
            huge = int.bit_length(value) > 12_000  # Python refuses to write those in decimal
            return self._scalar("int", hex(value) if huge else int.__repr__(value))
        if base in CONTAINERS:
            return self._container(base, value)
        if base is object:
            return self._not_plain(value)
        return self._scalar(base.__name__, base.__repr__(value))

    def _fits(self, text: str) -> bool:
        self.characters -= len(text)
        return self.characters >= 0

    def _cut(self) -> str:
        self.items = 0  # one mark says it all, and a thousand looping reprs would take long
        return '["cut","size"]'

    def _scalar(self, kind: str, text: str) -> str:
        return f'["{kind}",{encode_basestring_ascii(text)}]' if self._fits(text) else self._cut()

    def _text(self, text: str) -> str:
        if not text.isascii() and text.encode("utf-8", "ignore").decode() != text:
            return self._of_class("object", ascii(text), [], "str")
        return self._scalar("str", text)

    def _container(self, base: Any, value: object) -> str:
        if id(value) in self.enclosing:
            return '["cut","cycle"]'
        if self.depth >= MAX_DEPTH:
            return '["cut","depth"]'
        self.depth += 1
        self.enclosing.append(id(value))
        parts: list[str] = []
        elements = keys_and_values(value) if base is dict else base.__iter__(value)
        for element in elements:
            if self.items <= 0:
                parts.append(self._cut())
                if base is dict and len(parts) % 2:  # that was a key, which needs a value
                    parts.append(self._cut())
                break
            parts.append(self.encode(element))
        self.enclosing.pop()
        self.depth -= 1
        if base is set or base is frozenset:
            parts.sort()
        return f'["{base.__name__}","",[{",".join(parts)}]]'

    def _of_class(self, kind: str, text: str, parts: list[str], class_name: str) -> str:
        if text is FAILED or not self._fits(text):
            return self._cut()
        return with_class(kind, text, parts, class_name)


def _plain_base(cls: type) -> type:
    for base in _BASES:
        if issubclass(cls, base):
            return base
    return object


def keys_and_values(dictionary: Any) -> Iterable[object]:
    return (part for pair in dict.items(dictionary) for part in pair)
