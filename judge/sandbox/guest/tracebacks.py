"""Describing an exception, and a place in the submission, as JSON."""

from __future__ import annotations

import builtins
import sys

from .values import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

globals()["__builtins__"] = dict(vars(builtins))

FILENAME = "submission.py"
_MAX_MESSAGE = 10_000


def raised(error: BaseException) -> str:
    try:
        message = str.__str__(str(error))
    except BaseException:
        message = "<exception str() failed>"
    frames = frames_of(error)
    column = 0
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        message, column = str(error.msg), int(error.offset or 0)
        frames = _frames([(int(error.lineno or 1), "<module>")])
    name, *bases = [quote(base.__name__[:200]) for base in type(error).__mro__[:20]]
    return f"[{name},{quote(message[:_MAX_MESSAGE])},[{','.join(bases)}],{frames},{column}]"


def frames_of(error: BaseException) -> str:
    found = []
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == FILENAME:
            found.append((entry.tb_lineno or 0, entry.tb_frame.f_code.co_name))
        entry = entry.tb_next
    return _frames(found)


def current_frames() -> str:
    found = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == FILENAME:
            found.append((frame.f_lineno or 0, frame.f_code.co_name))
        frame = frame.f_back
    return _frames(found[::-1])


def _frames(found: list[tuple[int, str]]) -> str:
    if len(found) > 30:  # a deep recursion keeps both ends
        found = found[:10] + found[-20:]
    frames = ",".join(f"[{line},{quote(name[:200])}]" for line, name in found)
    return f"[{frames}]"
