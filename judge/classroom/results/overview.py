"""The class on one self-contained page, for staff."""

import io
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache
from pathlib import Path

from markupsafe import Markup

from judge.classroom.results.export import note_of
from judge.classroom.results.headlines import headline
from judge.classroom.results.insights import Insights
from judge.classroom.results.mistakes import Mistake
from judge.classroom.results.rows import GroupOutline, Outline, Row
from judge.messages import Translator, number
from judge.model.plan import Language
from judge.model.result import Result, Submission
from judge.report import story
from judge.report.failure_view import failure_view
from judge.report.markup import prose
from judge.report.pages import csp_hash, environment, stylesheet
from judge.report.repair_view import diff_rows

_TEMPLATES = Path(__file__).with_name("templates")

Link = Callable[[Row], str | None]
Notice = tuple[str, Sequence[str]]
"""A heading, and the lines under it."""


def render_overview(
    rows: Iterable[Row],
    *,
    title: str,
    report_link: Link,
    student_report_link: Link | None = None,
    language: Language = "nl",
    links: Sequence[tuple[str, str]] = (),
    notices: Sequence[Notice] = (),
) -> str:
    """Rows of any number of exercises, in the order in which to list them.

    `report_link` gives the address of a row's staff report. `links` are (text, address) pairs for
    the top of the page: downloads, a way back.
    """
    rows = list(rows)
    by_exercise: dict[str, list[Row]] = {}
    for row in rows:
        by_exercise.setdefault(row.exercise, []).append(row)
    outlines = {name: own[0].outline for name, own in by_exercise.items()}
    page = environment(_TEMPLATES).get_template("overview.html")
    pieces = page.generate(
        title=title,
        rows=rows,
        exercises=[Insights(own) for own in by_exercise.values()],
        translators={name: _StaffTranslator(each, language) for name, each in outlines.items()},
        say=_StaffTranslator(Outline("", "", "", 0, ()), language),
        number=lambda value: number(value, language),
        note=lambda row: note_of(row, language),
        prose=prose,
        failure_view=failure_view,
        headline=headline,
        diff_rows=diff_rows,
        is_in_words_only=story.is_in_words_only,
        report_link=report_link,
        student_report_link=student_report_link,
        links=links,
        notices=notices,
        policy=content_security_policy(),
        style=_style(),
        script=_script(),
    )
    encoded = io.BytesIO()  # as a list, the pieces take ten times the page's size
    encoded.writelines(piece.encode("utf-8", "replace") for piece in pieces)
    return encoded.getvalue().decode()


def content_security_policy() -> str:
    """The page carries it itself. A server sends it too, adding `; frame-ancestors 'none'`."""
    return (
        f"default-src 'none'; style-src {csp_hash(_style())}; script-src {csp_hash(_script())}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def _style() -> Markup:
    return stylesheet(_TEMPLATES / "overview.css")


@cache
def _script() -> Markup:
    return Markup((_TEMPLATES / "overview.js").read_text("utf-8"))


class _StaffTranslator(Translator):
    """Speaks about students rather than to one."""

    def __init__(self, outline: Outline, language: Language) -> None:
        nobody = Result(
            exercise=outline.exercise,
            title=outline.title,
            exercise_version=outline.version,
            status="correct",
            score=None,
            max_score=outline.max_score,
            groups=(),
            submission=Submission("", "", ""),
            translations=outline.translations,
        )
        super().__init__(nobody, language)

    def __call__(self, key: str, /, **fields: object) -> str:
        if key == "report.actual":
            key = "classroom.actual"
        return super().__call__(key, **fields)

    def count(self, key: str, count: int) -> str:
        return self(f"classroom.{key}", count=count)

    def about(self, mistake: Mistake) -> "_StaffTranslator":
        """One that names lines by the files or cells of that submission."""
        translator = copy(self)
        translator.parts = mistake.parts
        return translator

    def case_name(self, group: GroupOutline, index: int) -> str:
        if index == len(group.cases):
            return self("repeat.name")
        case = group.cases[index]
        unnamed = "report.hidden_case" if case.hidden else "report.case"
        return self.authored(case.name) or self(unnamed, number=index + 1)

    def shared_advice(self, mistakes: Sequence[Mistake]) -> str:
        """What the reports say about a problem, if they all say the same."""
        sentences = set()
        for mistake in mistakes:
            if problem := mistake.problem:
                advice = problem.hints[0] if problem.hints else problem.message
                sentences.add(self.about(mistake).message(advice))
        return sentences.pop() if len(sentences) == 1 else ""
