"""`judge grade`"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from judge.cli import options
from judge.errors import UsageError
from judge.messages import os_reason, phrase, say
from judge.sandbox import open_sandbox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.model.plan import Language
    from judge.model.result import Result
    from judge.sandbox.protocol import Sandbox


def add_arguments(parser: ArgumentParser) -> None:
    options.add_exercise(parser)
    parser.add_argument("file", metavar="FILE", help="help.submission")
    parser.add_argument(
        "--format", choices=["text", "json", "junit"], default="text", help="help.format"
    )
    parser.add_argument("--html", metavar="PATH", help="help.html")
    parser.add_argument("--staff", action="store_true", help="help.staff")
    options.add_quick(parser)
    options.add_infer(parser)
    options.add_course(parser)
    options.add_no_sandbox(parser)


def run(arguments: Namespace) -> int:
    with ExitStack() as stack:
        sandbox = open_sandbox(confined=arguments.confined)  # warms up during the imports below
        stack.callback(sandbox.close)
        if arguments.html:
            from judge.report.ahead import PageAhead

            page = stack.enter_context(PageAhead())
        result = _grade(arguments, sandbox)
        language = arguments.lang or result.language
        _print(result, language, arguments)
        if arguments.html:
            _write_report(arguments.html, page.render(result, language), arguments.file)
            sys.stdout.flush()
            print(say("report.written", language, path=arguments.html), file=sys.stderr)
    return {"correct": 0, "internal_error": 3}.get(result.status, 1)


def _grade(arguments: Namespace, sandbox: Sandbox) -> Result:
    from judge.api import name_of, read_submission
    from judge.formats.locate import find_exercise
    from judge.grading.grader import Grader

    location = find_exercise(arguments.exercise, arguments.course).inferring(arguments.infer)
    name, data = name_of(arguments.file), read_submission(arguments.file)
    with Grader(location, sandbox) as grader:
        return grader.grade(name, data, staff=arguments.staff, quick=arguments.quick)


def _print(result: Result, language: Language, arguments: Namespace) -> None:
    if arguments.format == "text":
        from judge.report import text

        output = text.render(result, language, terminal=sys.stdout.isatty())
    else:
        from judge.report import render

        output = render(result, arguments.format, language)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from judge.authoring.check.github import print_grade

        print_grade(result, language, arguments.file, output, is_text=arguments.format == "text")
    else:
        sys.stdout.write(output)


def _write_report(path: str, page: str, submission: str) -> None:
    if os.path.exists(path) and os.path.samefile(path, submission):
        raise UsageError(phrase("cli.would_overwrite", path=path))
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "w", encoding="utf-8") as file:
            file.write(page)
    except OSError as error:
        raise UsageError(phrase("file.cannot_write", path=path, reason=os_reason(error))) from None
