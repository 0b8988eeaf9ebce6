"""Running edited versions of the submission, many in one guest, for the search for a repair.

Many of them never end. So their lines are counted, and one that runs too many gets an exception,
which costs far less than waiting for a time limit and starting another guest.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import sys
import time

from .splicing import Compiled
from .tracebacks import FILENAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    from .project import Project

globals()["__builtins__"] = dict(vars(builtins))

_KEPT = 200
_SECONDS, _SECONDS_PER_LINE = 0.012, 2e-6
"""For the few lines that are slow in themselves, such as squaring a number again and again."""
_REFUSED = compile("raise SyntaxError", FILENAME, "exec")


class OutOfLines(BaseException):
    pass


class OutOfTime(BaseException):
    pass


class Candidates:
    def __init__(self, project: Project | None) -> None:
        self._project = project
        self._compiled: dict[str, CodeType] = {}
        self._whole: Compiled | None = None
        self._limit = self._left = 0
        self._lines: set[int] | None = None
        self._has_timer = hasattr(_signal, "setitimer")
        self._runs = 0
        self.is_running = False
        """Whether the timer may interrupt: only the student's code, never the runner's."""
        time.sleep = lambda _: None
        if self._has_timer:
            _signal.signal(_signal.SIGPROF, self._ring)

    def prepare(
        self, source: str, starts: list[tuple[str, int]], limit: int, notes_lines: bool
    ) -> CodeType:
        """Its code, which may run `limit` lines in the next scenario."""
        self._limit = self._left = limit
        self._runs += 1
        if len(self._compiled) > _KEPT:
            self._compiled.clear()
        try:
            if self._project:
                self._project.compile(source, starts)
                return self._project.entry_code
            if notes_lines:  # that is a start for further patches, so they will be near it
                return self._compile_whole(source)
            if source not in self._compiled:
                edited = self._whole and self._whole.edited(source)
                self._compiled[source] = edited or self._compile_whole(source)
        except Exception:
            return _REFUSED
        return self._compiled[source]

    def _compile_whole(self, source: str) -> CodeType:
        if self._whole is None or self._whole.source != source:
            self._whole = Compiled(source)
        return self._whole.code

    def start(self, lines: set[int] | None) -> None:
        """`lines` collects those that run."""
        self._lines, self.is_running = lines, True
        if self._has_timer and self._runs > 1:  # the first run pays for the imports
            seconds = _SECONDS + self._limit * _SECONDS_PER_LINE
            _signal.setitimer(_signal.ITIMER_PROF, seconds, _SECONDS)
        sys.settrace(self._enter)

    def stop(self) -> int:
        """How many lines the scenario has run so far."""
        sys.settrace(None)
        if self._has_timer:
            _signal.setitimer(_signal.ITIMER_PROF, 0)
        return self._limit - self._left

    def _ring(self, *_: object) -> None:
        if self.is_running:
            raise OutOfTime

    def _enter(self, frame: FrameType, *_: object) -> Any:
        if frame.f_code.co_filename == FILENAME:
            return self._count
        return None

    def _count(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            self._left -= 1
            if self._left < 0:
                raise OutOfLines
            if self._lines is not None:
                self._lines.add(frame.f_lineno)
        return self._count
