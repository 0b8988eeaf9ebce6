"""`judge check`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from judge.authoring.check import reports
from judge.authoring.check.findings import Checked
from judge.authoring.check.parallel import check_all
from judge.authoring.check.rules.files import config_faults
from judge.authoring.selection import select
from judge.cli import options, progress
from judge.errors import UsageError
from judge.messages import os_reason, phrase
from judge.workers.local import available_cores


def add_arguments(parser: ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument("--mutants", action="store_true", help="help.mutants")
    parser.add_argument(
        "--format", choices=["text", "json", "junit"], default="text", help="help.format"
    )
    parser.add_argument("--junit", metavar="PATH", type=Path, help="help.junit")
    options.add_workers(parser, "help.check_workers", most=256)
    options.add_infer(parser)
    options.add_course(parser)
    options.add_no_sandbox(parser)


def run(arguments: Namespace) -> int:
    on_github = os.environ.get("GITHUB_ACTIONS") == "true"
    is_text = arguments.format == "text"
    results = []
    for checked in _in_order(arguments):
        results.append(checked)
        if is_text and not on_github:
            print(reports.as_text(checked), end="", flush=True)
    if is_text and on_github:
        from judge.authoring.check.github import as_plain_log

        print(as_plain_log("".join(map(reports.as_text, results))), end="")
    if is_text:
        print(reports.summary(results), flush=True)
    elif arguments.format == "json":
        print(reports.as_json(results), end="", flush=True)
    else:
        print(reports.as_junit(results), end="", flush=True)
    if on_github:
        from judge.authoring.check.github import report_check

        report_check(results, sys.stdout if is_text else sys.stderr)
    if arguments.junit:
        _write(arguments.junit, reports.as_junit(results))
    return 0 if all(checked.passed for checked in results) else 1


def _in_order(arguments: Namespace) -> Iterator[Checked]:
    selected = select(arguments.exercises, arguments.course)
    locations = [location.inferring(arguments.infer) for location in selected]
    if broken := config_faults(locations):  # once, instead of for every exercise
        yield from broken
        return
    workers = arguments.workers or available_cores()
    early: dict[int, Checked] = {}
    reported = 0
    with progress.checking(len(locations)) as advance:
        for index, checked in check_all(
            locations, mutants=arguments.mutants, confined=arguments.confined, workers=workers
        ):
            early[index] = checked
            advance(checked.exercise)
            while reported in early:
                yield early.pop(reported)
                reported += 1


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    except OSError as error:
        raise UsageError(phrase("file.cannot_write", path=path, reason=os_reason(error))) from None
