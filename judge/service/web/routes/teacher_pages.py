"""The teacher's pages about work: exercises, a student's attempts, and the queue."""

import heapq

from fastapi import APIRouter, Response

from judge.service import progress
from judge.service.course.rules import Rules, class_key
from judge.service.identity import accounts
from judge.service.store import uploads
from judge.service.web.access import Staff
from judge.service.web.forms import PageNumber, PersonId
from judge.service.web.pages import PER_PAGE, page
from judge.service.web.pulse import pulse
from judge.service.web.sections import chosen_section
from judge.service.web.visit import Visit

router = APIRouter(prefix="/teacher")


@router.get("")
def dashboard(visit: Staff) -> Response:
    course, beat = visit.site.course, pulse(visit.site)
    series, assignments = chosen_section(visit)
    with visit.site.database.reading() as connection:
        people = [person.id for person in visit.learners(connection) if person.listed]
        rules = Rules(connection, course, people)
        counts = visit.site.tally.look(connection, rules, people, assignments).counts
        gone = progress.other_exercises(connection, people, list(course.assignments))
    return page(
        visit,
        "dashboard.html",
        series=series,
        assignments=assignments,
        counts=counts,
        size=len(people),
        pulse=beat,
        gone=gone,
        unknown_classes=_unknown_classes(visit),
    )


def _unknown_classes(visit: Visit) -> list[str]:
    """Those in `series.yaml` that no student is in. A typing error would go unnoticed."""
    if not (visit.is_teacher and visit.site.has_roster):
        return []
    known = set(map(class_key, visit.classes))
    named = {name for series in visit.site.course.series for name in series.classes}
    return sorted(name for name in named if class_key(name) not in known)


@router.get("/students/{person}")
def student(visit: Staff, person: PersonId, exercise: str = "", number: PageNumber = 1) -> Response:
    most, skip = 5, 0
    if exercise:
        most, skip = PER_PAGE, (number - 1) * PER_PAGE
    course = visit.site.course
    series, assignments = chosen_section(visit)
    with visit.site.database.reading() as connection:
        found = visit.learner(connection, person)
        counts = uploads.attempt_counts(connection, person)
        names = [assignment.name for assignment in assignments]
        names += sorted(counts.keys() - course.assignments.keys())
        if exercise:
            names = [exercise]
        names = [name for name in names if name in counts]
        lists = [
            (name, counts[name] - skip, uploads.attempts(connection, person, name, most, skip))
            for name in names
        ]
        rules = Rules(connection, course, [person])
        standings = progress.standings_of(connection, rules, [person], names, marks="all")
    values = {"person": found, "lists": lists, "exercise": exercise, "number": number}
    return page(visit, "student.html", series=series, rules=rules, standings=standings, **values)


@router.get("/queue")
def queue_page(visit: Staff) -> Response:
    everything = list(visit.site.dispatcher.tickets.values())
    total = len(everything)
    if not visit.is_teacher or visit.request.query_params.get("class"):
        with visit.site.database.reading() as connection:
            theirs = {person.id for person in visit.learners(connection)}
        everything = [ticket for ticket in everything if ticket.grading.upload.person in theirs]
    tickets = heapq.nsmallest(
        PER_PAGE,
        everything,
        key=lambda one: (one.started is None, one.grading.is_regrade, one.grading.number),
    )
    with visit.site.database.reading() as connection:
        ids = {ticket.grading.upload.person for ticket in tickets}
        people = accounts.by_ids(connection, ids)
    values = {"tickets": tickets, "people": people, "total": total}
    return page(visit, "queue.html", **values)
