"""Applying every rule to one exercise, and skipping those that an earlier fault makes pointless."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.check.findings import Checked, Finding, InferredTests, Kills, Part, findings_in
from judge.authoring.check.rules import coverage, determinism, fairness, known_verdicts, suites
from judge.authoring.check.rules.files import file_faults
from judge.authoring.check.rules.property_mistakes import property_mistakes
from judge.errors import ExerciseError, UnsupportedError
from judge.formats.location import Location
from judge.formats.native.schedule import read_schedule
from judge.grading.constructs.enforcer import Enforcer
from judge.messages import phrase
from judge.planning.cache import load_plan
from judge.sandbox.protocol import Sandbox

Rule = Callable[[PlannedExercise], Iterable[Finding]]


class Inspection:
    """Each part can be run alone, as pytest does: it first runs the parts that it depends on."""

    def __init__(
        self, location: Location, sandbox: Callable[[], Sandbox], *, mutants: bool = False
    ) -> None:
        self._location, self._sandbox = location, sandbox
        self._parts: dict[str, Part] = {}
        self.kills: Kills | None = None
        self._test_rules: dict[str, Rule] = {
            "reference": self._reference,
            "empty file": known_verdicts.empty_file_must_fail,
            "properties": property_mistakes,
        }
        if location.starter.is_file():
            self._test_rules["starter"] = known_verdicts.starter_must_fail
        sample_rules = {"accepted": known_verdicts.must_pass, "rejected": known_verdicts.must_fail}
        for verdict, rule in sample_rules.items():
            for file in location.samples(verdict):
                self._test_rules[f"{verdict}/{file.name}"] = partial(rule, file=file)
        self._reference_rules: dict[str, Rule] = {
            "repeatable": determinism.varying_answers,
            "limits": fairness.tight_limits,
            "coverage": coverage.unrun_lines,
        }
        if mutants:
            self._reference_rules["mutants"] = self._mutants
        has_suites, asks_for_tests = suites.kinds_of_tests(location)
        if has_suites:
            self._test_rules["under pytest"] = suites.tests_under_pytest
        if asks_for_tests:  # planning has held the reference and the samples to the model tests
            self._reference_rules = {}
            self._test_rules = {
                "reference": partial(known_verdicts.must_pass, file=location.model_tests),
                "starter": known_verdicts.starter_must_fail,
            }

    @property
    def names(self) -> list[str]:
        return ["files", "tests", *self._test_rules, *self._reference_rules]

    def everything(self) -> Checked:
        parts = tuple(map(self.part, self.names))
        if self.part("tests").errors:
            return Checked(self._location.name, parts, 0, self.kills)
        plan, scenarios = self._exercise.plan, len(self._exercise.scenarios)
        graded = plan.settings.infer == "grade"
        inferred = tuple(InferredTests.of(each, graded=graded) for each in plan.inferred)
        return Checked(self._location.name, parts, scenarios, self.kills, inferred)

    def part(self, name: str) -> Part:
        if name in self._parts:
            return self._parts[name]
        if reason := self._reason_to_skip(name):
            self._parts[name] = Part(name, skipped=reason)
        else:
            started = time.monotonic()
            findings = tuple(map(self._in_its_file, self._apply(name)))
            self._parts[name] = Part(name, findings, seconds=round(time.monotonic() - started, 3))
        return self._parts[name]

    def _in_its_file(self, finding: Finding) -> Finding:
        """The rules count lines in the whole source of a reference that is a folder."""
        solution = self._location.solution
        if finding.line and finding.file == str(solution) and solution.is_dir():
            return finding.within(self._exercise.reference.parts)
        return finding

    def _reason_to_skip(self, name: str) -> str:
        if name not in ("files", "tests") and self.part("tests").errors:
            return phrase("check.skipped_tests")
        if name in self._reference_rules:
            if not self._location.solution.exists():
                return phrase("check.no_solution")
            if self.part("reference").errors:
                return phrase("check.skipped_reference")
        return ""

    def _apply(self, name: str) -> Iterator[Finding]:
        try:
            if name == "files":
                yield from file_faults(self._location)
            elif name == "tests":
                self._must_be_gradable(self._exercise)
            elif name in self._test_rules:
                yield from self._test_rules[name](self._exercise)
            else:
                yield from self._reference_rules[name](self._exercise.narrowed_to_reference())
        except ExerciseError as error:
            yield from findings_in(error, self._location.folder)
        except UnsupportedError as error:  # the other exercises can still be checked
            yield Finding(str(self._location.definition), 0, str(error))
        except RecursionError:
            message = phrase("check.too_deep", name=name)
            yield Finding(str(self._location.solution), 0, message)

    @cached_property
    def _exercise(self) -> PlannedExercise:
        sandbox = self._sandbox()
        return PlannedExercise(self._location, sandbox, load_plan(self._location, sandbox))

    def _must_be_gradable(self, exercise: PlannedExercise) -> None:
        """Each of these raises ExerciseError for a setting that means nothing."""
        read_schedule(exercise.location)
        Enforcer(exercise.plan, str(exercise.location.definition))

    def _reference(self, exercise: PlannedExercise) -> Iterable[Finding]:
        if not self._location.solution.exists():
            message = phrase("check.nothing_proves")
            return [Finding(str(self._location.definition), 0, message, severity="warning")]
        failures: list[Finding] = []
        if exercise.plan.reference:
            failures += determinism.changed_since_planning(exercise)
        if not failures:
            failures += known_verdicts.must_pass(exercise, self._location.solution)
        return [*failures, *fairness.borrowed_imports(exercise)]

    def _mutants(self, exercise: PlannedExercise) -> list[Finding]:
        from judge.authoring.check.mutation.score import mutation_test

        self.kills, findings = mutation_test(exercise)
        return findings
