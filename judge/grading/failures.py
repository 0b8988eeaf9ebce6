"""Putting a failure in words that a report can show: plain text, of bounded size."""

from judge.grading.busy import busy_line
from judge.grading.evidence import Evidence
from judge.model.expectations import Returns, Writes
from judge.model.mismatch import Mismatch
from judge.model.observations import Observation, Raised, Run
from judge.model.result import Error, Failure, Message, Place, Problem, Shown, TranscriptStep
from judge.model.scenarios import Case, Step
from judge.model.transcript import exception_line, expected_display
from judge.model.values import Value, shorten, show

MAX_TEXT = 4000
NOTHING = Shown("nothing")


def failure_of(case: Case, evidence: Evidence, source: str) -> Failure:
    mismatch, steps = evidence.mismatch, evidence.scenario.steps
    seen, step = mismatch.seen, steps[-1]
    expected, actual = _sides(step, mismatch)
    runs = (evidence.alone.load, *evidence.alone.steps) if evidence.alone else ()
    hints = [
        Message("hint.author", {"text": text}) for text in (mismatch.message, case.hint) if text
    ]
    if evidence.depends_on_others:
        hints.append(Message("hint.depends_on_others"))
    return Failure(
        transcript=tuple(_transcript_step(each) for each in steps if each.shown or each is step),
        channel=mismatch.channel,
        expected=expected,
        actual=actual,
        alternatives=_alternatives(step, mismatch),
        file=mismatch.file,
        error=error_of(seen.raised) if mismatch.channel in ("exception", "load") else None,
        line=_line(seen, source) if mismatch.channel in ("exception", "load", "limit") else None,
        lines_run=tuple(sorted({line for run in runs[1:] for line in run.lines[:100_000]})),
        hints=tuple(hints),
    )


def load_problem(run: Run, source: str) -> Problem:
    load = run.load
    key = "problem.load" if run.compiled else "problem.syntax"
    message = Message(f"problem.load_{load.stopped}" if load.stopped else key)
    return Problem(message=message, error=error_of(load.raised), line=_line(load, source))


def error_of(raised: Raised | None) -> Error | None:
    if raised is None:
        return None
    places = tuple(Place(frame.line, frame.function[:100]) for frame in raised.frames[:30])
    return Error(raised.type[:100], shorten(raised.message, MAX_TEXT), places, raised.column)


def _line(seen: Observation, source: str) -> int | None:
    if seen.raised and seen.raised.frames:
        return seen.raised.frames[-1].line
    if seen.stopped == "crash" and seen.busy:
        return seen.busy[-1].line
    return busy_line(source, seen.busy)


def _transcript_step(step: Step) -> TranscriptStep:
    return TranscriptStep(
        shorten(step.code, 5 * MAX_TEXT),
        shorten(expected_display(step), MAX_TEXT),
        None if step.stdin is None else shorten(step.stdin, 5 * MAX_TEXT),
        step.arguments,
        {name: shorten(text, 5 * MAX_TEXT) for name, text in step.files},
    )


def _sides(step: Step, mismatch: Mismatch) -> tuple[Shown, Shown]:
    expect, seen = step.expect, mismatch.seen
    match mismatch.channel:
        case "return" if expect.returns:
            return _returns(expect.returns, step), _value(seen.value, step)
        case "stdout":
            return _writes(expect.stdout), _text(seen.stdout)
        case "stderr":
            return _writes(expect.stderr), _text(seen.stderr)
        case "file":
            written = seen.files.get(mismatch.file)
            actual = NOTHING if written is None else _text(written)
            return _writes(dict(expect.files)[mismatch.file]), actual
        case "exit_code":
            return _text(str(expect.exit_code)), _text(str(seen.exit_code or 0))
        case "argument":
            before, after = seen.changed[0]
            return _value(before), _value(after)
    return _anything_expected(step), _anything_seen(seen, step)


def _anything_expected(step: Step) -> Shown:
    expect = step.expect
    if expect.raises:
        return Shown("exception", shorten(exception_line(expect.raises), MAX_TEXT))
    if expect.stdout and (step.mode == "program" or any(expect.stdout.options)):
        return _writes(expect.stdout)
    return _returns(expect.returns, step) if expect.returns else NOTHING


def _anything_seen(seen: Observation, step: Step) -> Shown:
    if error := error_of(seen.raised):
        return Shown("exception", f"{error.type}: {error.message}".removesuffix(": "))
    if seen.stdout and (seen.value is None or seen.value.kind == "none"):
        return _text(seen.stdout)
    return _value(seen.value, step)


def _returns(returns: Returns, step: Step) -> Shown:
    if returns.check and returns.check.description:
        return Shown("description", returns.check.description)
    return _value(returns.options[0] if returns.options else None, step)


def _writes(writes: Writes | None) -> Shown:
    if writes and writes.check and writes.check.description:
        return Shown("description", writes.check.description)
    return _text(writes.options[0]) if writes and writes.options else NOTHING


def _value(value: Value | None, step: Step | None = None) -> Shown:
    if value is None:
        return NOTHING
    if step and step.mode == "print":
        return _text(value.text)
    return Shown("value", shorten(show(value), MAX_TEXT), value.type_name[:100])


def _text(text: str) -> Shown:
    return Shown("text", shorten(text, MAX_TEXT))


def _alternatives(step: Step, mismatch: Mismatch) -> tuple[str, ...]:
    expect = step.expect
    others: list[str] = []
    if mismatch.channel == "return" and expect.returns:
        others = [show(option) for option in expect.returns.options[1:6]]
    elif mismatch.channel == "stdout" and expect.stdout:
        others = list(expect.stdout.options[1:6])
    return tuple(shorten(text, MAX_TEXT) for text in others)
