"""The two pages that go with a result."""

from msgspec.structs import replace

from judge.model.plan import Language
from judge.model.result import Result
from judge.workers.jobs import Graded, Recipient


def with_reports(result: Result, language: Language, recipient: Recipient) -> Graded:
    """Staff get a page of their own only when a hidden case has more to tell them."""
    page = staff_page = _page(result.for_student(), language, recipient)
    if any(case.hidden and case.status != "correct" for case in result.cases):
        staff_page = _page(result, language, recipient)
    return Graded(result, page, staff_page, recipient=recipient)


def _page(result: Result, language: Language, recipient: Recipient) -> str:
    from judge.report.html import render  # Jinja is slow to load, and the site's jobs need none

    remarks = (*recipient.remarks, *result.remarks)
    return render(replace(result, remarks=remarks), language, recipient.name)
