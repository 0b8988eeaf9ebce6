"""Searching beyond a plan for a scenario that tells a program from the reference.

`judge check --mutants` offers such a scenario to the author as the test that is missing. The search
goes in stages, from inputs that surely keep to the statement (more draws of its properties) to
ones that may not (written cases with their values changed). A stage's scenarios are put to the
reference once, and serve every mutant that gets that far.
"""

import contextlib
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import CheckCrash, ExerciseError
from judge.execution.reference import Disagreement, Reference
from judge.execution.trial import Trial
from judge.formats.location import Location
from judge.generation import engine
from judge.generation.properties.definitions import Property, load_properties
from judge.generation.shrinking import Shrinker
from judge.generation.variations import Draw, Variations
from judge.model.outcomes import Mismatch
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.scenarios import Case, Scenario
from judge.sandbox.protocol import Sandbox

_BATCH = 20
_SHRINKS = 150
_STAGE_SECONDS = 15.0
"""Seconds for one stage: on an input outside the statement, a reference may never end."""

Drawing = Callable[[Draw], Scenario]


class _Stage(Struct, frozen=True):
    source: Literal["properties", "variations", "bold variations"]
    draws: int


# A stage is drawn only when a file has come through those before it.
_STAGES = (
    _Stage("properties", 200),
    _Stage("properties", 1000),
    _Stage("variations", 200),
    _Stage("variations", 700),
    _Stage("bold variations", 300),
)


class Witness(Struct, frozen=True):
    scenario: Scenario
    """With the reference's answers. Its last step is the one that differs."""
    mismatch: Mismatch
    origin: Case
    """The property that drew it, or the written case of which it is a variation."""


class _Candidate(Struct, frozen=True):
    scenario: Scenario
    origin: Case
    drawing: Drawing


def _attempt(trial: Trial, scenario: Scenario) -> Mismatch | None:
    """A check that crashes tells nothing apart."""
    with contextlib.suppress(CheckCrash):
        return trial.run_one(scenario).mismatch
    return None


def _first_to_fail(
    trial: Trial, candidates: list[_Candidate]
) -> tuple[_Candidate, Mismatch] | None:
    with contextlib.closing(trial.session.run([each.scenario for each in candidates])) as runs:
        for candidate, run in zip(candidates, runs, strict=True):
            with contextlib.suppress(CheckCrash):
                if mismatch := trial.compare(candidate.scenario, run):
                    return candidate, mismatch
    return None


def reach_rate(location: Location, plan: Plan, case: Case, draws: int = 300) -> float:
    """The share of a property's draws that come to an expectation."""
    drawing = _from_property(load_properties(location.properties)[case.property_name], plan)
    tried = reached = 0

    def count(draw: Draw, _: object) -> bool:
        nonlocal tried, reached
        if tried == draws:
            raise engine.Enough
        tried += 1
        reached += bool(drawing(draw).steps)
        return False

    with contextlib.suppress(Exception):  # the plan's own draws all came through
        engine.generate(count, f"reach:{case.property_name}", draws)
    return reached / max(tried, 1)


def _from_property(definition: Property, plan: Plan) -> Drawing:
    return partial(definition.draft, settings=plan.settings)


class Search:
    """Serves many files: the scenarios are drawn, and put to the reference, only once."""

    def __init__(self, location: Location, sandbox: Sandbox, plan: Plan) -> None:
        self._location, self._sandbox, self._plan = location, sandbox, plan
        self._cases = [case for case in plan.cases if not case.scenarios[0].is_staged]
        self._reference = Reference(location.solution, sandbox, plan)
        self._drawn: dict[_Stage, list[_Candidate]] = {}
        self._shrinker = Shrinker(location, sandbox, plan)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._reference.close()
        self._shrinker.close()

    def witness(self, program: Program) -> Witness | None:
        """Properties go first, since what they draw keeps to the statement."""
        with Trial(self._sandbox, self._plan, program) as trial:
            for stage in _STAGES:
                if found := _first_to_fail(trial, self._candidates(stage)):
                    return self._smallest(trial, *found)
        return None

    def known_witness(self, program: Program, known: list[Witness]) -> Witness | None:
        with Trial(self._sandbox, self._plan, program) as trial:
            for witness in known:
                if _attempt(trial, witness.scenario):
                    return witness
        return None

    def _candidates(self, stage: _Stage) -> list[_Candidate]:
        if stage not in self._drawn:
            if stage.source == "properties":
                drawings = self._of_properties()
            else:
                drawings = self._of_cases(stage)
            drafts = [
                _Candidate(draft, case, drawing)
                for case, drawing in drawings
                for draft in _drafts(
                    drawing, f"{stage}{case.line}", stage.draws // len(drawings) + 1
                )
            ]
            drafts.sort(key=lambda candidate: candidate.scenario.size)
            self._drawn[stage] = list(self._settled(drafts))
        return self._drawn[stage]

    def _of_properties(self) -> list[tuple[Case, Drawing]]:
        cases = [case for case in self._cases if case.property_name and not case.inferred]
        known = load_properties(self._location.properties) if cases else {}
        return [(case, _from_property(known[case.property_name], self._plan)) for case in cases]

    def _of_cases(self, stage: _Stage) -> list[tuple[Case, Drawing]]:
        assert self._plan.reference
        variations = Variations(self._plan.reference.source, bold=stage.source == "bold variations")
        written = [case for case in self._cases if not case.property_name]
        written = sorted(written, key=lambda case: case.scenarios[0].size)[:50]
        drawings = [(case, variations.of(case.scenarios[0])) for case in written]
        return [(case, drawing) for case, drawing in drawings if drawing]

    def _settled(self, drafts: list[_Candidate]) -> Iterator[_Candidate]:
        """In batches, each of which ends at a draft that the reference cannot answer."""
        deadline, at = time.monotonic() + _STAGE_SECONDS, 0
        while at < len(drafts) and time.monotonic() < deadline:
            try:
                for scenario in self._reference.settle(
                    [d.scenario for d in drafts[at : at + _BATCH]]
                ):
                    yield replace(drafts[at], scenario=scenario)
                    at += 1
            except (Disagreement, ExerciseError):
                at += 1

    def _smallest(self, trial: Trial, found: _Candidate, mismatch: Mismatch) -> Witness:
        attempt = partial(_attempt, trial)
        best = Witness(found.scenario, mismatch, found.origin)
        tries = 0 if mismatch.seen.stopped else _SHRINKS
        deadline = time.monotonic() + _STAGE_SECONDS

        def fails(draw: Draw, _: object) -> bool:
            nonlocal best, tries
            tries -= 1
            if tries < 0 or time.monotonic() > deadline:
                raise engine.Enough
            scenario = self._reference.settle_one(found.drawing(draw))
            if not scenario or not (other := attempt(scenario)):
                return False
            if scenario.size <= best.scenario.size:
                best = Witness(scenario, other, found.origin)
            return True

        with contextlib.suppress(Exception):  # a larger witness is still one
            engine.shrink(fails, found.scenario.choices)
        short = self._shrinker.shrink(found.origin, best.scenario, best.mismatch, attempt, 0)
        if (settled := self._reference.settle_one(short)) and (last := attempt(settled)):
            return Witness(settled, last, found.origin)
        return best


def _drafts(drawing: Drawing, seed: str, draws: int) -> list[Scenario]:
    found: dict[object, Scenario] = {}

    def collect(draw: Draw, choices: Callable[[], bytes]) -> bool:
        draft = drawing(draw)
        if draft.steps:
            found.setdefault(draft.steps, replace(draft, choices=choices()))
        return False

    with contextlib.suppress(Exception):  # a property that breaks on a rare draw gives no more
        engine.generate(collect, seed, draws)
    return list(found.values())
