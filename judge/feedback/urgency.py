"""Which failures tell a submission's causes, and which of them opens the report."""

from collections.abc import Sequence

from msgspec import Struct

from judge.model.result import Failure


class Failed(Struct, frozen=True):
    index: int
    """The caller's own number for it."""
    failure: Failure
    hidden: bool
    group: int
    is_example: bool
    is_generated: bool


def one_per_cause(failed: Sequence[Failed]) -> list[int]:
    """For each cause the index of its smallest failure; the one to fix first comes first.

    One bug fails many cases, and a beginner can work on only one thing at a time. So failures
    that probably share a cause are told once, by the case that is easiest to follow. A cause that
    a student can see comes before a hidden one, and a faulty function before those that call it.
    After that the author's order decides: the groups build on each other, except for the
    example, which runs through all of them and so comes last.
    """
    by_cause: dict[object, list[Failed]] = {}
    for each in failed:
        by_cause.setdefault(each.failure.cause or each.index, []).append(each)
    in_order = sorted(by_cause.values(), key=_urgency)
    return [min(_without_misleading_hints(alike), key=_effort).index for alike in in_order]


def _urgency(alike: list[Failed]) -> tuple[object, ...]:
    hidden, follows, *_, size = min(map(_effort, alike))
    return hidden, follows, min((each.is_example, each.group) for each in alike), size


def _without_misleading_hints(alike: list[Failed]) -> list[Failed]:
    """An author's hint is about what its test adds: it misleads if an earlier one fails too."""
    for earliest in alike:
        if not earliest.is_example and not earliest.hidden:
            fitting = _author_hints(earliest)
            return [each for each in alike if _author_hints(each) <= fitting]
    return alike


def _author_hints(each: Failed) -> set[str]:
    return {hint.fields["text"] for hint in each.failure.hints if hint.key == "hint.author"}


def _effort(each: Failed) -> tuple[bool, bool, bool, bool, int]:
    """How hard a failure is to learn from, as a key to sort by."""
    failure = each.failure
    size = failure.size + len(failure.expected.text) + len(failure.actual.text) // 10
    if failure.channel == "picture" and each.is_generated:
        size += 1000  # the smallest input gives a drawing in which there is little to see
    # Where no rule knows the cause, the author's hint is the best that there is to say.
    led_by_author = not failure.error and failure.hints and failure.hints[0].key == "hint.author"
    return each.hidden, bool(failure.follows), not failure.lines_run, not led_by_author, size
