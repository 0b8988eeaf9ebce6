"""Running an author's check functions. They handle student data, so they get a guest too."""

from functools import lru_cache
from typing import Self

import msgspec
from msgspec.structs import replace

from judge.model.errors import ExerciseError
from judge.model.expectations import Check
from judge.model.plan import Conduct, Plan
from judge.model.scenarios import Scenario, Step
from judge.model.values import Value, show
from judge.sandbox.protocol import Sandbox
from judge.sandbox.session import Session


class Checks:
    def __init__(self, sandbox: Sandbox, plan: Plan) -> None:
        self._sandbox, self._plan = sandbox, plan
        self._sessions: dict[str, Session] = {}
        self.last_crash = ""
        """Why the last check raised, if it did: an author wants to know, a student does not."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()

    def ask(self, check: Check, expected: Value, actual: Value) -> bool | str:
        """A check that trips over an answer rejects it: it has already passed the reference's."""
        self.last_crash = ""
        if any(part.kind == "cut" for part in actual.walk()):
            return False
        names = {"expected": msgspec.to_builtins(expected), "actual": msgspec.to_builtins(actual)}
        run = self._session(check.checker).run_one(_scenario(check.call), names=names)
        if not run.loaded:
            raised = run.load.raised
            line = raised.frames[-1].line if raised and raised.frames else 0
            why = f"{raised.type}: {raised.message}" if raised else run.load.stopped
            raise ExerciseError.at(check.checker, line, f"cannot be loaded: {why}")
        seen = run.steps[0]
        if seen.value is None:
            raised = seen.raised
            self.last_crash = f"{raised.type}: {raised.message}" if raised else str(seen.stopped)
            return False
        return seen.value.text if seen.value.kind == "str" else show(seen.value) == "True"

    def _session(self, checker: str) -> Session:
        if checker not in self._sessions:
            plan = replace(self._plan, settings=replace(self._plan.settings, conduct=Conduct()))
            self._sessions[checker] = Session(self._sandbox, plan, plan.checkers[checker].source)
        return self._sessions[checker]


@lru_cache(maxsize=1024)
def _scenario(call: str) -> Scenario:
    from judge.sandbox.jobs import compiled  # brings in `ast`, which most gradings can do without

    return compiled(Scenario((Step(call),)))
