"""The course that a site serves, kept up to date while the teacher edits its files.

A thread scans the folder, and a request rereads the one exercise that it is about. An exercise
whose files changed is planned again in a process of its own, so a request never runs the teacher's
code. Its uploads are stored meanwhile, and graded once there is a plan.

An edit can break an exercise. Its last good schedule and outline are kept, so that a typing error
neither lifts a deadline nor empties the grade export.
"""

import logging
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from judge.classroom.results.rows import Outline
from judge.errors import ExerciseError, JudgeError
from judge.formats.dodona.config import other_language
from judge.formats.locate import list_exercises
from judge.formats.location import CONFIG, SERIES, Location
from judge.formats.native.schedule import read_zone
from judge.formats.native.settings import course_settings
from judge.formats.series import read_series
from judge.messages import os_reason, phrase
from judge.model.inference import Infer
from judge.model.series import Series
from judge.planning.cache import plan_key
from judge.service.course import planner
from judge.service.course.assignment import Assignment, read_again

_MAX_PLANNERS = 4
_REPLAN_SECONDS = 30
_log = logging.getLogger("judge")


class Course:
    def __init__(self, folder: Path, *, confined: bool = True, infer: Infer | None = None) -> None:
        self.folder, self.infer = folder, infer
        self._confined = confined
        self._read_settings()  # at the start, a broken config.yaml is worth stopping for
        self.series = read_series(folder)  # so is this: it may keep an exam closed
        self.error = ""
        self.assignments: dict[str, Assignment] = {}
        self.not_python: dict[str, str] = {}
        """The exercises that are left out, each with its programming language."""
        self.on_planned: Callable[[], None] = lambda: None
        self._lock = threading.RLock()
        self._planning: dict[str, subprocess.Popen[bytes]] = {}
        self._closed = threading.Event()
        self._scan()
        self._watcher = threading.Thread(target=self._watch, name="judge-course", daemon=True)
        self._watcher.start()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for process in self._planning.values():
                process.kill()
        self._watcher.join()

    def refreshed(self, name: str) -> Assignment | None:
        """As its files are at this moment. Planning starts if they changed."""
        if name not in self.assignments:
            return None
        with self._lock:
            if assignment := self.assignments.get(name):
                assignment = self._reread(assignment)
                self._plan(assignment)
            return assignment

    def sections(self) -> list[tuple[Series | None, list[Assignment]]]:
        """The exercises by series, in order. Those that are in none come last."""
        rest = dict(self.assignments)
        sections: list[tuple[Series | None, list[Assignment]]] = []
        for series in self.series:
            sections.append((series, [rest.pop(name) for name in series.weights if name in rest]))
        if rest:
            sections.append((None, list(rest.values())))
        return sections

    def series_named(self, name: str) -> Series | None:
        return next((series for series in self.series if series.name == name), None)

    def is_in_exam(self, exercise: str) -> bool:
        return any(series.exam and exercise in series.weights for series in self.series)

    def version_of(self, name: str) -> str | None:
        """None when the exercise is gone, or cannot be graded right now."""
        assignment = self.refreshed(name)
        return assignment.version if assignment else None

    def wait_for_plan(self, name: str, patience: float = 30) -> Assignment | None:
        """Like `refreshed`, but waits up to `patience` seconds for the planning to end."""
        until = time.monotonic() + patience
        while True:
            assignment = self.refreshed(name)
            if assignment is None or not assignment.needs_plan:
                return assignment
            if time.monotonic() > until or self._closed.wait(0.1):
                return assignment

    def _read_settings(self) -> None:
        settings = course_settings(self.folder)
        self.zone = read_zone(settings.timezone, self.folder / CONFIG)
        self.title = str(settings.title or self.folder.name)
        self.language = settings.language

    def _read_series(self, exercises: list[str]) -> None:
        """An editor may remove a file while it saves it, and that must not open an exam."""
        file = self.folder / SERIES
        series = read_series(self.folder, exercises)
        if self.series and not series and not file.exists():
            raise ExerciseError.at(file, 0, phrase("serve.series_gone"))
        self.series = series

    def _watch(self) -> None:
        pause = 0.0
        while not self._closed.wait(pause):
            started = time.thread_time()
            try:
                self._scan()
                self._plan_next()
            except Exception:
                _log.exception(phrase("serve.cannot_look"))
            pause = max(1.0, 50 * (time.thread_time() - started))  # a large course: less often

    def _scan(self) -> None:
        try:
            everything = list_exercises(self.folder)
            self._read_settings()
            self._read_series([location.name for location in everything])
            locations = self._in_python(everything)
        except (JudgeError, OSError) as error:
            if str(error) != self.error:
                _log.warning("%s", error)
            self.error = str(error)
            locations = [assignment.location for assignment in self.assignments.values()]
        else:
            self.error = ""
        for location in locations:
            with self._lock:
                known = self.assignments.get(location.name) or Assignment(location)
                self._reread(replace(known, location=location))
        with self._lock:
            names = [location.name for location in locations]
            self.assignments = {name: self.assignments[name] for name in names}

    def _in_python(self, locations: list[Location]) -> list[Location]:
        languages = {location.name: other_language(location) for location in locations}
        others = {name: language for name, language in languages.items() if language}
        for name in sorted(others.keys() - self.not_python.keys()):
            _log.warning(phrase("serve.not_python", name=name, language=others[name]))
        self.not_python = others
        return [location for location in locations if location.name not in others]

    def _reread(self, assignment: Assignment) -> Assignment:
        key = plan_key(assignment.location)
        if key != assignment.key:
            if process := self._planning.get(assignment.name):
                process.kill()  # it may hang on the very fault that was just mended
            assignment = read_again(assignment, key)
        self._put(assignment)
        return assignment

    def _put(self, assignment: Assignment) -> None:
        if assignment.name in self.assignments:
            self.assignments[assignment.name] = assignment
        else:  # others iterate without the lock, so the table that they hold must not grow
            self.assignments = {**self.assignments, assignment.name: assignment}

    def _plan_next(self) -> None:
        """What nobody is waiting for is planned one at a time, so that faults show early."""
        with self._lock:
            if self._planning:
                return
            for assignment in self.assignments.values():
                if assignment.needs_plan:
                    self._plan(assignment)
                    return

    def _plan(self, assignment: Assignment) -> None:
        # The cause of a failure can lie outside its files: a full disk, a missing package.
        try_again = time.monotonic() > assignment.planned_at + _REPLAN_SECONDS
        is_due = assignment.needs_plan or (assignment.plan_error and try_again)
        has_room = len(self._planning) < _MAX_PLANNERS and not self._closed.is_set()
        if not (is_due and has_room) or assignment.name in self._planning:
            return
        try:
            process = planner.start(
                self.folder, assignment.name, confined=self._confined, infer=self.infer
            )
        except OSError as error:  # no reason to refuse the upload that asked
            _log.error(phrase("serve.cannot_plan", name=assignment.name, reason=os_reason(error)))
            return
        self._planning[assignment.name] = process
        threading.Thread(target=self._await_plan, args=(assignment, process), daemon=True).start()

    def _await_plan(self, before: Assignment, process: subprocess.Popen[bytes]) -> None:
        outcome = planner.outcome(process)
        with self._lock:
            del self._planning[before.name]
            current = self.assignments.get(before.name)
            # The very same key: an edit that was undone has still killed the planner.
            if current and not self._closed.is_set() and self._reread(current).key is before.key:
                self._put(_with_outcome(current, outcome))
        self.on_planned()
        self._plan_next()


def _with_outcome(assignment: Assignment, outcome: Outline | str) -> Assignment:
    assignment = replace(assignment, planned_key=assignment.key, planned_at=time.monotonic())
    if isinstance(outcome, Outline):
        return replace(assignment, outline=outcome, plan_error="")
    if outcome != assignment.plan_error:
        _log.warning(phrase("serve.broken", name=assignment.name, error=outcome))
    return replace(assignment, plan_error=outcome)
