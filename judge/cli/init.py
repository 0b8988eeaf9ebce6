"""`judge init`"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.authoring.scaffold.course import WORKFLOW, init_course, installed_from
from judge.formats.locate import list_exercises
from judge.messages import phrase


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="help.init_folder")


def run(arguments: Namespace) -> int:
    init_course(arguments.folder)
    name = list_exercises(arguments.folder)[0].name
    print(phrase("cli.course_made", folder=arguments.folder))
    print(f"  cd {shlex.quote(str(arguments.folder))}")
    print(f"  judge grade {name} reference/{name}/solution.py --html rapport.html")
    print("  judge check")
    if not installed_from():
        print(phrase("cli.set_source", workflow=WORKFLOW))
    return 0
