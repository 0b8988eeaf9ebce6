"""One student's result for one exercise, small enough to keep thousands of.

A row holds details of hidden cases, so it is for staff only. It is stored as JSON: fields only
get added.
"""

import hashlib
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from judge.classroom.results.mistakes import Mistake, mistakes_in
from judge.model.plan import Plan
from judge.model.result import CaseResult, Message, Result, Status

ROW_VERSION = 1

Flag = Literal["", "missing", "refused", "unclear"]
"""Nothing was handed in; it could not be read; or several files could be meant."""

NO_CODE = "classroom.no_code"
"""The note for a file that is not empty, but holds no Python to run."""

UNSUPPORTED = "classroom.unsupported"
PASSED, FAILED, NOT_RUN = "+", "-", "?"


class CaseOutline(Struct, frozen=True, array_like=True):
    name: str
    hidden: bool


class GroupOutline(Struct, frozen=True, array_like=True):
    name: str
    max_score: float
    is_example: bool
    cases: tuple[CaseOutline, ...]

    @property
    def has_generated_cases(self) -> bool:
        """Known only of the example, which is one written case."""
        return self.is_example and len(self.cases) > 1


class Outline(Struct, frozen=True):
    """What all rows of one version of an exercise have in common."""

    exercise: str
    title: str
    version: str
    max_score: float
    groups: tuple[GroupOutline, ...]
    translations: dict[str, dict[str, str]] = {}
    first_release_version: str = ""
    has_repeats: bool = False
    files: tuple[str, ...] = ()
    """What a submission must have. Only known from a plan."""


class Row(Struct, frozen=True, kw_only=True):
    version: int = ROW_VERSION
    student: str
    student_id: str = ""
    full_name: str = ""
    """Where `student` is a user name."""
    outline: Outline
    status: Status | None = None
    """None when there was nothing to grade; `flag` says why."""
    score: float | None = None
    """None then too, and after a fault of the judge."""
    file: str = ""
    sha256: str = ""
    attempts: int = 0
    submitted: str = ""
    """As it should be shown, such as `2026-03-05 18:12`."""
    late: bool = False
    flag: Flag = ""
    notes: tuple[Message, ...] = ()
    report: str = ""
    """Whatever the caller needs to find the report: a path, an id."""
    verdicts: tuple[str, ...] = field(default=(), name="marks")
    """Per group, a character per case: PASSED, FAILED or NOT_RUN. A failed repeat adds one."""
    group_scores: tuple[float | None, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    """The one to tell first comes first."""
    fingerprint: str = field(default="", name="likeness")
    """Equal for programs that differ only in names, comments and layout."""

    @property
    def exercise(self) -> str:
        return self.outline.exercise

    @property
    def max_score(self) -> float:
        return self.outline.max_score

    @property
    def needs_a_look(self) -> bool:
        has_no_code = any(note.key == NO_CODE for note in self.notes)
        return self.flag in ("refused", "unclear") or self.status == "internal_error" or has_no_code


def row_of(result: Result, student: str = "", *, fingerprint: str | None = None) -> Row:
    """From a staff result. Set `student_id`, `report` and the like with msgspec's `replace`."""
    if fingerprint is None:
        from judge.source.fingerprint import fingerprint as fingerprint_of

        fingerprint = fingerprint_of(result.submission.source)
    groups = tuple(
        GroupOutline(
            g.name,
            g.max_score,
            g.is_example,
            tuple(_case_outline(c) for c in g.cases if not c.is_repeat),
        )
        for g in result.groups
    )
    about = result.exercise, result.title, result.exercise_version, result.max_score
    return Row(
        student=student,
        outline=_shared(Outline(*about, groups, result.translations)),
        status=result.status,
        score=result.score,
        file=result.submission.name,
        sha256=result.submission.sha256,
        attempts=1,
        notes=_what_was_lacking(result),
        verdicts=_shared(tuple("".join(map(_verdict, group.cases)) for group in result.groups)),
        group_scores=_shared(tuple(group.score for group in result.groups)),
        mistakes=_shared(tuple(mistakes_in(result))),
        fingerprint=fingerprint,
    )


def _what_was_lacking(result: Result) -> tuple[Message, ...]:
    if result.problem and result.problem.message.key == "problem.unsupported":
        return (Message(UNSUPPORTED, result.problem.message.fields),)
    return ()


def outline_of(plan: Plan) -> Outline:
    """For the row of a student who handed in nothing: `Row(student=…, outline=…, flag=…)`."""
    groups = tuple(
        GroupOutline(
            g.name, g.points, g.is_example, tuple(CaseOutline(c.name, c.hidden) for c in g.cases)
        )
        for g in plan.groups
    )
    settings, maximum = plan.settings, round(plan.max_score, 6)
    return Outline(
        settings.name,
        settings.title,
        plan.version,
        maximum,
        groups,
        settings.translations,
        plan.first_release_version,
        plan.has_repeats,
        settings.files,
    )


def encode_row(row: Row) -> bytes:
    return msgspec.json.encode(row)


def decode_row(data: bytes | str) -> Row:
    """Raises msgspec.DecodeError."""
    row = _decoder.decode(data)
    return replace(
        row,
        outline=_shared(row.outline),
        verdicts=_shared(row.verdicts),
        group_scores=_shared(row.group_scores),
        mistakes=_shared(row.mistakes),
    )


_decoder = msgspec.json.Decoder(Row)
_Part = TypeVar("_Part")
_parts: dict[bytes, object] = {}
_MAX_SHARED = 2000


def _shared(part: _Part) -> _Part:
    """One copy of what many rows hold alike."""
    if len(_parts) > _MAX_SHARED:
        _parts.clear()
    key = hashlib.sha256(msgspec.msgpack.encode(part)).digest()
    return _parts.setdefault(key, part)  # type: ignore[return-value]


def _case_outline(case: CaseResult) -> CaseOutline:
    return CaseOutline(case.name, case.hidden)


def _verdict(case: CaseResult) -> str:
    return {"correct": PASSED, "not_run": NOT_RUN}.get(case.status, FAILED)
