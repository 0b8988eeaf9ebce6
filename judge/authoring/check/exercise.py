"""The exercise that is being checked: running a program against it, and showing how it fails."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.authoring.check.findings import Severity, place
from judge.formats.location import Location
from judge.formats.solutions import read_reference
from judge.grading.replay import Replay
from judge.messages import phrase
from judge.model.outcomes import CaseOutcome, Mismatch
from judge.model.plan import Exercise, Plan
from judge.model.program import Program
from judge.model.scenarios import Case, Scenario, Step
from judge.model.values import shorten
from judge.sandbox.protocol import Sandbox
from judge.source.transcript import display, expected_display, prompt

_LAST_STEPS = 12


class PlannedExercise(Struct, frozen=True, dict=True):
    """An exercise with its plan built, and a sandbox to run programs in."""

    location: Location
    sandbox: Sandbox
    plan: Plan

    @cached_property
    def reference(self) -> Program:
        plan = self.plan
        return plan.reference or read_reference(self.location, Exercise(plan.settings, plan.groups))

    @property
    def solution(self) -> str:
        return self.reference.source

    @property
    def cases(self) -> list[Case]:
        return self.plan.cases

    @property
    def scenarios(self) -> list[Scenario]:
        return [scenario for case in self.cases for scenario in case.scenarios]

    @property
    def is_program(self) -> bool:
        """Whether what stands under `if __name__ == "__main__":` ever runs."""
        steps = (step for scenario in self.scenarios for step in scenario.steps)
        imported_as = self.plan.settings.compat.module_name
        return imported_as == "__main__" or any(step.mode == "program" for step in steps)

    @property
    def solution_severity(self) -> Severity:
        """A solution that settles no answer cannot make a correct student fail."""
        return "error" if self.plan.reference else "warning"

    def narrowed_to_reference(self) -> "PlannedExercise":
        """With the tests in the solution's own language, which its mutants must meet too."""
        return replace(self, plan=self.plan.narrowed_to(self.reference))

    def file_of(self, case: Case) -> Path:
        return self.location.folder / case.file if case.file else self.location.definition

    def place_of(self, case: Case) -> str:
        return place(self.file_of(case), case.line)

    def replay(self, program: Program, plan: Plan | None = None) -> Replay:
        return Replay(self.sandbox, (plan or self.plan).narrowed_to(program), program)

    def first_failure(self, program: Program, plan: Plan | None = None) -> CaseOutcome | None:
        """The verdict alone. A program that does not load fails the first case."""
        plan = plan or self.plan
        if not any(group.cases for group in plan.groups):
            return None
        replay = self.replay(program, plan).run(until_first_failure=True)
        if not replay.failed:
            return None
        return next((each for each in replay.outcomes if each.mismatch), replay.outcomes[0])

    def plan_of_cases(self, wanted: Callable[[Case], bool]) -> Plan:
        groups = (replace(g, cases=tuple(filter(wanted, g.cases))) for g in self.plan.groups)
        return replace(self.plan, groups=tuple(groups))


def difference(scenario: Scenario, mismatch: Mismatch, expected: str, actual: str) -> str:
    """The steps up to the one that differs, and both answers under the labels with these keys."""
    steps = scenario.up_to(mismatch.step).steps
    lines = [
        *map(prompt, steps[-_LAST_STEPS:]),
        _labelled(phrase(expected), _expected_answer(steps[-1], mismatch)),
        _labelled(phrase(actual), actual_answer(scenario, mismatch)),
    ]
    if mismatch.message:
        lines.append(phrase("answer.check_says", message=mismatch.message))
    return "\n".join(shorten(line, 1000) for line in lines)


def _expected_answer(step: Step, mismatch: Mismatch) -> str:
    expect = step.expect
    if mismatch.expected:
        return mismatch.expected
    if mismatch.channel == "file":
        return "".join(dict(expect.files)[mismatch.file].options[:1])
    if mismatch.channel == "stderr" and expect.stderr:
        return phrase(
            "answer.on_stderr", text="".join(expect.stderr.options[:1]) or phrase("answer.nothing")
        )
    if mismatch.channel == "exit_code":
        return phrase("answer.exit_code", exit_code=expect.exit_code)
    if mismatch.channel == "argument":
        return phrase("answer.arguments_unchanged")
    if mismatch.channel == "picture":
        return phrase("answer.same_picture")
    return expected_display(step)


def actual_answer(scenario: Scenario, mismatch: Mismatch) -> str:
    seen = mismatch.seen
    if seen.stopped:
        return phrase(f"answer.{seen.stopped}")
    if mismatch.actual:
        return mismatch.actual
    if mismatch.channel == "file":
        return seen.files.get(mismatch.file, phrase("answer.no_file", file=mismatch.file))
    if mismatch.channel == "exit_code":
        return phrase("answer.exit_code", exit_code=seen.exit_code or 0)
    if mismatch.channel == "argument":
        return phrase("answer.argument_changed")
    if mismatch.channel == "picture":
        return phrase("answer.other_picture")
    if mismatch.channel == "stderr":
        return phrase("answer.on_stderr", text=seen.stderr)
    if seen.raised and seen.exit_code is None:
        return f"{seen.raised.type}: {seen.raised.message}"
    return display(seen.stdout, seen.value, scenario.steps[mismatch.step].mode)


def _labelled(label: str, text: str) -> str:
    text = text.rstrip("\n") or phrase("answer.nothing")
    if "\n" in text:
        return f"{label}:\n  " + text.replace("\n", "\n  ")
    return f"{label}: {text}"
