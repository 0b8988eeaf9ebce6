"""Lowering the keys of a case that fix chance and the clock, or that count work."""

import re
import secrets
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from judge.errors import ExerciseError
from judge.formats.native.schema import CaseSpec, RandomSpec
from judge.formats.yaml.records import line_in
from judge.messages import phrase
from judge.model.expectations import Work
from judge.model.growth import BUDGET_SIZES, LEARNING, RATES
from judge.model.scenarios import Chance, Scenario, Step


def with_kinds(scenario: Scenario, spec: CaseSpec, file: Path) -> Scenario:
    if scenario.follows:
        message = phrase("case.follows_alone")
        raise ExerciseError.at(file, spec.line, message)
    if spec.random:
        scenario = replace(scenario, chance=_chance(spec.random, file))
    if spec.now:
        scenario = replace(scenario, now=_moment(spec.now, file))
    if spec.growth or spec.budget or spec.sizes:
        if why := _why_not_counted(scenario, spec):
            raise ExerciseError.at(file, spec.line, why)
        scenario = replace(scenario, steps=_at_each_size(scenario.steps, spec), counted=True)
    return scenario


def _chance(spec: RandomSpec, file: Path) -> Chance:
    if not all(isinstance(each, str | int | float) for each in (*spec.among, *spec.gives)):
        raise ExerciseError.at(file, spec.line, phrase("case.random_values"))
    whole_numbers = [each for each in (*spec.among, *spec.between) if isinstance(each, int)]
    if any(abs(number) >= 10**18 for number in whole_numbers):  # a plan stores them in 64 bits
        raise ExerciseError.at(file, spec.line, phrase("case.random_too_large"))
    among, gives = tuple(map(_plain, spec.among)), tuple(map(_plain, spec.gives))
    if bool(among) == bool(spec.between) or len(spec.between) not in (0, 2):
        raise ExerciseError.at(file, spec.line, phrase("case.random_source"))
    for value in gives:
        if spec.between:
            fits = type(value) is int and spec.between[0] <= value <= spec.between[1]
        else:
            fits = value in among
        if not fits:
            message = phrase("case.random_cannot_give", value=value)
            raise ExerciseError.at(file, spec.line, message)
    return Chance(gives, among, tuple(spec.between))


def _plain(value: str | float) -> str | float:
    """Text that remembers its line cannot be stored in a plan."""
    return str(value) if isinstance(value, str) else value


def _moment(text: str, file: Path) -> str:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo or not 1971 <= moment.year <= 2999:
        raise ExerciseError.at(file, line_in(text), phrase("case.bad_now", text=text))
    return moment.isoformat(" ")


def _why_not_counted(scenario: Scenario, spec: CaseSpec) -> str:
    if not (spec.growth or spec.budget):
        return phrase("case.sizes_alone")
    if scenario.has_dialogue or any(step.mode == "program" for step in scenario.steps):
        return phrase("case.counts_calls")
    if spec.growth and not _mentions("n", scenario.steps):
        return phrase("case.growth_needs_n")
    if spec.sizes != sorted(set(spec.sizes)):
        return phrase("case.sizes_order")
    if spec.growth and 0 < len(spec.sizes) <= LEARNING:
        return phrase("case.few_sizes", learning=LEARNING)
    return ""


def _mentions(name: str, steps: tuple[Step, ...]) -> bool:
    return any(re.search(rf"\b{name}\b", step.code) for step in steps)


def _at_each_size(steps: tuple[Step, ...], spec: CaseSpec) -> tuple[Step, ...]:
    """The last step is counted. Those before it make its input."""
    *preparing, last = steps
    growth, has_size = str(spec.growth or ""), _mentions("n", steps)
    sizes = spec.sizes or (RATES[growth].sizes if growth else BUDGET_SIZES)
    key = secrets.token_hex(16)
    lowered: list[Step] = []
    for size in sizes if has_size else (0,):
        if has_size:
            lowered.append(Step(f"n = {size}", line=last.line))
        if _mentions("random", steps):  # the submission may have drawn numbers too
            lowered.append(Step(f"import random; random.seed({size})", line=last.line))
        work = Work(size, growth, spec.budget or 0.0, key=key)
        lowered += [*preparing, replace(last, expect=replace(last.expect, work=work))]
    return tuple(lowered)
