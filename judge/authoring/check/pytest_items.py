"""A course's exercises as pytest collectors, and the parts of a check as their tests."""

import warnings
from collections.abc import Generator, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pytest

from judge.authoring.check.inspection import Inspection
from judge.authoring.check.reports import findings_text, kill_rates
from judge.authoring.selection import select
from judge.errors import JudgeError
from judge.files.text import spelt_out
from judge.formats.language import course_language
from judge.messages import asked_language, speaking
from judge.sandbox import open_sandbox
from judge.sandbox.protocol import Sandbox


class ExerciseWarning(UserWarning):
    """What `judge check` shows as a warning."""


class CoursePlugin:
    def __init__(self, config: pytest.Config, course: Path) -> None:
        self._language = asked_language() or course_language(course)
        try:
            with speaking(lambda: self._language):
                self._locations = {each.folder: each for each in select([], str(course))}
        except JudgeError as error:
            raise pytest.UsageError(f"judge: {error}") from None
        self._folders_to_enter = {
            folder for each in self._locations for folder in (each, *each.parents)
        }
        self._mutants = bool(config.getoption("judge_mutants") or config.getini("judge_mutants"))
        self._confined = not config.getoption("judge_no_sandbox")
        self._opened: Sandbox | None = None
        if config.args_source != config.ArgsSource.ARGS or config.getoption("judge_course"):
            self._add_to_arguments(config)

    def _add_to_arguments(self, config: pytest.Config) -> None:
        """`testpaths` need not name the course. Who names some of its exercises gets only those."""
        here = config.invocation_params.dir.resolve()
        asked = [(here / argument.partition("::")[0]).resolve() for argument in config.args]
        inside = any(path in self._folders_to_enter for path in asked)
        if not inside and (config.getoption("judge_course") or here == config.rootpath.resolve()):
            config.args += map(str, self._locations)

    def _sandbox(self) -> Sandbox:
        self._opened = self._opened or open_sandbox(confined=self._confined)
        return self._opened

    def pytest_unconfigure(self) -> None:
        if self._opened:
            self._opened.close()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        """Only for the course's tests: others in the same run may call the judge themselves."""
        with speaking(lambda: self._language) if isinstance(item, PartTest) else nullcontext():
            return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path, config: pytest.Config) -> bool | None:
        """An exercise may be called `build` or `dist`, which pytest would pass over."""
        is_passed_over = any(map(collection_path.match, config.getini("norecursedirs")))
        if is_passed_over and collection_path.resolve() in self._folders_to_enter:
            return False
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> "Exercise | None":
        if not (location := self._locations.get(path.resolve())):
            return None
        exercise = Exercise.from_parent(parent, path=path)
        exercise.inspection = Inspection(location, self._sandbox, mutants=self._mutants)
        exercise.definition = location.definition.name
        return exercise


class Exercise(pytest.Directory):
    """Takes the folder over, so that a teacher's `test_*.py` in it is not run as a test."""

    inspection: Inspection
    definition: str

    def collect(self) -> Iterator[pytest.File]:
        # Tests hang under a file, since pytest takes `file::test` but not `folder::test`.
        folder = self.nodeid if self.nodeid.strip(".") else self.path.name
        file = Definition.from_parent(
            self, path=self.path / self.definition, nodeid=f"{folder}/{self.definition}"
        )
        file.inspection = self.inspection
        yield file


class Definition(pytest.File):
    inspection: Inspection

    def collect(self) -> Iterator[pytest.Item]:
        for name in self.inspection.names:
            item = PartTest.from_parent(self, name=name)
            item.inspection = self.inspection
            yield item


class PartTest(pytest.Item):
    inspection: Inspection

    def runtest(self) -> None:
        try:
            part = self.inspection.part(self.name)
        except JudgeError as error:
            pytest.fail(f"judge: {error}", pytrace=False)
        if part.skipped:
            pytest.skip(part.skipped)
        if self.name == "mutants" and (kills := self.inspection.kills):
            self.add_report_section("call", "mutants", kill_rates(kills))
        if part.errors:
            pytest.fail(spelt_out(findings_text(part.findings)), pytrace=False)
        for finding in part.findings:
            message = ExerciseWarning(spelt_out(f"{finding.message}\n{finding.detail}".rstrip()))
            warnings.warn_explicit(message, ExerciseWarning, finding.file, finding.line)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}: {self.name}"

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)
