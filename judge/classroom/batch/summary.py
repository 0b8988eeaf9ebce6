"""What a run says when it is done."""

from collections.abc import Iterator

from judge.classroom.batch.run import GradedClass, Request
from judge.classroom.results.export import note_of
from judge.classroom.results.insights import Insights
from judge.messages import group_name, number, say
from judge.model.plan import Language
from judge.source.file_names import printable

_SUSPECTS_SHOWN = 5


def summary(request: Request, graded: GradedClass) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(request, graded))


def _lines(request: Request, graded: GradedClass) -> Iterator[str]:
    language, found = request.language, graded.found
    several = len(request.targets) > 1
    layout = found.layout.title()
    if found.layout == "plain":
        layout = say("classroom.plain", language)
    yield say(
        "classroom.found", language, layout=layout, count=len(found.students), jobs=graded.jobs
    )
    suspects: list[str] = []
    for target in request.targets:
        rows = [each.row for each in graded.grades if each.row.exercise == target.name]
        insights = Insights(rows)
        mean, maximum = round(insights.mean, 1), target.outline.max_score
        yield say(
            "classroom.result",
            language,
            exercise=target.name,
            correct=insights.correct,
            count=len(insights.graded),
            mean=f"{number(mean, language)}/{number(maximum, language)}",
        )
        suspects += _suspects(insights, language)
    doubtful = [
        f"{each.label(several)}: {note_of(each.row, language)}"
        for each in graded.grades
        # With one exercise, files that are all named after others are probably meant for it.
        if each.row.needs_a_look or (each.row.flag == "missing" and each.row.notes and not several)
    ]
    for heading, lines in (
        (say("classroom.suspect", language), suspects),
        (say("classroom.doubtful", language), doubtful),
        *graded.notices,
    ):
        if lines:
            yield from ("", f"{heading} ({len(lines)}):", *(f"  {line}" for line in lines))
    yield ""
    for name, remark in graded.files.items():
        yield f"{request.output / name}  {remark}".rstrip()


def _suspects(insights: Insights, language: Language) -> Iterator[str]:
    suspects, exercise = insights.suspect_cases(), insights.outline.exercise
    if len(suspects) > _SUSPECTS_SHOWN:
        yield f"{exercise}: {say('classroom.tests', language, count=len(suspects))}"
        return
    for suspect in suspects:
        group, case = suspect.group, suspect.case
        part = group_name(group, language)
        name = group.cases[case].name or say("report.case", language, number=case + 1)
        failing = say("classroom.failing", language, failed=suspect.failed, count=suspect.students)
        yield f"{exercise} › {part} › {name}: {failing}"
