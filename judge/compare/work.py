"""Holding the steps that a program counted to a growth rate, and to a budget.

A growth rate leaves the constant open, so each program sets its own: the most steps per unit of
growth that it takes on the smallest inputs. On the larger ones it may take a little more than that.
A program could waste steps on small inputs in order to raise that line, so there is a ceiling too,
far above what any reasonable solution needs.
"""

from hashlib import blake2b

from judge.model.expectations import Work
from judge.model.growth import LEARNING, RATES
from judge.model.observations import Run
from judge.model.result import Growth, Measure
from judge.model.scenarios import Scenario

_SPARE_STEPS = 5
"""On top of any rate: with so few steps, one more `if` is a large share."""
_SPARE_BUDGET = 20
_LOWEST_CEILING, _CEILING_PER_UNIT, _CEILING_PER_REFERENCE = 5000, 100, 8
_NO_CEILING = 1 << 60


def demands(scenario: Scenario) -> dict[int, Work]:
    """By the index of their step."""
    return {at: step.expect.work for at, step in enumerate(scenario.steps) if step.expect.work}


def ceiling(largest: Work) -> int:
    """The steps at which any size is stopped. There is none until the reference has run."""
    if largest.reference is None:
        return _NO_CEILING
    by_reference = max(_CEILING_PER_REFERENCE, 4 * largest.budget) * largest.reference
    by_rate = _CEILING_PER_UNIT * scale(largest)
    return int(max(_LOWEST_CEILING, by_reference, by_rate))


def scale(work: Work) -> float:
    return RATES[work.growth].scale(work.size) if work.growth else 0.0


def counts(scenario: Scenario, run: Run) -> dict[int, int]:
    """The steps of each size, as far as their seals are intact."""
    found = {}
    for index, work in demands(scenario).items():
        counted = run.steps[index].work if index < len(run.steps) else None
        if counted is None:
            break
        if counted.seal != blake2b(f"{work.key} {index} {counted.steps}".encode()).hexdigest():
            break
        found[index] = counted.steps
    return found


def excess(scenario: Scenario, run: Run, index: int) -> Growth | None:
    """None when this step kept to its demand. Else all that was measured, later sizes too."""
    works, steps = demands(scenario), counts(scenario, run)
    work = works[index]
    if index not in steps:
        return None if run.steps[index].stopped else Growth(work.growth, work.budget)
    per_unit = 0.0
    if work.growth:
        per_unit = max(steps[at] / scale(works[at]) for at in list(steps)[:LEARNING])
    most = ceiling(works[max(works)])
    if steps[index] <= _allowed(work, per_unit, most):
        return None
    measures = []
    for at, count in steps.items():
        allowed = _allowed(works[at], per_unit, most)
        measures.append(Measure(works[at].size, count, allowed, bool(run.steps[at].stopped)))
    exceeded_budget = work.budget if steps[index] > _budget(work) else 0.0
    last = run.steps[max(steps)].work
    assert last
    return Growth(work.growth, exceeded_budget, tuple(measures), last.line, last.operation)


def _allowed(work: Work, per_unit: float, most: int) -> int:
    allowed = min(most, _budget(work))
    if work.growth:
        by_rate = RATES[work.growth].slack * per_unit * scale(work) + _SPARE_STEPS
        allowed = min(allowed, int(by_rate))
    return allowed


def _budget(work: Work) -> int:
    if not work.budget or work.reference is None:
        return _NO_CEILING
    return int(work.budget * work.reference) + _SPARE_BUDGET
