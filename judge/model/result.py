"""The outcome of grading one file. It is stored and published as JSON, so fields only get added."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.model.observations import Moment
from judge.model.program import Part

SCHEMA_VERSION = 1

Status = Literal[
    "correct",
    "wrong",
    "output_limit",
    "runtime_error",
    "memory_limit",
    "time_limit",
    "compile_error",
    "internal_error",
]
"""From best to worst. A group, and a submission, has the worst status of its parts."""

CaseStatus = Status | Literal["not_run"]

Channel = Literal[
    "load", "limit", "exception", "return", "stdout", "stderr", "file", "exit_code", "argument",
    "test",  # a whole test of pytest or unittest
    "picture",  # a turtle's drawing, or a figure of matplotlib
    "dialogue", "work",
]  # fmt: skip

RepairHelp = Literal["none", "line", "hint", "diff"]
"""How much of a repair a student sees. Each shows all that the one before it does."""


class Message(Struct, frozen=True):
    """Feedback before it has a language: a key of the catalogue, and what fills its gaps."""

    key: str
    fields: dict[str, str] = {}


class Shown(Struct, frozen=True):
    """One side of a comparison, as text."""

    kind: Literal["value", "text", "exception", "description", "nothing", "picture"]
    text: str = ""
    type: str = ""
    """Of a value."""
    lines: int = 0
    characters: int = 0
    """These two measure the whole, where the text is only a part of it."""
    stopped_after: int = 0
    """The limit in bytes, where the text is the start of output that ran into it."""


REPEAT_MARK = r"⟪↑(\d{1,2}) × (\d{1,9})⟫"
"""The pattern of a line in `Shown.text` that stands for the lines above it, so many more times."""


def repeat_mark(lines: int, times: int) -> str:
    return f"⟪↑{lines} × {times}⟫"


def count_lines(text: str) -> int:
    return text.removesuffix("\n").count("\n") + 1


class WorkdirFile(Struct, frozen=True):
    name: str
    text: str | None = None
    """None when it is too large for a report."""
    encoding: str = "utf-8"
    """`latin-1` keeps the bytes of a file that is no UTF-8."""


class Exchange(Struct, frozen=True):
    """A piece of a dialogue, as a terminal shows it."""

    printed: str
    """With the prompt."""
    typed: str | None = None


class Measure(Struct, frozen=True):
    size: int
    steps: int
    allowed: int
    stopped: bool = False
    """Whether it would have taken more steps still."""


class Growth(Struct, frozen=True):
    """The steps of a program that takes too many, at each size."""

    rate: str
    budget: float
    """How many times the reference's steps were allowed, if that is what it exceeds."""
    measures: tuple[Measure, ...] = ()
    """Empty where the submission got in the way of counting."""
    line: int = 0
    operation: str = ""
    """These two say where most steps went."""


class TranscriptStep(Struct, frozen=True):
    code: str
    """Empty when the step runs the file as a program."""
    output: str = ""
    """What the prompt should show under it."""
    stdin: str | None = None
    arguments: tuple[str, ...] = ()
    files: dict[str, str] = {}
    terminal: tuple[Exchange, ...] = ()
    """Its dialogue, as far as that went."""
    random: tuple[str, ...] = ()
    """What chance was made to give."""
    now: str = ""


class Place(Struct, frozen=True):
    line: int
    function: str


class Error(Struct, frozen=True):
    """An exception, with the student's own lines only, outermost first."""

    type: str
    message: str
    traceback: tuple[Place, ...] = ()
    column: int = 0


class Change(Struct, frozen=True):
    """One edit of a repair, told without the mended code."""

    line: int
    message: Message
    """The kind of change."""
    expression: str = ""
    """The student's own code that changes. Empty where something is only added."""


class Repair(Struct, frozen=True, kw_only=True):
    """A small edit with which the failing test was seen to pass."""

    changes: tuple[Change, ...] = ()
    complete: bool = True
    """False when other tests still fail with it."""
    diff: str = ""
    """A unified diff. It may quote the reference, so it is for staff."""
    signature: str = ""
    """Opaque, for staff: the same for the same repair, whatever the variables are called."""


class Behaviour(Struct, frozen=True):
    """Two opaque digests over all scenarios of a case, by which a class is grouped."""

    failing: str
    """Which of them fail."""
    answers: str
    """What the code gives there."""


class TracedStep(Struct, frozen=True):
    step: int
    """Its index in the transcript."""
    moments: tuple[Moment, ...]


class Failure(Struct, frozen=True, kw_only=True):
    transcript: tuple[TranscriptStep, ...]
    """It ends with the step that failed."""
    channel: Channel
    expected: Shown
    actual: Shown
    alternatives: tuple[str, ...] = ()
    """Other answers that are right too."""
    file: str = ""
    workdir: tuple[WorkdirFile, ...] = ()
    """The exercise's own files that the transcript needs."""
    error: Error | None = None
    line: int | None = None
    """The line that raised or was busy."""
    lines_run: tuple[int, ...] = ()
    hints: tuple[Message, ...] = ()
    """The likeliest cause first."""
    cause: str = ""
    """Opaque. Within one result, failures that probably share a cause have the same."""
    subject: str = ""
    """The function, method or class that the failing step calls."""
    follows: str = ""
    """A function that the subject called, and that fails a test of its own."""
    faulty_lines: tuple[int, ...] = ()
    """The lines that its repair changes."""
    repair: Repair | None = None
    growth: Growth | None = None
    trace: tuple[TracedStep, ...] = ()
    """Its transcript line by line. Only the failure that opens the report has one."""
    pictures: str = ""
    """Opaque: the expected and the actual `MarkedPicture` as JSON, on the channel `picture`."""
    behaviour: Behaviour | None = None
    """For staff."""

    @property
    def size(self) -> int:
        """How much there is to read in its transcript."""
        return sum(10 + len(step.code) + len(step.stdin or "") for step in self.transcript)


class Problem(Struct, frozen=True, kw_only=True):
    """Something about the file as a whole, said once instead of per case."""

    message: Message
    error: Error | None = None
    line: int | None = None
    hints: tuple[Message, ...] = ()


class Remark(Struct, frozen=True):
    """Worth knowing; never changes the score."""

    message: Message
    line: int | None = None


class Deduction(Struct, frozen=True):
    """A broken rule or a remark on style that costs points."""

    message: Message
    points: float
    line: int | None = None


class CaseResult(Struct, frozen=True, kw_only=True):
    name: str
    status: CaseStatus
    hidden: bool = False
    generated: int = 0
    """How many scenarios a property brought; 0 for a written case."""
    is_repeat: bool = False
    """It makes the calls of other cases in a row, to find state that leaks between them."""
    failure: Failure | None = None


class GroupResult(Struct, frozen=True, kw_only=True):
    name: str
    status: CaseStatus
    score: float | None
    max_score: float
    cases: tuple[CaseResult, ...]
    is_example: bool = False

    @property
    def has_generated_cases(self) -> bool:
        return any(case.generated for case in self.cases)


class Submission(Struct, frozen=True):
    name: str
    sha256: str
    """Of the bytes that were handed in."""
    source: str
    """The Python that was graded. Every line number in a result counts in this text."""
    parts: tuple[Part, ...] = ()
    """The files of a project, or the cells of a notebook, that follow each other in the source."""
    remarks: tuple[Message, ...] = ()
    """About the files that were left aside."""

    @property
    def entry(self) -> str:
        """The name of the file that the tests import or run."""
        if self.parts and self.parts[0].file:
            return self.parts[0].file
        return self.name


class Result(Struct, frozen=True, kw_only=True):
    schema_version: int = SCHEMA_VERSION
    exercise: str
    title: str
    exercise_version: str
    status: Status
    score: float | None
    """None after a fault of the judge, which is never a zero."""
    max_score: float
    groups: tuple[GroupResult, ...]
    problem: Problem | None = None
    remarks: tuple[Remark, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    """The score is that of the groups less these, and at least zero."""
    submission: Submission
    language: str = "nl"
    """The course's. A report can be asked for in the other."""
    translations: dict[str, dict[str, str]] = {}
    sandboxed: bool = True
    staff: bool = False
    """Whether hidden cases still have their details."""
    demanded_names: tuple[str, ...] = ()
    """What visible tests call or the exercise requires. No style remark objects to these."""
    repair_help: RepairHelp = "hint"

    @property
    def cases(self) -> list[CaseResult]:
        return [case for group in self.groups for case in group.cases]

    def for_student(self) -> "Result":
        """The same result, in which a hidden case shows only pass or fail, and a repair only what
        the exercise allows.

        >>> result = judge.grade("buzzbingo", "bingo.py", staff=True)
        >>> result.for_student().staff
        False
        """
        if not self.staff:
            return self
        groups = tuple(
            replace(group, cases=tuple(_for_student(c, self.repair_help) for c in group.cases))
            for group in self.groups
        )
        cases = [case for group in groups for case in group.cases]
        hints = [hint for case in cases if case.failure for hint in case.failure.hints]
        # The table holds the names and hints of hidden cases too.
        visible = {self.title, *(part.name for part in groups), *(case.name for case in cases)}
        visible.update(text for hint in hints for text in hint.fields.values())
        translations = {
            language: {text: other for text, other in table.items() if text in visible}
            for language, table in self.translations.items()
        }
        return replace(self, groups=groups, translations=translations, staff=False)


def _with_allowed_help(failure: Failure, allowed: RepairHelp) -> Failure:
    failure = replace(failure, behaviour=None)
    if failure.repair is None:
        return failure
    if allowed == "none":
        return replace(failure, faulty_lines=(), repair=None)
    repair = replace(failure.repair, signature="")
    if allowed != "diff":
        repair = replace(repair, diff="")
    if allowed == "line":
        repair = replace(repair, changes=())
    return replace(failure, repair=repair)


def _for_student(case: CaseResult, allowed: RepairHelp) -> CaseResult:
    if not case.hidden:
        return replace(case, failure=case.failure and _with_allowed_help(case.failure, allowed))
    status: CaseStatus = case.status if case.status in ("correct", "not_run") else "wrong"
    return CaseResult(
        name="", status=status, hidden=True, is_repeat=case.is_repeat, generated=case.generated
    )
