"""`judge init`"""

import shlex
import subprocess
import sys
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
    print(f"  cd {_quoted(arguments.folder)}")
    print(f"  judge grade {name} reference/{name}/solution.py --html rapport.html")
    print("  judge check")
    print(phrase("cli.make_and_grade"))
    print("  judge new geslaagd --statement voorbeeld/opgave.md --solution voorbeeld/oplossing.py")
    print("  judge batch geslaagd voorbeeld/klas --output resultaten")
    if not installed_from():
        print(phrase("cli.set_source", workflow=WORKFLOW))
    return 0


def _quoted(folder: Path) -> str:
    if sys.platform == "win32":  # cmd.exe knows only double quotes
        return subprocess.list2cmdline([folder])
    return shlex.quote(str(folder))
