"""Grading a class: from an archive to reports, grades and the overview."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from msgspec import Struct

from judge.classroom.batch.feedback_zip import feedback_zip
from judge.classroom.batch.grading import REPORTS, STAFF, ClassGrader
from judge.classroom.batch.history import History
from judge.classroom.batch.journal import Journal
from judge.classroom.batch.output import Output
from judge.classroom.downloads.choosing import Chooser
from judge.classroom.downloads.layouts import exercises_beside, find_class
from judge.classroom.downloads.students import Class
from judge.classroom.downloads.targets import Target
from judge.classroom.gradebook.grades import Grade
from judge.classroom.results.export import csv_file, grades_csv, grades_xlsx
from judge.classroom.results.rows import Row
from judge.classroom.results.series_totals import series_totals
from judge.errors import UsageError
from judge.messages import phrase, say, terminal_language
from judge.model.plan import Language
from judge.model.series import Series
from judge.source.archive import open_archive
from judge.source.file_names import printable
from judge.workers.jobs import Pool

if TYPE_CHECKING:
    from judge.classroom.gradebook.filling import Gradebook

Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]
"""Given the number of rows, it yields what to call after each."""
Notices = list[tuple[str, list[str]]]

_DOWNLOADS = ("grades.xlsx", "grades.csv", "feedback.zip")


class Request(Struct, frozen=True):
    targets: Sequence[Target]
    archive: Path
    output: Path
    language: Language
    other_exercises: frozenset[str] = frozenset()
    """The aliases of the rest of the course."""
    best: bool = False
    level: int | None = None
    confined: bool = True
    gradebook: Path | None = None
    column: str | None = None
    maximum: float | None = None
    series: Sequence[Series] = ()
    quick: bool = False
    similar: bool = False


class GradedClass(Struct, frozen=True):
    found: Class
    grades: list[Grade]
    jobs: int
    notices: Notices
    files: dict[str, str]
    """What a teacher opens, with a remark where there is one."""


def grade_class(request: Request, pool: Pool, progress: Progress) -> GradedClass:
    targets, language = request.targets, request.language
    if request.output.resolve() == request.archive.resolve():
        raise UsageError(phrase("batch.output_is_input", output=request.output))
    gradebook = _gradebook(request)
    exercises = request.other_exercises.union(*(target.aliases for target in targets))
    with ExitStack() as stack:
        entries = stack.enter_context(open_archive(request.archive, skip=request.output))
        found = find_class(entries, exercises, request.level)
        if not found.students:
            raise UsageError(_why_nobody(request, found))
        exercises |= exercises_beside(found, [target.aliases for target in targets])
        output = stack.enter_context(closing(Output(request.output)))
        journal = stack.enter_context(closing(Journal(output)))
        grader = ClassGrader(
            pool,
            journal,
            output,
            language,
            confined=request.confined,
            quick=request.quick,
            keep_code=request.similar,
        )
        chooser = Chooser(targets, exercises, best=request.best)
        grades = []
        with (
            progress(len(found.students) * len(targets)) as advance,
            feedback_zip(output, found.layout, several=len(targets) > 1) as pack,
        ):
            for each in grader.grade(found.students, targets, chooser, advance):
                pack(each)
                grades.append(each)
                if len(grades) == 1:  # the other cores have work while these load
                    import_module("judge.classroom.results.overview")
                    import_module("xlsxwriter")
        history = History.read(output)
        notices = [
            (say("classroom.changed", language), history.changes(grades, language)),
            (say("classroom.strays", language), _strays(found, language)),
        ]
        files = {"index.html": say("classroom.open_overview", language)}
        files |= dict.fromkeys(_DOWNLOADS, "")
        totals = series_totals([each.row for each in grades], request.series)
        if len(totals) > 1:
            output.write("series.csv", csv_file(totals), durable=True)
            files["series.csv"] = ""
        if request.similar:
            from judge.classroom.batch.similar import write_similar

            files |= write_similar(targets, grades, output, language)
        if gradebook and request.gradebook:
            filled = gradebook.fill(grades, found.layout, language)
            name = f"gradebook{request.gradebook.suffix.lower()}"
            output.write(name, filled.data, durable=True)
            files[name] = filled.summary
            notices += filled.notices
            if filled.as_csv:
                output.write("gradebook.csv", filled.as_csv, durable=True)
                files["gradebook.csv"] = say("classroom.book_brightspace", language)
        notices = [notice for notice in notices if notice[1]]
        graded = GradedClass(found, grades, grader.jobs, notices, files)
        _write_summaries(request, graded, output)
        journal.tidy()
        history.supersede(grades, output)
    return graded


def _gradebook(request: Request) -> "Gradebook | None":
    if request.gradebook is None:
        return None
    from judge.classroom.gradebook.filling import Gradebook

    if request.gradebook.resolve() in [(request.output / name).resolve() for name in _DOWNLOADS]:
        raise UsageError(phrase("batch.overwrites_gradebook", gradebook=request.gradebook))
    outline = request.targets[0].outline
    names = [_title(request.archive)]
    if len(request.targets) == 1:
        names = [outline.title, outline.exercise, *names]
    return Gradebook(request.gradebook, request.column, request.maximum, names)


def _title(archive: Path) -> str:
    return printable(archive.resolve().name if archive.is_dir() else archive.stem)


def _why_nobody(request: Request, found: Class) -> str:
    message = phrase("batch.no_submissions", archive=request.archive)
    if request.level:
        message += phrase("batch.lower_level")
    if strays := _strays(found, terminal_language()):
        message += phrase("batch.holds_only", names="; ".join(strays[:5]))
    return message


def _strays(found: Class, language: Language) -> list[str]:
    lines = []
    for entry in found.strays:
        line = printable(entry.path)
        if entry.refusal:
            note = entry.refusal.note(line)
            line = say(note.key, language, **note.fields)
        lines.append(line)
    return lines


def _write_summaries(request: Request, graded: GradedClass, output: Output) -> None:
    from judge.classroom.results.overview import render_overview

    rows, language = [each.row for each in graded.grades], request.language
    output.write("grades.csv", grades_csv(rows, language), durable=True)
    output.write("grades.xlsx", grades_xlsx(rows, language, request.series), durable=True)
    title = _title(request.archive)
    if len(request.targets) == 1:
        title = f"{request.targets[0].outline.title} · {title}"
    page = render_overview(
        rows,
        title=title,
        report_link=_staff_link,
        student_report_link=lambda row: quote(row.report),
        language=language,
        links=[(name, quote(name)) for name in graded.files if name != "index.html"],
        notices=graded.notices,
    )
    output.write("index.html", page.encode(), durable=True)


def _staff_link(row: Row) -> str:
    if not row.report:
        return ""
    return quote(STAFF + row.report.removeprefix(REPORTS))
