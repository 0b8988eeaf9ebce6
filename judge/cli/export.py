"""`judge export`"""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from judge.cli import options
from judge.formats.locate import find_exercise
from judge.messages import number, phrase, terminal_language
from judge.planning.cache import load_plan
from judge.platforms.gradescope.bundle import write_bundle
from judge.sandbox import open_sandbox


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("platform", choices=["gradescope"], help="help.platform")
    options.add_exercise(parser)
    parser.add_argument("--output", metavar="PATH", type=Path, help="help.export_output")
    options.add_course(parser)
    options.add_no_sandbox(parser)


def run(arguments: Namespace) -> int:
    location = find_exercise(arguments.exercise, arguments.course)
    with closing(open_sandbox(confined=arguments.confined)) as sandbox:
        plan = load_plan(location, sandbox)  # a broken exercise is better found here than there
    target = arguments.output or Path()
    if target.is_dir():
        target /= f"{location.name}.zip"
    write_bundle(location, list(plan.settings.packages), target, confined=arguments.confined)
    print(
        phrase("cli.exported", target=target, max_score=number(plan.max_score, terminal_language()))
    )
    return 0
