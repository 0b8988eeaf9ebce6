"""Explaining a whole test that fails: a teacher's under pytest, or a student's on some version."""

import ast
import builtins
import re

from msgspec.structs import replace

from judge.feedback.excerpts import around_difference
from judge.feedback.hints.clues import author_hint, hint
from judge.feedback.sides import NOTHING, without_addresses
from judge.model.observations import Observation
from judge.model.outcomes import CaseOutcome
from judge.model.program import Program
from judge.model.result import Failure, Message, Shown, TranscriptStep
from judge.model.scenarios import Step
from judge.model.values import NONE, Value, shorten, show, value_of
from judge.source.parsing import parse_if_small
from judge.source.trees import find, spans

_WHERE = re.compile(r"\n(\d{1,7}) (\w{1,60})\n\Z")
_MAX_ERROR = 2000


def of_pytest(failure: Failure, step: Step, seen: Observation) -> Failure:
    """An exception in the student's code keeps its hints. Else pytest's own words are shown."""
    failure = replace(
        failure, transcript=(TranscriptStep(step.code),), expected=NOTHING, subject="", workdir=()
    )
    if seen.stopped or seen.raised:
        return replace(failure, channel="test")
    tally = seen.value.by_name() if seen.value else {}
    texts = {key: part.text for key, part in tally.items()}
    error = shorten(without_addresses(texts.get("error", "")), _MAX_ERROR)
    expected = actual = NOTHING
    if error:
        actual = Shown("exception", error)
    statement = _statement_at(step, texts.get("line", ""))
    if sides := _two_sides(statement, tally.get("sides", NONE)):
        expected, actual = around_difference(*sides)
    return replace(
        failure,
        channel="test",
        expected=expected,
        actual=actual,
        hints=(_why_pytest_fails(texts, statement),),
        cause=error.partition("\n")[0][:200] or "not passed",
    )


def _statement_at(step: Step, line: str) -> ast.stmt | None:
    """The innermost one of the test. `line` counts from the top of its file, and may be forged."""
    if not line.isdecimal() or len(line) > 7:
        return None
    statements = find(parse_if_small(step.code), ast.stmt)
    return next((s for s in reversed(statements) if spans(s, int(line) - step.line + 1)), None)


def _two_sides(statement: ast.stmt | None, sides: Value) -> tuple[Shown, Shown] | None:
    """Expected and actual, for `assert … == literal`."""
    match statement:
        case ast.Assert(ast.Compare(_, [ast.Eq()], [right])) if len(sides.items) == 2:
            try:
                expected, actual = value_of(ast.literal_eval(right)), sides.items[0]
            except (ValueError, TypeError):
                return None
            if expected.kind == actual.kind == "str" and "\n" in expected.text:
                return Shown("text", expected.text), Shown("text", actual.text)
            return _shown(expected), _shown(actual)
    return None


def _shown(value: Value) -> Shown:
    return Shown("value", without_addresses(show(value)), value.type_name[:100])


def _why_pytest_fails(tally: dict[str, str], statement: ast.stmt | None) -> Message:
    if "error" not in tally and tally.get("fair") == "False":
        return Message("suite.tampered")
    if "error" not in tally:
        return Message("suite.wildcard" if tally.get("wildcard") == "True" else "suite.not_passed")
    if missing := re.match(r"ImportError: cannot import name '(\w+)'", tally["error"]):
        return hint("suite.missing_name", name=missing[1])
    if statement:
        code = ast.unparse(statement).partition("\n")[0]
        return hint("suite.fails_at", name=tally.get("test", ""), code=code)
    return hint("suite.fails", name=tally.get("test", ""))


def of_student_tests(outcome: CaseOutcome, program: Program) -> Failure:
    """The guest held a version of the solution, so none of its text may reach the student."""
    assert outcome.scenario and outcome.mismatch
    seen, returns = outcome.mismatch.seen, outcome.scenario.steps[0].expect.returns
    if seen.stopped or outcome.hit_total_time:
        hints = [Message("suite.stopped")]
    elif seen.value == value_of("peeked"):
        hints = [Message("suite.peeked")]
    elif returns and returns.options == (value_of("passed"),):
        hints = _false_alarm(seen, program.source)
    else:
        hints = [Message("suite.missed")]
        if outcome.case.hint:
            hints.append(author_hint(outcome.case.hint))
    return Failure(
        transcript=(TranscriptStep(""),),
        channel="test",
        expected=NOTHING,
        actual=NOTHING,
        hints=tuple(hints),
        cause=f"version {outcome.group}",
    )


def _false_alarm(seen: Observation, source: str) -> list[Message]:
    where = _WHERE.search(seen.stderr)
    if not where or not 0 < int(where[1]) <= source.count("\n") + 1:
        return [Message("suite.false_alarm")]
    line, error = int(where[1]), where[2]
    hints = [hint("suite.false_alarm_at", line=line)]
    for function in find(parse_if_small(source), ast.FunctionDef):
        if spans(function, line):
            hints = [hint("suite.false_alarm_in", name=function.name, line=line)]
    if error in ("ImportError", "ModuleNotFoundError"):
        hints.append(Message("suite.check_import"))
    elif error != "AssertionError" and hasattr(builtins, error):
        hints.append(hint("suite.raises_there", name=error))
    else:
        hints.append(Message("suite.check_expectation"))
    return hints
