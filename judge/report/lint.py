"""A few remarks on style, from pyflakes. They are made for a report, and never touch a score."""

from judge.model.result import Message, Remark, Result

MAX_REMARKS = 5
MAX_LINTED = 50_000
"""Characters."""


def style_remarks(result: Result) -> list[Remark]:
    source = result.submission.source
    if result.status in ("compile_error", "internal_error") or not 0 < len(source) <= MAX_LINTED:
        return []
    from judge.report.flakes import findings

    failures = (case.failure for group in result.groups for case in group.cases)
    told = {part.line for part in (result.problem, *failures) if part and part.error}
    remarks = [
        remark
        for remark in findings(source)
        if remark.line not in told and not _objects_to(remark.message, result.demanded_names)
    ]
    return remarks[:MAX_REMARKS]


def _objects_to(message: Message, demanded: tuple[str, ...]) -> bool:
    if message.key == "style.RedefinedWhileUnused":  # that is about the copy, not about the name
        return False
    words = message.fields["name"].replace(".", " ").split()
    return any(word in demanded for word in words)
