"""One more run of a failing scenario, in a fresh guest that records every line."""

import ast
from functools import cache
from pathlib import Path

from judge import sandbox as sandboxes
from judge.errors import INCONCLUSIVE
from judge.execution.jobs import compiled
from judge.execution.trial import Trial
from judge.feedback.evidence import Evidence
from judge.feedback.trace.reading import believable
from judge.model.outcomes import Outcome
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.result import TracedStep
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox
from judge.source.parsing import parse_if_small
from judge.source.trees import find

MOMENTS_OF_FAILING_STEP = 120
MOMENTS_OF_EARLIER_STEPS = 60
_EARLIER_STEPS = 6
"""Only the last of them are recorded."""
_MAX_SECONDS = 1.0
"""One line can be slow by itself, and the student is waiting."""


def trace_of(
    sandbox: Sandbox, plan: Plan, program: Program, evidence: Evidence
) -> tuple[TracedStep, ...]:
    """Nothing where that run would not be the failure that the report shows."""
    scenario = evidence.scenario
    if scenario.follows or scenario.harness or evidence.depends_on_others:
        return ()
    # Too many steps are no wrong turn, and a dialogue takes the output that a recorder reads.
    if evidence.mismatch.channel == "work" or scenario.has_dialogue:
        return ()
    last = len(scenario.steps) - 1
    in_transcript = [at for at, step in enumerate(scenario.steps) if step.shown or at == last]
    budgets = _budgets(scenario, in_transcript)
    request = _recorder_source(), [0, *budgets], _statements(program.source)
    try:
        with Trial(sandbox, plan.hurried(_MAX_SECONDS), program) as trial:
            tried = trial.run_one(compiled(scenario), trace=request)
    except INCONCLUSIVE:
        return ()
    if not _fails_alike(tried, evidence):
        return ()
    traced = []
    for position, at in enumerate(in_transcript):
        if moments := believable(tried.run.steps[at].moments, budgets[at], program.source):
            traced.append(TracedStep(position, moments))
    return tuple(traced)


def _budgets(scenario: Scenario, in_transcript: list[int]) -> list[int]:
    budgets = [0] * len(scenario.steps)
    earlier = in_transcript[:-1][-_EARLIER_STEPS:]
    for at in earlier:
        budgets[at] = MOMENTS_OF_EARLIER_STEPS // len(earlier)
    budgets[-1] = MOMENTS_OF_FAILING_STEP
    return budgets


def _fails_alike(tried: Outcome, evidence: Evidence) -> bool:
    mismatch, last = tried.mismatch, len(evidence.scenario.steps) - 1
    if mismatch is None or mismatch.step != last or len(tried.run.steps) <= last:
        return False
    moments = tried.run.steps[last].moments
    if moments and moments[-1].event == "cut":
        return True
    if mismatch.seen.stopped and not moments:
        return False
    return mismatch.channel == evidence.mismatch.channel


def _statements(source: str) -> dict[int, int]:
    """For each line of a statement or an `if`'s condition, the first one.

    Python reports the lines of a long call back and forth, and a comprehension once per element.
    A student should see one step. A loop on one line is left out, since its rounds do count.
    """
    tree = parse_if_small(source)
    starts: dict[int, int] = {}
    for node in find(tree, ast.stmt):
        if isinstance(node, ast.If):
            end = node.test.end_lineno
        elif not hasattr(node, "body") and not isinstance(node, ast.Match):
            end = node.end_lineno
        else:
            continue
        starts |= dict.fromkeys(range(node.lineno, (end or node.lineno) + 1), node.lineno)
    for loop in (*find(tree, ast.For), *find(tree, ast.While)):
        starts.pop(loop.lineno, None)
    return starts


@cache
def _recorder_source() -> str:
    return (Path(sandboxes.__file__).with_name("guest") / "stepping.py").read_text("utf-8")
