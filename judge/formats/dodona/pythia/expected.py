"""What the text under a prompt asks for, by the rules of Pythia's doctest mode."""

import ast
import builtins
import re
from collections.abc import Callable

from msgspec.structs import replace

from judge.formats import transcripts
from judge.formats.dodona.pythia.language import Translation
from judge.formats.dodona.pythia.processors import Processing
from judge.formats.dodona.pythia.transcript import Example
from judge.formats.dodona.suite import SELF_JUDGED
from judge.formats.native.cases import CHECKS, NOTHING_WRITTEN
from judge.formats.native.writer import has_floats
from judge.formats.yaml.records import literal
from judge.messages import phrase
from judge.model.expectations import Check, Expect, Raises, Returns, TextRules, Tolerance, Writes
from judge.model.scenarios import Step
from judge.model.values import Value, value_of

# An answer made of the student's own classes can only be compared where those classes are.
_EQUALS = (
    "(lambda got, wanted: {'correct': got.__class__ is wanted.__class__ and bool(got == wanted),"
    " 'actual': f'{got!r}'})"
)
_TRACEBACK = r"Traceback \((?:most recent call|innermost) last\):[ \t]*\n"
_ECHO = "(lambda value: None if value is None else print(value))({})"


def expecting(
    step: Step, example: Example, channels: set[str], processing: Processing, words: Translation
) -> Step:
    """`channels` holds STDOUT, RETURN or both."""
    want = example.want
    printed, *traceback = re.split(_TRACEBACK, want, maxsplit=1)
    if "ELLIPSIS" in example.flags and "..." in want and not traceback:
        raise example.error(phrase("pythia.ellipsis"))
    if traceback:
        stdout = _printed(words.text(printed), example) if printed else None
        raises = _raises(words.text(traceback[0]), example)
        return replace(step, expect=Expect(raises=raises, stdout=stdout))
    if "REPR" in example.flags:
        text = words.text(want).removesuffix("\n")
        return replace(step, mode="repr", expect=Expect(Returns((Value("object", text),))))
    readings = _readings(want, channels)
    printed, answer = readings[0]
    texts = tuple(words.text(text) for text, _ in readings)
    stdout = replace(_printed(texts[0], example), options=texts)
    if processing.repeats and (printed or processing.on_stdout):
        raise example.error(phrase("pythia.execute_statement"))
    if processing.on_stdout:
        check = _processors(processing, processing.on_stdout, "'stdout', expected, [actual]", words)
        stdout = Writes(stdout.options, check=check)
    step = replace(step, expect=Expect(stdout=stdout))
    if not isinstance(ast.parse(step.code).body[-1], ast.Expr):
        if answer.strip() not in ("", "None"):
            raise example.error(phrase("pythia.statement_returns"))
        return step
    return _returning(step, [each for _, each in readings], processing, words)


def _readings(want: str, channels: set[str]) -> list[tuple[str, str]]:
    """What is printed and what is returned.

    With both, real exercises have the result on the first line, and one manual on the last.
    """
    if "STDOUT" not in channels:
        return [("", want)]
    if "RETURN" not in channels:
        return [(want, "")]
    lines = want.splitlines(keepends=True) or [""]
    first, last = ("".join(lines[1:]), lines[0]), ("".join(lines[:-1]), lines[-1])
    if lines[-1].strip() == "None":
        return [last]
    return [each for each in dict.fromkeys((first, last)) if literal(each[1])[0]] or [first]


def echoing(step: Step) -> Step:
    """What the step returns counts as printed, as it would look at the prompt."""
    if step.mode != "value" or step.runs or not step.expect.returns:
        return step
    return replace(step, runs=_around(step.code, _ECHO.format))


def _printed(text: str, example: Example) -> Writes:
    if not text:
        return NOTHING_WRITTEN
    loose = "NORMALIZE_WHITESPACE" in example.flags
    return Writes((text,), TextRules("collapse" if loose else "end"))


def _raises(traceback: str, example: Example) -> Raises:
    lines = [line for line in traceback.splitlines() if not re.match(r"\s|\.\.\.$", line)]
    if not lines:
        raise example.error(phrase("pythia.traceback"))
    raises = transcripts.raises("\n".join(lines))
    if "IGNORE_EXCEPTION_DETAIL" in example.flags:
        return Raises(raises.type, exact_type=True)
    return Raises(raises.type, raises.message or "", exact_type=True)


def _returning(step: Step, answers: list[str], processing: Processing, words: Translation) -> Step:
    """The step with what it must return.

    A literal is compared as any value is. An answer such as `Point(1, 2)` exists only in the
    student's process, so the step is rewritten to evaluate it there. For the teacher's processors,
    which run elsewhere, the step gives a list: that answer if need be, and then each of its runs.
    """
    code = words.code(answers[0]).strip() or "None"
    is_text = processing.types == "str"
    options = tuple(value for each in answers for value in _values(each, words, is_text=is_text))
    needs_scope = options[0].kind == "object"
    has_other_type = processing.types not in ("", options[0].kind)
    calls = processing.on_return
    if not calls and not needs_scope and has_other_type and answers[0].strip():
        calls = [processing.for_types]
    runs, check = "", None
    if calls:
        wanted, sides = "", "expected, actual"
        if needs_scope:
            wanted, sides = f"({code}\n), ", "actual[0], actual[1:]"
        count = 1 + processing.repeats
        runs = _around(step.code, lambda value: f"[{wanted}*[{value} for _ in [None] * {count}]]")
        check = _processors(processing, calls, f"'return', {sides}", words)
    elif needs_scope:
        runs = _around(step.code, lambda value: f"{_EQUALS}({value}, ({code}\n))")
        check = SELF_JUDGED
    returns = Returns(options, check=check)
    if has_floats(returns):
        returns = replace(returns, tolerance=Tolerance(0.0, 10.0**-processing.precision))
    return replace(step, runs=runs, expect=replace(step.expect, returns=returns))


def _processors(processing: Processing, calls: list[str], sides: str, words: Translation) -> Check:
    arguments = f"{processing.definition!r}, {calls!r}, {sides}, {words.replacements!r}"
    return Check(CHECKS, f"output_processors({arguments})")


def _values(written: str, words: Translation, *, is_text: bool) -> list[Value]:
    code = words.code(written).strip() or "None"
    is_literal, thing = literal(code)
    if isinstance(thing, str) or not (is_text and written.strip()):
        if is_literal:
            return [value_of(thing)]
        if code in ("inf", "-inf", "nan"):
            return [value_of(float(code))]
        if _is_expression(code):
            return [Value("object", code)]
    text = words.text(written)  # text may be written without quotes
    return [value_of(text.removesuffix("\n")), value_of(text)]


def _around(code: str, wrap: Callable[[str], str]) -> str:
    """The code, with its last expression wrapped."""
    *before, last = map(ast.unparse, ast.parse(code).body)
    return "\n".join([*before, wrap(f"({last})")])


def _is_expression(text: str) -> bool:
    """One that makes an object. A bare word is text, unless it is a builtin."""
    if hasattr(builtins, text):
        return True
    try:
        nodes = ast.walk(ast.parse(text, mode="eval"))
    except (SyntaxError, ValueError):
        return False
    return any(isinstance(node, ast.Call | ast.Attribute) for node in nodes)
