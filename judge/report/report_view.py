"""What templates/report.html shows of a result, worded and cut to size."""

from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec import Struct

from judge.messages import Translator
from judge.model.result import CaseResult, Failure, GroupResult, Result
from judge.model.values import shorten
from judge.report import story
from judge.report.lint import style_remarks
from judge.report.listing import Listing
from judge.report.markup import Budget, prose

if TYPE_CHECKING:
    from judge.report.cause_view import Cause, CauseWriter

# With the budgets of the listing and of the failures, these keep a page under 1 MB.
_CASE_BYTES = 120_000
_TAGS_PER_CASE = 249
_MAX_GROUPS = 200
_MAX_NAME = 200
_MAX_LISTED = 8
"""In a group with more cases, nameless ones that need no attention are only counted."""


class Opening(Struct, frozen=True):
    """What to fix first."""

    heading: str
    cause: "Cause | None" = None
    """None when only hidden cases fail."""
    origin: tuple[str, ...] = ()
    """The names of its group and its case."""
    advice: str = ""
    """In place of a cause."""


class Case(Struct, frozen=True):
    name: str
    status: str
    verdict: str
    """The status in words."""
    notes: list[str]
    details: Markup
    """Of its failure, from templates/cause.html."""


class Group(Struct, frozen=True, kw_only=True):
    name: str
    status: str
    score: str
    is_open: bool
    cases: list[Case]
    counted: list[tuple[str, int]]
    """A status, and how many cases that are not listed have it."""
    left_out: int


class Report(Struct, frozen=True, kw_only=True):
    title: str
    status: str
    score: str
    notices: list[str]
    tally: str
    partly_passed: bool
    opening: Opening | None
    step_through: Markup
    groups: list[Group]
    groups_left_out: int
    skipped: bool
    deductions: list[str]
    remarks: list[tuple[int | None, str]]
    """Each with its line."""
    file: str
    code: Markup
    traced: bool
    """Whether the code marks the lines that the first failure ran."""


def report_view(result: Result, say: Translator) -> Report:
    return _Viewer(result, say).report()


class _Viewer:
    def __init__(self, result: Result, say: Translator) -> None:
        self._result, self._say = result, say
        self._listing = Listing(result.submission.source, say)
        self._causes = story.causes(result)
        self._first = None if result.problem or not self._causes else self._causes[0]
        self._case_bytes = Budget(_CASE_BYTES)

    @cached_property
    def _cause_writer(self) -> "CauseWriter":
        from judge.report.cause_view import CauseWriter

        first = self._first.case if self._first else None
        return CauseWriter(self._result, self._say, self._listing, self._causes, first)

    def report(self) -> Report:
        result, say = self._result, self._say
        statuses = {case.status for case in result.cases}
        opening = self._opening()  # before the groups, since a hint is given only once
        groups = [self._group(group) for group in result.groups[:_MAX_GROUPS]]
        part = self._first.failure if self._first else result.problem
        ran = set(part.lines_run if isinstance(part, Failure) else ())
        marks = self._cause_writer.marks(part) if part else {}
        code = self._listing.whole(ran, marks) if result.submission.source else Markup()
        return Report(
            title=_name(say.authored(result.title)),
            status=story.badge(result),
            score=say.score(result.score, result.max_score),
            notices=self._notices(),
            tally=say.message(story.tally(result)),
            partly_passed=result.status != "correct" and statuses != {"not_run"},
            opening=opening,
            step_through=self._step_through(len(code.encode())),
            groups=groups,
            groups_left_out=len(result.groups) - len(groups),
            deductions=[say.deduction(each) for each in result.deductions],
            skipped="not_run" in statuses and not result.problem and not story.false_alarm(result),
            remarks=self._remarks(),
            file=result.submission.name,
            code=code,
            traced=bool(ran),
        )

    def _notices(self) -> list[str]:
        result, notices = self._result, []
        if result.staff and any(case.hidden for case in result.cases):
            notices.append(self._say("report.staff"))
        if not result.sandboxed:
            notices.append(self._say("report.unconfined"))
        return notices

    def _opening(self) -> Opening | None:
        result, say = self._result, self._say
        if result.status == "correct":
            return None
        heading = say("status.internal_error" if result.score is None else "report.start_here")
        if result.problem:
            return Opening(heading, self._cause_writer.cause(result.problem))
        if first := self._first:
            origin = _name(say.group(first.group)), _name(say.case(first.case, first.position))
            return Opening(heading, self._cause_writer.cause(first.failure), origin)
        if story.only_hidden_fail(result):
            return Opening(heading, advice=say(story.hidden_advice(result)))
        return None

    def _step_through(self, code_bytes: int) -> Markup:
        for each in story.failed(self._result):
            if each.failure.trace:
                from judge.report.trace_view import step_through

                submission = self._result.submission
                return step_through(each.failure, submission, self._listing, self._say, code_bytes)
        return Markup()

    def _group(self, group: GroupResult) -> Group:
        cases, counted, left_out = [], {"correct": 0, "not_run": 0}, 0
        many = len(group.cases) > _MAX_LISTED
        for position, case in enumerate(group.cases, 1):
            if many and not case.name and case.status in counted:
                counted[case.status] += 1
            elif self._case_bytes.left < 0:
                left_out += 1
            else:
                cases.append(self._case(case, position))
        return Group(
            name=_name(self._say.group(group)),
            status=group.status,
            score=self._say.score(group.score, group.max_score),
            is_open=group.status not in ("correct", "not_run"),
            cases=cases,
            counted=[(status, count) for status, count in counted.items() if count],
            left_out=left_out,
        )

    def _case(self, case: CaseResult, position: int) -> Case:
        say = self._say
        name, verdict = _name(say.case(case, position)), say(f"status.{case.status}")
        notes = []
        if case.hidden and case.name:
            notes.append(say("report.hidden"))
        if case.generated > 1:
            notes.append(say("report.generated", count=case.generated))
        if story.fails_on_hidden_input(case):
            notes.append(say("report.hidden_input"))
        self._case_bytes.allows("".join([prose(name), verdict, *notes]), tags=_TAGS_PER_CASE)
        details = self._cause_writer.under(case, case.failure) if case.failure else Markup()
        return Case(name, case.status, verdict, notes, details)

    def _remarks(self) -> list[tuple[int | None, str]]:
        remarks = *self._result.remarks, *style_remarks(self._result)
        in_order = sorted(remarks, key=lambda remark: remark.line or 0)
        return [(remark.line, self._say.message(remark.message)) for remark in in_order]


def _name(text: str) -> str:
    return shorten(text, _MAX_NAME)
