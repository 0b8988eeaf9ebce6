"""The tests of a suite that run under pytest, where a submission could fake a pass."""

from collections.abc import Iterator

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.check.findings import Finding
from judge.errors import ExerciseError
from judge.formats.location import Location
from judge.formats.native.reader import read_specs
from judge.messages import phrase, phrase_reason


def kinds_of_tests(location: Location) -> tuple[bool, bool]:
    """Whether the exercise has `suites`, and whether it has `student_tests`."""
    if location.format != "native":
        return False, False
    try:
        _, spec = read_specs(location)
    except ExerciseError:  # planning reports it
        return False, False
    return bool(spec.suites), bool(spec.student_tests)


def tests_under_pytest(exercise: PlannedExercise) -> Iterator[Finding]:
    for file in sorted({case.file for case in exercise.cases if case.not_lowered}):
        cases = [case for case in exercise.cases if case.file == file]
        listed = [case for case in cases if case.not_lowered]
        message = phrase("check.under_pytest", count=len(listed), total=len(cases))
        lines = [
            f"{exercise.place_of(case)}: {case.name}: {phrase_reason(case.not_lowered)}"
            for case in listed
        ]
        yield Finding(str(exercise.file_of(listed[0])), 0, message, "\n".join(lines), "warning")
