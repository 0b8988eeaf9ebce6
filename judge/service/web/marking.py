"""What the pages about marks show: a class's work for one exercise, and one attempt's feedback."""

from msgspec import Struct
from sqlalchemy import Connection

from judge.classroom.results.insights import Insights
from judge.model.result import Submission
from judge.service import progress
from judge.service.course.marking import Marking
from judge.service.course.rules import Rules, Terms
from judge.service.identity import accounts
from judge.service.identity.accounts import Person
from judge.service.progress import Standing
from judge.service.store import marks, uploads
from judge.service.store.marks import Change, Comment
from judge.service.store.uploads import Upload
from judge.service.web.visit import Visit
from judge.source.intake import take_in


class Work(Struct, frozen=True):
    person: Person
    standing: Standing


class Feedback(Struct, frozen=True):
    """All that staff added to one attempt."""

    marking: Marking
    comments: list[Comment]
    penalty: float
    score: float | None
    max_score: float | None

    @property
    def has_grade(self) -> bool:
        return bool(self.marking.rubric or self.marking.mark.override)


class LogLine(Struct, frozen=True):
    change: Change
    author: Person
    student: Person | None


def class_work(visit: Visit, connection: Connection, exercise: str) -> list[Work]:
    """Of everybody whom they oversee and who handed in, the attempt that counts."""
    people = visit.learners(connection)
    ids = [person.id for person in people]
    rules = Rules(connection, visit.site.course, ids)
    found = progress.standings_of(connection, rules, ids, [exercise], marks="all")
    return [Work(one, found[one.id, exercise]) for one in people if (one.id, exercise) in found]


def same_mistakes(
    visit: Visit, connection: Connection, upload: Upload, everybody: list[Work]
) -> list[list[Work]]:
    """For each group of the class overview that this attempt is in, the others in there."""
    assignment = visit.site.course.assignments.get(upload.exercise)
    if upload.status == "correct" or not (assignment and assignment.outline and everybody):
        return []
    by_id = {work.standing.upload.id: work for work in everybody}
    people = [work.person for work in everybody]
    found = {(work.person.id, upload.exercise): work.standing for work in everybody}
    zone = visit.site.course.zone
    rows = progress.rows_of(connection, people, found, assignment.outline, zone)
    groups = []
    for common in Insights(rows).common_mistakes():
        ids = [row.report for row in common.rows]
        others = [by_id[id] for id in ids if id != upload.id]
        if upload.id in ids and others and others not in groups:
            groups.append(others)
    return groups


def feedback_on(visit: Visit, connection: Connection, upload: Upload, terms: Terms) -> Feedback:
    """Released or not: for staff."""
    assignment = visit.site.course.assignments.get(upload.exercise)
    marking = Marking(assignment.rubric if assignment else {}, marks.mark_of(connection, upload))
    penalty = terms.penalty(upload.received) if terms.counts(upload.received) else 0.0
    grade = marking.score(upload, penalty), marking.max_score(upload)
    return Feedback(marking, marks.comments_on(connection, upload), penalty, *grade)


def released_feedback(
    visit: Visit, connection: Connection, upload: Upload, terms: Terms
) -> Feedback | None:
    """As its student may see it. Whoever only has the address of a visitor's upload gets none."""
    is_theirs = visit.person is not None and visit.person.id == upload.person
    if not ((is_theirs or visit.is_staff) and _is_released(connection, upload.exercise, terms)):
        return None
    feedback = feedback_on(visit, connection, upload, terms)
    return feedback if feedback.has_grade or feedback.comments else None


def with_released_feedback(
    connection: Connection, attempts: list[Upload], terms: Terms
) -> set[int]:
    """The numbers of those among one student's attempts at one exercise."""
    person, exercise = attempts[0].person, attempts[0].exercise
    if not _is_released(connection, exercise, terms):
        return set()
    marked = {each.number for each, _ in marks.marked_uploads(connection, [person], [exercise])}
    return marked.union(marks.comment_counts(connection, attempts))


def _is_released(connection: Connection, exercise: str, terms: Terms) -> bool:
    return not terms.withheld and exercise in marks.released(connection)


def submission_of(connection: Connection, upload: Upload) -> Submission:
    """The code as it was graded, in which lines are counted."""
    if result := uploads.newest_result(connection, upload):
        return result.submission
    submission, _ = take_in(upload.name, uploads.file_of(connection, upload))
    return submission


def log_lines(connection: Connection, changes: list[Change]) -> list[LogLine]:
    ids = {change.author for change in changes} | {change.person or 0 for change in changes}
    people = accounts.by_ids(connection, ids)
    return [LogLine(each, people[each.author], people.get(each.person or 0)) for each in changes]
