"""Marking by hand: a class's list for one exercise, one attempt, and the release."""

from functools import partial

from fastapi import APIRouter, Response
from sqlalchemy import Connection
from starlette.concurrency import run_in_threadpool

from judge.model.plan import MB
from judge.report.listing import code_lines
from judge.service.identity import accounts
from judge.service.store import marks
from judge.service.store.uploads import Upload
from judge.service.web import mark_form, marking
from judge.service.web.access import Staff, Teacher
from judge.service.web.forms import PageNumber
from judge.service.web.mark_form import Edit, MarkError
from judge.service.web.pages import PER_PAGE, View, on_page, page, redirect
from judge.service.web.visit import Visit

router = APIRouter(prefix="/teacher")


@router.get("/marking/{name:path}")
def class_list(visit: Staff, name: str, number: PageNumber = 1) -> Response:
    assignment = visit.exercise(name)
    with visit.site.database.reading() as connection:
        everybody = marking.class_work(visit, connection, name)
        shown = on_page(everybody, number)
        comments = marks.comment_counts(connection, [work.standing.upload for work in shown])
        is_released = name in marks.released(connection)
        reusable = marks.reusable(connection, name)
    unmarked = [work for work in everybody if work.standing.awaits_marking]
    return page(
        visit,
        "marking.html",
        assignment=assignment,
        everybody=everybody,
        shown=shown,
        unmarked=unmarked,
        comments=comments,
        reusable=reusable,
        is_released=is_released,
        number=number,
        more=len(everybody) > number * PER_PAGE,
    )


@router.post("/marking/{name:path}")
async def drop_reusable(visit: Staff, name: str) -> Response:
    form = await visit.form()
    await run_in_threadpool(visit.exercise, name)
    id = form.fields.get("drop", "")
    if id.isdecimal() and len(id) < 10:
        drop = partial(marks.drop_reusable, exercise=name, id=int(id), author=visit.author)
        await visit.write(drop)
    return redirect(visit, "/teacher/marking/", name, **_chosen(visit))


@router.post("/release-marks/{name:path}")
async def release(visit: Teacher, name: str) -> Response:
    """For every class at once."""
    form = await visit.form()
    await run_in_threadpool(visit.exercise, name)
    change = partial(marks.set_released, release="withhold" not in form.fields)
    await visit.write(partial(change, exercise=name, author=visit.author))
    return redirect(visit, "/teacher/marking/", name, **_chosen(visit))


@router.get("/mark-log/{name:path}")
def log(visit: Staff, name: str, number: PageNumber = 1) -> Response:
    visit.exercise(name)
    with visit.site.database.reading() as connection:
        theirs = {None, *(person.id for person in visit.learners(connection, None))}
        changes = [each for each in marks.changes(connection, name) if each.person in theirs]
        lines = marking.log_lines(connection, on_page(changes, number))
    more = len(changes) > number * PER_PAGE
    return page(visit, "mark_log.html", exercise=name, lines=lines, number=number, more=more)


@router.get("/submissions/{id}/marks")
def mark_page(visit: Staff, id: str) -> Response:
    return _mark_page(visit, id, {})


@router.post("/submissions/{id}/marks")
async def mark(visit: Staff, id: str) -> Response:
    fields = (await visit.form(MB // 2)).fields
    try:
        upload, edit, destination = await run_in_threadpool(_read_post, visit, id, fields)
    except MarkError as error:  # the page comes back with all that was typed
        text = View(visit)(error.message.key, **error.message.fields)
        return await run_in_threadpool(_mark_page, visit, id, fields, text)
    await visit.write(partial(mark_form.apply_edit, edit, upload))
    if destination is None:
        return redirect(visit, "/teacher/marking/", upload.exercise, **_chosen(visit))
    response = redirect(visit, "/teacher/submissions/", f"{destination.id}/marks", **_chosen(visit))
    if destination is upload and edit.comment and edit.comment.line:
        response.headers["location"] += f"#line-{edit.comment.line}"
    return response


def _read_post(visit: Visit, id: str, fields: dict[str, str]) -> tuple[Upload, Edit, Upload | None]:
    """The attempt, what changes, and the attempt to go on to. After the last there is none."""
    with visit.site.database.reading() as connection:
        upload = _markable(visit, connection, id)
        terms = visit.terms_of(connection, upload)
        feedback = marking.feedback_on(visit, connection, upload, terms)
        source = marking.submission_of(connection, upload).source
        reusable = marks.reusable(connection, upload.exercise)
        edit = mark_form.read_edit(fields, feedback, source, reusable, visit.author)
        everybody = marking.class_work(visit, connection, upload.exercise)
    # The page named these, so a newer upload that moved a student to another group gets nothing.
    named = set(fields.get("also", "").split())
    edit.also = [work.standing.upload for work in everybody if work.standing.upload.id in named]
    step = {"next": 1, "previous": -1}.get(fields.get("go", ""))
    if step is None:
        return upload, edit, upload
    place = _place(everybody, upload)
    if place is None or not 0 <= place + step < len(everybody):
        return upload, edit, None
    return upload, edit, everybody[place + step].standing.upload


def _mark_page(visit: Visit, id: str, typed: dict[str, str], error: str = "") -> Response:
    with visit.site.database.reading() as connection:
        upload = _markable(visit, connection, id)
        terms = visit.terms_of(connection, upload)
        feedback = marking.feedback_on(visit, connection, upload, terms)
        everybody = marking.class_work(visit, connection, upload.exercise)
        changes = marks.changes(connection, upload.exercise, upload.person)
        submission = marking.submission_of(connection, upload)
        values = {
            "person": accounts.by_id(connection, upload.person),
            "groups": marking.same_mistakes(visit, connection, upload, everybody),
            "reusable": marks.reusable(connection, upload.exercise),
            "is_released": upload.exercise in marks.released(connection),
            "lines": marking.log_lines(connection, changes[:PER_PAGE]),
        }
    rows = code_lines(submission.source, submission.parts, visit.language)
    shown = mark_form.shown_values(feedback)
    fields = shown | {f"was:{name}": value for name, value in shown.items()} | typed
    return page(
        visit,
        "mark.html",
        422 if error else 200,
        upload=upload,
        terms=terms,
        feedback=feedback,
        everybody=everybody,
        place=_place(everybody, upload),
        rows=rows,
        fields=fields,
        error=error,
        **values,
    )


def _markable(visit: Visit, connection: Connection, id: str) -> Upload:
    """`Visit.upload` also gives an assistant their own, and any on a practice site."""
    upload = visit.upload(connection, id)
    visit.learner(connection, upload.person)
    return upload


def _place(everybody: list[marking.Work], upload: Upload) -> int | None:
    return next((at for at, work in enumerate(everybody) if work.person.id == upload.person), None)


def _chosen(visit: Visit) -> dict[str, str]:
    return {key: visit.request.query_params.get(key, "") for key in ("class", "series")}
