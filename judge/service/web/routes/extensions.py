"""The teacher's decisions about time: extensions, extra exam time, and releasing an exam."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from judge.formats.native.schedule import parse_moment
from judge.service.course.rules import Rules
from judge.service.identity import accounts
from judge.service.identity.accounts import Person
from judge.service.store import extensions
from judge.service.store.classes import classes_of
from judge.service.store.extensions import Extension
from judge.service.web.access import Teacher
from judge.service.web.forms import Form
from judge.service.web.pages import page, redirect
from judge.service.web.refusal import RefusalError, not_found
from judge.service.web.visit import Visit

_MAX_MINUTES = 7 * 24 * 60
Student = Annotated[int, Query(ge=0, lt=2**31)]

router = APIRouter(prefix="/teacher")


@router.get("/extensions")
def extensions_page(visit: Teacher, person: Student = 0) -> Response:
    """The forms are for this student, or else for a class."""
    student = _student(visit, person)
    classes = [visit.chosen_class] if visit.chosen_class else visit.classes
    with visit.site.database.reading() as connection:
        everything = extensions.extensions_for(connection, [person] if student else [])
        holders = {each.person for each in everything if each.person}
        members = classes_of(connection, {person, *holders})
        people = accounts.by_ids(connection, holders | {each.author for each in everything})
    if student:
        classes = list(members.get(person, ()))
    elif visit.chosen_class:
        holders = {holder for holder in holders if visit.chosen_class in members.get(holder, ())}
    shown = [each for each in everything if each.person in holders or each.class_name in classes]
    return page(visit, "extensions.html", extensions=shown, people=people, student=student)


@router.post("/extensions")
async def grant(visit: Teacher, person: Student = 0) -> Response:
    form = await visit.form()
    extension = await run_in_threadpool(_read_extension, visit, form, person)
    await visit.write(partial(extensions.grant, extension=extension))
    return redirect(visit, "/teacher/extensions", person=person)


@router.post("/extensions/{extension}/withdraw")
async def withdraw(
    visit: Teacher, extension: Annotated[int, Path(ge=1, lt=2**31)], person: Student = 0
) -> Response:
    await visit.form()
    await visit.write(partial(extensions.withdraw, extension=extension))
    return redirect(visit, "/teacher/extensions", person=person)


@router.post("/series/{series}/release")
async def release(visit: Teacher, series: str) -> Response:
    return await _set_released(visit, series, released=True)


@router.post("/series/{series}/withhold")
async def withhold(visit: Teacher, series: str) -> Response:
    return await _set_released(visit, series, released=False)


async def _set_released(visit: Visit, name: str, *, released: bool) -> Response:
    await visit.form()
    series = visit.site.course.series_named(name)
    if not (series and series.exam):
        raise not_found()
    author = visit.author
    await visit.write(lambda to: extensions.set_released(to, name, author, released=released))
    return redirect(visit, "/teacher", series=name)


def _student(visit: Visit, person: int) -> Person | None:
    if not person:
        return None
    with visit.site.database.reading() as connection:
        return visit.student(connection, person)


def _read_extension(visit: Visit, form: Form, person: int) -> Extension:
    """The field `work` is `series:NAME`, `exercise:NAME`, `exam:NAME`, or `exam:` for all."""
    extension = Extension(author=visit.author)
    if _student(visit, person):
        extension = replace(extension, person=person)
    elif form.fields.get("class") in visit.classes:
        extension = replace(extension, class_name=form.fields["class"])
    else:
        raise RefusalError(422, "no_class")
    kind, _, name = form.fields.get("work", "").partition(":")
    course = visit.site.course
    series = course.series_named(name)
    if kind == "exam" and (not name or (series and series.exam)):
        return _with_exam_time(visit, form, replace(extension, series=name or None))
    if kind == "series" and series and not series.exam:
        return _with_deadline(visit, form, replace(extension, series=name), [*series.weights])
    if kind == "exercise" and name in course.assignments and not course.is_in_exam(name):
        return _with_deadline(visit, form, replace(extension, exercise=name), [name])
    raise not_found()


def _with_deadline(visit: Visit, form: Form, extension: Extension, names: list[str]) -> Extension:
    deadline = _moment(visit, form.fields.get("deadline", ""), is_end=True)
    with visit.site.database.reading() as connection:
        rules = Rules(connection, visit.site.course, [extension.person or 0])
    classes = rules.classes.get(extension.person or 0, (extension.class_name or "",))
    usual = [rules.usual_deadline(classes, name) for name in names]
    if not any(due and due < deadline for due in usual):
        raise RefusalError(422, "not_later")
    return replace(extension, deadline=deadline)


def _with_exam_time(visit: Visit, form: Form, extension: Extension) -> Extension:
    minutes = form.fields.get("minutes", "").strip() or "0"
    if not (minutes.isdecimal() and len(minutes) < 6 and int(minutes) <= _MAX_MINUTES):
        raise RefusalError(422, "bad_minutes", most=_MAX_MINUTES)
    extension = replace(extension, minutes=int(minutes))
    if starts := form.fields.get("starts", "").strip():
        if not extension.series:
            raise RefusalError(422, "which_exam")
        return replace(extension, starts=_moment(visit, starts, is_end=False))
    if not extension.minutes:
        raise RefusalError(422, "bad_minutes", most=_MAX_MINUTES)
    return extension


def _moment(visit: Visit, text: str, *, is_end: bool) -> float:
    try:
        return parse_moment(text[:100], visit.site.course.zone, is_end=is_end).timestamp()
    except ValueError:
        raise RefusalError(422, "bad_moment") from None
