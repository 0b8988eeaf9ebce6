"""What the code of a group of students does, in one sentence that holds for each of them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judge.classroom.results.mistakes import Mistake
from judge.messages import Translator
from judge.model.result import Failure, Problem, Shown
from judge.model.values import shorten

_MAX_VALUE = 60


def headline(mistakes: Sequence[Mistake], say: Translator) -> str:
    """The most precise sentence that was seen to be true of every one of them."""
    first, *others = (list(_sentences(mistake, say)) for mistake in mistakes)
    shared = set(first).intersection(*others)
    return next(sentence for sentence in first if sentence in shared)


def _sentences(mistake: Mistake, say: Translator) -> Iterator[str]:
    """From precise to vague."""
    if mistake.problem:
        yield from _about_problem(mistake.problem, say)
    if mistake.failure:
        for code in _names_for_code(mistake.failure, say):
            yield from _about_failure(mistake.failure, mistake.status, code, say)
        for code in _names_for_code(mistake.failure, say):
            yield say("classroom.does_fail", code=code)
    yield say("classroom.does_fail", code=say("classroom.the_code"))


def _about_problem(problem: Problem, say: Translator) -> Iterator[str]:
    if problem.message.key in ("problem.rules", "deduction.rules"):
        yield say("classroom.breaks_rule")
    elif problem.error:
        yield f"{say('classroom.does_not_load')} (`{_brief(problem.error.type)}`)"
    else:
        yield say("classroom.cannot_run")


def _names_for_code(failure: Failure, say: Translator) -> Iterator[str]:
    step = failure.transcript[-1]
    if step.code:
        yield f"`{_brief(step.code)}`"
        yield f"`{_brief(failure.subject)}`" if failure.subject else say("classroom.the_code")
        return
    if step.stdin and _is_one_short_line(step.stdin):
        yield say("classroom.program_with_input", input=_brief(step.stdin))
    yield say("classroom.program")


def _about_failure(failure: Failure, status: str, code: str, say: Translator) -> Iterator[str]:
    failure = _down_to_its_wrong_line(failure)
    kind = _kind_of_failure(failure, status)
    actual, expected = _brief(failure.actual.text), _brief(failure.expected.text)
    yield say(f"classroom.does_{kind}", code=code, actual=actual, expected=expected)
    if kind == "raises" and failure.error:
        yield say("classroom.does_raises", code=code, actual=_brief(failure.error.type))
    elif kind == "return":
        yield say("classroom.does_other_value", code=code)
    elif kind == "prints":
        yield say("classroom.does_stdout", code=code)


def _down_to_its_wrong_line(failure: Failure) -> Failure:
    """Output of several lines can be quoted too, if only one of them differs."""
    actual, expected = (side.text.splitlines() for side in (failure.actual, failure.expected))
    if failure.channel != "stdout" or len(actual) != len(expected):
        return failure
    differing = [pair for pair in zip(actual, expected, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return failure
    [(wrong, right)] = differing
    if "⟪" in wrong + right:  # a mark for what was left out, which nobody printed
        return failure
    return replace(
        failure,
        actual=replace(failure.actual, text=wrong),
        expected=replace(failure.expected, text=right),
    )


def _kind_of_failure(failure: Failure, status: str) -> str:
    """The end of its message's key, after `classroom.does_`."""
    actual, expected = failure.actual, failure.expected
    if failure.channel == "limit":
        return "crash" if status == "runtime_error" else status
    if failure.channel in ("exception", "load"):
        if actual.kind != "exception":
            return "not_raise"
        return "raise_another" if expected.kind == "exception" else "raises"
    if failure.channel == "return" and not _can_be_quoted(actual, expected, "value"):
        return "other_value"
    if failure.channel == "stdout" and _can_be_quoted(actual, expected, "text"):
        return "prints"
    if failure.channel in ("test", "dialogue", "work"):
        return "fail"
    return failure.channel


def _can_be_quoted(actual: Shown, expected: Shown, kind: str) -> bool:
    fit = all(side.kind == kind and _is_one_short_line(side.text) for side in (actual, expected))
    return fit and _brief(actual.text) != _brief(expected.text)


def _is_one_short_line(text: str) -> bool:
    return 0 < len(text.strip()) <= _MAX_VALUE and "\n" not in text.strip()


def _brief(text: str) -> str:
    return shorten(" ".join(text.replace("`", "'").split()), 70)
