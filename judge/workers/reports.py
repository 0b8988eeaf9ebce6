"""The two pages that go with a result."""

from judge.model.plan import Language
from judge.model.result import Result
from judge.report import render
from judge.workers.jobs import Graded


def with_reports(result: Result, language: Language) -> Graded:
    """Staff get a page of their own only when a hidden case has more to tell them."""
    page = render(result.for_student(), "html", language)
    cases = (case for group in result.groups for case in group.cases)
    tells_more = any(case.hidden and case.status != "correct" for case in cases)
    return Graded(result, page, render(result, "html", language) if tells_more else page)
