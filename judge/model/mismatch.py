"""Finding the first place where a run departs from its scenario."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from judge.model.compare import same_text, same_value
from judge.model.expectations import Check, Expect, Raises, Returns, Writes
from judge.model.observations import QUIET, Observation, Raised, Run
from judge.model.plan import Conduct
from judge.model.record import Record
from judge.model.scenarios import Scenario
from judge.model.values import NONE, Value

Channel = Literal[
    "load", "limit", "exception", "return", "stdout", "stderr", "file", "exit_code", "argument"
]

Ask = Callable[[Check, Value, Value], bool | str]
"""Runs a check on the expected and the actual value: True, or False or why not."""


class Mismatch(Record):
    step: int
    """Its index. Later steps may only follow from this one, so they are not judged."""
    channel: Channel
    seen: Observation
    file: str = ""
    message: str = ""
    """From a check function."""


def first_mismatch(scenario: Scenario, run: Run, conduct: Conduct, ask: Ask) -> Mismatch | None:
    if not run.loaded:
        return Mismatch(0, "load", run.load)
    for index, step in enumerate(scenario.steps):
        if index >= len(run.steps):  # silence is never a pass
            return Mismatch(index, "limit", Observation(stopped="crash"))
        seen = run.steps[index]
        if index == 0 and conduct.load_output_counts and run.load != QUIET:
            load = run.load
            seen = replace(seen, stdout=load.stdout + seen.stdout, stderr=load.stderr + seen.stderr)
        if departure := _departure(step.expect, seen, step.mode == "program", ask):
            channel, file, verdict = departure
            return Mismatch(index, channel, seen, file, verdict if isinstance(verdict, str) else "")
    return None


def _departure(
    expect: Expect, seen: Observation, is_program: bool, ask: Ask
) -> tuple[Channel, str, bool | str] | None:
    if seen.stopped:
        return "limit", "", False
    raised = seen.raised
    if raised and seen.exit_code is not None and (is_program or expect.exit_code is not None):
        raised = None
    if (raised or expect.raises) and not _same_exception(expect.raises, raised):
        return "exception", "", False
    if expect.returns and (verdict := _returned(expect.returns, seen.value, ask)) is not True:
        return "return", "", verdict
    if expect.stdout and (verdict := _wrote(expect.stdout, seen.stdout, ask)) is not True:
        return "stdout", "", verdict
    if expect.stderr and (verdict := _wrote(expect.stderr, seen.stderr, ask)) is not True:
        return "stderr", "", verdict
    for name, writes in expect.files:
        verdict = name in seen.files and _wrote(writes, seen.files[name], ask)
        if verdict is not True:
            return "file", name, verdict
    if expect.exit_code is not None and expect.exit_code != (seen.exit_code or 0):
        return "exit_code", "", False
    if expect.unchanged and seen.changed:
        return "argument", "", False
    return None


def _same_exception(expected: Raises | None, raised: Raised | None) -> bool:
    if expected is None or raised is None:
        return False
    types = (raised.type,) if expected.exact_type else (raised.type, *raised.bases)
    return expected.type in (None, *types) and expected.message in (None, raised.message)


def _returned(returns: Returns, value: Value | None, ask: Ask) -> bool | str:
    if value is None:
        return False
    if returns.check:
        return ask(returns.check, returns.options[0] if returns.options else NONE, value)
    return value in returns.options or any(
        same_value(option, value, returns.tolerance, any_order=returns.any_order)
        for option in returns.options
    )


def _wrote(writes: Writes, text: str, ask: Ask) -> bool | str:
    if writes.check:
        example = writes.options[0] if writes.options else ""
        return ask(writes.check, Value("str", example), Value("str", text))
    return any(same_text(option, text, writes.rules) for option in writes.options)
