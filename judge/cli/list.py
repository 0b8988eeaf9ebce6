"""`judge list`"""

import contextlib
import json
import sys
from argparse import ArgumentParser, Namespace

import msgspec

from judge.authoring.listing import Entry, entry
from judge.authoring.selection import select
from judge.cli import options
from judge.files.text import spelt_out
from judge.messages import number, phrase, terminal_language


def add_arguments(parser: ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text", help="help.format")
    options.add_course(parser)


def run(arguments: Namespace) -> int:
    with contextlib.redirect_stdout(sys.stderr):  # a properties.py may print
        entries = [*map(entry, select(arguments.exercises, arguments.course, may_be_empty=True))]
    if arguments.format == "json":
        listing = {"schema_version": 1, "exercises": msgspec.to_builtins(entries)}
        print(json.dumps(listing, indent=2))
    else:
        _print_table(entries)
    errors = dict.fromkeys(each.error for each in entries if each.error)
    for error in errors:
        print(f"judge: {spelt_out(error)}", file=sys.stderr)
    return 2 if errors else 0


def _print_table(entries: list[Entry]) -> None:
    headings = tuple(phrase("cli.list_headings").split("|"))
    rows = [headings, *map(_cells, entries)]
    widths = [max(len(row[column]) for row in rows) for column in range(5)]
    for name, *numbers, title in rows:
        aligned = (cell.rjust(width) for cell, width in zip(numbers, widths[1:], strict=True))
        print(spelt_out("  ".join([name.ljust(widths[0]), *aligned, title])))


def _cells(each: Entry) -> tuple[str, ...]:
    if each.error:
        return each.name, "", "", "", "", phrase("cli.list_broken")
    points = number(each.max_score, terminal_language())
    counts = (each.cases, each.properties, each.samples)
    return each.name, points, *map(str, counts), " ".join(each.title.split())
