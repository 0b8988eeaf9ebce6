"""The remarks on style that a report adds. They cost no points."""

from judge.feedback.style import MAX_REMARKS, style_of
from judge.model.result import Remark, Result


def style_remarks(result: Result) -> list[Remark]:
    if result.status in ("compile_error", "internal_error"):
        return []
    failures = [case.failure for case in result.cases]
    error_lines = {part.line for part in (result.problem, *failures) if part and part.error}
    deducted = [each.message for each in result.deductions]
    remarks = [
        remark
        for remark in style_of(result.submission, result.demanded_names)
        if remark.line not in error_lines and remark.message not in deducted
    ]
    return remarks[:MAX_REMARKS]
