"""Repairing one submission, a function at a time, so that two faults do not hide each other.

The visible failures come first, and the search for them never sees a hidden case. Those only get
to reject what it finds, a few times at most and in a guest of their own. So a student's report is
the same with or without the hidden failures, which are searched for afterwards, for staff.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import cached_property

from msgspec import Struct

from judge.errors import INCONCLUSIVE
from judge.feedback.repair.bench import Bench, Overdue, Probe
from judge.feedback.repair.catalogue import Catalogue
from judge.feedback.repair.describing import described
from judge.feedback.repair.donors import Donors
from judge.feedback.repair.patches import Candidate, Code, applied
from judge.feedback.repair.probes import Probes
from judge.feedback.repair.proof import BrokenRules, Prover
from judge.feedback.repair.search import Find, Search
from judge.formats.location import Location
from judge.model.outcomes import CaseOutcome
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.result import Repair
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox
from judge.source.parsing import parse_if_small

BUDGET = 1_800_000
"""Units of work for one submission: see `bench`."""
MAX_CHARACTERS = 20_000
_MAX_FUNCTIONS = 5
_MAX_HIDDEN_RUNS = 3
"""For one function. Each tells the student's code one more yes or no about the hidden cases."""
_ENOUGH_STEPS = 4
_MAX_COST_ON_FEW_STEPS = 3.0
"""With fewer steps to pass, nearly any dearer patch could pass by luck."""


class Fault(Struct, frozen=True):
    """What the explanation of one failure knows."""

    scenario: Scenario
    """The one that the report shows."""
    subject: str
    follows: bool


class Repairer:
    """Keep one for an exercise."""

    def __init__(self, location: Location, sandbox: Sandbox, broken_rules: BrokenRules) -> None:
        self._location, self._sandbox, self._broken_rules = location, sandbox, broken_rules

    @cached_property
    def _donors(self) -> Donors:
        return Donors.of(self._location)

    def repairs(
        self, plan: Plan, program: Program, outcomes: list[CaseOutcome], faults: Mapping[int, Fault]
    ) -> dict[int, Repair]:
        """For those `faults` that have one, by the index of their outcome."""
        if not faults or len(program.source) > MAX_CHARACTERS or not parse_if_small(program.source):
            return {}
        found: dict[int, Repair] = {}
        reference = plan.reference or Program.of(self._donors.reference)
        with (
            closing(Bench(self._sandbox, plan, program)) as bench,
            closing(Bench(self._sandbox, plan, reference)) as reference_bench,
            # What was proven until then stands. Code can be nested too deeply to edit.
            suppress(*INCONCLUSIVE, Overdue, RecursionError),
        ):
            mending = _Mending(
                Catalogue(Code(program.source), self._donors),
                bench,
                Probes(bench, reference_bench, reference.source, outcomes),
                Prover(self._sandbox, plan, program, outcomes, bench),
                lambda source: self._broken_rules(program.with_source(source)),
                outcomes,
            )
            for hidden in (False, True):
                own = {
                    at: fault for at, fault in faults.items() if outcomes[at].case.hidden == hidden
                }
                mending.mend(own, found)
        return {index: repair for index, repair in found.items() if index in faults}


class _Mending:
    def __init__(
        self,
        catalogue: Catalogue,
        bench: Bench,
        probes: Probes,
        prover: Prover,
        broken_rules: Callable[[str], set[str]],
        outcomes: list[CaseOutcome],
    ) -> None:
        self._catalogue, self._code, self._bench = catalogue, catalogue.code, bench
        self._probes, self._prover, self._outcomes = probes, prover, outcomes
        self._broken_rules = broken_rules
        self._broken_before = broken_rules(self._code.text)
        self._kept: Candidate = ()
        self._passing = {at for at, outcome in enumerate(outcomes) if outcome.status == "correct"}
        self._hidden = {at for at, outcome in enumerate(outcomes) if outcome.case.hidden}
        self._visible = set(range(len(outcomes))) - self._hidden
        self._proofs: dict[tuple[str, bool], dict[int, Scenario]] = {}

    def mend(self, faults: dict[int, Fault], found: dict[int, Repair]) -> None:
        in_order = sorted(
            faults, key=lambda at: (faults[at].follows, len(faults[at].scenario.steps) > 1, at)
        )
        subjects = list(dict.fromkeys(faults[at].subject for at in in_order))[:_MAX_FUNCTIONS]
        for subject in subjects:
            left = {at: fault for at, fault in faults.items() if at not in self._passing}
            concerned = self._concerned(subject, left)
            used = self._bench.work + self._catalogue.work
            if not concerned or used >= BUDGET:
                continue
            share = 1.0 if subject == subjects[-1] else 0.65
            finds = self._search(concerned, left, until=used + share * (BUDGET - used))
            if best := self._best(finds, concerned):
                patches, passing = best
                repair = self._described(patches, concerned, passing)
                found |= dict.fromkeys(passing - self._passing, repair)
                self._kept, self._passing = self._kept + patches, passing

    def _concerned(self, subject: str, faults: dict[int, Fault]) -> set[int]:
        """The failures of this function, but for those that also call another which fails."""
        own = {at for at, fault in faults.items() if fault.subject == subject}
        others = {fault.subject for fault in faults.values()} - {subject}
        return {at for at in own if not others & self._names_in(at)} or own

    def _names_in(self, case: int) -> set[str]:
        scenarios = self._outcomes[case].case.scenarios[:20]
        return set(
            re.findall(r"\w+", " ".join(step.code for each in scenarios for step in each.steps))
        )

    def _source(self, patches: Candidate) -> str:
        return applied(self._code.text, self._kept + patches)

    def _search(self, concerned: set[int], faults: dict[int, Fault], until: float) -> list[Find]:
        cases = concerned | self._not_run_beside(concerned) | (self._passing - self._hidden)
        shown = sorted(
            (faults[at].scenario for at in sorted(concerned)), key=lambda each: each.size
        )
        scenarios = [each for at in sorted(cases) for each in self._outcomes[at].case.scenarios]
        probes = self._probes.choose(self._source(()), shown, scenarios)
        is_weak = sum(len(each.steps) for each in scenarios) < _ENOUGH_STEPS

        def allows(patches: Candidate) -> bool:
            if is_weak and sum(patch.cost for patch in patches) > _MAX_COST_ON_FEW_STEPS:
                return False
            return self._broken_rules(self._source(patches)) <= self._broken_before

        def counterexample(patches: Candidate) -> list[Probe] | None:
            source = self._source(patches)
            failed = self._failures(source, cases, hidden=False)
            if cases & self._hidden and not cases & failed.keys():
                failed = self._failures(source, cases, hidden=True)
            for index in sorted(cases & failed.keys()):
                return self._probes.of(source, failed[index])
            return None

        search = Search(self._catalogue, self._bench, probes, self._kept, allows, counterexample)
        return search.run(until)

    def _not_run_beside(self, concerned: set[int]) -> set[int]:
        """The cases that were skipped after these ran into a limit."""
        places = {(self._outcomes[at].group, at in self._hidden) for at in concerned}
        return {
            at
            for at, outcome in enumerate(self._outcomes)
            if outcome.status == "not_run" and (outcome.group, at in self._hidden) in places
        }

    def _failures(self, source: str, needed: set[int], *, hidden: bool) -> dict[int, Scenario]:
        """In a normal run of the visible cases, or of the hidden ones."""
        key = source, hidden
        if key not in self._proofs:
            cases = self._hidden if hidden else self._visible
            self._proofs[key] = self._prover.failures(source, cases & needed, cases - needed)
        return self._proofs[key]

    def _best(self, finds: list[Find], concerned: set[int]) -> tuple[Candidate, set[int]] | None:
        """The one with which most cases pass, and those cases. None may break that passed."""
        needed, best = concerned | self._passing, None
        for find in finds[:_MAX_HIDDEN_RUNS]:
            source = self._source(find.patches)
            failed = set(self._failures(source, needed, hidden=False))
            if not failed & needed:
                failed.update(self._failures(source, needed, hidden=True))
            passing = (self._visible | self._hidden) - failed
            if needed <= passing and (best is None or len(passing) > len(best[1])):
                best = find.patches, passing
            if not failed:
                break
        return best

    def _described(self, patches: Candidate, concerned: set[int], passing: set[int]) -> Repair:
        """With the patches of other functions only where these cases need them."""
        is_complete = len(passing) == len(self._outcomes)
        if self._kept and self._prover.failures(applied(self._code.text, patches), concerned):
            return described(self._code, self._kept + patches, complete=is_complete)
        return described(self._code, patches, complete=is_complete and not self._kept)
