"""What to tell, and in which order. The page and the terminal tell the same story."""

from msgspec import Struct

from judge.model.result import (
    CaseResult,
    Error,
    Failure,
    GroupResult,
    Message,
    Place,
    Problem,
    Repair,
    Result,
    Shown,
)

_WITHOUT_CODE = {
    "problem.empty": "empty_file",
    "problem.empty_notebook": "empty_file",
    "problem.too_large": "file_too_large",
    "problem.broken_notebook": "damaged_file",
    "project.unreadable": "damaged_file",
    "project.missing": "missing_file",
    "project.twice": "unclear_files",
    "project.which_file": "unclear_files",
    "project.which_notebook": "unclear_files",
    "project.too_large": "file_too_large",
    "project.too_many_files": "file_too_large",
    "project.too_much": "file_too_large",
    "project.too_deep": "file_too_large",
}
_HIDDEN_ADVICE = {
    "time_limit": "report.only_hidden_time",
    "memory_limit": "report.only_hidden_memory",
    "output_limit": "report.only_hidden_output",
}


class FailedCase(Struct, frozen=True):
    """A failed case, with its place in the result."""

    group: GroupResult
    case: CaseResult
    position: int
    failure: Failure


def badge(result: Result) -> str:
    """The status as people read it: a Word file or an empty one is no compile error to them."""
    if result.status != "compile_error" or result.submission.source or not result.problem:
        return result.status
    return _WITHOUT_CODE.get(result.problem.message.key, "no_code")


def faulty_lines(result: Result) -> tuple[int, ...]:
    """The lines to look at first: those that a repair changes, or else the one that failed."""
    line = None
    if result.problem:
        line = result.problem.line
    elif found := causes(result):
        failure = found[0].failure
        if failure.faulty_lines:
            return failure.faulty_lines
        line = failure.line
    return (line,) if line else ()


def failed(result: Result) -> list[FailedCase]:
    return [
        FailedCase(group, case, position, case.failure)
        for group in result.groups
        for position, case in enumerate(group.cases, 1)
        if case.failure
    ]


def causes(result: Result) -> list[FailedCase]:
    """For each cause its smallest failure; the one to fix first comes first."""
    cases = failed(result)
    if not cases:
        return []
    from judge.feedback.urgency import Failed, one_per_cause

    order = {id(group): index for index, group in enumerate(result.groups)}
    entries = [
        Failed(
            index,
            each.failure,
            each.case.hidden,
            order[id(each.group)],
            each.group.is_example,
            bool(each.case.generated),
        )
        for index, each in enumerate(cases)
    ]
    return [cases[index] for index in one_per_cause(entries)]


class Advice(Struct, frozen=True):
    lead: Message
    """The one sentence that names the cause, or else what went wrong."""
    further: list[Message]
    explanation: Message | None
    """Of Python's error, to stand beside it."""


def advice(part: Failure | Problem) -> Advice:
    explanation = next((hint for hint in part.hints if hint.key.startswith("error.")), None)
    hints = [hint for hint in part.hints if hint is not explanation]
    if isinstance(part, Problem):
        return Advice(part.message, hints, explanation)
    if part.follows:
        hints.append(Message("report.follows", {"name": part.subject, "other": part.follows}))
    vague = ("hint.author", "report.follows", "difference.returned_at")
    if not hints or hints[0].key in vague:
        hints.insert(0, _what_happened(part))
    if part.repair:
        is_certain = hints[0].key.startswith(("hint.", "limit."))
        hints.insert(1 if is_certain else 0, _where_the_fault_is(part.faulty_lines, part.repair))
    return Advice(hints[0], hints[1:], explanation)


def _where_the_fault_is(lines: tuple[int, ...], repair: Repair) -> Message:
    number = {1: "one", 2: "two"}.get(len(lines), "more")
    reach = "all" if repair.complete else "this"
    fields = {"line": str(lines[0]), "last_line": str(lines[-1]), "count": str(len(lines) - 1)}
    return Message(f"repair.{number}_for_{reach}", fields)


def _what_happened(failure: Failure) -> Message:
    if failure.error and failure.line:
        return Message("report.raised_at", {"name": failure.error.type, "line": str(failure.line)})
    if failure.error:
        return Message("report.raised", {"name": failure.error.type})
    if failure.channel == "picture":
        return Message("picture.other_drawing")
    if failure.channel == "file":
        return Message("report.wrong_file", {"name": failure.file})
    if failure.channel in ("stdout", "stderr"):
        return Message("report.wrong_output")
    not_assignments = [s for s in failure.transcript if "=" not in s.code.partition("(")[0]]
    if len(not_assignments) > 1:
        return Message("report.wrong_after_steps")
    if failure.subject and not failure.subject.startswith("__"):
        return Message("report.wrong_return", {"name": failure.subject})
    return Message("report.wrong_value")


def is_in_words_only(failure: Failure) -> bool:
    """A student's own tests have no transcript, and no two sides."""
    return failure.channel == "test" and not failure.transcript[-1].code


def has_sides(failure: Failure) -> bool:
    """A dialogue, a plot and a picture speak for themselves."""
    if failure.channel in ("dialogue", "work", "picture"):
        return False
    return failure.expected.kind != "nothing" or not failure.transcript[-1].terminal


def false_alarm(result: Result) -> bool:
    """Whether a student's tests fail on a correct solution, so that nothing else was run."""
    return any(
        is_in_words_only(each.failure) and not each.group.max_score for each in failed(result)
    )


def error_line(error: Error) -> str:
    """As the last line of Python's traceback."""
    return f"{error.type}: {error.message}".removesuffix(": ")


def side_labels(failure: Failure) -> tuple[str, str]:
    """The keys of the words for the expected and the actual side."""
    if failure.channel == "argument":
        return "report.argument_before", "report.argument_after"
    expected, actual = failure.expected, failure.actual
    if failure.channel == "return" and (expected.kind, actual.kind) == ("text", "value"):
        return "report.expected", "report.returned"
    if failure.channel == "return" and expected.type == "None" and failure.transcript[-1].output:
        return "report.expected_return", "report.returned"  # beside output that is expected too
    return "report.expected", "report.actual"


def absence(failure: Failure, shown: Shown) -> str:
    """The key of the words for a side that has no text."""
    if failure.channel == "limit" and shown is failure.actual:
        return "report.stopped"
    if failure.channel == "test" and not failure.error and shown is failure.actual:
        return "suite.does_not_pass"
    if failure.channel == "test":
        return "suite.should_pass"
    if shown.kind == "picture":
        return "picture.any"
    if shown.kind == "text":
        return "report.empty_text"
    return "report.nothing"


def pointed_at(part: Failure | Problem) -> list[int]:
    """The lines that its hints speak of."""
    lines = (hint.fields.get("line", "") for hint in part.hints)
    return list(dict.fromkeys(int(line) for line in lines if line.isdecimal()))


def folded(traceback: tuple[Place, ...]) -> list[Place | None]:
    """Each line once. None stands for the calls that repeat it."""
    inner = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>", "<lambda>")
    own = {place.line for place in traceback if place.function not in inner}
    traceback = tuple(p for p in traceback if p.function not in inner or p.line not in own)
    places: list[Place | None] = []
    for place in traceback[:-1]:
        if place not in places:
            places.append(place)
        elif None not in places:
            places.append(None)
    if traceback and not (None in places and traceback[-1] in places[-2:]):
        places.append(traceback[-1])
    return places


def only_hidden_fail(result: Result) -> bool:
    wrong = [case for case in result.cases if case.status not in ("correct", "not_run")]
    return bool(wrong) and all(case.hidden or fails_on_hidden_input(case) for case in wrong)


def fails_on_hidden_input(case: CaseResult) -> bool:
    """A visible property with no failure to show but that of a hidden case."""
    failed = case.status not in ("correct", "not_run")
    return failed and bool(case.generated) and not case.hidden and not case.failure


def hidden_advice(result: Result) -> str:
    """Its key. It goes by the status of the whole result, which a student sees anyway."""
    return _HIDDEN_ADVICE.get(result.status, "report.only_hidden")


def tally(result: Result) -> Message:
    statuses = [case.status for case in result.cases]
    counts = {"passed": str(statuses.count("correct")), "count": str(len(statuses))}
    if result.status != "correct":
        return Message("report.passed", counts)
    return Message("report.all_passed" if len(statuses) > 1 else "report.one_passed", counts)
