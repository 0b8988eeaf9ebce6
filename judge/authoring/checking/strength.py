"""Grading every mutant of the reference, and telling what would kill those that survive."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from judge.authoring.checking.findings import Finding, Kills, Severity, place
from judge.authoring.checking.subject import Subject, answer
from judge.authoring.mutation.marks import MarkSpec, blank_mark, marks_file, read_marks
from judge.authoring.mutation.mutants import Mutant, mutants_of
from judge.authoring.mutation.pasting import case_yaml
from judge.course.locate import CONFIG
from judge.course.schema import CourseSpec
from judge.course.settings import course_settings_of
from judge.model.errors import CheckCrash
from judge.model.plan import Plan
from judge.model.values import shorten

if TYPE_CHECKING:
    from judge.planning.search import Witness

MOST_SEARCHES = 40
"""Past so many survivors, the tests need more than one case at a time."""
_SLOWER = 20

Killer = Literal["cases", "properties"] | None


def mutation_test(subject: Subject) -> tuple[Kills, list[Finding]]:
    marks, threshold = read_marks(subject.location), _threshold(subject)
    subject = _impatient(subject)
    killers = _killers(subject)
    marked = {mutant for mutant in killers if any(mark.fits(mutant) for mark in marks)}
    counted = [killer for mutant, killer in killers.items() if mutant not in marked]
    kills = Kills(
        mutants=len(counted),
        by_cases=counted.count("cases"),
        killed=len(counted) - counted.count(None),
        marked=len(marked),
    )
    too_weak = kills.percent(kills.killed) < threshold
    findings = [*_stale(subject, marks, killers)]
    if too_weak:
        message = (
            f"the tests kill {kills.killed} of {kills.mutants} mutants, below the "
            f"{threshold:g}% that `mutants: threshold` in {CONFIG} asks."
        )
        findings.append(Finding(str(subject.location.definition), 0, message))
    survivors = [m for m, killer in killers.items() if killer is None and m not in marked]
    findings += _explained(subject, survivors, "error" if too_weak else "warning")
    return kills, findings


def _threshold(subject: Subject) -> float:
    return (course_settings_of(subject.location) or CourseSpec()).mutants.threshold


def _impatient(subject: Subject) -> Subject:
    """Many mutants never end. Under a generous limit, each would cost all of it."""
    started = time.monotonic()
    subject.first_failure(subject.solution)
    enough = max(1.0, _SLOWER * (time.monotonic() - started))
    return replace(
        subject, plan=subject.limited(time=min(subject.plan.settings.limits.time, enough))
    )


def _killers(subject: Subject) -> dict[Mutant, Killer]:
    written = subject.only(lambda case: not case.property_name)
    drawn = subject.only(lambda case: bool(case.property_name))

    def is_refused(mutant: Mutant, plan: Plan) -> bool:
        try:
            return subject.first_failure(mutant.source, plan) is not None
        except CheckCrash:
            return True

    def killer(mutant: Mutant) -> Killer:
        if is_refused(mutant, written):
            return "cases"
        return "properties" if is_refused(mutant, drawn) else None

    prompts_show = subject.plan.settings.conduct.prompts != "hidden"
    mutants = mutants_of(subject.solution, is_program=subject.is_program, prompts_show=prompts_show)
    return {mutant: killer(mutant) for mutant in mutants}


def _stale(
    subject: Subject, marks: list[MarkSpec], killers: dict[Mutant, Killer]
) -> Iterator[Finding]:
    for mark in marks:
        fates = [killer for mutant, killer in killers.items() if mark.fits(mutant)]
        if not fates:
            message = "this mark fits no mutant of the reference as it is now. Remove it."
        elif all(fates):
            message = "the tests kill this mutant. Remove the mark, or the test that is too strict."
        else:
            continue
        yield Finding(str(marks_file(subject.location)), mark.line, message, severity="warning")


def _explained(subject: Subject, survivors: list[Mutant], severity: Severity) -> Iterator[Finding]:
    if not survivors:
        return
    from judge.planning.search import Search

    plan = replace(subject.plan, reference=subject.solution)
    with Search(subject.location, subject.sandbox, plan) as search:
        for index, mutant in enumerate(survivors):
            advice = []
            if index < MOST_SEARCHES:
                advice = [*_advice(subject, mutant, search.witness(mutant.source))]
            yield Finding(
                str(subject.location.solution),
                mutant.line,
                f"a mutant survives: no test notices this changed {mutant.kind}.",
                "\n".join([mutant.diff, *advice]),
                severity,
            )


def _advice(subject: Subject, mutant: Mutant, witness: "Witness | None") -> Iterator[str]:
    marks = f"`marks` in {place(marks_file(subject.location))}"
    if witness is None:
        yield "No input was found that tells it from the reference. Write a case that does,"
        yield f"or if there is none, add this under {marks}:"
        yield blank_mark(mutant, "equivalent")
        return
    given = shorten(repr(answer(witness.scenario, witness.mismatch).rstrip("\n"))[1:-1], 80)
    is_drawn = bool(witness.origin.property_name)
    yield f"For this input it gives: {given or 'nothing'}"
    opening = "Add" if is_drawn else "If the statement allows the input, add"
    where = "a group's `cases`" if subject.location.format == "native" else "the test suite"
    yield f"{opening} this to {where}:"
    yield case_yaml(witness.scenario, subject.plan.settings)
    if not is_drawn:
        yield f"If it rules out every such input, add this under {marks}:"
        yield blank_mark(mutant, "outside")
