"""Turning pasted `>>>` text, on its own or inside a statement, into steps."""

import doctest
import re
from pathlib import Path

from judge.model.errors import ExerciseError
from judge.model.expectations import Expect, Raises
from judge.model.parsing import parse_strictly
from judge.model.scenarios import Step


def transcript_steps(text: str, file: Path, first_line: int) -> list[Step]:
    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError as error:
        found = re.match(r"line (\d+) of the \w+ for <string> (.*?):", str(error))
        line, what = (int(found[1]) - 1, found[2]) if found else (0, "cannot be read")
        advice = "Start code with `>>> ` or `... `, and indent its output as far."
        raise ExerciseError.at(file, first_line + line, f"this line {what}. {advice}") from None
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
    from markdown_it import MarkdownIt

    steps = []
    for token in MarkdownIt().parse(markdown):
        if token.type in ("fence", "code_block") and token.map and "no-test" not in token.info:
            first_line = token.map[0] + (2 if token.type == "fence" else 1)
            steps += transcript_steps(token.content, file, first_line)
    return steps


def raises(last_line: str) -> Raises:
    """From `ValueError: message`. Without a message, any will do."""
    name, colon, message = last_line.partition(":")
    return Raises(name.strip().rpartition(".")[2], message.removeprefix(" ") if colon else None)


def checked_code(code: str, file: Path, line: int) -> str:
    try:
        parse_strictly(code)
    except SyntaxError as error:
        line += (error.lineno or 1) - 1
        raise ExerciseError.at(file, line, f"this is no valid Python: {error.msg}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise ExerciseError.at(file, line, "Python cannot read this code. Simplify it.") from None
    return str(code)
