"""The result in Dodona's feedback format: a tab per group, and a context per case."""

import json
from typing import Any

from judge.messages import Translator, say
from judge.model.plan import Language
from judge.model.result import CaseResult, Failure, GroupResult, Problem, Result, Status
from judge.report import plain, story
from judge.report.markup import prose

Node = dict[str, Any]

_STATUSES: dict[Status, str] = {
    "correct": "correct",
    "wrong": "wrong",
    "output_limit": "output limit exceeded",
    "runtime_error": "runtime error",
    "memory_limit": "memory limit exceeded",
    "time_limit": "time limit exceeded",
    "compile_error": "compilation error",
    "internal_error": "internal error",
}
_BUDGET = 5_000_000
"""Bytes for the details of failures. The platform drops feedback past 10 MiB."""


def render(result: Result, language: Language, *, for_staff: str = "") -> str:
    """What a hidden case did is left out, even from a result for staff."""
    root = _Feedback(result.for_student(), language).root()
    if for_staff:
        root["messages"].append(_code(for_staff) | {"permission": "staff"})
    return json.dumps(root) + "\n"


def render_fault(why: str, language: Language) -> str:
    """When there is no result. Only staff read why."""
    messages = [_prose(say("problem.internal", language)), _code(why) | {"permission": "staff"}]
    return json.dumps({"accepted": False, "status": "internal error", "messages": messages}) + "\n"


class _Feedback:
    def __init__(self, result: Result, language: Language) -> None:
        self._result, self._say = result, Translator(result, language)
        self._bytes_left = _BUDGET

    def root(self) -> Node:
        result, say = self._result, self._say
        has_run = any(group.status != "not_run" for group in result.groups)
        return {
            "accepted": result.status == "correct",
            "status": _STATUSES[result.status],
            "description": say.score(result.score, result.max_score),
            "messages": self._opening(),
            "annotations": self._annotations(),
            "groups": [self._tab(group) for group in result.groups] if has_run else [],
        }

    def _opening(self) -> list[Node]:
        result, say = self._result, self._say
        messages: list[Node] = []
        if result.problem:
            messages += map(_prose, plain.advice(result.problem, say))
            messages += map(_code, plain.error(result.problem))
        elif causes := story.causes(result):
            messages.append(_prose(plain.advice(causes[0].failure, say)[0]))
        elif story.only_hidden_fail(result):
            messages.append(_prose(say(story.hidden_advice(result))))
        messages += [_prose(say.deduction(each)) for each in result.deductions]
        messages += [_prose(say.message(r.message)) for r in result.remarks if not r.line]
        if not result.sandboxed:
            messages.append(_prose(say("report.unconfined")) | {"permission": "staff"})
        return messages

    def _annotations(self) -> list[Node]:
        result, say = self._result, self._say
        errors: list[Problem | Failure] = [cause.failure for cause in story.causes(result)]
        if result.problem:
            errors = [result.problem]
        notes = [(plain.place(e, result), plain.advice(e, say)[0], "error") for e in errors]
        notes += [(remark.line, say.message(remark.message), "info") for remark in result.remarks]
        return [
            {"row": line - 1, "text": text, "type": kind}
            for line, text, kind in list(dict.fromkeys(notes))[:100]
            if line
        ]

    def _tab(self, group: GroupResult) -> Node:
        return {
            "description": self._say.group(group),
            "badgeCount": sum(case.status != "correct" for case in group.cases),
            "groups": [self._context(case, number) for number, case in enumerate(group.cases, 1)],
        }

    def _context(self, case: CaseResult, number: int) -> Node:
        accepted = case.status == "correct"
        name = self._say.case(case, number)
        brief: Node = {"accepted": accepted, "description": _text(name)}
        if not accepted:
            brief["messages"] = [_text(self._say(f"status.{case.status}"))]
        if case.failure and self._bytes_left > 0:
            context = self._failure(case.failure) | {"description": _text(name)}
            self._bytes_left -= len(json.dumps(context))
            return context
        return {"accepted": accepted, "groups": [brief]}

    def _failure(self, failure: Failure) -> Node:
        say, steps = self._say, failure.transcript
        if story.is_in_words_only(failure):
            lead, *further = map(_prose, plain.advice(failure, say))
            testcase = {"accepted": False, "description": lead, "messages": further}
            return {"accepted": False, "groups": [testcase]}
        test = {
            "accepted": False,
            "expected": plain.side(failure, failure.expected, say),
            "generated": plain.side(failure, failure.actual, say),
        }
        testcase = {
            "accepted": False,
            "description": _code(plain.transcript(failure, self._result.submission.name, say)),
            "tests": [test],
            "messages": [_prose(text) for text in plain.advice(failure, say)],
        }
        debugger = {
            "statements": "\n".join(step.code for step in steps if step.code),
            "stdin": "".join(step.stdin or "" for step in steps),
        }
        return {"accepted": False, "groups": [testcase], "data": debugger}


def _text(text: str) -> Node:
    return {"format": "plain", "description": text}


def _code(text: str) -> Node:
    return {"format": "code", "description": text}


def _prose(text: str) -> Node:
    return {"format": "html", "description": f"<p>{prose(text)}</p>"}
