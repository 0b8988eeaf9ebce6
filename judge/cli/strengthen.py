"""`judge strengthen`"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.strengthen.interview import Interview
from judge.classroom.downloads.latest import latest_files
from judge.cli import options
from judge.formats.locate import find_exercise
from judge.formats.read import read_exercise
from judge.planning.cache import load_plan
from judge.sandbox import open_sandbox


def add_arguments(parser: ArgumentParser) -> None:
    options.add_exercise(parser)
    parser.add_argument(
        "--submissions",
        metavar="ZIP_OR_FOLDER",
        type=Path,
        help="help.submissions",
    )
    parser.add_argument(
        "--answer",
        metavar="LINE",
        action="append",
        default=[],
        help="help.answer",
    )
    parser.add_argument("--properties", action="store_true", help="help.properties")
    options.add_course(parser)
    options.add_no_sandbox(parser)


def run(arguments: Namespace) -> int:
    location = find_exercise(arguments.exercise, arguments.course)
    settings = read_exercise(location).settings
    with closing(open_sandbox(confined=arguments.confined)) as sandbox:
        plan = load_plan(location.inferring("off"), sandbox)
        handed_in = None
        if arguments.submissions:
            handed_in = latest_files(arguments.submissions, plan)
        exercise = PlannedExercise(location, sandbox, plan)
        interview = Interview(exercise, handed_in)
        for line in arguments.answer:
            interview.answer(line)
        if not interview.describe():
            return 1
        ask = None
        if sys.stdin.isatty() and sys.stdout.isatty() and interview.can_save:
            ask = input
            interview.ask_questions(ask)
        else:
            interview.list_questions()
        if arguments.properties:
            interview.write_properties()
        elif settings.infer == "off":
            interview.offer_grading(ask)
    return 0
