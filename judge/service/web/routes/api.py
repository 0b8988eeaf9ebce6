"""The routes for programs."""

import asyncio
import time
from concurrent.futures import Future
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict
from starlette.concurrency import run_in_threadpool

from judge.model.result import Status
from judge.report.json import as_data
from judge.service.course.rules import WITHHELD, Terms
from judge.service.queue.explanations import Explanation, State
from judge.service.store import uploads
from judge.service.store.uploads import Upload
from judge.service.web.access import Participant
from judge.service.web.forms import read_form
from judge.service.web.pages import View
from judge.service.web.receive import FORM_MARK, MAX_UPLOAD, receive
from judge.service.web.refusal import RefusalError
from judge.service.web.visit import Visit


class Refusal(BaseModel):
    error: str
    detail: str


class Exercise(BaseModel):
    name: str
    title: str
    open: bool
    opens: datetime | None
    deadline: datetime | None
    series: str | None
    attempts_left: int | None


class Receipt(BaseModel):
    id: str
    exercise: str
    received: datetime
    late: bool


class Waiting(Receipt):
    status: Literal["queued", "running", "withheld"]


class Finished(Receipt):
    """With all the fields of `judge grade --format json`."""

    model_config = ConfigDict(extra="allow")
    schema_version: int
    status: Status
    score: float | None
    max_score: float
    groups: list[dict[str, Any]]
    explanation: State
    """Unless it is complete, the failures are those of `judge grade --quick`."""


_LOOK_AGAIN_SECONDS = 0.1
_REFUSED = {"model": Refusal, "description": "Refused. Nothing was stored."}
_FILE = {"type": "string", "format": "binary", "description": "Python source or a notebook."}
_FORM = {"type": "object", "required": ["file"], "properties": {"file": _FILE}}
_UPLOAD = {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}

router = APIRouter(prefix="/api", responses={"4XX": _REFUSED, 503: _REFUSED})


@router.get("/exercises", operation_id="list_exercises")
def list_exercises(visit: Participant) -> list[Exercise]:
    """The exercises of the course, with the times that hold for you."""
    exercises = []
    for series, assignments in visit.site.course.sections():
        for assignment in assignments:
            if not assignment.schedule:
                continue
            terms = visit.terms(assignment.name)
            exercise = Exercise(
                name=assignment.name,
                title=assignment.title(visit.language),
                open=not terms.closed,
                opens=_moment(terms.opens),
                deadline=_moment(terms.deadline),
                series=series.name if series else None,
                attempts_left=visit.attempts_left(assignment.name),
            )
            exercises.append(exercise)
    return exercises


def _moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


@router.post(
    "/exercises/{name:path}/submissions",
    operation_id="submit",
    status_code=202,
    response_model=Waiting,
    openapi_extra=_UPLOAD,
)
async def submit(visit: Participant, name: str) -> Response:
    """Hand in a file. The answer comes once it is safely stored."""
    assignment = await run_in_threadpool(visit.exercise, name)
    form = await read_form(visit.request, MAX_UPLOAD, several=True)
    from_our_page = visit.has_csrf_token(form)
    if visit.is_signed_in and visit.by_cookie and not from_our_page:
        raise RefusalError(403, "stale_form")
    # A visitor who cleared their cookies still has the page, whose token fits no cookie.
    remember = from_our_page or FORM_MARK in form.fields
    upload = await receive(visit, assignment.name, form, remember=remember)
    terms = visit.terms(assignment.name)
    status = WITHHELD if terms.withheld else "queued"
    response = _json({**_receipt(upload, terms), "status": status}, 202)
    response.headers["Location"] = View(visit).url("/api/submissions/", upload.id)
    if FORM_MARK in form.fields:
        visit.set_cookies(response)
    return response


@router.get("/submissions/{id}", operation_id="get_submission", response_model=Finished | Waiting)
async def get_submission(
    visit: Participant,
    id: str,
    wait: Annotated[float, Query(ge=0, le=60, description="Seconds to wait for the result.")] = 0,
    quick: Annotated[bool, Query(description="Give the verdict before its explanation.")] = False,
) -> Response:
    """The newest result, in which a hidden case shows only pass or fail.

    Without `quick`, a submission is `running` until its explanation is there too.
    """
    until = time.monotonic() + wait
    ticket = visit.site.dispatcher.tickets.get(id) if wait else None
    if ticket and not ticket.grading.is_regrade and await _may_wait(visit, ticket.grading.upload):
        await _wait_for(visit, ticket.stored, until)
    while True:
        response, explanation = await run_in_threadpool(_state, visit, id, quick)
        must_answer = time.monotonic() >= until or visit.request.app.state.stopping.done()
        if quick or must_answer or explanation.state != "pending":
            return response
        if explanation.settled:
            await _wait_for(visit, explanation.settled, until)
        else:  # the dispatcher has just finished it, or has yet to hear of it
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)


async def _wait_for(visit: Visit, event: Future[None], until: float) -> None:
    ends = asyncio.wrap_future(event), visit.request.app.state.stopping
    await asyncio.wait(ends, timeout=until - time.monotonic(), return_when=asyncio.FIRST_COMPLETED)


async def _may_wait(visit: Visit, upload: Upload) -> bool:
    """The wait would tell a stranger that it exists, and an examinee that it loops."""
    is_theirs = visit.person is not None and visit.person.id == upload.person
    if is_theirs and not visit.site.course.is_in_exam(upload.exercise):
        return True
    return await run_in_threadpool(_may_see_result, visit, upload.id)


def _may_see_result(visit: Visit, id: str) -> bool:
    with visit.site.database.reading() as connection:
        return visit.upload(connection, id).status != WITHHELD


def _state(visit: Visit, id: str, quick: bool) -> tuple[Response, Explanation]:
    with visit.site.database.reading() as connection:
        upload = visit.upload(connection, id)
        receipt = _receipt(upload, visit.terms_of(connection, upload))
        explanation = visit.explanation(connection, upload)
        # One that was regraded has been finished before, and does not go back to running.
        is_unfinished = explanation.state == "pending" and not quick
        if is_unfinished and len(uploads.history(connection, upload)) == 1:
            return _json({**receipt, "status": "running"}), explanation
        result = uploads.newest_result(connection, upload)
    if result is None:
        return _json({**receipt, "status": View(visit).status(upload)}), explanation
    data = as_data(result.for_student(), visit.language)
    return _json({**data, **receipt, "explanation": explanation.state}), explanation


def _receipt(upload: Upload, terms: Terms) -> dict[str, object]:
    return {
        "id": upload.id,
        "exercise": upload.exercise,
        "received": datetime.fromtimestamp(upload.received, UTC),
        "late": terms.is_late(upload.received),
    }


def _json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")
