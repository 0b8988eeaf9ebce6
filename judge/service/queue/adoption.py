"""Giving results of the first release the version that their unchanged exercise has today.

The old version also digests the wording, so it only matches until a title is edited. Once adopted,
the results stay current like any others. One that could be different today is left outdated.

A worker of the first release knows an exercise only by that old version. So a job that all workers
refuse is offered under it too, and its result is adopted at once.
"""

from functools import partial

from msgspec.structs import replace
from sqlalchemy import Connection, select, update

from judge.classroom.results.rows import Outline
from judge.messages import phrase
from judge.model.result import Result
from judge.planning.first_release import still_holds
from judge.service.course.watcher import Course
from judge.service.store.database import Database
from judge.service.store.tables import submissions
from judge.service.store.uploads import staff_result
from judge.workers.jobs import RefusedError


class Adoption:
    def __init__(self, database: Database, course: Course) -> None:
        self._database, self._course = database, course
        self._adopted: set[str] = set()

    def catch_up(self) -> None:
        """For the exercises that were planned since the last call."""
        for assignment in self._course.assignments.values():
            outline = assignment.outline
            if outline is None or not outline.first_release_version:
                continue
            if outline.first_release_version not in self._adopted:
                self._database.write(partial(self._adopt, outline=outline))

    def old_version(self, exercise: str) -> str:
        """Empty where the first release could not grade it."""
        outline = self._outline(exercise)
        return outline.first_release_version if outline else ""

    def adopted(self, exercise: str, result: Result) -> Result:
        """For one that a worker has just given under the old version. Raises RefusedError."""
        outline = self._outline(exercise)
        if not outline or outline.first_release_version != result.exercise_version:
            raise RefusedError(phrase("worker.exercise_changed"))
        if not still_holds(result, has_repeats=outline.has_repeats):
            raise RefusedError(phrase("worker.too_old"))
        return replace(result, exercise_version=outline.version)

    def _outline(self, exercise: str) -> Outline | None:
        assignment = self._course.assignments.get(exercise)
        return assignment.outline if assignment else None

    def _adopt(self, connection: Connection, outline: Outline) -> None:
        old = select(submissions.c.number, submissions.c.grading).where(
            submissions.c.exercise == outline.exercise,
            submissions.c.version == outline.first_release_version,
        )
        for number, grading in connection.execute(old).all():
            if still_holds(staff_result(connection, grading), has_repeats=outline.has_repeats):
                adopted = update(submissions).where(submissions.c.number == number)
                connection.execute(adopted.values(version=outline.version))
        self._adopted.add(outline.first_release_version)
