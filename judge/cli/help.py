"""Wording `--help`, and argparse's complaints about a command line.

Argparse has no way to give a parser a language. So this walks its private list of actions, and
recognises its sentences. One that a later Python words otherwise is shown in English.
"""

import re
from argparse import Action, ArgumentParser, HelpFormatter
from collections.abc import Iterator

from judge.messages import phrase, terminal_language, terminal_texts
from judge.messages.suggestions import suggestion

_ARGUMENT = r"argument (?P<name>\S+): "
_COMPLAINTS = {
    "usage.required": r"the following arguments are required: (?P<names>.*)",
    "usage.unrecognized": r"unrecognized arguments: (?P<words>.*)",
    "usage.needs_value": _ARGUMENT + r"expected one argument",
    "usage.takes_no_value": _ARGUMENT + r"ignored explicit argument .*",
    "usage.not_together": _ARGUMENT + r"not allowed with argument (?P<other>.*)",
    "usage.invalid_choice": _ARGUMENT
    + r"invalid choice: (?P<value>.*?)(?:, maybe .*)? \(choose .*",
    "usage.invalid_value": _ARGUMENT + r"invalid \S+ value: (?P<value>.*)",
    "usage.about": _ARGUMENT + r"(?P<complaint>.*)",
}


def help_text(parser: ArgumentParser) -> str:
    formatter = _with_usage(parser)
    formatter.add_text(parser.description and phrase(parser.description))
    for action in _with_commands(parser._actions):
        action.help = action.help and phrase(action.help).replace("%", "%%")  # argparse formats it
    positionals, optionals, *_ = parser._action_groups
    positionals.title, optionals.title = "help.arguments", "help.options"
    for group in parser._action_groups:
        formatter.start_section(group.title and phrase(group.title))
        formatter.add_arguments(group._group_actions)
        formatter.end_section()
    if kinds := _choices(parser, "--kind"):
        formatter.start_section(phrase("help.kinds"))
        formatter.add_arguments([Action([], kind, help=phrase(f"kind.{kind}")) for kind in kinds])
        formatter.end_section()
    formatter.add_text(parser.epilog and phrase(parser.epilog))
    return formatter.format_help()


def complaint(parser: ArgumentParser, message: str) -> str:
    """How the command is used, and what is wrong with this use."""
    message = _worded(parser, message)
    return f"{_with_usage(parser).format_help()}{parser.prog}: {message}\n"


def _worded(parser: ArgumentParser, message: str) -> str:
    for key, pattern in _COMPLAINTS.items():
        if not (found := re.fullmatch(pattern, message, re.DOTALL)):
            continue
        fields = found.groupdict()
        if key == "usage.invalid_choice":
            choices = _choices(parser, fields["name"])
            fields["suggestion"] = suggestion(fields["value"].strip("'"), choices)
        for field in fields.keys() & {"name", "names"}:
            fields[field] = ", ".join(map(_placeholder, fields[field].split(", ")))
        return phrase(key, **fields)
    return message


def _with_usage(parser: ArgumentParser) -> HelpFormatter:
    for action in parser._actions:
        if isinstance(action.metavar, str):
            action.metavar = _placeholder(action.metavar)
    formatter = parser._get_formatter()
    groups = parser._mutually_exclusive_groups
    formatter.add_usage(None, parser._actions, groups, prefix=f"{phrase('usage.prefix')} ")
    return formatter


def _placeholder(name: str) -> str:
    """The word in capitals that stands for a value, such as FILE."""
    return terminal_texts(terminal_language())["placeholder"].get(name, name)


def _with_commands(actions: list[Action]) -> Iterator[Action]:
    for action in actions:
        yield action
        yield from getattr(action, "_choices_actions", ())


def _choices(parser: ArgumentParser, name: str) -> list[str]:
    for action in parser._actions:
        if name in (*action.option_strings, action.metavar, action.dest):
            return list(action.choices or ())
    return []
