"""The keys `suites`, `student_tests` and `module` of exercise.yaml."""

import keyword

from msgspec.structs import replace

from judge.errors import ExerciseError
from judge.formats.location import Location
from judge.formats.native.schema import ExerciseSpec, SuiteSpec
from judge.formats.suites.assertions import CHECKER
from judge.formats.suites.harness import source_of
from judge.formats.suites.reader import Suite, read_suite, unknown_imports
from judge.formats.suites.student_tests import Faults, Versions
from judge.formats.yaml.records import line_in
from judge.messages import phrase
from judge.model.plan import Checker, Exercise


def with_suites(location: Location, spec: ExerciseSpec, exercise: Exercise) -> Exercise:
    if spec.as_written and (spec.suites or spec.student_tests):
        message = phrase("suite_file.needs_reference")
        raise ExerciseError.at(location.definition, 0, message)
    if spec.student_tests:
        return _for_student_tests(location, spec, exercise)
    suites = list(map(_suite, spec.suites))
    for index, suite in enumerate(suites):
        if suite.file in [other.file for other in suites[:index]]:
            message = phrase("suite_file.listed_twice", file=suite.file)
            raise ExerciseError.at(location.definition, suite.line, message)
    settings = exercise.settings
    module = _module_for(location, spec, unknown_imports(location, suites) - set(settings.packages))
    groups = [group for suite in suites for group in read_suite(location, suite, module)]
    checkers = dict(exercise.checkers)
    if suites:
        checkers[CHECKER] = Checker(source_of("checks"))
    return replace(
        exercise,
        settings=replace(settings, compat=replace(settings.compat, module_name=module)),
        groups=(*exercise.groups, *groups),
        checkers=checkers,
    )


def _module_for(location: Location, spec: ExerciseSpec, imported: set[str]) -> str:
    """`imported` are the names under which the suites may import the submission."""
    module = _given_module(location, spec)
    if not module and len(imported) == 1:
        return min(imported)
    is_misspelt = len(imported) == 1 and module not in imported and not spec.files
    if not module or is_misspelt:
        example = min(imported, default="NAME")
        message = phrase("suite_file.which_module", example=example)
        raise ExerciseError.at(location.definition, line_in(spec.module), message)
    return module


def _given_module(location: Location, spec: ExerciseSpec) -> str:
    """Empty where the exercise does not say."""
    if not spec.module:
        return spec.files[0].removesuffix(".py").replace("/", ".") if spec.files else ""
    name = spec.module.removesuffix(".py")
    if not name.isidentifier() or keyword.iskeyword(name):
        message = phrase("suite_file.bad_module", module=spec.module)
        raise ExerciseError.at(location.definition, line_in(spec.module), message)
    return name


def _suite(written: str | SuiteSpec) -> Suite:
    if isinstance(written, str):
        return Suite(str(written).removeprefix("./"), line_in(written))
    file = str(written.file).removeprefix("./")
    return Suite(file, written.line, str(written.per), written.points, written.hidden)


def _for_student_tests(location: Location, spec: ExerciseSpec, exercise: Exercise) -> Exercise:
    assert spec.student_tests
    line, settings = spec.student_tests.line, exercise.settings
    if spec.groups or spec.suites or spec.files or location.properties.exists():
        message = phrase("suite_file.student_tests_alone")
        raise ExerciseError.at(location.definition, line, message)
    if not spec.module:
        message = phrase("suite_file.which_tested_module")
        raise ExerciseError.at(location.definition, line, message)
    versions = Versions(location, _given_module(location, spec), settings.language)
    groups = versions.groups(Faults(line, spec.student_tests.points, spec.student_tests.mutants))
    translations = {
        language: table | settings.translations.get(language, {})
        for language, table in versions.translations.items()
    }
    settings = replace(
        settings,
        translations=translations,
        compat=replace(settings.compat, module_name="submission"),
        infer="off",
        repair="none",
    )
    return Exercise(settings, groups, reference_settles=False)
