"""Ranking the rules, and choosing a failure's hints: at most one of each of three kinds.

- A *fact* names the cause for certain. Nothing is guessed after it.
- A *pitfall* is suspect code that ran. It may be innocent, so its wording asks.
- A *difference* only describes how the answer is wrong.
"""

import os
from collections.abc import Iterable

from msgspec import Struct

from judge.feedback.hints import (
    differences,
    exceptions,
    limits,
    loops,
    names,
    ordering,
    pictures,
    pitfalls,
    returning,
    texts,
)
from judge.feedback.hints.clues import Clues, Rule, author_hint
from judge.feedback.hints.errors import explanation
from judge.model.result import Message

FACTS = (*names.RULES, *limits.RULES, *returning.RULES, *exceptions.RULES, *texts.RULES)
# The `WEAK` rules more often fire on innocent code, so they come after all others.
PITFALLS = (*loops.RULES, *ordering.RULES, *pitfalls.RULES, *loops.WEAK, *pitfalls.WEAK)
DIFFERENCES = (*pictures.RULES, *texts.DIFFERENCES, *differences.RULES)

# These say what happened, but leave open why: a pitfall or the author may know.
_OPEN_FACTS = {
    "hint.no_exception",
    "hint.refuses",
    "hint.crash_before_exception",
    "hint.message_differs",
    "hint.nothing_printed",
    "hint.returns_none",
    "hint.gives_none",
    "hint.path_without_return",
    "limit.base_case_missed",
}
_STRAY_OUTPUT = ("difference.output_extra", "difference.output_unasked")


class Diagnosis(Struct, frozen=True):
    hints: tuple[Message, ...]
    cause: str
    """Equal for failures that seem to come from the same mistake."""


def diagnose(clues: Clues, from_check: str = "", case_hint: str = "") -> Diagnosis:
    """`from_check` is what a check function says about this very answer, so it always stays."""
    fact = _first(FACTS, clues)
    settled = fact is not None and fact.key not in _OPEN_FACTS
    pitfall = None
    if not settled and not clues.seen.stopped:
        pitfall = _first(PITFALLS, clues)
    difference = None
    if not fact or clues.channel == "picture":
        difference = _first(DIFFERENCES, clues)
    hints = [pitfall, fact]
    if difference and difference.key in _STRAY_OUTPUT:  # the answer itself is right
        hints, difference = [difference, pitfall], None
    # The author's hint is about the exercise's logic. After a limit, that is what has to change.
    if settled and not clues.seen.stopped:
        case_hint = ""
    for text in (from_check, case_hint):
        if text:
            hints.append(author_hint(text))
    hints.append(difference)
    crash = None if exceptions.raised_on_purpose(clues) else clues.raised
    if crash and clues.frames:
        hints.append(explanation(crash))
    if crash and clues.line:
        cause = f"{crash.type} {clues.line}"
    elif clues.seen.stopped and clues.line:
        cause = f"{clues.seen.stopped} {clues.line}"
    elif fact and settled:
        cause = f"{fact.key} {fact.fields.get('name', clues.callee)}"
    elif pitfall:
        cause = f"{pitfall.key} {pitfall.fields['line']}"
    else:
        cause = f"{fact.key if fact else clues.channel} {clues.callee}"
    return Diagnosis(tuple(hint for hint in hints if hint), cause)


def _first(rules: Iterable[Rule], clues: Clues) -> Message | None:
    for rule in rules:
        try:
            if message := rule(clues):
                return message
        except RecursionError:  # code that is nested too deeply to quote
            continue
        except Exception:  # a hint is never worth a student's result
            if os.environ.get("JUDGE_DEBUG"):
                raise
    return None
