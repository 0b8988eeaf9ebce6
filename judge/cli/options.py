"""The parser, and the options that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser, HelpFormatter

from judge.errors import UsageError
from judge.messages import languages, phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class Parser(ArgumentParser):
    """Its descriptions and each `help` are keys of the catalogue, worded only if they are shown."""

    def __init__(self, prog: str, description: str | None = None, **inherited: Any) -> None:
        super().__init__(
            prog,
            description=description,
            add_help=False,
            allow_abbrev=False,  # an abbreviation would break when a flag is added
            # With a width given, argparse does not import shutil to ask for one.
            formatter_class=lambda prog: HelpFormatter(prog, width=96),
            **inherited,  # what a newer argparse hands down to the parser of a command
        )
        self.add_argument("-h", "--help", action="help", help="help.help")

    def format_help(self) -> str:
        from judge.cli.help import help_text

        return help_text(self)

    def error(self, message: str) -> NoReturn:
        from judge.cli.help import complaint

        self.exit(UsageError.exit_status, complaint(self, message))


def add_exercise(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", metavar="EXERCISE", help="help.exercise")


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("exercises", metavar="EXERCISE", nargs="*", help="help.selection")


def add_course(parser: ArgumentParser) -> None:
    parser.add_argument("--course", metavar="DIR", help="help.course")


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", choices=languages(), help="help.lang")


def add_quick(parser: ArgumentParser) -> None:
    parser.add_argument("--quick", action="store_true", help="help.quick")


def add_infer(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--infer",
        choices=["off", "advise", "grade"],
        help="help.infer",
    )


def add_no_sandbox(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-sandbox",
        dest="confined",
        action="store_false",
        help="help.no_sandbox",
    )


def add_workers(parser: ArgumentParser, meaning: str = "help.workers", *, most: int) -> None:
    def count(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= most):
            raise UsageError(phrase("usage.workers", most=most))
        return int(text)

    parser.add_argument("--workers", metavar="N", type=count, help=meaning)
