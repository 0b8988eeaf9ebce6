"""What a submission got wrong, in a form that is equal for those that go wrong alike."""

import hashlib
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.model.program import Part
from judge.model.result import Failure, Problem, Repair, Result
from judge.report import story

_MAX_MISTAKES = 5


class Mistake(Struct, frozen=True, omit_defaults=True):
    """The smallest failure of one function or program, or a problem with the whole file."""

    behaviour: str
    """Equal for submissions that go wrong in the same way."""
    status: str
    group: int = -1
    case: int = -1
    failure: Failure | None = None
    problem: Problem | None = None
    parts: tuple[Part, ...] = ()
    """Of a project or a notebook, to tell where its lines are."""
    failing: str = ""
    """Equal for submissions that fail the same scenarios, whatever they answer there."""

    @property
    def repair(self) -> Repair | None:
        return self.failure.repair if self.failure else None

    @property
    def size(self) -> int:
        return self.failure.size if self.failure else 0


def mistakes_in(result: Result) -> Iterator[Mistake]:
    if result.status in ("correct", "internal_error"):
        return
    parts = result.submission.parts
    if problem := result.problem:
        error = problem.error.type if problem.error else ""
        hint = problem.hints[0].key if problem.hints else ""
        yield Mistake(
            _digest(problem.message.key, error, hint), result.status, problem=problem, parts=parts
        )
    for cases in _by_subject(result)[:_MAX_MISTAKES]:
        yield _mistake(cases, result)


def _by_subject(result: Result) -> list[list[story.FailedCase]]:
    """In the author's order. Causes are no help here: they depend on how the code is written.

    The statement's example is left out where it can be, since it runs through all functions.
    """
    failed = story.failed(result)
    subjects: dict[str, list[story.FailedCase]] = {}
    for each in [each for each in failed if not each.group.is_example] or failed:
        subjects.setdefault(each.failure.subject, []).append(each)
    own = [cases for cases in subjects.values() if not any(c.failure.follows for c in cases)]
    return own or list(subjects.values())


def _mistake(cases: list[story.FailedCase], result: Result) -> Mistake:
    numbers = {id(group): number for number, group in enumerate(result.groups)}
    failing, answers = [], []
    for each in cases:
        seen = each.failure.behaviour
        failing.append((numbers[id(each.group)], each.position, seen and seen.failing))
        answers.append((each.case.status, seen.answers if seen else _symptom(each.failure)))
    # A case without a name says least about the mistake, so it speaks for it last.
    shown = min(cases, key=lambda c: (c.case.hidden or not c.case.name, c.failure.size))
    return Mistake(
        behaviour=_digest(failing, answers),
        status=shown.case.status,
        group=numbers[id(shown.group)],
        case=shown.position - 1,
        failure=replace(shown.failure, lines_run=(), trace=(), behaviour=None),
        parts=result.submission.parts,
        failing=_digest(failing),
    )


def _symptom(failure: Failure) -> tuple[object, ...]:
    """For a failure without a `behaviour`: what went wrong, without one student's names."""
    expected, actual = failure.expected, failure.actual
    # Hints about how two texts differ describe behaviour. Others describe one student's code.
    about_text = expected.kind == actual.kind != "value" or expected.type == actual.type == "str"
    return (
        failure.subject,
        failure.channel,
        expected.kind,
        actual.kind,
        actual.text if actual.type == "bool" else actual.type,
        failure.error and failure.error.type,
        about_text and failure.hints and failure.hints[0].key,
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:16]
