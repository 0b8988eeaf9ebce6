"""The class overview and the grade export: those of `judge batch`, from stored rows."""

import re
from collections.abc import Sequence
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from msgspec.structs import replace
from sqlalchemy import Connection

from judge.classroom.results.export import csv_file, excel_csv_file, grade_lines, grades_xlsx
from judge.classroom.results.overview import content_security_policy, render_overview
from judge.classroom.results.rows import Outline, Row
from judge.classroom.results.series_totals import series_totals
from judge.classroom.tables.xlsx import Cell
from judge.model.result import Message
from judge.service import progress, regrading
from judge.service.course.rules import Rules
from judge.service.progress import Attempt, Standing
from judge.service.rescaling import on_current_scale
from judge.service.site import RECENT_VISITORS
from judge.service.store import uploads
from judge.service.tally import is_passed_over
from judge.service.web.access import Staff
from judge.service.web.pages import XLSX, View, download
from judge.service.web.refusal import RefusalError, not_found
from judge.service.web.sections import chosen_section
from judge.service.web.visit import Visit

router = APIRouter(prefix="/teacher")

_UNLISTED = Message("service.note_unlisted")
_OUTDATED = Message("service.note_outdated")


@router.get("/overview/{name:path}")
def overview(visit: Staff, name: str, attempt: Attempt = "latest") -> Response:
    """Like the other pages, it counts the students on the roster."""
    say = View(visit)
    everybody = _rows(visit, [name], attempt, late=False, most=RECENT_VISITORS, for_export=False)
    rows = [row for row in everybody if _UNLISTED not in row.notes]
    notices = {
        "still_waiting": [row for row in rows if not (row.status or row.flag)],
        "still_explaining": [row for row in rows if progress.EXPLAINING in row.notes],
        "live.outdated": [row for row in rows if _OUTDATED in row.notes],
        "live.unlisted": [row for row in everybody if _UNLISTED in row.notes],
    }
    asked = {"exercise": name, "attempt": attempt}
    links = [
        (f"← {say('dashboard')}", say.staff_url("/teacher")),
        ("grades.xlsx", say.staff_url("/teacher/grades.xlsx", **asked)),
        ("grades.csv", say.staff_url("/teacher/grades.csv", **asked, excel="true")),
    ]
    with visit.site.database.reading() as connection:
        if regrading.has_been_done(connection, name):
            links.append((say("live.last_regrade"), say.staff_url("/teacher/regrade/", name)))
        rows = [_with_badge(connection, row, say) for row in rows]
    reports = say.url("/teacher/submissions/")
    text = render_overview(
        rows,
        title=" · ".join(filter(None, (say.title(name), visit.chosen_class))),
        report_link=lambda row: row.report and reports + row.report,
        language=visit.language,
        links=links,
        notices=[(say(key), [row.student for row in own]) for key, own in notices.items() if own],
    )
    policy = f"{content_security_policy()}; frame-ancestors 'none'"
    response = HTMLResponse(text, headers={"Content-Security-Policy": policy})
    visit.set_cookies(response)
    return response


def _with_badge(connection: Connection, row: Row, say: View) -> Row:
    """For showing only: a file without code gets the badge that its student sees."""
    if row.status == "compile_error" and (upload := uploads.find(connection, row.report)):
        return replace(row, status=say.status(upload))
    return row


@router.get("/grades.{format}")
def export(
    visit: Staff,
    format: Literal["csv", "xlsx"],
    exercise: str = "",
    attempt: Attempt = "latest",
    late: bool = False,
    excel: bool = False,
) -> Response:
    names = [exercise] if exercise else _exercises(visit)
    rows = _rows(visit, names, attempt, late=late, most=None)
    stem = _file_stem(visit, "grades", exercise, late=late)
    if format == "csv":
        return _csv_download(visit, stem, grade_lines(rows, visit.language), excel=excel)
    book = grades_xlsx(rows, visit.language, visit.site.course.series)
    return download(f"{stem}.xlsx", book, XLSX)


@router.get("/series.csv")
def export_totals(
    visit: Staff, attempt: Attempt = "latest", late: bool = False, excel: bool = False
) -> Response:
    rows = _rows(visit, _exercises(visit), attempt, late=late, most=None)
    totals = series_totals(rows, visit.site.course.series)
    return _csv_download(visit, _file_stem(visit, "series", "", late=late), totals, excel=excel)


def _file_stem(visit: Visit, kind: str, exercise: str, *, late: bool) -> str:
    """It names every choice that was made, such as `grades-5A-week-1-best`."""
    asked = visit.request.query_params
    parts = [kind, visit.chosen_class, exercise or asked.get("series"), asked.get("attempt")]
    if late:
        parts.append("with-late")
    return "-".join(re.findall(r"\w+", " ".join(part[:60] for part in parts if part)))


def _csv_download(
    visit: Visit, stem: str, lines: Sequence[Sequence[Cell]], *, excel: bool
) -> Response:
    data = excel_csv_file(lines, visit.language) if excel else csv_file(lines)
    return download(f"{stem}.csv", data, "text/csv")


def _exercises(visit: Visit) -> list[str]:
    """Those of `?series=`, or else all, in the course's order."""
    sections = visit.site.course.sections()
    if visit.request.query_params.get("series"):
        sections = [chosen_section(visit)]
    return [assignment.name for _, assignments in sections for assignment in assignments]


def _rows(
    visit: Visit,
    names: list[str],
    attempt: Attempt,
    *,
    late: bool,
    most: int | None,
    for_export: bool = True,
) -> list[Row]:
    course = visit.site.course
    say = View(visit)
    assignments = [assignment for name in names if (assignment := course.wait_for_plan(name))]
    if names and not assignments:
        raise not_found()
    rows: list[Row] = []
    with visit.site.database.reading() as connection:
        everybody = visit.learners(connection, most)
        people = [replace(person, name=say.plain_name(person)) for person in everybody]
        ids = [person.id for person in people]
        rules = Rules(connection, course, ids)
        for assignment in assignments:
            found = progress.standings_of(
                connection, rules, ids, [assignment.name], attempt, count_late=late, marks="all"
            )
            is_graded = any(standing.upload.grading for standing in found.values())
            if is_graded and not (assignment.schedule and assignment.outline):
                # Broken since the start: nobody can tell what was late, or out of how much.
                raise RefusalError(409, "broken", exercise=assignment.name)
            # One that can never be graded must not hold up the export of the others.
            outline = assignment.outline or Outline(assignment.name, assignment.name, "", 0, ())
            handed_in = [person for person in people if (person.id, assignment.name) in found]
            shown = people if assignment.outline else handed_in
            own = progress.rows_of(connection, shown, found, outline, course.zone)
            own = [on_current_scale(row, outline, visit.language) for row in own]
            if not late:
                passed_over = _with_a_late_attempt(connection, rules, found)
                own = [_note_later(row) if row.report in passed_over else row for row in own]
            if for_export:
                own = progress.with_marks(list(map(_as_exported, own)), found, assignment.rubric)
            rows += own
    return rows


def _as_exported(row: Row) -> Row:
    """A grade is final before its explanation is."""
    if progress.EXPLAINING not in row.notes:
        return row
    return replace(row, notes=tuple(note for note in row.notes if note != progress.EXPLAINING))


def _note_later(row: Row) -> Row:
    return replace(row, notes=(*row.notes, Message("live.note_later")))


def _with_a_late_attempt(
    connection: Connection, rules: Rules, found: dict[tuple[int, str], Standing]
) -> set[str]:
    """Of one exercise, the ids of the uploads that count in the place of a newer, late one."""
    overdue = [
        (person, name)
        for (person, name), standing in found.items()
        if standing.attempts > 1 and rules.terms(person, name).is_late()
    ]
    people, names = [person for person, _ in overdue], list({name for _, name in overdue})
    newest = progress.newest_attempts(connection, rules, people, names)
    return {found[key].upload.id for key in newest if is_passed_over(newest[key], found[key])}
