"""JUnit XML, as CI systems read it: a suite per group, and a test per case."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from judge.model.plan import Language
from judge.model.result import CaseResult, Failure, Problem, Result, Shown
from judge.model.transcript import with_prompts
from judge.report.wording import Voice

Outcome = Literal["passed", "failure", "error", "skipped"]
_FORBIDDEN = re.compile("[^\t\n\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Verdict(NamedTuple):
    """One `testcase`."""

    name: str
    outcome: Outcome = "passed"
    message: str = ""
    text: str = ""
    file: str = ""
    line: int = 0
    seconds: float = 0.0


class Suite(NamedTuple):
    name: str
    tests: Sequence[Verdict]
    properties: dict[str, object] = {}


def render(result: Result, language: Language) -> str:
    return document(result.exercise, suites(result, language))


def suites(result: Result, language: Language) -> Iterator[Suite]:
    say, file = Voice(result, language), result.submission.name
    if problem := result.problem:
        # Without it, a file that does not compile would have only skipped tests, and look fine.
        outcome: Outcome = "error" if result.status == "internal_error" else "failure"
        status, text = say(f"status.{result.status}"), _problem(problem, say)
        yield Suite(
            result.exercise, [Verdict(file, outcome, status, text, file, problem.line or 0)]
        )
    for group in result.groups:
        tests = [_case(case, number, say, file) for number, case in enumerate(group.cases, 1)]
        score = {"score": "" if group.score is None else group.score, "max_score": group.max_score}
        yield Suite(f"{result.exercise}.{say.group(group)}", _told_apart(tests), {**score})


def _case(case: CaseResult, number: int, say: Voice, file: str) -> Verdict:
    name, status = say.case(case, number), say(f"status.{case.status}")
    if case.status == "correct":
        return Verdict(name)
    if case.status == "not_run":
        return Verdict(name, "skipped", status)
    if case.failure is None:
        return Verdict(name, "failure", status, file=file)
    return Verdict(
        name, "failure", status, _failure(case.failure, say), file, case.failure.line or 0
    )


def _told_apart(tests: list[Verdict]) -> list[Verdict]:
    """GitLab keeps only one of the tests that share a name."""
    names = [test.name for test in tests]
    return [
        test._replace(name=f"{test.name} ({number})") if names.count(test.name) > 1 else test
        for number, test in enumerate(tests, 1)
    ]


def _problem(problem: Problem, say: Voice) -> str:
    error = [f"{problem.error.type}: {problem.error.message}"] if problem.error else []
    return "\n".join([say.message(problem.message), *error, *map(say.message, problem.hints)])


def _failure(failure: Failure, say: Voice) -> str:
    def side(label: str, shown: Shown) -> str:
        text = say("report.nothing") if shown.kind == "nothing" else shown.text.rstrip("\n")
        return say(label) + (":\n" if "\n" in text else ": ") + text

    lines = []
    for step in failure.transcript:
        lines += [f"{name}:\n{text.rstrip()}" for name, text in step.files.items()]
        lines += [f"{say('report.input')}:\n{step.stdin.rstrip()}"] if step.stdin else []
        lines += [with_prompts(step.code)] if step.code else []
        lines += [" ".join(["$ python …", *step.arguments])] if step.arguments else []
    lines += [side("report.expected", failure.expected), side("report.actual", failure.actual)]
    return "\n".join([*lines, *map(say.message, failure.hints)])


def document(name: str, all_suites: Iterable[Suite]) -> str:
    root = Element("testsuites", name=_text(name))
    everything: list[Verdict] = []
    for suite in all_suites:
        element = SubElement(root, "testsuite", _counts(suite.tests), name=_text(suite.name))
        if suite.properties:
            properties = SubElement(element, "properties")
            for key, value in suite.properties.items():
                SubElement(properties, "property", name=key, value=_text(value))
        element.extend(_testcase(suite, test) for test in suite.tests)
        everything += suite.tests
    root.attrib.update(_counts(everything))
    indent(root)
    # The same XML, but in a log of GitHub Actions no text in it can pass for a command.
    xml = tostring(root, "unicode").replace("::", "&#58;&#58;").replace("##[", "#&#35;[")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _testcase(suite: Suite, test: Verdict) -> Element:
    details = {"name": test.name, "classname": suite.name, "file": test.file, "line": test.line}
    element = Element("testcase", {key: _text(value) for key, value in details.items() if value})
    element.set("time", f"{test.seconds:.3f}")
    if test.outcome != "passed":
        SubElement(element, test.outcome, message=_text(test.message)).text = _text(test.text)
    elif test.text:
        SubElement(element, "system-out").text = _text(test.text)
    return element


def _counts(tests: Sequence[Verdict]) -> dict[str, str]:
    outcomes = [test.outcome for test in tests]
    return {
        "tests": str(len(tests)),
        "failures": str(outcomes.count("failure")),
        "errors": str(outcomes.count("error")),
        "skipped": str(outcomes.count("skipped")),
        "time": f"{sum(test.seconds for test in tests):.3f}",
    }


def _text(value: object) -> str:
    """XML 1.0 has no way to write most control characters."""
    return _FORBIDDEN.sub(lambda found: ascii(found[0])[1:-1], str(value))
