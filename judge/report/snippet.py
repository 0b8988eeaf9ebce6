"""A transcript as something to run: a command, or lines to paste below the student's code."""

import ast
import shlex
from textwrap import indent

from judge.model.result import Failure, TranscriptStep
from judge.model.transcript import TRACEBACK
from judge.model.values import CUT_MARK


def command(step: TranscriptStep, file: str) -> str:
    plain = file.endswith(".py") and file.isprintable() and not file.startswith("-")
    return shlex.join(["python", file if plain else "oplossing.py", *step.arguments])


def script(failure: Failure) -> str | None:
    """It shows the last step's answer. None for a program, which the command already runs."""
    steps, last = failure.transcript, failure.transcript[-1]
    if not all(step.code and not step.code.endswith(CUT_MARK) for step in steps):
        return None
    lines = []
    for step in steps:
        lines += [_writes(name, text) for name, text in step.files.items()]
        if step.stdin:
            lines.append(f"import io, sys; sys.stdin = io.StringIO({step.stdin!r})")
        if step is last:
            lines.append(_showing(step.code, failure))
        elif TRACEBACK in step.output:
            lines.append(f"try:\n{indent(step.code, '    ')}\nexcept Exception as e:\n    print(e)")
        else:
            lines.append(step.code)
    return "\n".join(lines)


def _writes(name: str, text: str) -> str:
    return f"with open({name!r}, 'w', encoding='utf-8') as f:\n    f.write({text!r})"


def _showing(code: str, failure: Failure) -> str:
    if code.startswith("print(") or failure.channel in ("stdout", "stderr", "file"):
        return code
    try:
        last = ast.parse(code).body[-1]
    except (SyntaxError, IndexError):
        return code
    expression = ast.get_source_segment(code, last)
    if not isinstance(last, ast.Expr) or not expression or not code.endswith(expression):
        return code
    inner = f"({expression})" if isinstance(last.value, ast.Tuple) else expression
    return f"{code.removesuffix(expression)}print(repr({inner}))"
