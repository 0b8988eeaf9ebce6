"""An exercise in which the submission is a file of tests: one scenario per version of the module.

The first group has the correct versions. It earns nothing, but the others only run once it has
passed, so tests that always fail catch nothing. Each faulty version is a group of its own.
"""

import ast
from pathlib import Path

from msgspec import Struct

from judge.errors import ExerciseError
from judge.formats.files import read_python
from judge.formats.location import Location
from judge.formats.suites.names import bound_in
from judge.formats.suites.under_pytest import harness_call
from judge.messages import languages, phrase, say
from judge.model.expectations import Expect, Returns
from judge.model.scenarios import Case, Group, Scenario, Step
from judge.model.values import value_of
from judge.source.mutations.mutants import Mutant, mutants_of
from judge.source.parsing import is_docstring, parse

MAX_VERSIONS = 60
_KINDS_WITH_ADVICE = ("bound", "condition", "constant", "operator")


class Faults(Struct, frozen=True):
    """`student_tests` of exercise.yaml."""

    line: int
    points: float
    from_mutants: bool


class Versions:
    def __init__(self, location: Location, module: str, language: str) -> None:
        self._location, self._module, self._language = location, module, language
        self._reference = read_python(location.solution)
        self._correct = [location.solution, *location.samples("accepted")]
        # Students may use what every correct version has.
        names = [_defined_in(read_python(path)) for path in self._correct]
        self._public = tuple(sorted(set.intersection(*names)))
        self.translations: dict[str, dict[str, str]] = {each: {} for each in languages()}
        """Of the names and hints that the judge gives to the versions."""

    def groups(self, faults: Faults) -> tuple[Group, ...]:
        """With every mutant. Planning keeps those that the author's own tests catch."""
        correct = tuple(
            self._case(read_python(path), "passed", "suite.correct_version", number, path)
            for number, path in enumerate(self._correct, 1)
        )
        faulty = [self._rejected(path) for path in self._location.samples("rejected")]
        if len(correct) + len(faulty) > MAX_VERSIONS:
            message = phrase("suite_file.many_versions", max_versions=MAX_VERSIONS)
            raise ExerciseError.at(self._location.solution.parent, 0, message)
        if faults.from_mutants:
            faulty += map(self._mutant, mutants_of(self._reference, is_program=False))
        first = Group(self._text("suite.correct_versions"), 0, correct, required=True)
        return first, *(Group("", faults.points, (case,), line=faults.line) for case in faulty)

    def _rejected(self, path: Path) -> Case:
        """Its docstring tells a student what their tests miss."""
        source = read_python(path)
        if missing := set(self._public) - _defined_in(source):
            message = phrase("suite_file.version_lacks", missing=min(missing))
            raise ExerciseError.at(path, 0, message)
        hint = " ".join((ast.get_docstring(parse(source)) or "").split())
        return self._case(source, "failed", "suite.catches", 0, path, hint)

    def _mutant(self, mutant: Mutant) -> Case:
        hints = []
        if mutant.function in self._public or not mutant.function.startswith("_"):
            hints.append("suite.fault_in" if mutant.function else "suite.fault_at_top")
        if mutant.kind in _KINDS_WITH_ADVICE:
            hints.append(f"suite.fault_{mutant.kind}")
        hint = self._text(*hints, name=mutant.function)
        return self._case(mutant.source, "failed", "suite.catches", 0, None, hint)

    def _case(
        self, source: str, outcome: str, name: str, number: int, path: Path | None, hint: str = ""
    ) -> Case:
        """A mutant has no `path`."""
        setup, call = harness_call("student_run", _prepared(source), self._module, self._public)
        expect = Expect(Returns((value_of(outcome),)))
        step = Step(f"import {self._module}", expect, mode="tests", runs=call, shown=False)
        # No two versions share a process, in which the tests could count them.
        scenario = Scenario((step,), setup=setup, harness=f"{outcome} {call}")
        return Case((scenario,), self._text(name, number=number), hint=hint, file=str(path or ""))

    def _text(self, *keys: str, **fields: object) -> str:
        texts = {each: " ".join(say(key, each, **fields) for key in keys) for each in languages()}
        for language, text in texts.items():
            self.translations[language][texts[self._language]] = text
        return texts[self._language]


def _defined_in(source: str) -> set[str]:
    names = set()
    for statement in parse(source).body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            names |= bound_in(statement)
    return {name for name in names if not name.startswith("_")}


def _prepared(source: str) -> str:
    """Without docstrings and annotations, which could name it, and with its loops counted."""
    tree = parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While):
            node.body[:0] = parse("__turn__()").body
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Module):
            node.body = [each for each in node.body if not is_docstring(each)] or [ast.Pass()]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(tree)
