"""One attempt's report for staff, with its earlier gradings and the attempts around it."""

from fastapi import APIRouter, Response
from sqlalchemy import Connection
from starlette.concurrency import run_in_threadpool

from judge.report import story
from judge.report.html import fragment
from judge.service.identity import accounts
from judge.service.store import uploads
from judge.service.store.tables import submissions
from judge.service.web.access import Staff
from judge.service.web.pages import page, redirect
from judge.service.web.refusal import not_found

router = APIRouter(prefix="/teacher")


@router.get("/submissions/{id}")
def staff_report(visit: Staff, id: str, grading: int | None = None) -> Response:
    with visit.site.database.reading() as connection:
        upload = visit.upload(connection, id)
        person = accounts.by_id(connection, upload.person)
        terms = visit.terms_of(connection, upload)
        explanation = visit.explanation(connection, upload)
        history = uploads.history(connection, upload)
        results = {number: uploads.staff_result(connection, number) for number in history}
        # On a practice site, an assistant who was given this address gets no others with it.
        oversees = person is not None and visit.oversees(connection, person)
        attempts = uploads.attempt_ids(connection, upload) if oversees else []
    if grading is not None and grading not in results:
        raise not_found()
    shown = grading or upload.grading
    return page(
        visit,
        "staff_report.html",
        upload=upload,
        person=person,
        terms=terms,
        report=shown and fragment(results[shown], visit.language),
        history=[
            (number, finished, results[number], story.badge(results[number]))
            for number, finished in history.items()
        ],
        shown=shown,
        explanation=explanation.state,
        attempts=attempts,
    )


@router.post("/submissions/{id}/regrade")
async def regrade_one(visit: Staff, id: str) -> Response:
    await visit.form()

    def queue(connection: Connection) -> None:
        uploads.regrade(connection, submissions.c.number == visit.upload(connection, id).number)

    await visit.write(queue)
    await run_in_threadpool(visit.site.dispatcher.look_for_work)
    return redirect(visit, "/teacher/submissions/", id)
