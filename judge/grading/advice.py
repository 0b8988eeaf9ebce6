"""Inferred cases under `infer: advise`: a remark with the input, and no change to the verdict."""

from contextlib import suppress

from msgspec.structs import replace

from judge.errors import INCONCLUSIVE
from judge.grading.replay import Replay
from judge.model.outcomes import CaseOutcome
from judge.model.result import Message, Remark
from judge.model.scenarios import Group
from judge.model.values import shorten
from judge.sandbox.protocol import Sandbox

_MAX_REMARKS = 3
_MAX_TEXT = 300


def advice_on(passed: Replay, sandbox: Sandbox) -> tuple[Remark, ...]:
    """For a file that passed every case: one that did not has better things to mend first."""
    plan = passed.plan
    if not plan.advice:
        return ()
    own = replace(plan, groups=(Group("", 0, plan.advice),))
    replay = Replay(sandbox, own, passed.program)
    with suppress(*INCONCLUSIVE):
        replay.run()
    failed = [each for each in replay.outcomes if each.mismatch and not each.hit_total_time]
    return tuple(map(_remark, failed[:_MAX_REMARKS]))


def _remark(outcome: CaseOutcome) -> Remark:
    from judge.source.transcript import display, expected_display

    assert outcome.scenario and outcome.mismatch
    steps = outcome.scenario.up_to(outcome.mismatch.step).steps
    last, seen = steps[-1], outcome.mismatch.seen
    given = [step.code for step in steps if step.code and step.shown]
    given += [*last.arguments, *(text for _, text in last.files), last.stdin or ""]
    fields = {"input": "; ".join(filter(None, given)), "expected": expected_display(last)}
    key = "remark.advice"
    if seen.stopped:
        key = "remark.advice_stopped"
    elif seen.raised and seen.exit_code is None:
        key, fields["error"] = "remark.advice_raises", seen.raised.type
    elif outcome.mismatch.channel in ("return", "stdout", "exception"):
        fields["actual"] = display(seen.stdout, seen.value, last.mode) or "None"
    else:
        key = "remark.advice_differs"
    return Remark(Message(key, {name: _on_one_line(text) for name, text in fields.items()}))


def _on_one_line(text: str) -> str:
    return shorten(text.strip("\n").replace("\n", " ⏎ "), _MAX_TEXT)
