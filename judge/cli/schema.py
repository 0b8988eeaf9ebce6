"""`judge schema`"""

from argparse import ArgumentParser, Namespace

from judge.authoring.scaffold.schemas import SPECS, schema


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=lambda name: name.removesuffix(".yaml"),
        choices=SPECS,
        default="exercise",
        help="help.schema_file",
    )


def run(arguments: Namespace) -> int:
    print(schema(arguments.file), end="")
    return 0
