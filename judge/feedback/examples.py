"""Choosing the scenario that shows a property's failure, so that no hidden case is given away."""

from contextlib import suppress

from msgspec.structs import replace

from judge.errors import INCONCLUSIVE
from judge.execution.trial import Trial
from judge.feedback.evidence import as_seen
from judge.generation.hidden import HiddenInputs
from judge.model.outcomes import CaseOutcome


def showable(
    failed: dict[int, CaseOutcome], trial: Trial, hidden: HiddenInputs
) -> dict[int, CaseOutcome]:
    """A visible property that fails only on the input of a hidden case is left out."""
    kept = {}
    for index, outcome in failed.items():
        if not _gives_away(outcome, hidden):
            kept[index] = outcome
        elif another := _another(outcome, trial, hidden):
            kept[index] = another
    return kept


def _gives_away(outcome: CaseOutcome, hidden: HiddenInputs) -> bool:
    if outcome.case.hidden or not outcome.case.property_name:
        return False
    return hidden.shown_by(as_seen(outcome).scenario)


def _another(outcome: CaseOutcome, trial: Trial, hidden: HiddenInputs) -> CaseOutcome | None:
    """The scenarios before the one that failed have passed, and those after it never ran."""
    assert outcome.scenario
    scenarios = outcome.case.scenarios
    budget = trial.session.time_used + trial.plan.settings.limits.total_time
    trial.restart()
    with suppress(*INCONCLUSIVE):
        for scenario in scenarios[scenarios.index(outcome.scenario) + 1 :]:
            if trial.session.time_used > budget:
                break
            if hidden.shown_by(scenario):
                continue
            if mismatch := trial.run_one(scenario).mismatch:
                return replace(outcome, scenario=scenario, mismatch=mismatch)
    return None
