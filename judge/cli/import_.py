"""`judge import`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.authoring.scaffold.importing import import_exercise, start_course
from judge.cli import options
from judge.errors import ExerciseError, UsageError
from judge.formats import dodona_layout as layout
from judge.formats.locate import find_course, find_exercise, list_exercises
from judge.formats.location import CONFIG, EXERCISE
from judge.messages import phrase


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", metavar="EXERCISE", help="help.import_exercise")
    parser.add_argument(
        "--output",
        metavar="DIR",
        type=Path,
        required=True,
        help="help.import_output",
    )
    options.add_course(parser)


def run(arguments: Namespace) -> int:
    source, output = Path(arguments.exercise), arguments.output
    is_one = layout.is_activity(source) or os.path.isfile(source / EXERCISE)
    if is_one or not os.path.isdir(source):
        print(import_exercise(find_exercise(arguments.exercise, arguments.course), output))
        return 0
    root = find_course(source)
    locations = [each for each in list_exercises(root) if each.format == "dodona"]
    if not locations:
        raise UsageError(phrase("cli.no_dodona_exercise", source=source))
    if not os.path.isfile(output / CONFIG):
        start_course(output, root.name)
    refused = 0
    for location in locations:
        try:
            print(import_exercise(location, output), flush=True)
        except (ExerciseError, UsageError) as error:
            refused += 1
            print(f"judge: {error}", file=sys.stderr)
    print(
        phrase("cli.converted", done=len(locations) - refused, count=len(locations)),
        file=sys.stderr,
    )
    return 2 if refused else 0
