"""Reading an exercise in the judge's own format."""

from pathlib import Path

from judge.errors import ExerciseError
from judge.formats import transcripts
from judge.formats.dialects import why_invalid
from judge.formats.files import read_starter, read_text, read_workdir
from judge.formats.location import EXERCISE, Location
from judge.formats.native.cases import CHECKS, CaseReader, inherit, text_rules, tolerance
from judge.formats.native.inputs import read_rule
from judge.formats.native.schema import (
    ConductSpec,
    CourseSpec,
    DialectSpec,
    DrawingSpec,
    ExerciseSpec,
    GroupSpec,
    LimitsSpec,
)
from judge.formats.native.settings import course_settings_of
from judge.formats.yaml.records import line_in, read_yaml
from judge.messages import phrase
from judge.model.compat import Compat, Dialect
from judge.model.expectations import ASPECTS, DrawingRules
from judge.model.plan import MB, Checker, Constructs, Deduct, Exercise, Limits, Settings
from judge.model.scenarios import Case, Group, Scenario


def read_specs(location: Location) -> tuple[CourseSpec, ExerciseSpec]:
    course = course_settings_of(location) or CourseSpec()
    return course, read_yaml(location.folder / EXERCISE, ExerciseSpec)


def read_native(location: Location) -> Exercise:
    course, spec = read_specs(location)
    example = []
    if not spec.as_written:
        spec = inherit(spec, course.defaults)
        example = _example(location, course, spec)
    file = location.definition
    reader = CaseReader(file, spec, as_written=spec.as_written, silent=spec.silent)
    groups = _groups(spec.groups, example, reader, file, spec.partial)
    checkers = {}
    if (checks := location.folder / CHECKS).exists():
        files = tuple((f"checks/{n}", data) for n, data in read_workdir(location.folder / "checks"))
        checkers[CHECKS] = Checker(read_text(checks), files)
    dialects = {
        _dialect(own, spec, file): _groups(own.groups, [], reader, file, spec.partial)
        for own in spec.dialects
    }
    settings = _settings(location, course, spec)
    exercise = Exercise(settings, groups, checkers, not spec.as_written, dialects)
    if spec.module or spec.suites or spec.student_tests:
        from judge.formats.native.suites import with_suites

        return with_suites(location, spec, exercise)
    return exercise


def _groups(
    specs: list[GroupSpec],
    groups: list[Group],
    reader: CaseReader,
    file: Path,
    all_partial: bool | None,
) -> tuple[Group, ...]:
    for group in specs:
        if any(group.name == other.name for other in groups):
            message = phrase("exercise.group_twice", name=group.name)
            raise ExerciseError.at(file, group.line, message)
        cases = tuple(reader.case(case, hidden=group.hidden) for case in group.cases)
        name = str(group.name)
        partial = bool(all_partial if group.partial is None else group.partial)
        groups.append(
            Group(name, group.points, cases, group.hidden, line=group.line, partial=partial)
        )
    return tuple(groups)


def _dialect(own: DialectSpec, spec: ExerciseSpec, file: Path) -> Dialect:
    is_complete = len(own.groups) == len(spec.groups) and all(group.cases for group in own.groups)
    if not (spec.as_written and is_complete):
        message = phrase("exercise.dialect")
        raise ExerciseError.at(file, own.line, message)
    replacements = tuple((str(pattern), str(text)) for pattern, text in own.replacements.items())
    for pattern, text in (*((sign, "") for sign in own.signs), *replacements):
        if why := why_invalid(pattern, text):
            raise ExerciseError.at(file, line_in(pattern) or own.line, why)
    return Dialect(str(own.name), tuple(map(str, own.signs)), replacements)


def _example(location: Location, course: CourseSpec, spec: ExerciseSpec) -> list[Group]:
    path = location.statement(spec.language or course.language)
    if not path or not (steps := transcripts.statement_steps(read_text(path), path)):
        return []
    case = Case((Scenario(tuple(steps)),), file=path.name, line=steps[0].line)
    points = 1.0 if spec.example_points is None else spec.example_points
    return [Group("", points, (case,), is_example=True)]


def _settings(location: Location, course: CourseSpec, spec: ExerciseSpec) -> Settings:
    return Settings(
        name=location.name,
        title=str(spec.title or location.name),
        language=spec.language or course.language,
        limits=_limits(course.limits, spec.limits),
        prompts=spec.prompts or "hidden",
        compat=_compat(spec.conduct),
        constructs=Constructs(tuple(map(str, spec.forbid)), tuple(map(str, spec.require))),
        packages=tuple(map(str, course.packages + spec.packages)),
        workdir=read_workdir(location.folder / "workdir"),
        translations={
            language: {str(text): str(other) for text, other in table.items()}
            for language, table in spec.translations.items()
        },
        files=_expected_files(location, spec),
        deduct=Deduct(spec.deduct.rule, spec.deduct.style) if spec.deduct else Deduct(),
        between_calls=spec.between_calls is not False,
        drawing=_drawing_rules(spec.drawing or DrawingSpec()),
        starter=read_starter(location),
        seed=course.seed,
        examples=spec.examples or 100,
        tolerance=tolerance(spec),
        text_rules=text_rules(spec),
        unchanged=bool(spec.unchanged),
        infer=location.infer or spec.infer or course.defaults.infer or "off",
        inputs=tuple(read_rule(line, location.definition) for line in spec.inputs),
        repair=spec.repair or course.defaults.repair or "hint",
        optional_packages=tuple(map(str, spec.optional_packages)),
    )


def _drawing_rules(spec: DrawingSpec) -> DrawingRules:
    return DrawingRules(spec.margin, tuple(each for each in ASPECTS if each in spec.ignore))


def _expected_files(location: Location, spec: ExerciseSpec) -> tuple[str, ...]:
    for file in spec.files:
        from judge.source.project import RESERVED

        names, why = file.removesuffix(".py").split("/"), ""
        if not file.endswith(".py") or not all(name.isidentifier() for name in names):
            why = phrase("exercise.not_importable")
        elif names[0] in RESERVED:
            why = phrase("exercise.hides_module")
        elif (location.folder / "workdir" / file).exists():
            why = phrase("exercise.also_in_workdir")
        if why:
            raise ExerciseError.at(location.definition, line_in(file), f"files: {file!r} {why}")
    return tuple(dict.fromkeys(map(str, spec.files)))


def _compat(spec: ConductSpec) -> Compat:
    return Compat(
        program_name=str(spec.program_name),
        module_name=str(spec.module_name),
        load_output_counts=spec.load_output_counts,
        shared_scope=spec.shared_scope,
        folder_name=str(spec.folder_name),
        long_numbers=spec.long_numbers,
    )


def _limits(*layers: LimitsSpec) -> Limits:
    given = {
        name: value if name.endswith("time") else int(value * MB)
        for layer in layers
        for name in LimitsSpec.__struct_fields__
        if (value := getattr(layer, name)) is not None
    }
    given.setdefault("total_time", 30 * max(1.0, given.get("time", 1.0)))
    return Limits(**given)
