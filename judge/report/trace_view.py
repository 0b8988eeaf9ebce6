"""What templates/trace.html shows of a recorded failure: one panel for each moment."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from judge.messages import Translator
from judge.model.observations import Moment, Variable
from judge.model.program import locate
from judge.model.result import Failure, Submission, TracedStep
from judge.model.values import CUT_MARK, shorten, without_backticks
from judge.report.listing import Listing
from judge.report.markup import Budget
from judge.report.pages import environment
from judge.report.snippet import command

_MAX_BYTES, _MAX_BYTES_WITH_CODE = 230_000, 330_000
"""A very long listing leaves less room, so that the page keeps its limit."""
_TAGS_PER_PANEL = 330
"""Its place in the bar, and its buttons."""
_LINES_IN_VIEW = 9
_OUTPUT_LINES, _OUTPUT_CHARACTERS = 6, 500
_TOP_LEVEL = "<module>"


class Panel(Struct, frozen=True):
    heading: str
    typed: str
    """The step of the transcript that is running."""
    code: Markup = Markup()
    variables: tuple[Variable, ...] = ()
    stack: tuple[str, ...] = ()
    old_output: str = ""
    new_output: str = ""


def step_through(
    failure: Failure, submission: Submission, listing: Listing, say: Translator, code_bytes: int
) -> Markup:
    macros: Any = environment().get_template("trace.html").module
    writer = _PanelWriter(failure, submission, listing, say)
    room = min(_MAX_BYTES, _MAX_BYTES_WITH_CODE - code_bytes)
    earlier, last = Budget(room // 3), Budget(2 * room // 3)
    panels = []
    for traced in failure.trace:
        budget = last if traced is failure.trace[-1] else earlier
        for panel in writer.panels(traced):
            html = macros.panel(panel, say)
            if not budget.allows(html, tags=_TAGS_PER_PANEL):
                panels.append(macros.panel(writer.cut(traced), say))
                break
            panels.append(html)
    return Markup(macros.step_through(panels, say))


class _PanelWriter:
    def __init__(
        self, failure: Failure, submission: Submission, listing: Listing, say: Translator
    ) -> None:
        self._failure, self._file = failure, submission.entry
        self._listing, self._say = listing, say
        self._last_line = submission.source.rstrip("\n").count("\n") + 1
        self._top = 1
        """The first line in view."""

    def panels(self, traced: TracedStep) -> Iterator[Panel]:
        printed = ""
        for moment in traced.moments:
            if moment.event == "cut":
                yield self.cut(traced)
                return
            yield Panel(
                heading=self._heading(moment),
                typed=self._typed(traced),
                code=self._code(moment),
                variables=moment.variables,
                stack=tuple(map(self._call, moment.stack)),
                old_output=_end_of(printed),
                new_output=moment.output,
            )
            printed += moment.output

    def cut(self, traced: TracedStep) -> Panel:
        key = "trace.cut" if traced is self._failure.trace[-1] else "trace.skipped"
        return Panel(self._say(key), self._typed(traced))

    def _typed(self, traced: TracedStep) -> str:
        step = self._failure.transcript[traced.step]
        return shorten(f">>> {step.code}" if step.code else f"$ {command(step, self._file)}", 200)

    def _call(self, name: str) -> str:
        return self._say("trace.top_level") if name == _TOP_LEVEL else name

    def _heading(self, moment: Moment) -> str:
        name = moment.stack[-1] if moment.stack else _TOP_LEVEL
        key: str = moment.event
        if moment.event == "return" and name == _TOP_LEVEL:
            key = "end"
        elif moment.event == "return" and name == "__init__":
            key = "made"
        elif moment.event == "line" and not moment.last_line and name != _TOP_LEVEL:
            key = "call"
        value = without_backticks(moment.value)
        return self._say(f"trace.{key}", line=self._say.line(moment.line), name=name, value=value)

    def _code(self, moment: Moment) -> Markup:
        """The lines in view stay where they are for as long as they hold the current one."""
        if not self._top <= moment.line < self._top + _LINES_IN_VIEW:
            self._top = max(1, min(moment.line - 3, self._last_line - _LINES_IN_VIEW + 1))
        kinds = {moment.last_line: "before", moment.line: "ran"}
        if moment.event == "raise":
            kinds[moment.line] = "blamed"
        part, _ = locate(self._say.parts, moment.line)
        rows = [
            (line, self._listing.line(line, kinds.get(line, ""), indented=True))
            for line in range(self._top, self._top + _LINES_IN_VIEW)
            if locate(self._say.parts, line)[0] == part
        ]
        return self._listing.excerpt(rows)


def _end_of(output: str) -> str:
    end = "".join(output.splitlines(keepends=True)[-_OUTPUT_LINES:])[-_OUTPUT_CHARACTERS:]
    return end if end == output else f"{CUT_MARK}\n{end}"
