"""What the text under a prompt asks for, by the rules of the older judge's doctest mode."""

import ast
import re

from msgspec.structs import replace

from judge.course import transcripts
from judge.course.cases import CHECKS
from judge.course.dodona.pythia_language import Translation
from judge.course.dodona.pythia_processors import Judging
from judge.course.dodona.pythia_transcript import Example
from judge.course.dodona.suite import NOTHING_WRITTEN
from judge.course.strict_yaml import literal
from judge.model.expectations import Check, Expect, Raises, Returns, TextRules, Tolerance, Writes
from judge.model.scenarios import Step
from judge.model.transcript import TRACEBACK
from judge.model.values import NONE, Value, value_of

_NO_LITERALS = {"inf": "1e999", "-inf": "-1e999"}


def expecting(
    step: Step, example: Example, channels: set[str], judging: Judging, words: Translation
) -> Step:
    """`channels` holds STDOUT, RETURN or both."""
    want = example.want
    if "ELLIPSIS" in example.flags and "..." in want and TRACEBACK not in want:
        raise example.error("the flag ELLIPSIS is not supported. Write the output in full.")
    printed, is_raised, traceback = want.partition(f"{TRACEBACK}\n")
    if is_raised:
        stdout = _printed(words.text(printed), example) if printed else None
        return replace(
            step, expect=Expect(raises=_raises(words.text(traceback), example), stdout=stdout)
        )
    if "REPR" in example.flags:
        text = words.text(want).removesuffix("\n")
        return replace(step, mode="repr", expect=Expect(Returns((Value("object", text),))))
    printed, answer = "", want
    if channels == {"STDOUT"}:
        printed, answer = want, ""
    elif "STDOUT" in channels:
        *lines, answer = want.splitlines(keepends=True) or [""]
        printed = "".join(lines)
    step = replace(step, expect=Expect(stdout=_printed(words.text(printed), example)))
    if not isinstance(ast.parse(step.code).body[-1], ast.Expr):
        if answer.strip() not in ("", "None"):
            raise example.error(
                "a statement returns nothing. Add `# doctest: +STDOUT` if it prints."
            )
        return step
    return _returning(step, answer, judging, words)


def _printed(text: str, example: Example) -> Writes:
    if not text:
        return NOTHING_WRITTEN
    loose = "NORMALIZE_WHITESPACE" in example.flags
    return Writes((text,), TextRules("collapse" if loose else "end"))


def _raises(traceback: str, example: Example) -> Raises:
    lines = [line for line in traceback.splitlines() if not re.match(r"\s|\.\.\.$", line)]
    if not lines:
        raise example.error("this traceback names no exception. End it with `Type: message`.")
    raises = transcripts.raises("\n".join(lines))
    message = None if "IGNORE_EXCEPTION_DETAIL" in example.flags else raises.message or ""
    return Raises(raises.type, message, exact_type=True)


def _returning(step: Step, written: str, judging: Judging, words: Translation) -> Step:
    code = words.code(written).strip() or "None"
    is_literal, thing = literal(_NO_LITERALS.get(code, code))
    runs, check, value = "", None, value_of(thing)
    if code == "nan":
        value = value_of(float(code))
    elif not is_literal and _is_expression(code):
        value, check = Value("object", code), Check(CHECKS, "actual")
        runs = _around(step.code, _EQUALS.replace("EXPECTED", code))
    elif not is_literal:  # text of several lines is written without quotes
        text = words.text(written)
        value = value_of(text.removesuffix("\n"))
    options = (value,) if is_literal or check or code == "nan" else (value, value_of(text))
    if judging.construction:
        runs = _around(
            step.code,
            "[VALUE]" if not judging.repeats else _REPEATED.replace("COUNT", str(judging.repeats)),
        )
        expected = "expected" if is_literal else f"eval({code!r})"
        arguments = f"{judging.definition!r}, {judging.construction!r}, {expected}, actual"
        check = Check(CHECKS, f"output_processor({arguments}, {words.replacements!r})")
    returns = Returns(options, tolerance=Tolerance(0.0, 10.0**-judging.precision), check=check)
    if value == NONE and not check:
        returns = Returns((NONE,))
    return replace(step, runs=runs, expect=replace(step.expect, returns=returns))


# An answer made of the student's own classes can only be compared where those classes are.
_EQUALS = (
    "(lambda got, wanted: {'correct': got.__class__ is wanted.__class__ and bool(got == wanted),"
    " 'actual': f'{got!r}'})(VALUE, (EXPECTED\n))"
)
_REPEATED = "[VALUE for _ in [None] * (1 + COUNT)]"


def _around(code: str, template: str) -> str:
    """The code, with its last expression in the place of the first VALUE."""
    *before, last = map(ast.unparse, ast.parse(code).body)
    return "\n".join([*before, template.replace("VALUE", f"({last})", 1)])


def _is_expression(text: str) -> bool:
    try:
        ast.parse(text, mode="eval")
    except (SyntaxError, ValueError):
        return False
    return True
