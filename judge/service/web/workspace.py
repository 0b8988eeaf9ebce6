"""What a student's pages show of one exercise. A result leaves only through `for_student`."""

from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct
from sqlalchemy import Connection

from judge.errors import JudgeError
from judge.formats.files import read_starter
from judge.formats.location import Location
from judge.messages import Translator
from judge.model.result import Result
from judge.report import story
from judge.report.html import fragment
from judge.service.course.assignment import Assignment
from judge.service.course.rules import Terms
from judge.service.queue.explanations import State
from judge.service.store import uploads
from judge.service.store.uploads import Upload
from judge.service.web.marking import Feedback, released_feedback, with_released_feedback
from judge.service.web.pages import View
from judge.service.web.visit import Visit
from judge.source.intake import take_in
from judge.statements.fragment import render_statement

_RECENT = 10


class History(Struct, frozen=True):
    """A stretch of somebody's attempts, the newest first."""

    attempts: list[Upload] = []
    newest_number: int = 0
    counted: Upload | None = None
    """The attempt that counts for their grade. A visitor gets no grade."""
    with_feedback: set[int] = set()
    """The numbers of the uploads with released marks or comments."""

    @property
    def has_older(self) -> bool:
        return self.newest_number > len(self.attempts)


class Workspace(Struct, kw_only=True):
    exercise: str
    assignment: Assignment | None
    """None when the exercise has left the course."""
    terms: Terms
    history: History
    is_open: bool = False
    attempts_left: int | None = None
    """None where there is no cap."""
    statement: Markup = Markup()
    code: str = ""
    """What the editor opens with."""
    upload: Upload | None = None
    """The attempt that the page is about. The fields below are its own."""
    report: Markup = Markup()
    explanation: State = "complete"
    faulty_lines: tuple[int, ...] = ()
    feedback: Feedback | None = None
    places: dict[int, str] = {}
    """For each line with a comment, where it is in a project or a notebook."""

    @property
    def may_hand_in(self) -> bool:
        return self.is_open and self.attempts_left != 0

    @property
    def project_files(self) -> tuple[str, ...]:
        """Of an exercise that takes several files. It has no editor, which holds only one."""
        outline = self.assignment.outline if self.assignment else None
        if outline and len(outline.files) > 1:
            return outline.files
        return ()

    @property
    def is_waiting(self) -> bool:
        """Whether a report is on its way."""
        return self.upload is not None and not (self.report or self.terms.withheld)


def for_exercise(visit: Visit, assignment: Assignment) -> Workspace:
    """The editor goes on from their latest attempt."""
    name = assignment.name
    terms = visit.terms(name)
    with visit.site.database.reading() as connection:
        history = history_of(visit, connection, name, _RECENT)
        work = Workspace(exercise=name, assignment=assignment, terms=terms, history=history)
        if history.attempts:
            latest = history.attempts[0]
            work.code = _code(connection, latest, uploads.newest_result(connection, latest))
    _add_task(visit, work, assignment)
    return work


def for_submission(visit: Visit, id: str) -> Workspace:
    history = History()
    with visit.site.database.reading() as connection:
        upload = visit.upload(connection, id)
        explanation = visit.explanation(connection, upload)
        result = uploads.newest_result(connection, upload)
        code = _code(connection, upload, result)
        terms = visit.terms_of(connection, upload)
        feedback = released_feedback(visit, connection, upload, terms)
        # On a practice site, whoever was given this address gets no others with it.
        if visit.person and visit.person.id == upload.person:
            history = history_of(visit, connection, upload.exercise, _RECENT)
    assignment = visit.site.course.assignments.get(upload.exercise)
    work = Workspace(exercise=upload.exercise, assignment=assignment, terms=terms, history=history)
    work.upload, work.code, work.feedback = upload, code, feedback
    work.explanation = explanation.state
    if result and feedback:
        say = Translator(result, visit.language)
        work.places = {comment.line: say.line(comment.line) for comment in feedback.comments}
    if result:
        result = result.for_student()
        work.report = fragment(result, visit.language)
        if code:  # else the editor holds starter code
            work.faulty_lines = story.faulty_lines(result)
    if assignment and visit.may_open(assignment):
        _add_task(visit, work, assignment)
    return work


def history_of(
    visit: Visit, connection: Connection, name: str, most: int, skip: int = 0
) -> History:
    attempts = visit.attempts(connection, name, most, skip)
    if not (visit.person and attempts):
        return History()
    total = uploads.attempt_counts(connection, visit.person.id)[name]
    standing = visit.standings(connection, [name]).get(name)
    counted = standing.upload if standing and standing.counts and visit.is_signed_in else None
    with_feedback = with_released_feedback(connection, attempts, visit.terms(name))
    return History(attempts, total - skip, counted, with_feedback)


def _code(connection: Connection, upload: Upload, result: Result | None) -> str:
    if result:
        # The editor holds one file. A project is mended at home, and handed in again.
        is_project = sum(bool(part.file) for part in result.submission.parts) > 1
        return "" if is_project else result.submission.source
    submission, _ = take_in(upload.name, uploads.file_of(connection, upload))
    return submission.source


def _add_task(visit: Visit, work: Workspace, assignment: Assignment) -> None:
    work.is_open = True
    work.attempts_left = visit.attempts_left(assignment.name)
    location = assignment.location
    try:
        path = location.statement(visit.language)
        changed = assignment.key, path and path.stat().st_mtime_ns
        media = View(visit).url("/media/", f"{assignment.name}/-/")
        work.statement = _statement(location, visit.language, media, changed)
        work.code = work.code or read_starter(location)
    except (JudgeError, OSError):
        pass  # the teacher's overview says what is wrong with the exercise


@lru_cache(maxsize=256)
def _statement(location: Location, language: str, media: str, _changed: object) -> Markup:
    """`_changed` is only part of the cache's key, so that an edit shows."""
    return render_statement(location, language, media)
