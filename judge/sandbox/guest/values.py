"""Describing a student's value as JSON in the shape of `judge.model.values.Value`, and back."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
from _json import encode_basestring_ascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

MAX_DEPTH = 100
MAX_ITEMS = 120_000
MAX_CHARACTERS = 1_000_000
_REPR_SECONDS = 0.2
_SMALL = 1 << 30
_CONSTANTS = {None: '["none","None"]', True: '["bool","True"]', False: '["bool","False"]'}
_DEFAULTS: Sequence[Any] = ("", (), "")  # of the fields that the wire leaves out
_CONTAINERS = (list, tuple, dict, set, frozenset)
_BASES = (str, int, float, *_CONTAINERS, bytes, complex)


def quote(text: str) -> str:
    """A JSON string. Half a surrogate pair is no Unicode, so it is spelt out."""
    if not text.isascii():
        text = text.encode("utf-8", "backslashreplace").decode()
    return encode_basestring_ascii(text)


def encode(value: object) -> str:
    if value is None or value is True or value is False:
        return _CONSTANTS[value]
    return _Encoder().encode(value)


def encode_repr(value: object) -> str:
    return _object(repr(value), value)


def _object(text: str, value: object) -> str:
    text = str.__str__(text)
    if len(text) > MAX_CHARACTERS:
        return '["cut","size"]'
    if text.startswith("<") and " at 0x" in text:  # an address differs from run to run
        text = text.rpartition(" at 0x")[0] + ">"
    return f'["object",{quote(text)},[],{quote(type(value).__name__[:200])}]'


class _Encoder:
    """Reads a subclass through its base's methods, so that overriding them changes nothing."""

    def __init__(self) -> None:
        self.items, self.characters = MAX_ITEMS, MAX_CHARACTERS
        self.enclosing: list[int] = []

    def encode(self, value: Any) -> str:
        self.items -= 1
        base: Any = type(value)
        if base is int and -_SMALL < value < _SMALL:  # the commonest element by far
            return f'["int","{value}"]'
        if value is None or base is bool:
            return _CONSTANTS[value]
        if base is not str and base is not int and base is not tuple and base is not list:
            base = next((known for known in _BASES if issubclass(base, known)), object)
        if base is str:
            return self._text(str.__str__(value))
        if base is int:
            huge = int.bit_length(value) > 12_000  # Python refuses to write those in decimal
            return self._scalar("int", hex(value) if huge else int.__repr__(value))
        if base in _CONTAINERS:
            return self._container(base, value)
        if base is object:
            text = _patient_repr(value)
            return _object(text, value) if text is not None and self._fits(text) else self._cut()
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
            return _object(ascii(text), text) if self._fits(text) else self._cut()
        return self._scalar("str", text)

    def _container(self, base: Any, value: object) -> str:
        if id(value) in self.enclosing:
            return '["cut","cycle"]'
        if len(self.enclosing) >= MAX_DEPTH:
            return '["cut","depth"]'
        self.enclosing.append(id(value))
        parts: list[str] = []
        for item in _pairs(value) if base is dict else base.__iter__(value):
            if self.items <= 0:
                cut = self._cut()
                parts += [cut] if base is not dict or len(parts) % 2 else [cut, cut]
                break
            parts.append(self.encode(item))
        self.enclosing.pop()
        if base is set or base is frozenset:
            parts.sort()
        return f'["{base.__name__}","",[{",".join(parts)}]]'


def _pairs(dictionary: Any) -> Iterable[object]:
    return (part for pair in dict.items(dictionary) for part in pair)


class _TooSlow(BaseException):
    pass


def _give_up(*_: object) -> None:
    raise _TooSlow


def _patient_repr(value: object) -> str | None:
    """None for a `__repr__` that raises or loops: that answer is wrong, not a crash."""
    timed = hasattr(_signal, "setitimer")
    try:
        try:
            if timed:
                _signal.signal(_signal.SIGVTALRM, _give_up)
                _signal.setitimer(_signal.ITIMER_VIRTUAL, _REPR_SECONDS)
            return repr(value)
        finally:
            if timed:
                _signal.setitimer(_signal.ITIMER_VIRTUAL, 0)
    except BaseException:
        return None


class Opaque:
    """What a check function gets for an object: its repr and the name of its class."""

    def __init__(self, text: str, class_name: str) -> None:
        self.text, self.class_name = text, class_name

    def __repr__(self) -> str:
        return self.text


def decode(wire: Sequence[Any]) -> object:
    kind, text, items, class_name = [*wire, *_DEFAULTS[len(wire) - 1 :]]
    parts = [decode(item) for item in items]
    if kind == "dict":
        return dict(zip(parts[::2], parts[1::2], strict=True))
    if kind in ("list", "tuple", "set", "frozenset", "sequence"):
        return getattr(builtins, kind, list)(parts)
    if kind == "bytes":
        return text[2:-1].encode("ascii").decode("unicode_escape").encode("latin-1")
    if kind in ("none", "bool"):
        return {"None": None, "True": True, "False": False}[text]
    if kind == "int":
        return int(text, 0)
    if kind in ("str", "float", "complex"):
        return getattr(builtins, kind)(text)
    if class_name == "Decimal" and text.startswith("Decimal('"):
        return __import__("decimal").Decimal(text[9:-2])
    return Opaque(text, class_name)
