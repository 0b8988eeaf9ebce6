"""Turning pasted `>>>` text, on its own or inside a statement, into steps."""

import doctest
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from judge.errors import ExerciseError
from judge.messages import phrase
from judge.model.expectations import Expect, Raises
from judge.model.scenarios import Step
from judge.source.parsing import parse_strictly


class _Block(Struct, frozen=True):
    code: str
    info: str
    first_line: int
    """Of its code, counted from 1."""
    span: range
    """Its lines with their fences, counted from 0."""


def transcript_steps(text: str, file: Path, first_line: int) -> list[Step]:
    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError as error:
        found = re.match(r"line (\d+) of the \w+ for <string> (.*?):", str(error))
        line = first_line + int(found[1]) - 1 if found else first_line
        if found and found[2].startswith("lacks blank"):
            raise ExerciseError.at(file, line, phrase("case.transcript_prompt")) from None
        raise ExerciseError.at(file, line, phrase("case.transcript_line")) from None
    steps = []
    for example in examples:
        line = first_line + example.lineno
        code = checked_code(example.source.rstrip("\n"), file, line)
        if example.exc_msg:
            steps.append(Step(code, Expect(raises=raises(example.exc_msg.rstrip("\n"))), line=line))
        else:
            pasted = re.sub(r"(?m)^<BLANKLINE> *$", "", example.want)
            steps.append(Step(code, ask_reference=True, pasted=pasted, line=line))
    return steps


def statement_steps(markdown: str, file: Path) -> list[Step]:
    """All code blocks with a prompt make one scenario, except those marked `no-test`."""
    if ">>>" not in markdown:
        return []
    steps = []
    for block in _code_blocks(markdown):
        if "no-test" not in block.info:
            steps += transcript_steps(block.code, file, block.first_line)
    return steps


def lines_in_code(markdown: str) -> set[int]:
    """The lines on which an example is found, counted from 0."""
    return {number for block in _code_blocks(markdown) for number in block.span}


def _code_blocks(markdown: str) -> Iterator[_Block]:
    from markdown_it import MarkdownIt

    for token in MarkdownIt().parse(markdown):
        if token.type in ("fence", "code_block") and token.map:
            first_line = token.map[0] + (2 if token.type == "fence" else 1)
            yield _Block(token.content, token.info, first_line, range(*token.map))


def raises(last_line: str) -> Raises:
    """From `ValueError: message`. Without a message, any will do."""
    name, colon, message = last_line.partition(":")
    return Raises(name.strip().rpartition(".")[2], message.removeprefix(" ") if colon else None)


def checked_code(code: str, file: Path, line: int) -> str:
    try:
        parse_strictly(code)
    except SyntaxError as error:
        line += (error.lineno or 1) - 1
        raise ExerciseError.at(file, line, phrase("file.invalid_python", error=error.msg)) from None
    except (ValueError, RecursionError, MemoryError):
        raise ExerciseError.at(file, line, phrase("case.unreadable_code")) from None
    return str(code)
