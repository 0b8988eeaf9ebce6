"""The mutation score: the share of the reference's mutants that the tests kill.

Each mutant meets the written cases first, and the properties only if it survives those. That is
quicker, and it shows what the properties add. Exempt mutants are run too, though they do not count:
an exemption for a mutant that the tests kill is a mistake in one of the two.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.check.findings import Finding, Kills
from judge.authoring.check.mutation.exemptions import MarkSpec, exemptions_file, read_exemptions
from judge.authoring.check.mutation.pictures import cannot_be_seen
from judge.errors import CheckCrash, UnsupportedError
from judge.execution.trial import Trial
from judge.formats.location import CONFIG
from judge.formats.native.schema import CourseSpec
from judge.formats.native.settings import course_settings_of
from judge.messages import phrase
from judge.model.plan import Plan
from judge.source.mutations.mutants import Mutant, mutants_of

_SLOWER = 10

Killer = Literal["cases", "properties"] | None


def mutation_test(exercise: PlannedExercise) -> tuple[Kills, list[Finding]]:
    exemptions = read_exemptions(exercise.location)
    threshold = (course_settings_of(exercise.location) or CourseSpec()).mutants.threshold
    exercise = with_short_time_limit(exercise)
    killers = killers_of(exercise)
    exempt = {mutant for mutant in killers if any(each.fits(mutant) for each in exemptions)}
    counted = [killer for mutant, killer in killers.items() if mutant not in exempt]
    kills = Kills(
        mutants=len(counted),
        by_cases=counted.count("cases"),
        killed=len(counted) - counted.count(None),
        marked=len(exempt),
    )
    too_weak = kills.percent(kills.killed) < threshold
    findings = [*_stale_exemptions(exercise, exemptions, killers)]
    if too_weak:
        message = phrase(
            "mutants.too_weak",
            killed=kills.killed,
            count=kills.mutants,
            threshold=threshold,
            config=CONFIG,
        )
        findings.append(Finding(str(exercise.location.definition), 0, message))
    survivors = [mutant for mutant in killers if not killers[mutant] and mutant not in exempt]
    if survivors:
        # Imported late, since it brings in Hypothesis.
        from judge.authoring.check.mutation.survivors import explain_survivors

        findings += explain_survivors(exercise, survivors, "error" if too_weak else "warning")
    return kills, findings


def with_short_time_limit(exercise: PlannedExercise) -> PlannedExercise:
    """Many mutants never end. Under a generous limit, each would cost all of it."""
    slowest = spent = 0.0
    with Trial(exercise.sandbox, exercise.plan, exercise.reference) as trial:
        session = trial.session
        for _ in session.run(exercise.scenarios):
            slowest = max(slowest, session.time_used - spent)
            spent = session.time_used
    enough = min(exercise.plan.settings.limits.time, max(1.0, _SLOWER * slowest))
    return replace(exercise, plan=exercise.plan.with_limits(time=enough))


def killers_of(exercise: PlannedExercise) -> dict[Mutant, Killer]:
    written = exercise.plan_of_cases(lambda case: not case.property_name)
    drawn = exercise.plan_of_cases(lambda case: bool(case.property_name))

    def is_killed(mutant: Mutant, plan: Plan) -> bool:
        program = exercise.reference.with_source(mutant.source)
        try:
            return exercise.first_failure(program, plan) is not None
        except (CheckCrash, UnsupportedError):
            return True

    def killer(mutant: Mutant) -> Killer:
        if is_killed(mutant, written):
            return "cases"
        if is_killed(mutant, drawn):
            return "properties"
        return None

    prompts_show = exercise.plan.settings.prompts != "hidden"
    mutants = mutants_of(
        exercise.solution, is_program=exercise.is_program, prompts_show=prompts_show
    )
    killers = {mutant: killer(mutant) for mutant in mutants}
    return {each: by for each, by in killers.items() if by or not cannot_be_seen(exercise, each)}


def _stale_exemptions(
    exercise: PlannedExercise, exemptions: list[MarkSpec], killers: dict[Mutant, Killer]
) -> Iterator[Finding]:
    for exemption in exemptions:
        fates = [killer for mutant, killer in killers.items() if exemption.fits(mutant)]
        if not fates:
            message = phrase("mutants.stale_mark")
        elif all(fates):
            message = phrase("mutants.needless_mark")
        else:
            continue
        file = exemptions_file(exercise.location)
        yield Finding(str(file), exemption.line, message, severity="warning")
