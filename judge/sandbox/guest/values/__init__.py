"""Describing a student's value as JSON in the shape of `judge.model.values.Value`, and back.

    plain.py    numbers, text and the built-in containers, within a budget of size
    encoder.py  everything else, with the help of the next two
    library.py  values of the standard library, numpy and pandas
    objects.py  instances of a student's own class
    decoder.py  the way back, for an author's check function

A new kind of value is taken apart in `library.py`. One with a few named fields, as a date has,
needs only an entry in `library.record`. How two values compare is decided outside the sandbox,
in `judge.compare`.
"""

from __future__ import annotations

import builtins

from . import library
from .decoder import decode as decode
from .encoder import Encoder
from .plain import MAX_ITEMS, with_class
from .plain import quote as quote
from .plain import small as small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..submission import Submission

globals()["__builtins__"] = dict(vars(builtins))


class Whole:
    """A value whose iterators are known to end, so that they are read past `MAX_YIELDS`."""

    def __init__(self, value: object) -> None:
        self.value = value


def encode(value: object, submission: Submission | None = None) -> str:
    """Iterators are read, except those in a variable of the test: later steps may need them."""
    if type(value) is Whole:
        return Encoder(submission, MAX_ITEMS).encode(value.value)
    return Encoder(submission).encode(value)


def ran_student_code(described: str) -> bool:
    """Whether describing may have run a `__repr__`, a property or a generator."""
    return '],"' in described or '["cut"' in described  # only those have a class's name


def encode_repr(value: object) -> str:
    """Its repr, even if it is a list or the like, and the attributes that it stores."""
    text = repr(value)
    try:
        return Encoder(passive=True).instance(value, text)
    except Exception:
        return with_class("object", text, [], type(value).__name__)


def can_change(argument: object) -> bool:
    if isinstance(argument, (list, tuple, dict, set, bytearray)):
        return True
    return library.is_a(argument, "collections", "deque") or bool(library.table_kind(argument))


def encode_argument(argument: object) -> str:
    """To see whether a call changes it. Looking must not change it either."""
    return Encoder(passive=True).encode(argument)
