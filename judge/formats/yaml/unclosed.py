"""Finding the quote or bracket that was left open: a parser trips over it only lines later."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

import yaml

from judge.messages import phrase

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CLOSERS = {"[": "]", "{": "}"}
_KEY_OR_ITEM = re.compile(r" *(- |[\w.]+:( |$))")

Place = tuple[int, int]
"""A line and a column, both from zero."""


def unclosed(text: str, error: yaml.MarkedYAMLError) -> tuple[int, str] | None:
    """The line of the sign that explains this error, and what to do about it."""
    if error.problem_mark is None or "nesting depth" in (error.problem or ""):
        return None
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text.removeprefix("\ufeff"))
    problem = _place(error.problem_mark)
    tokens = list(takewhile(lambda token: _place(token.start_mark) < problem, _tokens(text)))
    if place := _open_quote(lines, tokens, error):
        key = "yaml.open_quote"
    elif place := _open_bracket(lines, tokens):
        key = "yaml.open_bracket"
    else:
        return None
    line, column = place
    sign = lines[line][column]
    return line + 1, phrase(key, sign=sign, column=column + 1, closer=_CLOSERS.get(sign, sign))


def _tokens(text: str) -> Iterator[Any]:
    with suppress(yaml.YAMLError):
        yield from yaml.scan(text, LOADER)


def _place(mark: Any) -> Place:
    return mark.line, mark.column


def _open_quote(lines: list[str], tokens: list[Any], error: yaml.MarkedYAMLError) -> Place | None:
    """It runs on to the end of the file, or up to the quote that opens a later text."""
    problem_line, _ = _place(error.problem_mark)
    starts = [
        _place(token.start_mark)
        for token in tokens
        if getattr(token, "style", "") in ("'", '"') and token.end_mark.line == problem_line
    ]
    if "quoted scalar" in (error.context or ""):
        starts.append(_place(error.context_mark))
    for line, column in starts:
        if any(map(_KEY_OR_ITEM.match, lines[line + 1 : problem_line + 1])):
            return line, column
    if starts and re.search("end of stream|document", error.problem or ""):
        return starts[-1]
    return None


def _open_bracket(lines: list[str], tokens: list[Any]) -> Place | None:
    opened: list[Place] = []
    for token in tokens:
        if isinstance(token, yaml.FlowSequenceStartToken | yaml.FlowMappingStartToken):
            opened.append(_place(token.start_mark))
        elif opened and isinstance(token, yaml.FlowSequenceEndToken | yaml.FlowMappingEndToken):
            opened.pop()
    for line, column in reversed(opened):
        rest = "".join(lines[line:])[column:]
        # With as many of each, the bracket is closed past the error, which has another cause.
        if rest.count(rest[0]) > rest.count(_CLOSERS[rest[0]]):
            return line, column
    return None
