"""`judge new`"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.authoring.check.findings import place
from judge.authoring.scaffold.exercise import adopt, scaffold
from judge.authoring.scaffold.kinds import KINDS
from judge.authoring.scaffold.pasted_runs import runs_in
from judge.cli import options
from judge.errors import UsageError
from judge.formats.locate import find_course
from judge.messages import phrase


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="help.new_name")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--kind", choices=KINDS, metavar="KIND", help="help.kind")
    kinds.add_argument(
        "--program", action="store_const", dest="kind", const="program", help="help.program"
    )
    parser.add_argument("--statement", metavar="FILE", type=Path, help="help.statement")
    parser.add_argument("--solution", metavar="FILE", type=Path, help="help.solution")
    options.add_course(parser)


def run(arguments: Namespace) -> int:
    course, given = find_course(arguments.course), (arguments.statement, arguments.solution)
    if not any(given):
        location = scaffold(course, arguments.name, arguments.kind or "function")
    elif not all(given) or arguments.kind:
        raise UsageError(phrase("cli.statement_and_solution"))
    else:
        for file in given:
            if not os.path.isfile(file):
                raise UsageError(phrase("file.not_there", file=file))
        location = adopt(course, arguments.name, *given)
    print(phrase("cli.exercise_made", name=location.name))
    for file in sorted([*location.folder.rglob("*"), *location.solution.parent.rglob("*")]):
        if file.is_file():
            print(f"  {place(file)}")
    statement = (location.folder / "statement.md").read_text("utf-8")
    if any(given) and ">>>" not in statement and not runs_in(statement):
        print(phrase("cli.no_example", name=location.definition.name))
    print(phrase("cli.check_it", name=location.name))
    return 0
