"""`judge site`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.authoring.selection import course_of, select
from judge.cli import options
from judge.files.text import spelt_out
from judge.formats.native.settings import course_settings
from judge.formats.series import series_around
from judge.messages import phrase
from judge.statements.static_site import build_site


def add_arguments(parser: ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument(
        "--output", metavar="DIR", type=Path, default="build/site", help="help.site_output"
    )
    options.add_course(parser)


def run(arguments: Namespace) -> int:
    locations = select(arguments.exercises, arguments.course, may_be_empty=True)
    course = course_of(locations, arguments.course)
    settings = course_settings(course)
    language = arguments.lang or settings.language
    title, is_part = settings.title or course.name, bool(arguments.exercises)
    series = series_around(location.folder for location in locations)
    built = build_site(locations, arguments.output, title, language, series, keep_others=is_part)
    print(phrase("cli.site_written", count=built.pages, index=arguments.output / "index.html"))
    if built.not_open:
        print(phrase("cli.site_not_open", names=", ".join(built.not_open)))
    if built.exams:
        print(phrase("cli.site_exams", names=", ".join(built.exams)))
    for name, programming_language in built.not_python.items():
        print(
            spelt_out(
                phrase("cli.site_not_python", name=name, programming_language=programming_language)
            )
        )
    for error in built.broken:
        print(f"judge: {spelt_out(str(error))}", file=sys.stderr)
    return 2 if built.broken else 0
