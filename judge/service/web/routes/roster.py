"""The teacher's pages about the roster: loading one, and what to do with those who left it."""

import heapq
from difflib import SequenceMatcher
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec.structs import asdict
from sqlalchemy import Connection
from starlette.concurrency import run_in_threadpool

from judge.classroom.tables import MAX_BYTES, TableError
from judge.messages import say
from judge.model.plan import MB
from judge.service.identity import accounts, merging, preview, roster
from judge.service.identity.matching import Roster, name_key
from judge.service.store.classes import classes_of
from judge.service.tally import Tally
from judge.service.web.access import Staff, Teacher
from judge.service.web.forms import PageNumber, PersonId
from judge.service.web.pages import PER_PAGE, on_page, page, redirect
from judge.service.web.refusal import RefusalError, not_found
from judge.service.web.visit import Visit

router = APIRouter(prefix="/teacher")

_Count = Annotated[int, Query(ge=0)]
_MERGE_CHOICES = 5


@router.get("/students")
def students(
    visit: Staff,
    number: PageNumber = 1,
    q: str = "",
    total: _Count = 0,
    added: _Count = 0,
    removed: _Count = 0,
) -> Response:
    change = roster.Change(total, added, removed) if total else None
    return _students_page(visit, number, q, change)


def _students_page(
    visit: Visit, number: int = 1, q: str = "", change: roster.Change | None = None, error: str = ""
) -> Response:
    with visit.site.database.reading() as connection:
        everybody = [one for one in visit.learners(connection) if one.kind == "student"]
        found = accounts.matching(everybody, q)
        people = on_page(found, number)
        classes = classes_of(connection, [person.id for person in people])
        removable = _removable(visit, connection) if visit.is_teacher else []
    listed = [person for person in everybody if person.listed]
    return page(
        visit,
        "students.html",
        422 if error else 200,
        people=people,
        classes=classes,
        size=len(listed),
        without_link=sum(person.link is None for person in listed),
        renewable=sum(not person.is_revoked for person in listed),
        removable=removable,
        more=len(found) > number * PER_PAGE,
        number=number,
        q=q,
        change=change,
        error=error,
    )


@router.post("/students")
async def load_roster(visit: Teacher) -> Response:
    """For programs: without a preview, so a roster that is in doubt is refused."""
    try:
        change = await visit.write(partial(roster.apply_roster, roster=await _posted(visit)))
    except TableError as error:
        return await run_in_threadpool(_students_page, visit, error=error.text(visit.language))
    visit.site.has_roster = True
    return await run_in_threadpool(_students_page, visit, change=change)


@router.post("/roster")
async def propose_roster(visit: Teacher) -> Response:
    try:
        listed = await _posted(visit)
    except TableError as error:
        return await run_in_threadpool(_students_page, visit, error=error.text(visit.language))
    await visit.write(partial(preview.hold, teacher=visit.author, roster=listed))
    return redirect(visit, "/teacher/roster")


async def _posted(visit: Visit) -> Roster:
    file = (await visit.form(MAX_BYTES)).files.get("file")
    if file is None:
        raise RefusalError(422, "no_file")
    name = "".join(filter(str.isprintable, file.name[-200:])) or "roster"
    return await run_in_threadpool(roster.read_roster, file.data, name)


@router.get("/roster")
def show_preview(visit: Teacher) -> Response:
    return _preview_page(visit, {})


def _preview_page(visit: Visit, answers: dict[str, str], error: str = "") -> Response:
    with visit.site.database.reading() as connection:
        shown = preview.held(connection, visit.author)
        visitors = len(accounts.visitors(connection, None)) if visit.site.is_practice else 0
    if shown is None:
        return redirect(visit, "/teacher/students")
    values = {"preview": shown, "visitors": visitors, "answers": answers, "error": error}
    return page(visit, "roster_preview.html", 409 if error else 200, **values)


@router.post("/roster/confirm")
async def confirm_roster(visit: Teacher) -> Response:
    answers = (await visit.form(MB)).fields

    def store(connection: Connection) -> roster.Change | None:
        shown = preview.held(connection, visit.author)
        if shown is None:
            return None  # as after a double click
        if answers.get("shown") != shown.digest:
            answers.clear()  # they were about other rows
            raise preview.AnswerError("roster.outdated", "")
        preview.drop(connection, visit.author)
        return roster.store_roster(connection, shown.roster, shown.settle(answers))

    try:
        change = await visit.write(store)
    except preview.AnswerError as error:
        text = say(error.key, visit.language, name=error.name)
        return await run_in_threadpool(_preview_page, visit, answers, text)
    if change is None:
        return redirect(visit, "/teacher/students")
    visit.site.has_roster = True
    return redirect(visit, "/teacher/students", **asdict(change))


@router.post("/roster/cancel")
async def cancel_roster(visit: Teacher) -> Response:
    await visit.form(MB)
    await visit.write(partial(preview.drop, teacher=visit.author))
    return redirect(visit, "/teacher/students")


def _removable(visit: Visit, connection: Connection) -> list[accounts.Person]:
    """Somebody whose link was revoked stays, or the next roster would give them a new one."""
    found = [one for one in merging.leavers_without_work(connection) if not one.is_revoked]
    if found and visit.chosen_class:
        in_class = {person.id for person in visit.learners(connection)}
        return [person for person in found if person.id in in_class]
    return found


@router.post("/roster/tidy")
async def remove_leavers(visit: Teacher) -> Response:
    """Only those who were shown, and who still have no work."""
    shown = set((await visit.form(MB)).fields.get("people", "").split())

    def remove(connection: Connection) -> None:
        for person in _removable(visit, connection):
            if str(person.id) in shown:
                merging.remove(connection, person)

    await visit.write(remove)
    return redirect(visit, "/teacher/students")


@router.get("/students/{person}/merge")
def merge_page(visit: Teacher, person: PersonId, q: str = "") -> Response:
    with visit.site.database.reading() as connection:
        leaver = visit.student(connection, person)
        listed = [one for one in accounts.students(connection) if one.listed]
    if leaver.listed:
        return redirect(visit, "/teacher/students/", person)
    comparer = SequenceMatcher(None, b=name_key(leaver.name))

    def resemblance(other: accounts.Person) -> float:
        comparer.set_seq1(name_key(other.name))
        return comparer.ratio()

    choices = heapq.nlargest(_MERGE_CHOICES, accounts.matching(listed, q), key=resemblance)
    return page(visit, "merge.html", person=leaver, choices=choices, q=q)


@router.post("/students/{person}/merge")
async def merge(visit: Teacher, person: PersonId) -> Response:
    wanted = (await visit.form()).fields.get("into", "")

    def store(connection: Connection) -> None:
        listed = {str(one.id): one for one in accounts.students(connection) if one.listed}
        leaver = accounts.by_id(connection, person)
        if leaver is None or wanted not in listed:
            raise not_found()
        if leaver.kind == "removed":
            return  # as after a double click
        if leaver.kind != "student" or leaver.listed:
            raise not_found()
        merging.merge(connection, leaver, listed[wanted])

    try:
        await visit.write(store)
    except merging.ClashError as error:
        raise RefusalError(409, "merge_clash", table=error.table) from None
    visit.site.tally = Tally()  # work changed hands without a grading
    return redirect(visit, "/teacher/students/", wanted)
