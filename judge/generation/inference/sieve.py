"""Keeping only the drawn scenarios that have one right answer, which a student can know.

A draft passes three sieves, and is cut off before the first step that one of them stops:

1. The metered reference must end within its budget of work, ask for no chance or clock, and give
   the sort of answer that the examples show: no new exception, no None where they have a value.
2. The reference itself fills in the answers.
3. Its rivals and the solutions in `accepted/` must give those answers too.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property, lru_cache, partial

from msgspec.structs import replace

from judge.errors import CheckCrash, ExerciseError, UnsupportedError
from judge.execution.jobs import compiled
from judge.execution.reference import Disagreement, Reference
from judge.execution.trial import Trial
from judge.formats.files import read_text
from judge.formats.location import Location
from judge.formats.solutions import read_reference
from judge.generation.hidden import HiddenInputs
from judge.generation.inference import rivals, rounding
from judge.generation.inference.landmarks import Landmarks
from judge.generation.inference.leniency import no_stricter
from judge.generation.inference.subject import Subject, has_one_answer
from judge.generation.inference.surprises import Surprises
from judge.model.expectations import Expect
from judge.model.observations import Observation, Run
from judge.model.plan import Exercise, Plan
from judge.model.program import Program
from judge.model.scenarios import Reason, Scenario, Step
from judge.model.values import Value
from judge.sandbox.protocol import Sandbox
from judge.source.trees import find, last_name

BUDGETS = (3_000, 30_000, 300_000)
"""Turns of loops and calls. A subject gets the smallest in which its examples fit."""
_MAX_STOPS = 2
"""After so many scenarios that ran into a real limit, the rest of a batch is left out."""
_MAX_EXAMPLES = 40
_LARGE_ANSWER = 100_000

Called = tuple[str, ...]
"""The functions and attributes that a step uses."""


class Sieve:
    """For one subject. The plan must be narrowed to its reference. Guests start when needed."""

    def __init__(self, location: Location, sandbox: Sandbox, plan: Plan, subject: Subject) -> None:
        assert plan.reference
        self._location, self._sandbox, self._plan, self._subject = location, sandbox, plan, subject
        self._program = plan.reference
        self._reference = Reference(location.solution, sandbox, plan)
        self._hidden = HiddenInputs(plan)
        self._trials: list[Trial] = []
        self._examples = [compiled(each.scenario) for each in subject.examples[:_MAX_EXAMPLES]]
        self._expects: dict[Called, list[Expect]] = {}
        for step in subject.steps:
            self._expects.setdefault(_called(step.code), []).append(step.expect)
        statement = location.statement(plan.settings.language)
        landmarks = Landmarks.of(ast.parse(self._program.source))
        statement_text = read_text(statement) if statement else ""
        self._surprises = Surprises(subject.steps, landmarks, statement_text)
        self.left_out: Counter[Reason] = Counter()
        """Why drafts were dropped or cut short."""

    def close(self) -> None:
        self._reference.close()
        for trial in self._trials:
            trial.close()

    def objection(self) -> Reason | None:
        """Why nothing can be inferred for the subject, if that is so."""
        if not all(map(has_one_answer, self._subject.steps)):
            return Reason("not_inferred.several_answers")
        if not self._passes_examples(self._program):
            return Reason("not_inferred.fails_examples")
        return None

    @cached_property
    def budget(self) -> int:
        for budget in BUDGETS[:-1]:
            if self._passes_examples(_metered(self._program, budget)):
                return budget
        return BUDGETS[-1]

    def sifted(self, drafts: Sequence[Scenario]) -> list[Scenario]:
        """Those that are fair tests, with their answers."""
        drafts = [compiled(draft) for draft in drafts if not self._hidden.shown_by(draft)]
        usual = [self._while_usual(*pair) for pair in _runs(self._meter, drafts)]
        scenarios = [self._lenient(each) for each in self._settled([*filter(None, usual)])]
        for why, trial in self._rivals:
            agreed = [self._while_agreed(trial, why, *pair) for pair in _runs(trial, scenarios)]
            scenarios = [*filter(None, agreed)]
        return scenarios

    def paths(self, drafts: Sequence[Scenario]) -> list[tuple[int, ...] | None]:
        """The lines that the reference runs for each, or None where it fails. It may end early."""
        paths: list[tuple[int, ...] | None] = []
        with closing(self._meter.session.run([*map(compiled, drafts)], trace=True)) as runs:
            for run in runs:
                if run.stopped:
                    break
                lines = tuple(line for seen in run.steps for line in seen.lines)
                paths.append(None if any(seen.raised for seen in run.steps) else lines)
        return paths

    def _trial(self, program: Program) -> Trial:
        self._trials.append(trial := Trial(self._sandbox, self._plan, program))
        return trial

    def _passes_examples(self, program: Program) -> bool:
        trial = Trial(self._sandbox, self._plan, program)
        with trial, closing(trial.run(self._examples)) as outcomes:
            try:
                return not any(outcome.mismatch for outcome in outcomes)
            except (CheckCrash, UnsupportedError):
                return False

    @cached_property
    def _meter(self) -> Trial:
        return self._trial(_metered(self._program, self.budget))

    @cached_property
    def _rivals(self) -> list[tuple[Reason, Trial]]:
        budget = 3 * self.budget
        found = []
        if ties := _rewritten(self._program, rivals.with_other_ties):
            found.append((Reason("not_inferred.ties"), _metered(ties, budget)))
        if backwards := _rewritten(self._program, rivals.searching_backwards):
            program = _metered(backwards, budget)
            if self._passes_examples(program):
                found.append((Reason("not_inferred.search"), program))
        for direction in (1, -1):
            if nudged := _rewritten(self._program, partial(rounding.nudged, direction=direction)):
                found.append((Reason("not_inferred.rounding"), _metered(nudged, budget)))
        found += self._subject.rivals(self._program)
        exercise = Exercise(self._plan.settings, self._plan.groups)
        for sample in self._location.samples("accepted"):
            with suppress(ExerciseError):  # `judge check` reports a sample that is broken or fails
                program = read_reference(replace(self._location, solution=sample), exercise)
                if self._passes_examples(program):
                    found.append((Reason("not_inferred.sample", sample.name), program))
        return [(why, self._trial(program)) for why, program in found]

    def _while_usual(self, draft: Scenario, run: Run) -> Scenario | None:
        if not run.loaded:
            return self._cut(draft, 0, _why_unusual(run.load))
        for index, seen in enumerate(run.steps):
            if not self._is_usual(draft.steps[index], seen):
                return self._cut(draft, index, _why_unusual(seen))
            if why := self._surprises.why(draft.steps[index], seen):
                return self._cut(draft, index, why)
        return draft

    def _is_usual(self, step: Step, seen: Observation) -> bool:
        examples = self._expects.get(_called(step.code), [])
        if seen.stopped:
            return False
        if seen.raised and seen.exit_code is None:
            raised = [each.raises for each in examples if each.raises]
            kind, message = seen.raised.type, seen.raised.message
            return any(each.type == kind and each.message in (None, message) for each in raised)
        if not step.ask_reference:
            return True
        examples = [each for each in examples if not each.raises]
        kinds = {_kind(each.returns.options[0]) for each in examples if each.returns}
        if not examples or (seen.value and kinds and _kind(seen.value) not in kinds):
            return False
        if seen.value and any(part.text in ("nan", "inf", "-inf") for part in seen.value.walk()):
            return False
        if seen.value and _is_outlier(seen.value, examples):
            return False
        always_prints = all(each.stdout and any(each.stdout.options) for each in examples)
        is_same_exit = any((each.exit_code or 0) == (seen.exit_code or 0) for each in examples)
        return is_same_exit and (bool(seen.stdout) or not always_prints)

    def _settled(self, drafts: list[Scenario]) -> Iterator[Scenario]:
        at = 0
        while at < len(drafts):
            try:
                for scenario in self._reference.settle(drafts[at:]):
                    at += 1
                    yield scenario
            except (Disagreement, ExerciseError):
                self.left_out[Reason("not_inferred.incomparable")] += 1
                at += 1

    def _lenient(self, scenario: Scenario) -> Scenario:
        steps = []
        for step in scenario.steps:
            examples = self._expects.get(_called(step.code), [])
            steps.append(replace(step, expect=no_stricter(step.expect, examples)))
        return compiled(replace(scenario, steps=tuple(steps)))

    def _while_agreed(
        self, trial: Trial, why: Reason, scenario: Scenario, run: Run
    ) -> Scenario | None:
        mismatch = trial.compare(scenario, run)
        if mismatch is None:
            return scenario
        return self._cut(scenario, mismatch.step, why)

    def _cut(self, scenario: Scenario, index: int, why: Reason) -> Scenario | None:
        """The steps before this one, if they test anything."""
        self.left_out[why] += 1
        steps = scenario.steps[:index]
        if not any(step.expect.returns or step.expect.stdout for step in steps):
            return None
        return compiled(replace(scenario, steps=steps))


def _metered(program: Program, budget: int) -> Program:
    return program.rewritten(lambda source: rivals.metered(source, budget))


def _rewritten(program: Program, rewrite: Callable[[str], str | None]) -> Program | None:
    """None where that changes nothing."""
    if not any(map(rewrite, program.padded_files)):
        return None
    return program.rewritten(lambda source: rewrite(source) or source)


def _runs(trial: Trial, scenarios: list[Scenario]) -> Iterator[tuple[Scenario, Run]]:
    stops = 0
    with closing(trial.session.run(scenarios)) as runs:
        for scenario, run in zip(scenarios, runs, strict=True):
            yield scenario, run
            stops += bool(run.stopped)
            if stops == _MAX_STOPS:
                return


@lru_cache(maxsize=4096)
def _called(code: str) -> Called:
    """The same for a step and for the examples that it was made from."""
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return (code,)
    names = [last_name(call.func) for call in find(tree, ast.Call)]
    names += [node.attr for node in find(tree, ast.Attribute)]
    form = [type(getattr(node, "value", node)).__name__ for node in tree.body]
    return (*(name for name in names if name != "set"), *(each for each in form if each == "Name"))


def _kind(value: Value) -> str:
    if value.kind in ("int", "float"):
        return "number"
    if value.kind in ("list", "tuple", "sequence"):
        return "sequence"
    return value.kind


def _is_outlier(value: Value, examples: list[Expect]) -> bool:
    """A -1 for "not found" that no example shows, or a count far above theirs.

    A right solution that counts one by one, such as a plain recursion, would run out of time.
    """
    shown = [each.returns.options[0] for each in examples if each.returns]
    numbers = [int(each.text, 0) for each in shown if each.kind == "int"]
    if value.kind != "int" or not numbers:
        return False
    number = int(value.text, 0)
    if number == -1:
        return min(numbers) >= 0
    return abs(number) > max(_LARGE_ANSWER, 10 * max(map(abs, numbers)))


def _why_unusual(seen: Observation) -> Reason:
    raised = seen.raised.type if seen.raised else ""
    if seen.stopped or raised == rivals.TOO_SLOW:
        return Reason("not_inferred.slow")
    if raised == rivals.VARIES:
        return Reason("not_inferred.varies")
    if raised:
        return Reason("not_inferred.raises", raised)
    return Reason("not_inferred.unlike")
