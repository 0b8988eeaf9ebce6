"""Files whose verdict is known beforehand: the reference, the samples and an empty file."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.authoring.check.exercise import PlannedExercise, difference
from judge.authoring.check.findings import Finding
from judge.formats.files import read_bytes
from judge.grading.grader import Grader
from judge.grading.scoring import group_results
from judge.messages import Translator, number, phrase, terminal_language
from judge.model.outcomes import CaseOutcome
from judge.model.program import Program
from judge.model.result import Result
from judge.source.intake import take_in
from judge.source.packing import packed_folder


def must_pass(exercise: PlannedExercise, file: Path) -> Iterator[Finding]:
    result = _graded(exercise, file)
    if result.status != "correct":
        yield _why_rejected(exercise, file, result).within(result.submission.parts)
        return
    for cost in result.deductions:
        message = phrase(
            "check.loses_points",
            message=Translator(result, terminal_language()).message(cost.message),
        )
        yield Finding(str(file), cost.line or 0, message).within(result.submission.parts)


def _why_rejected(exercise: PlannedExercise, file: Path, result: Result) -> Finding:
    what = (
        phrase("check.the_reference")
        if file == exercise.location.solution
        else phrase("check.accepted_sample")
    )
    outcome = exercise.first_failure(Program.of(result.submission.source, result.submission.parts))
    if problem := result.problem:
        why = " ".join(
            map(Translator(result, terminal_language()).message, (problem.message, *problem.hints))
        )
        detail = f"{problem.error.type}: {problem.error.message}" if problem.error else ""
        return Finding(
            str(file), problem.line or 0, phrase("check.is_rejected", what=what, why=why), detail
        )
    if outcome and outcome.scenario and outcome.mismatch:
        seen = outcome.mismatch.seen
        frames = seen.raised.frames if seen.raised else seen.busy
        advice = phrase("check.mend_either")
        if outcome.case.file.endswith(".md"):
            advice += phrase("check.or_no_test")
        return Finding(
            str(file),
            frames[-1].line if frames else _defined_at(result.submission.source, outcome),
            phrase(
                "check.fails_test", what=what, place=exercise.place_of(outcome.case), advice=advice
            ),
            difference(outcome.scenario, outcome.mismatch, "answer.expected", "answer.given"),
        )
    return Finding(
        str(file), 0, phrase("check.sometimes_rejected", what=what, status=result.status)
    )


def _defined_at(source: str, outcome: CaseOutcome) -> int:
    """The line of the function that gave the wrong answer, as far as the step shows it."""
    assert outcome.scenario and outcome.mismatch
    starts = {found[1]: found.start() for found in re.finditer(r"(?m)^[ \t]*def (\w+)", source)}
    called = re.findall(r"(\w+)\(", outcome.scenario.steps[outcome.mismatch.step].code)
    for name in called:
        if name in starts:
            return source.count("\n", 0, starts[name]) + 1
    return 0


def must_fail(exercise: PlannedExercise, file: Path) -> Iterator[Finding]:
    submission, problem = take_in(file.name, _content(file), exercise.plan)
    program = Program.of(submission.source, submission.parts)
    replay = exercise.replay(program).run(until_first_failure=True)
    if problem or (replay.unloadable and not replay.unloadable.compiled):
        message = phrase("check.rejected_invalid")
        yield Finding(str(file), 0, message, severity="warning")
    elif not replay.failed and _is_flawless(_graded(exercise, file)):
        yield Finding(str(file), 0, phrase("check.rejected_passes"))


def _is_flawless(result: Result) -> bool:
    return result.status == "correct" and not result.deductions


def starter_must_fail(exercise: PlannedExercise) -> Iterator[Finding]:
    file = exercise.location.starter
    if exercise.plan.settings.starter and _graded(exercise, file).status == "correct":
        message = phrase("check.starter_passes")
        yield Finding(str(file), 0, message)


def empty_file_must_fail(exercise: PlannedExercise) -> Iterator[Finding]:
    """A blank file is refused before it runs, but one that holds only `pass` is not."""
    plan = exercise.plan
    outcomes = exercise.replay(Program.of("pass\n")).run().outcomes
    results = group_results(plan, outcomes, {})
    all_pass = all(result.status == "correct" for result in results)
    for group, result in zip(plan.groups, results, strict=True):
        if result.score or all_pass:
            file, line = exercise.file_of(group.cases[0]), group.cases[0].line
            if group.line and exercise.location.format == "native":
                file, line = exercise.location.definition, group.line
            name = (
                phrase("check.the_example")
                if group.is_example
                else phrase("check.the_group", name=group.name)
            )
            points = phrase(
                "check.points",
                score=number(result.score or 0, terminal_language()),
                max_score=number(plan.max_score, terminal_language()),
            )
            if result.status != "correct":
                name = phrase("check.part_of", name=name)
            yield Finding(str(file), line, phrase("check.empty_passes", name=name, points=points))


def _graded(exercise: PlannedExercise, file: Path) -> Result:
    with Grader(exercise.location, exercise.sandbox, exercise.plan, repairs=False) as grader:
        return grader.grade(file.name, _content(file))


def _content(sample: Path) -> bytes:
    return packed_folder(sample) if sample.is_dir() else read_bytes(sample)
