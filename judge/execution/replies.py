"""Reading what a guest sends back, as if an attacker wrote it: one line of JSON per step."""

import re
from functools import lru_cache

import msgspec

from judge.model.observations import QUIET, Frame, Observation, Run
from judge.model.values import MAX_DEPTH, Value, value_of

_decode = msgspec.json.Decoder(Observation).decode
_MAX_VALUES = 450_000
"""Opening brackets outside strings in one line. The guest's own budgets stay below it."""
_MAX_COMMON = 2000
"""Bytes of a run that is kept for other programs."""


class GarbledError(Exception):
    """The bytes are no reply."""


class ReplyReader:
    def __init__(self, max_line: int) -> None:
        self._max_line = max_line
        self._partial = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        """The lines that this completes."""
        *lines, rest = data.split(b"\n")
        if lines and self._partial:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        self._partial += rest
        if len(self._partial) > self._max_line:
            raise GarbledError("a reply without an end")
        return lines


def observation(line: bytes) -> Observation:
    if len(line) <= 2 * MAX_DEPTH:
        return _short_observation(line)
    if len(line) > _MAX_VALUES and _brackets(line) > _MAX_VALUES:
        raise GarbledError("too many values")
    seen = _decoded(line)
    values = [value for pair in seen.changed for value in pair]
    _refuse_deep([*values, seen.value] if seen.value else values)
    return seen


def _decoded(line: bytes) -> Observation:
    try:
        return QUIET if line == b"[]" else _decode(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise GarbledError(str(error)) from error


# Too short to nest deeply, and mostly the same from one step or student to the next.
_short_observation = lru_cache(maxsize=4096)(_decoded)


def common_run(lines: tuple[bytes, ...]) -> Run | None:
    """A scenario's replies, if they are short and need nothing more from the host.

    Right programs mostly give the same ones, and then get the same object.
    """
    if sum(map(len, lines)) > _MAX_COMMON:
        return None
    return _common_run(lines)


@lru_cache(maxsize=4096)
def _common_run(lines: tuple[bytes, ...]) -> Run | None:
    try:
        load, *steps = map(observation, lines)
    except GarbledError:
        return None
    if load is not QUIET:
        return None
    if any(seen.stopped or seen.prompt is not None or seen.turns for seen in steps):
        return None
    return Run(load, tuple(steps))


def _brackets(line: bytes) -> int:
    unescaped = line.replace(b"\\\\", b"").replace(b'\\"', b"")
    return re.sub(rb'"[^"]*"', b"", unescaped).count(b"[")


def _refuse_deep(level: list[Value]) -> None:
    for _ in range(MAX_DEPTH + 1):
        level = [item for value in level for item in value.items]
        if not level:
            return
    raise GarbledError("a value that is too deep")


def seconds(value: Value) -> float:
    """How long a guest says that loading took."""
    return float(value.text) if re.fullmatch(r"\d{1,9}\.\d{1,30}", value.text) else 0.0


def described(thing: object) -> Value:
    """A value that an author wrote, as a guest would send it."""
    plain = value_of(thing)
    if isinstance(thing, Value) or all(part.kind != "object" for part in plain.walk()):
        return plain
    from judge.sandbox.guest.values import encode

    return msgspec.json.decode(encode(thing), type=Value)


def busy_frames(stack: str) -> tuple[Frame, ...]:
    """The submission's lines in a dump of `faulthandler`, outermost first."""
    found = re.findall(r'File "submission\.py", line (\d{1,7}) in (\S{1,100})', stack)
    return tuple(Frame(int(line), function) for line, function in reversed(found[:100]))
