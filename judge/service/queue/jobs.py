"""What both passes make of a stored upload: its lane in a queue, and its job for a worker."""

from judge.service.course.watcher import Course
from judge.service.queue.fairness import Lane
from judge.service.store import uploads
from judge.service.store.database import Database
from judge.service.store.uploads import Grading, Upload
from judge.workers.jobs import Job


def sender_lane(grading: Grading) -> Lane:
    """Visitors whose address a restart lost get one student's share together."""
    if grading.by_visitor:
        return ("visitors",)
    return (f"person {grading.upload.person}",)


def current_version(course: Course, exercise: str) -> str | None:
    """None while it cannot be graded. Its files were read when the upload came, and each second."""
    assignment = course.assignments.get(exercise)
    return (assignment and assignment.version) or course.version_of(exercise)


def job_for(
    upload: Upload, version: str, database: Database, course: Course, *, quick: bool = False
) -> Job:
    with database.reading() as connection:
        data = uploads.file_of(connection, upload)
    return Job(upload.exercise, version, upload.name, data, quick=quick, infer=course.infer)
