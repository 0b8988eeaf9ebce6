"""Options that several commands share."""

from argparse import ArgumentParser


def add_course(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--course", metavar="DIR", help="the course; by default the nearest config.yaml upwards"
    )


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", choices=["nl", "en"], help="by default the course's language")


def add_no_sandbox(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-sandbox",
        dest="confined",
        action="store_false",
        help="run without confinement: only for code that you trust",
    )
