"""A course's `series.yaml`: its exercises in order, week by week, with their times."""

import re
from collections.abc import Collection, Iterable
from datetime import tzinfo
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from judge.errors import ExerciseError
from judge.formats.locate import list_exercises
from judge.formats.location import CONFIG, SERIES
from judge.formats.native.schedule import parse_moment, read_zone
from judge.formats.native.schema import FormatVersion
from judge.formats.native.settings import course_settings
from judge.formats.yaml.records import Spec, line_in, read_yaml
from judge.messages import phrase
from judge.messages.suggestions import suggestion
from judge.model.series import Exam, Lateness, Series, Window

_NAME = re.compile(r"\w[\w.-]{0,99}")
_SECONDS = {"hour": 3600, "day": 24 * 3600, "week": 7 * 24 * 3600}

Weight = Annotated[float, Meta(ge=0, le=1e6, description="yaml_value.weight")]


class TimesSpec(Spec, kw_only=True):
    opens: str | None = None
    deadline: str | None = None


class LateSpec(Spec, kw_only=True):
    penalty: Annotated[float, Meta(ge=0, le=100, description="yaml_value.penalty")]
    per: Literal["hour", "day", "week"] | None = None


class ExamSpec(Spec, kw_only=True):
    attempts: Annotated[int, Meta(ge=1, le=1000, description="yaml_value.attempts")] | None = None


class SeriesSpec(TimesSpec, kw_only=True):
    name: Annotated[str, Meta(description="yaml_value.series_name")]
    title: str = ""
    text: Annotated[str, Meta(description="yaml_value.series_text")] = ""
    exercises: list[str] | dict[str, Weight] = field(default_factory=list)
    classes: dict[str, TimesSpec] = field(default_factory=dict)
    late: LateSpec | None = None
    exam: bool | ExamSpec = False


class SeriesFileSpec(Spec, kw_only=True):
    version: FormatVersion = 1
    series: list[SeriesSpec]


def read_series(course: Path, exercises: Collection[str] | None = None) -> tuple[Series, ...]:
    """Nothing for a course without the file. Raises ExerciseError.

    `exercises` names those of the course, for a caller that has listed them already.
    """
    file = course / SERIES
    if not file.exists():
        return ()
    if exercises is None:
        exercises = [location.name for location in list_exercises(course)]
    zone = read_zone(course_settings(course).timezone, course / CONFIG)
    reader = _Reader(file, zone, exercises)
    return tuple(reader.series(spec) for spec in read_yaml(file, SeriesFileSpec).series)


def courses_with_series(exercises: Iterable[Path]) -> list[Path]:
    """For these exercises' folders, the courses whose `series.yaml` is about them."""
    courses = set()
    for folder in exercises:
        for above in folder.parents:
            if (above / SERIES).is_file():
                courses.add(above)
                break
            if (above / CONFIG).is_file() or (above / ".git").exists():
                break
    return sorted(courses)


def series_around(exercises: Iterable[Path]) -> list[Series]:
    """Those of the courses that these exercises' folders are in."""
    return [series for course in courses_with_series(exercises) for series in read_series(course)]


class _Reader:
    def __init__(self, file: Path, zone: tzinfo, exercises: Collection[str]) -> None:
        self._file, self._zone, self._exercises = file, zone, exercises
        self._series_lines: dict[str, int] = {}
        self._exercise_lines: dict[str, int] = {}

    def _error(self, where: object, message: str) -> ExerciseError:
        return ExerciseError.at(self._file, line_in(where), message)

    def series(self, spec: SeriesSpec) -> Series:
        self._check_name(spec.name)
        window = self._window(spec, Window())
        series = Series(
            name=str(spec.name),
            title=str(spec.title or spec.name),
            text=str(spec.text),
            weights=self._weights(spec),
            window=window,
            zone=self._zone,
            classes={str(name): self._window(own, window) for name, own in spec.classes.items()},
            late=_lateness(spec.late),
            exam=_exam(spec.exam),
        )
        if series.exam and not (window.opens and window.deadline):
            raise self._error(spec, phrase("series.exam_needs_times"))
        if series.exam and spec.late:
            raise self._error(spec.late, phrase("series.exam_not_late"))
        return series

    def _check_name(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise self._error(name, phrase("series.bad_name", name=name[:60]))
        if line := self._series_lines.get(name):
            raise self._error(name, phrase("series.twice", name=name, line=line))
        self._series_lines[name] = line_in(name)

    def _weights(self, spec: SeriesSpec) -> dict[str, float | None]:
        for name in spec.exercises:
            if name not in self._exercises:
                advice = suggestion(name, self._exercises)
                raise self._error(
                    name, phrase("series.no_such_exercise", name=name[:100], advice=advice)
                )
            if line := self._exercise_lines.get(name):
                raise self._error(name, phrase("series.exercise_twice", name=name, line=line))
            self._exercise_lines[name] = line_in(name)
        if isinstance(spec.exercises, dict):
            return {str(name): weight for name, weight in spec.exercises.items()}
        return dict.fromkeys(map(str, spec.exercises))

    def _window(self, spec: TimesSpec, usual: Window) -> Window:
        opens = self._moment("opens", spec.opens) or usual.opens
        deadline = self._moment("deadline", spec.deadline) or usual.deadline
        if opens and deadline and deadline <= opens:
            message = phrase("dates.deadline_before")
            raise self._error(spec.deadline or spec.opens, message)
        return Window(opens, deadline)

    def _moment(self, key: str, text: str | None) -> float | None:
        if text is None:
            return None
        try:
            return parse_moment(text, self._zone, is_end=key == "deadline").timestamp()
        except ValueError as error:
            raise self._error(text, f"{key}: {error}") from None


def _lateness(spec: LateSpec | None) -> Lateness | None:
    if spec is None:
        return None
    return Lateness(spec.penalty, _SECONDS.get(spec.per or ""))


def _exam(spec: bool | ExamSpec) -> Exam | None:
    if isinstance(spec, ExamSpec):
        return Exam(spec.attempts)
    return Exam() if spec else None
