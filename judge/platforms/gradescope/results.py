"""The result as Gradescope's `results.json`: a test per group. Staff read more on stdout."""

import json
from typing import Any

from judge.messages import Translator
from judge.model.plan import Language
from judge.model.result import CaseResult, GroupResult, Result
from judge.report import plain, story

Test = dict[str, Any]
_MAX_FAILURES = 5
"""Shown in full, per group."""


def render(result: Result, language: Language) -> str:
    """No test is hidden: Gradescope would then keep the total from the student too."""
    public = result.for_student()
    say = Translator(public, language)
    tests = [_group(group, public, say) for group in public.groups]
    document = {
        "score": public.score,
        "output": "\n".join(_opening(public, say)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(document, indent=2) + "\n"


def render_for_staff(result: Result, language: Language) -> str:
    """The hidden cases that failed."""
    say = Translator(result, language)
    return "".join(
        f"{say.group(failed.group)}: {_case(failed.case, failed.position, result, say)}\n\n"
        for failed in story.failed(result)
        if failed.case.hidden
    )


def _opening(result: Result, say: Translator) -> list[str]:
    lines = [f"{say.authored(result.title)}: {say(f'status.{result.status}')}"]
    if problem := result.problem:
        lines += [*plain.advice(problem, say), *plain.error(problem)]
        if line := plain.place(problem, result):
            lines.append(say("report.at_line", line=say.line(line)))
    elif story.only_hidden_fail(result):
        lines.append(say(story.hidden_advice(result)))
    lines += map(say.deduction, result.deductions)
    return lines + [say.message(remark.message) for remark in result.remarks]


def _group(group: GroupResult, result: Result, say: Translator) -> Test:
    numbered = enumerate(group.cases, 1)
    failed = [(n, case) for n, case in numbered if case.status not in ("correct", "not_run")]
    details = [_case(case, number, result, say) for number, case in failed[:_MAX_FAILURES]]
    passed = sum(case.status == "correct" for case in group.cases)
    return {
        "name": say.group(group),
        "score": group.score,
        "max_score": group.max_score,
        "status": "passed" if group.status == "correct" else "failed",
        "output": "\n\n".join(
            [say("dodona.passed", passed=passed, count=len(group.cases)), *details]
        ),
        "visibility": "visible",
    }


def _case(case: CaseResult, number: int, result: Result, say: Translator) -> str:
    lines = [f"{say.case(case, number)}: {say(f'status.{case.status}')}"]
    if failure := case.failure:
        lines += plain.advice(failure, say)
        if story.is_in_words_only(failure):
            return "\n".join(lines)
        lines.append(plain.transcript(failure, result.submission.name, say))
        for key, shown in (("expected", failure.expected), ("actual", failure.actual)):
            text = plain.side(failure, shown, say).removesuffix("\n")
            separator = ":\n" if "\n" in text else ": "
            lines.append(say(f"report.{key}") + separator + text)
    return "\n".join(lines)
