"""Explaining a dialogue that goes wrong, a program that takes too many steps, and fixed chance."""

from msgspec.structs import replace

from judge.feedback.evidence import Evidence
from judge.feedback.hints.clues import author_hint, hint
from judge.feedback.sides import NOTHING
from judge.model.observations import Observation
from judge.model.outcomes import Mismatch
from judge.model.result import Exchange, Failure, Growth, Message, Shown
from judge.model.scenarios import Case
from judge.model.values import shorten

_MAX_SCREEN = 1000
_COPIES = ("+", "*", "+=", "**", "copy", "list", "tuple")
_MOVES = ("insert", "pop", "del")
_SEARCHES = ("in", "index", "count", "find", "remove")


def with_kinds(failure: Failure, case: Case, evidence: Evidence, source: str) -> Failure:
    scenario, mismatch = evidence.scenario, evidence.mismatch
    steps = list(failure.transcript)
    draws = tuple(map(str, scenario.chance.gives)) if scenario.chance else ()
    steps[0] = replace(steps[0], random=draws, now=scenario.now)
    if scenario.has_dialogue and mismatch.channel != "load":
        steps[-1] = replace(steps[-1], terminal=_terminal(mismatch.seen))
    failure = replace(failure, transcript=tuple(steps))
    authored = [author_hint(case.hint)] if case.hint else []
    if mismatch.channel == "dialogue":
        return replace(
            failure,
            expected=NOTHING,
            actual=Shown("text", steps[-1].terminal[-1].printed),
            hints=(*_about_dialogue(mismatch), *authored),
            cause=f"dialogue {mismatch.reason}",
        )
    if mismatch.growth:
        return _too_many_steps(failure, mismatch.growth, authored, source)
    return failure


def _terminal(seen: Observation) -> tuple[Exchange, ...]:
    screens = [(turn.printed + turn.prompt, turn.typed) for turn in seen.turns]
    exchanges = [Exchange(_end_of(text), shorten(typed, _MAX_SCREEN)) for text, typed in screens]
    return (*exchanges, Exchange(_end_of(seen.stdout + (seen.prompt or ""))))


def _end_of(text: str) -> str:
    """What stands just before the cursor matters most."""
    return text if len(text) <= _MAX_SCREEN else f"{shorten(text, 200)}\n{text[-600:]}"


def _about_dialogue(mismatch: Mismatch) -> list[Message]:
    expected, actual = mismatch.expected, mismatch.actual
    if mismatch.message:
        return [Message("dialogue.wrong"), author_hint(mismatch.message)]
    reasons = {
        "ended_early": hint("dialogue.ended_early", text=expected),
        "keeps_asking": hint("dialogue.keeps_asking"),
        "no_number": hint("dialogue.no_number"),
        "no_words": hint("dialogue.no_words", expected=expected),
        "other_words": hint("dialogue.other_words", expected=expected, actual=actual),
        "too_long": hint("dialogue.too_long", count=len(mismatch.seen.turns)),
    }
    return [reasons.get(mismatch.reason, Message("dialogue.wrong"))]


def _too_many_steps(
    failure: Failure, growth: Growth, authored: list[Message], source: str
) -> Failure:
    failure = replace(failure, expected=NOTHING, actual=NOTHING, line=None, cause="growth")
    if not growth.measures:
        return replace(failure, hints=(Message("growth.not_counted"),))
    if not 0 < growth.line <= source.count("\n") + 1:  # a reply can be forged
        growth = replace(growth, line=0)
    growth = replace(growth, operation=shorten(growth.operation, 40))
    first = next(each for each in growth.measures if each.steps > each.allowed)
    lead = hint("growth.too_steep", rate=growth.rate.replace("^2", "²").replace("^3", "³"))
    if growth.budget or not growth.rate:
        lead = hint("growth.over_budget")
    return replace(
        failure,
        growth=growth,
        expected=Shown("value", f"≤ {first.allowed}"),
        actual=Shown("value", f"≥ {first.steps}" if first.stopped else str(first.steps)),
        hints=(lead, *_where_the_steps_go(growth), *authored),
        cause=f"growth {growth.line}",
    )


def _where_the_steps_go(growth: Growth) -> list[Message]:
    line, operation = growth.line, growth.operation
    if not line:
        return []
    if not operation:
        return [hint("growth.busy_line", line=line)]
    if operation == "[:]":
        return [hint("growth.slice", line=line)]
    for key, operations in (("copies", _COPIES), ("moves", _MOVES), ("searches", _SEARCHES)):
        if operation in operations:
            return [hint(f"growth.{key}", line=line, name=operation)]
    if operation in ("sort", "sorted"):
        return [hint("growth.sorts", line=line, name=operation)]
    return [hint("growth.hidden_loop", line=line, name=operation)]
