"""Explaining a submission that is not correct. A correct one never imports this."""

from judge.course.locate import Location
from judge.grading.evidence import Investigation
from judge.grading.failures import failure_of, load_problem
from judge.grading.replay import Replay
from judge.model.plan import Plan
from judge.model.result import Failure, Problem
from judge.planning.shrink import Shrinker
from judge.sandbox.protocol import Sandbox


class Explainer:
    def __init__(self, location: Location, sandbox: Sandbox, plan: Plan) -> None:
        self._sandbox, self._plan = sandbox, plan
        self._shrinker = Shrinker(location, sandbox, plan)

    def close(self) -> None:
        self._shrinker.close()

    def problem(self, replay: Replay, source: str) -> Problem | None:
        return load_problem(replay.unloadable, source) if replay.unloadable else None

    def failures(self, replay: Replay, source: str, *, staff: bool) -> dict[int, Failure]:
        """By the index of their outcome."""
        failed = {
            index: outcome
            for index, outcome in enumerate(replay.outcomes)
            if outcome.mismatch and (staff or not outcome.case.hidden)
        }
        investigation = Investigation(self._sandbox, self._plan, source, self._shrinker)
        evidence = investigation.evidence(list(failed.values()))
        return {
            index: failure_of(outcome.case, found, source)
            for (index, outcome), found in zip(failed.items(), evidence, strict=True)
        }
