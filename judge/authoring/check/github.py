"""Annotations and the step summary on GitHub Actions."""

import os
import re
import sys
from collections.abc import Sequence
from typing import TextIO

from judge.authoring.check import reports
from judge.authoring.check.findings import Checked
from judge.files.text import spelt_out
from judge.messages import Translator, os_reason, phrase
from judge.model.plan import MB, Language
from judge.model.result import Result
from judge.report import junit

MAX_SUMMARY = MB
"""GitHub drops a step's whole summary when it is larger."""
_MAX_MESSAGE = 4000


def as_plain_log(text: str) -> str:
    """Output in which no line counts as a workflow command, whatever a student printed."""
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{text}::{token}::\n"


def report_check(results: Sequence[Checked], log: TextIO) -> None:
    rows = [
        phrase("check.github_headings"),
        "|---|---|--:|--:|--:|",
    ]
    details = []
    for checked in results:
        rates = ["", ""]
        if kills := checked.kills:
            rates = [reports.share(kills, kills.by_cases), reports.share(kills, kills.killed)]
        rows.append(_row(_icon(checked.passed), checked.exercise, str(checked.scenarios), *rates))
        for finding in checked.findings:
            text = f"{finding.message}\n{finding.detail}".rstrip()
            title = checked.exercise
            log.write(annotation(finding.severity, title, text, finding.file, finding.line))
            details.append(_fenced(str(finding)))
    _summarise([f"### {_escaped(reports.summary(results))}", "\n".join(rows), *details])


def _icon(passed: bool) -> str:
    return "✅" if passed else "❌"


def print_grade(
    result: Result, language: Language, file: str, output: str, *, is_text: bool
) -> None:
    """A document on stdout stays whole: the runner reads its commands from stderr too."""
    if is_text:
        log = sys.stdout
        sys.stdout.write(as_plain_log(output))
    else:
        log = sys.stderr
        # In JSON, this can only stand inside a string, where the escape means the same.
        sys.stdout.write(output.replace("##[", "#\\u0023["))
    say = Translator(result, language)
    details = []
    for suite in junit.suites(result, language):
        for test in (test for test in suite.tests if test.outcome in ("failure", "error")):
            title = f"{test.message}: {test.name}"
            place = os.path.join(file, test.file) if test.line and os.path.isdir(file) else file
            log.write(annotation("error", title, test.text or test.message, place, test.line))
            block = f"**{_escaped(title)}**"
            if test.text:
                block += f"\n\n{_fenced(test.text)}"
            details.append(block)
    status, score = say(f"status.{result.status}"), say.score(result.score, result.max_score)
    groups = [
        f"- {_icon(group.status == 'correct')} {_escaped(say.group(group))}: "
        f"{say.score(group.score, group.max_score)}"
        for group in result.groups
    ]
    heading = f"### {_escaped(say.authored(result.title))}: {status} ({score})"
    _summarise([heading, "\n".join(groups), *details])


def annotation(level: str, title: str, message: str, file: str, line: int) -> str:
    details = {"file": _in_repository(file), "line": line, "title": title[:200]}
    listed = ",".join(
        f"{key}={_encoded(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in details.items()
        if value
    )
    return f"::{level} {listed}::{_encoded(message[:_MAX_MESSAGE])}\n"


def _encoded(text: str) -> str:
    return spelt_out(text).replace("%", "%25").replace("\n", "%0A")


def _in_repository(file: str) -> str:
    root = os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or ".")
    return os.path.realpath(file).removeprefix(os.path.join(root, ""))


def _row(*cells: str) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$#@!])", r"\\\1", " ".join(spelt_out(text).split()))


def _fenced(text: str) -> str:
    text = spelt_out(text[: 5 * _MAX_MESSAGE])
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _summarise(blocks: list[str]) -> None:
    """Whole blocks, as many as fit beside what the step has written already."""
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with open(path, "ab") as summary:
            for data in (f"{block}\n\n".encode() for block in blocks):
                if summary.tell() + len(data) < MAX_SUMMARY:
                    summary.write(data)
    except OSError as error:
        print(phrase("check.github_summary", reason=os_reason(error)), file=sys.stderr)
