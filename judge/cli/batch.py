"""`judge batch`"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress
from pathlib import Path

from judge.cli import extras, options
from judge.errors import JudgeError, UsageError
from judge.messages import phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.classroom.batch.run import GradedClass
    from judge.classroom.downloads.targets import Target
    from judge.model.series import Series
    from judge.workers.jobs import Pool


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exercises", metavar="EXERCISE", nargs="+", help="help.batch_exercises")
    add("archive", metavar="ARCHIVE_OR_FOLDER", type=Path, help="help.archive")
    add("--output", metavar="DIR", type=Path, required=True, help="help.batch_output")
    add("--attempt", choices=["latest", "best"], default="latest", help="help.attempt")
    add("--gradebook", metavar="FILE", type=Path, help="help.gradebook")
    add("--column", metavar="HEADING", help="help.column")
    add("--max", metavar="POINTS", type=_points, help="help.max")
    add(
        "--level",
        metavar="N",
        type=extras.whole_number(1, 40),
        help="help.level",
    )
    add("--similar", action="store_true", help="help.similar")
    options.add_workers(parser, most=512)
    add("--broker", metavar="URL", help="help.batch_broker")
    options.add_quick(parser)
    options.add_infer(parser)
    options.add_course(parser)
    options.add_no_sandbox(parser)


def run(arguments: Namespace) -> int:
    if arguments.gradebook is None and (arguments.column or arguments.max):
        raise UsageError(phrase("cli.needs_gradebook"))
    broker = extras.address(arguments.broker, "JUDGE_BROKER")
    with closing(_pool(arguments, broker)) as pool:  # its workers start during the imports below
        from judge.classroom.batch import summary as terminal
        from judge.classroom.batch.run import Request, grade_class
        from judge.cli import progress

        arguments.exercises, series = _with_series(arguments.exercises, arguments.course)
        targets = _targets(arguments, remote=bool(broker))
        request = Request(
            targets=targets,
            archive=arguments.archive,
            output=arguments.output,
            language=arguments.lang or targets[0].plan.settings.language,
            other_exercises=_course_aliases(arguments.course),
            best=arguments.attempt == "best",
            level=arguments.level,
            confined=arguments.confined,
            quick=arguments.quick,
            gradebook=arguments.gradebook,
            column=arguments.column,
            maximum=arguments.max,
            series=series,
            similar=arguments.similar,
        )
        graded = grade_class(request, pool, progress.grading)
    sys.stdout.write(terminal.summary(request, graded))
    return _exit_status(graded)


def _points(text: str) -> float:
    with suppress(ValueError):
        if 0 < (points := float(text.replace(",", "."))) <= 1_000_000:
            return points
    raise ArgumentTypeError(phrase("usage.points"))


def _pool(arguments: Namespace, broker: str | None) -> Pool:
    if broker:
        extras.require("cluster", "--broker")
        from judge.workers.cluster import CeleryPool

        return CeleryPool(broker)
    from judge.workers.local import LocalPool

    return LocalPool(arguments.course, arguments.workers, confined=arguments.confined)


def _with_series(given: list[str], course: str | None) -> tuple[list[str], tuple[Series, ...]]:
    """The exercises, where a series stands for all of its own; and the course's series."""
    from judge.formats.locate import find_course, list_exercises
    from judge.formats.location import SERIES

    try:
        root = find_course(course)
    except UsageError:  # an exercise can stand alone
        return given, ()
    if not os.path.lexists(root / SERIES):  # and so no YAML parser is loaded
        return given, ()
    from judge.formats.series import read_series

    series = read_series(root)
    if not series:
        return given, ()
    members = {one.name: list(one.weights) for one in series if one.weights}
    for location in list_exercises(root):
        members.pop(location.name, None)  # an exercise goes before a series of its name
    return [name for each in given for name in members.get(each, [each])], series


def _targets(arguments: Namespace, *, remote: bool) -> list[Target]:
    """Planned here, once, so that workers find the plan and a broken exercise stops the run."""
    from judge.classroom.downloads.targets import Target
    from judge.formats.locate import find_exercise
    from judge.planning.cache import load_plan
    from judge.sandbox import open_sandbox

    targets: dict[str, Target] = {}
    with closing(open_sandbox(confined=arguments.confined)) as sandbox:
        for given in arguments.exercises:
            location = find_exercise(given, arguments.course).inferring(arguments.infer)
            plan = load_plan(location, sandbox)
            if plan.settings.name in targets:
                raise UsageError(phrase("cli.given_twice", name=plan.settings.name))
            address = location.name if remote else given
            targets[plan.settings.name] = Target(plan, address, arguments.infer)
        if not remote:  # a machine that cannot confine says so once, rather than in every row
            sandbox.start(plan.settings.limits, ()).close()
    return list(targets.values())


def _course_aliases(course: str | None) -> frozenset[str]:
    from judge.classroom.downloads.targets import aliases
    from judge.formats.locate import find_course, list_exercises

    try:
        return aliases(location.name for location in list_exercises(find_course(course)))
    except JudgeError:  # an exercise can stand alone
        return frozenset()


def _exit_status(graded: GradedClass) -> int:
    rows = [each.row for each in graded.grades]
    if any(row.status == "internal_error" for row in rows):
        return 3
    refused_stray = any(entry.refusal for entry in graded.found.strays)
    return int(refused_stray or any(row.flag == "refused" for row in rows))
