"""Regrading an exercise, and the list of the scores that it changed."""

from functools import partial

from fastapi import APIRouter, Response
from starlette.concurrency import run_in_threadpool

from judge.service import regrading
from judge.service.web.access import Staff, Teacher
from judge.service.web.forms import PageNumber
from judge.service.web.pages import PER_PAGE, on_page, page, redirect
from judge.service.web.pulse import pulse
from judge.service.web.refusal import RefusalError, not_found
from judge.service.web.sections import NO_SERIES

router = APIRouter(prefix="/teacher")


@router.post("/regrade/{name:path}")
async def regrade(visit: Teacher, name: str) -> Response:
    """What another version of the exercise graded, and what ended in a fault of the judge."""
    site = visit.site
    await visit.form()
    if not (assignment := await run_in_threadpool(site.course.wait_for_plan, name)):
        raise not_found()
    if not assignment.version:
        raise RefusalError(409, "broken", exercise=name)
    start = partial(regrading.start, course=site.course, exercise=name, version=assignment.version)
    count = await visit.write(start)
    await run_in_threadpool(site.dispatcher.look_for_work)
    return redirect(visit, "/teacher/regrade/", name, regraded=str(count))


@router.get("/regrade/{name:path}")
def changed_scores(visit: Staff, name: str, number: PageNumber = 1) -> Response:
    course, beat = visit.site.course, pulse(visit.site)
    if name not in course.assignments:
        raise not_found()
    outcome = regrading.Outcome({}, 0, 0)
    with visit.site.database.reading() as connection:
        everybody = visit.learners(connection)
        if latest := regrading.latest(connection, name):
            outcome = regrading.outcome(connection, latest, {person.id for person in everybody})
    changed = [person for person in everybody if person.id in outcome.changes]
    section = next((one.name for one in course.series if name in one.weights), NO_SERIES)
    return page(
        visit,
        "regrade.html",
        pulse=beat,
        name=name,
        section=course.series and section,
        regrade=latest,
        outcome=outcome,
        people=on_page(changed, number),
        number=number,
        more=len(changed) > number * PER_PAGE,
    )
