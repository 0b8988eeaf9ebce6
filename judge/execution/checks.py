"""Running an author's check functions. They handle student data, so they get a guest too."""

import os
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from judge.errors import CheckCrash, ExerciseError, Fault
from judge.execution.session import Session
from judge.messages import phrase
from judge.model.compat import Compat
from judge.model.expectations import Check, Verdict
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.scenarios import Scenario, Step
from judge.model.values import Value, shorten, value_of
from judge.sandbox.protocol import Sandbox

_TRUE = value_of(True)
_FALSE = value_of([False, None, 0, 0.0, "", b"", [], (), {}, set()]).items
"""Besides False: what a check gives that ends without `return`, or in `actual and …`."""


class Checks:
    def __init__(self, sandbox: Sandbox, plan: Plan, program: Program) -> None:
        """`program` is the one whose answers are checked."""
        self._sandbox, self._plan, self._program = sandbox, plan, program
        self._sessions: dict[str, Session] = {}
        self._was_stopped = False
        self.questions = 0
        """How often it was asked."""
        self.last_crash = ""
        """Why the last check raised, if it did: an author wants to know, a student does not."""

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()

    def ask(
        self, check: Check, expected: Value, actual: Value, files: dict[str, str] | None = None
    ) -> Verdict:
        """A check that trips over an answer rejects it, unless it reports that as its `fault`."""
        self.last_crash = ""
        self.questions += 1
        session = self._session(check.checker)
        # A check that runs the student's code could meet the same endless loop for every case.
        overdue = session.time_used > self._plan.settings.limits.total_time and self._was_stopped
        if overdue or any(part.kind == "cut" for part in actual.walk()):
            return Verdict(correct=False)
        values = {"expected": expected, "actual": actual}
        if "submitted_source" in check.call:
            values["submitted_source"] = value_of(self._program.source)
        if "written_files" in check.call:
            values["written_files"] = value_of(files or {})
        names = msgspec.to_builtins(values)
        run = session.run_one(_scenario(check.call, check.is_dialogue), names=names)
        if not run.loaded:
            raised = run.load.raised
            line = raised.frames[-1].line if raised and raised.frames else 0
            why = f"{raised.type}: {raised.message}" if raised else run.load.stopped
            raise ExerciseError.at(
                check.checker, line, phrase("exercise.checks_unloadable", why=why)
            )
        seen = run.steps[0]
        self._was_stopped = seen.stopped == "time_limit"
        if seen.value is None:
            raised = seen.raised
            self.last_crash = f"{raised.type}: {raised.message}" if raised else str(seen.stopped)
            return Verdict(correct=False)
        return self._verdict(seen.value, check)

    def _verdict(self, answer: Value, check: Check) -> Verdict:
        if answer.kind == "str":
            return Verdict(correct=False, message=answer.text)
        fields = {}
        if answer.kind == "dict":
            fields = {key.text: part for key, part in answer.pairs()}
        texts = {
            name: shorten(part.text, 10_000) for name, part in fields.items() if part.kind == "str"
        }
        if "fault" in texts:
            raise CheckCrash(Fault(check.checker, 0, texts["fault"]))
        correct = fields.get("correct", answer)
        if check.is_dialogue and ("types" in texts or "reason" in texts):
            correct = _FALSE[0]
        if correct != _TRUE and correct not in _FALSE:
            raise CheckCrash(self._no_verdict(correct, check))
        details = (texts.get(name, "") for name in ("message", "expected", "actual", "reason"))
        return replace(Verdict(correct == _TRUE, *details), types=texts.get("types"))

    def _no_verdict(self, answer: Value, check: Check) -> Fault:
        """Taking a match or a number for yes or for no would be a guess at a student's cost."""
        definition = f"def {check.call.partition('(')[0]}("
        lines = self._plan.checkers[check.checker].source.split("\n")
        line = next((n for n, text in enumerate(lines, 1) if text.startswith(definition)), 0)
        message = phrase(
            "exercise.check_returns", call=shorten(check.call, 80), type_name=answer.type_name
        )
        return Fault(check.checker, line, message)

    def _session(self, checker: str) -> Session:
        if checker not in self._sessions:
            module, settings = self._plan.checkers[checker], self._plan.settings
            workdir = settings.workdir + module.files
            settings = replace(settings, prompts="hidden", compat=Compat(), workdir=workdir)
            plan = replace(self._plan, settings=settings)
            self._sessions[checker] = Session(self._sandbox, plan, Program.of(module.source))
        return self._sessions[checker]


@lru_cache(maxsize=1024)
def _scenario(call: str, is_dialogue: bool) -> Scenario:
    from judge.execution.jobs import compiled  # brings in `ast`, which most gradings can do without

    if is_dialogue:  # inside a function, so that it hides none of the author's names
        from textwrap import indent

        with open(os.path.join(os.path.dirname(__file__), "terminal.py"), encoding="utf-8") as file:
            own = f"def __converse__():\n{indent(file.read(), ' ')}\n return converse\n"
        call = f"{own}__converse__()(lambda terminal: (\n{call}\n), actual)"
    return compiled(Scenario((Step(call),)))
