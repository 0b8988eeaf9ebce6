"""The result as one self-contained page, without scripts."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from judge.model.plan import Language
from judge.model.result import CaseResult, Failure, GroupResult, Problem, Result
from judge.model.values import shorten
from judge.report import story
from judge.report.lint import style_remarks
from judge.report.listing import Listing
from judge.report.markup import Budget, Child, joined, prose, tag
from judge.report.styles import csp_hash, stylesheet
from judge.report.wording import Voice

if TYPE_CHECKING:
    from judge.report.cause_html import Teller

STYLES = ("report.css",)
"""What a page that shows a `fragment` passes to `stylesheet`."""

# With the listing's budget and the bounded first failure, these keep a page under 1 MB.
_FAILURE_BYTES = 200_000
_ROW_BYTES = 120_000
_MAX_REPEATS = 30
_MAX_GROUPS = 200
_MAX_NAME = 200

_PAGE = Markup("""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src {hash}; \
img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
{title}
<style>{style}</style>
</head>
<body><main>{body}</main></body>
</html>
""")


def render(result: Result, language: Language) -> str:
    say, style = Voice(result, language), stylesheet(*STYLES)
    title = f"{shorten(say.authored(result.title), _MAX_NAME)}: {say(f'status.{result.status}')}"
    page = _PAGE.format(
        language=language,
        hash=Markup(csp_hash(style)),
        title=tag("title", title),
        style=style,
        body=fragment(result, language),
    )
    return str(page)


def fragment(result: Result, language: Language) -> Markup:
    """All that goes inside `<main>`, from the `<h1>` on."""
    return _Report(result, Voice(result, language)).html()


class _Report:
    def __init__(self, result: Result, say: Voice) -> None:
        self._result, self._say = result, say
        self._listing = Listing(result.submission.source, say)
        self._causes = story.causes(result)
        self._first = None if result.problem or not self._causes else self._causes[0]
        self._told = {id(told.case) for told in self._causes}
        self._failure_bytes, self._row_bytes = Budget(_FAILURE_BYTES), Budget(_ROW_BYTES)
        self._repeats = 0
        self._known_teller: Teller | None = None

    @property
    def _teller(self) -> "Teller":
        if self._known_teller is None:
            from judge.report.cause_html import Teller

            self._known_teller = Teller(self._result, self._say, self._listing)
        return self._known_teller

    def html(self) -> Markup:
        parts = self._header(), self._opening(), self._tests(), self._remarks(), self._code()
        return tag("div.report", parts)

    def _header(self) -> Markup:
        result, say = self._result, self._say
        score = say("report.points", score=say.score(result.score, result.max_score))
        hides = any(case.hidden for group in result.groups for case in group.cases)
        return tag(
            "header",
            tag("h1", self._name(say.authored(result.title))),
            tag("p.verdict", self._badge(result.status), " ", tag("strong", score)),
            tag("p.notice", say("report.staff")) if result.staff and hides else None,
            None if result.sandboxed else tag("p.notice", say("report.unconfined")),
        )

    def _opening(self) -> Child:
        result, say = self._result, self._say
        if result.status == "correct":
            return tag("p.card.opening.good.lead", say.message(story.tally(result)))
        body: Child
        if result.problem:
            body = self._teller.problem(result.problem)
        elif first := self._first:
            names = say.group(first.group), say.case(first.case, first.position)
            where = tag("p.muted.origin", " › ".join(map(self._name, names)))
            body = self._teller.failure(first.failure), where
        elif story.only_hidden_fail(result):
            body = tag("p.lead", say("report.only_hidden"))
        else:
            return None
        heading = say("status.internal_error" if result.score is None else "report.start_here")
        return tag("section.card.opening", tag("h2", heading), body, id="first")

    def _tests(self) -> Child:
        result, say = self._result, self._say
        statuses = {case.status for group in result.groups for case in group.cases}
        groups = [self._group(group) for group in result.groups[:_MAX_GROUPS]]
        rest = len(result.groups) - len(groups)
        tally = say.message(story.tally(result))
        counts = result.status != "correct" and statuses != {"not_run"}
        skipped = "not_run" in statuses and not result.problem
        return tag(
            "section",
            tag("h2", say("report.tests"), [" ", tag("small", tally)] if counts else None),
            tag("div.groups", groups),
            tag("p.muted", say("report.more_groups", count=rest)) if rest else None,
            tag("p.muted", say("report.skipped")) if skipped else None,
        )

    def _group(self, group: GroupResult) -> Markup:
        say = self._say
        summary = tag(
            "summary",
            tag("span.name", self._name(say.group(group))),
            self._badge(group.status),
            tag("span.number", say.score(group.score, group.max_score)),
        )
        rows = list(self._rows(group))
        failed = group.status not in ("correct", "not_run")
        return tag("details.group", summary, tag("ul.cases", rows), open=failed)

    def _rows(self, group: GroupResult) -> Iterator[Markup]:
        """Nameless cases that need no attention are only counted."""
        say, counted, left_out = self._say, {"correct": 0, "not_run": 0}, 0
        many = len(group.cases) > 8
        for position, case in enumerate(group.cases, 1):
            if many and not case.name and case.status in counted:
                counted[case.status] += 1
            elif self._row_bytes.left < 0:
                left_out += 1
            else:
                heading = self._heading(case, position)
                self._row_bytes.allows(heading + " " * 200)
                yield tag(f"li.{case.status}", heading, self._details(case))
        for status, count in counted.items():
            if count:
                words = say("report.tests_counted", count=count, status=say(f"status.{status}"))
                yield tag(f"li.{status}", tag("p.case", words))
        if left_out:
            yield tag("li.not_run", tag("p.case", say("report.more_tests", count=left_out)))

    def _heading(self, case: CaseResult, position: int) -> Markup:
        say = self._say
        notes = [say("report.hidden")] if case.hidden and case.name else []
        notes += [say("report.generated", count=case.generated)] if case.generated > 1 else []
        status = say(f"status.{case.status}")
        return tag(
            "p.case",
            prose(self._name(say.case(case, position))),
            " ",
            tag("span.visually-hidden" if case.status == "correct" else "span.status", status),
            tag("small", " ", " · ".join(notes)) if notes else None,
        )

    def _details(self, case: CaseResult) -> Child:
        say, failure = self._say, case.failure
        if failure is None:
            return None
        if self._first and case is self._first.case:
            return tag("p.aside", tag("a", say("report.see_start"), href="#first"))
        if id(case) in self._told:
            if self._failure_bytes.left < 0:
                return None
            told = tag("div.told", self._teller.failure(failure))
            if failure.follows:
                note = say("report.follows_short", other=failure.follows)
                told = tag("details.aside", tag("summary", prose(note)), told)
            return told if self._failure_bytes.allows(told) else None
        self._repeats += 1
        same = say("report.same_cause")
        # What is told only once must not be crowded out by what is told again.
        if self._repeats <= _MAX_REPEATS and self._failure_bytes.left > _FAILURE_BYTES / 2:
            evidence = self._teller.evidence(failure)
            again = joined(
                self._teller.news(failure), tag("details.aside", tag("summary", same), evidence)
            )
            if self._failure_bytes.allows(again):
                return again
        return tag("p.aside", same)

    def _remarks(self) -> Child:
        say, items = self._say, []
        remarks = *self._result.remarks, *style_remarks(self._result)
        for remark in sorted(remarks, key=lambda remark: remark.line or 0):
            where = remark.line and tag("strong", say("report.at_line", line=remark.line), ": ")
            items.append(tag("li", where or None, prose(say.message(remark.message))))
        if not items:
            return None
        heading = tag("h2", say("report.remarks"), " ", tag("small", say("report.no_points")))
        return tag("section", heading, tag("ul.card.remarks", items))

    def _code(self) -> Child:
        say, submission = self._say, self._result.submission
        heading = tag("h2", say("report.code"), " ", tag("small", submission.name))
        if not submission.source:
            return tag("p.muted", say("report.file", name=submission.name))
        part: Failure | Problem | None = (
            self._first.failure if self._first else self._result.problem
        )
        ran, marks = set(part.lines_run if isinstance(part, Failure) else ()), {}
        if part:
            from judge.report.cause_html import marks_of

            marks = marks_of(part, say)
        legend = tag("p.legend", "▸ ", say("report.ran")) if ran else None
        return tag("section.code", heading, legend, self._listing.whole(ran, marks))

    def _badge(self, status: str) -> Markup:
        return tag(f"span.badge.{status}", self._say(f"status.{status}"))

    @staticmethod
    def _name(text: str) -> str:
        return shorten(text, _MAX_NAME)
