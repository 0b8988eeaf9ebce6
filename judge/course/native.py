"""Reading an exercise in the judge's own format."""

from judge.course import transcripts
from judge.course.cases import CHECKS, CaseReader, inherit, text_rules, tolerance
from judge.course.files import read_text, read_workdir
from judge.course.locate import EXERCISE, Location
from judge.course.schema import CourseSpec, ExerciseSpec, LimitsSpec
from judge.course.strict_yaml import read_yaml
from judge.model.errors import ExerciseError
from judge.model.plan import MB, Checker, Conduct, Constructs, Exercise, Limits, Settings
from judge.model.scenarios import Case, Group, Scenario


def read_specs(location: Location) -> tuple[CourseSpec, ExerciseSpec]:
    course = read_yaml(location.configs[0], CourseSpec) if location.configs else CourseSpec()
    return course, read_yaml(location.folder / EXERCISE, ExerciseSpec)


def read_native(location: Location) -> Exercise:
    course, spec = read_specs(location)
    spec = inherit(spec, course.defaults)
    file = location.folder / EXERCISE
    reader = CaseReader(file, spec)
    groups = _example(location, course, spec)
    for group in spec.groups:
        if any(group.name == other.name for other in groups):
            message = f"there is already a group {group.name!r}. Rename or merge them."
            raise ExerciseError.at(file, group.line, message)
        cases = tuple(reader.case(case, hidden=group.hidden) for case in group.cases)
        groups.append(Group(str(group.name), group.points, cases, group.hidden, line=group.line))
    checks = location.folder / CHECKS
    checkers = {CHECKS: Checker(read_text(checks))} if checks.exists() else {}
    return Exercise(_settings(location, course, spec), tuple(groups), checkers)


def _example(location: Location, course: CourseSpec, spec: ExerciseSpec) -> list[Group]:
    path = location.statement(course.language)
    if not path or not (steps := transcripts.statement_steps(read_text(path), path)):
        return []
    case = Case((Scenario(tuple(steps)),), file=path.name, line=steps[0].line)
    points = 1.0 if spec.example_points is None else spec.example_points
    return [Group("", points, (case,), is_example=True)]


def _settings(location: Location, course: CourseSpec, spec: ExerciseSpec) -> Settings:
    return Settings(
        name=location.name,
        title=str(spec.title or location.name),
        language=course.language,
        limits=_limits(course.limits, spec.limits),
        conduct=Conduct(prompts=spec.prompts or "hidden"),
        constructs=Constructs(tuple(map(str, spec.forbid)), tuple(map(str, spec.require))),
        packages=tuple(map(str, course.packages + spec.packages)),
        workdir=read_workdir(location.folder / "workdir"),
        translations={
            language: {str(text): str(other) for text, other in table.items()}
            for language, table in spec.translations.items()
        },
        seed=course.seed,
        examples=spec.examples or 100,
        tolerance=tolerance(spec),
        text_rules=text_rules(spec),
        unchanged=bool(spec.unchanged),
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
