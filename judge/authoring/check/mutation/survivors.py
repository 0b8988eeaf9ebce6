"""Telling an author what would kill the mutants that survive."""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.authoring.check.exercise import PlannedExercise, actual_answer
from judge.authoring.check.findings import Finding, Severity, place
from judge.authoring.check.mutation.case_yaml import case_yaml
from judge.authoring.check.mutation.exemptions import blank_exemption, exemptions_file
from judge.generation.search import Search, Witness
from judge.messages import phrase
from judge.model.values import shorten
from judge.source.mutations.mutants import Mutant

MOST_SEARCHES = 25
"""Past that, the tests need more than one case at a time."""


def explain_survivors(
    exercise: PlannedExercise, survivors: list[Mutant], severity: Severity
) -> Iterator[Finding]:
    plan = replace(exercise.plan, reference=exercise.reference)
    with Search(exercise.location, exercise.sandbox, plan) as search:
        adviser = _Adviser(exercise, search)
        for mutant in survivors:
            message = phrase("mutants.survives", kind=phrase(f"mutated.{mutant.kind}"))
            detail = "\n".join([mutant.diff, *adviser.advice(mutant)])
            yield Finding(str(exercise.location.solution), mutant.line, message, detail, severity)


class _Adviser:
    """One new case often kills many survivors, so each is shown once and then goes by a number."""

    def __init__(self, exercise: PlannedExercise, search: Search) -> None:
        self._exercise, self._search = exercise, search
        self._exemptions = place(exemptions_file(exercise.location))
        self._offered: list[Witness] = []
        self._searches = 0

    def advice(self, mutant: Mutant) -> Iterator[str]:
        program = self._exercise.reference.with_source(mutant.source)
        if earlier := self._search.known_witness(program, self._offered):
            yield phrase("mutants.killed_too", number=self._offered.index(earlier) + 1)
        elif self._searches < MOST_SEARCHES:
            self._searches += 1
            if witness := self._search.witness(program):
                yield from self._offer(mutant, witness)
            else:
                yield from self._give_up(mutant)

    def _offer(self, mutant: Mutant, witness: Witness) -> Iterator[str]:
        self._offered.append(witness)
        answer = actual_answer(witness.scenario, witness.mismatch)
        given = " ⏎ ".join(answer.splitlines()) or phrase("answer.nothing")
        yield phrase("mutants.new_case", number=len(self._offered), given=shorten(given, 80))
        yield case_yaml(witness.scenario, self._exercise.plan.settings)
        if not witness.origin.property_name:
            yield phrase("mutants.if_ruled_out", file=self._exemptions)
            yield blank_exemption(mutant, "outside")

    def _give_up(self, mutant: Mutant) -> Iterator[str]:
        yield phrase("mutants.no_input_found", file=self._exemptions)
        yield blank_exemption(mutant, "equivalent")
