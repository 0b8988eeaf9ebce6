"""Sending grades back to the platform, until it has taken them.

There is no queue to lose. The store keeps what each student was last sent, and a pass sends
whatever differs from their grade as it is now. So a regrade, an extension, the release of an exam
and a restart all need nothing more, and neither does a platform that was away for a day.
"""

import logging
import threading
import time
from functools import partial

from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, select

from judge.messages import phrase
from judge.service import progress
from judge.service.course.rules import Rules
from judge.service.course.watcher import Course
from judge.service.lti import enrolment
from judge.service.lti.client import Client, PlatformError
from judge.service.lti.platforms import Platform
from judge.service.store.database import Database
from judge.service.store.marks import newest_change
from judge.service.store.tables import gradings, lti_links, lti_scores, results

_LOOK_SECONDS = 2.0
_PASS_SECONDS = 300.0
"""Between two passes when no result has come in, and at most between two tries."""
_MAX_REFUSALS = 20
"""In one pass over a link. A few may concern one student each, but many mean that it is away."""
_log = logging.getLogger("judge")

Grade = tuple[float, float]
"""A score and its maximum."""


class Link(Struct, frozen=True):
    """An activity on the platform, with its column in the gradebook there."""

    id: int
    course: int
    line_item: str
    kind: str
    name: str


def links(connection: Connection) -> list[Link]:
    return [Link(*row) for row in connection.execute(select(lti_links).order_by(lti_links.c.id))]


def worth_of(course: Course, kind: str, name: str) -> dict[str, float]:
    """By exercise, its points in the grade of an exercise or a series."""
    weights: dict[str, float | None] = {name: None}
    if kind == "series":
        weights = next((series.weights for series in course.series if series.name == name), {})
    worth = {}
    for exercise, weight in weights.items():
        assignment = course.assignments.get(exercise)
        if not (assignment and assignment.outline):
            return {}  # without all of its exercises, a total would be wrong
        points = assignment.outline.max_score + sum(assignment.rubric.values())
        worth[exercise] = points if weight is None else weight
    return worth


def grades_of(
    connection: Connection, course: Course, link: Link, people: list[int]
) -> dict[int, Grade]:
    """Left out is whoever handed in nothing, waits for a result, or may not see it yet."""
    worth = worth_of(course, link.kind, link.name)
    maximum = sum(worth.values())
    if not maximum:
        return {}
    rules = Rules(connection, course, people)
    totals: dict[int, float] = {}
    undecided = set()
    found = progress.standings_of(connection, rules, people, list(worth))
    for (person, exercise), standing in found.items():
        totals.setdefault(person, 0.0)
        if rules.terms(person, exercise).withheld or (standing.counts and standing.score is None):
            undecided.add(person)
        elif standing.counts and rules.rubric(exercise) and not standing.marking:
            undecided.add(person)  # the rubric's part of the grade has not been released
        elif standing.counts and standing.score and standing.max_score:
            totals[person] += worth[exercise] * standing.score / standing.max_score
    return {each: (round(totals[each], 6), maximum) for each in totals if each not in undecided}


class GradeReturn:
    def __init__(
        self, database: Database, course: Course, client: Client, platforms: dict[str, Platform]
    ) -> None:
        self._database, self._course = database, course
        self._client, self._platforms = client, platforms
        self.errors: dict[int, str] = {}
        """By link, why its last pass left grades unsent."""
        self._due = 0.0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="judge-grades", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    def send_soon(self) -> None:
        self._due = 0.0

    def _run(self) -> None:
        seen: object = None
        pause = retry = _LOOK_SECONDS
        while not self._stopping.wait(pause):
            started = time.monotonic()
            try:
                latest = self._latest_results()
                if started < self._due and (latest == seen or self.errors):
                    continue
                seen, self._due = latest, started + _PASS_SECONDS
                self._send_all()
            except Exception as error:  # the store is away, or a fault of ours: try again later
                _log.error(phrase("serve.cannot_send_grades", error=error))
                continue
            retry = min(2 * retry, _PASS_SECONDS) if self.errors else _LOOK_SECONDS
            if self.errors:
                self._due = min(self._due, started + retry)
            pause = _LOOK_SECONDS + min(60.0, 4 * (time.monotonic() - started))  # pages go first

    def _latest_results(self) -> object:
        waiting = select(func.count()).select_from(gradings).where(gradings.c.finished.is_(None))
        with self._database.reading() as connection:
            newest = connection.scalar(select(func.max(results.c.grading)))
            return newest, connection.scalar(waiting), newest_change(connection)

    def _send_all(self) -> None:
        with self._database.reading() as connection:
            courses = {course.id: course for course in enrolment.courses(connection)}
            known = links(connection)
        errors = {}
        for link in known:
            course = courses[link.course]
            platform = self._platforms.get(course.platform)
            if platform is None or course.context not in platform.courses:
                continue
            if error := self._send(platform, link):
                errors[link.id] = error
        self.errors = errors

    def _send(self, platform: Platform, link: Link) -> str:
        """The last refusal, if there was any."""
        with self._database.reading() as connection:
            users = enrolment.students_of(connection, link.course)
            grades = grades_of(connection, self._course, link, list(users))
            rows = connection.execute(select(lti_scores).filter_by(link=link.id))
            sent = {row.person: (row.score, row.maximum) for row in rows}
        refusals: list[str] = []
        for person, grade in grades.items():
            if self._stopping.is_set() or len(refusals) == _MAX_REFUSALS:
                break
            if sent.get(person) == grade:
                continue
            try:
                self._client.send_score(platform, link.line_item, users[person], *grade)
            except PlatformError as error:
                refusals.append(str(error))
                continue
            self._database.write(partial(_keep, link.id, person, grade)).result()
        return refusals[-1] if refusals else ""


def _keep(link: int, person: int, grade: Grade, connection: Connection) -> None:
    key = {"link": link, "person": person}
    connection.execute(delete(lti_scores).filter_by(**key))
    connection.execute(insert(lti_scores), key | {"score": grade[0], "maximum": grade[1]})
