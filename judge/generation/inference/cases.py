"""From a plan with its written cases to the same plan with inferred ones."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from typing import Any

from msgspec.structs import replace

from judge.errors import ExerciseError
from judge.formats.location import Location
from judge.formats.native.inputs import rule_text
from judge.generation import engine
from judge.generation.inference.bisection import drafts_at_branches
from judge.generation.inference.calls import call_subjects
from judge.generation.inference.chooser import Chooser, NoFitError
from judge.generation.inference.dialects import by_dialect, in_own_words
from judge.generation.inference.landmarks import Landmarks
from judge.generation.inference.programs import program_subjects
from judge.generation.inference.sieve import BUDGETS, Sieve
from judge.generation.inference.subject import Example, Material, Subject
from judge.messages import languages, phrase, say, terminal_language
from judge.messages.suggestions import suggestion
from judge.model.compat import Dialect
from judge.model.inference import Inferred, InputRule
from judge.model.plan import Plan
from judge.model.scenarios import Case, Group, Reason, Scenario
from judge.sandbox.protocol import Sandbox

_FULL_SUBJECTS = 4
"""With more subjects than this, each gets fewer scenarios."""
_MAX_MISSES = 60
"""After so many draws in a row that give nothing new, a small domain is used up."""
_HEAVY_SCENARIOS = 15
"""For a subject whose examples take much work: a slower solution must still fit `total_time`."""

_Cases = dict[Dialect | None, list[tuple[int, Case]]]
"""For each dialect its inferred cases, each with the index of its group."""


def subjects_of(location: Location, plan: Plan) -> list[Subject]:
    """With the rules under `inputs:` applied. The plan must be `in_own_words`."""
    assert plan.reference
    examples = tuple(
        Example(case.scenarios[0], index)
        for index, group in enumerate(plan.groups)
        for case in group.cases
        if not (case.hidden or case.property_name or case.is_repeat or case.scenarios[0].is_staged)
    )
    tree = ast.parse(plan.reference.source)
    material = Material(examples, tree, Landmarks.of(tree), plan.settings)
    subjects = call_subjects(material)
    taken = {subject.name for subject in subjects}
    subjects += [subject for subject in program_subjects(material) if subject.name not in taken]
    for rule in plan.settings.inputs:
        changed = [subject.answered(rule) for subject in subjects]
        if not any(changed):
            raise ExerciseError.at(location.definition, rule.line, _misfit(rule, subjects))
        subjects = [new or old for new, old in zip(changed, subjects, strict=True)]
    return subjects


def _misfit(rule: InputRule, subjects: list[Subject]) -> str:
    signatures = [signature for subject in subjects for signature in subject.signatures]
    inputs = {f"{s.name}.{name}": domain for s in signatures for name, domain in s.inputs.items()}
    inputs |= {name: domain for each in signatures for name, domain in each.inputs.items()}
    name = rule.target.partition("[")[0]
    if name not in inputs:
        return phrase("inputs.no_such_input", name=name, suggestion=suggestion(name, inputs))
    what = inputs[name].describe(terminal_language())
    return phrase("inputs.does_not_fit", rule=rule_text(rule), name=name, what=what)


def with_inferred(location: Location, sandbox: Sandbox, plan: Plan) -> Plan:
    own = in_own_words(plan)
    try:
        subjects = subjects_of(location, own)
    except (SyntaxError, RecursionError):
        return replace(plan, inferred=(Inferred("", why_not=Reason("not_inferred.unreadable")),))
    if not subjects:
        why = Reason("not_inferred.no_example")
        return replace(plan, inferred=(Inferred("", why_not=why),))
    wanted = max(1, plan.settings.examples * _FULL_SUBJECTS // max(_FULL_SUBJECTS, len(subjects)))
    notes = []
    cases: _Cases = defaultdict(list)
    for subject in subjects:
        with closing(Sieve(location, sandbox, own, subject)) as sieve:
            scenarios, why_not = _scenarios(subject, sieve, wanted, plan.settings.seed)
        inputs = {language: subject.describe(language) for language in languages()}
        notes.append(Inferred(subject.name, len(scenarios), inputs, why_not))
        if scenarios:
            name = _title(subject, plan.settings.language)
            case = Case(scenarios, name, property_name=subject.name, inferred=True)
            for dialect, each in by_dialect(location, sandbox, plan, case).items():
                cases[dialect].append((_group_of(subject), each))
    plan = replace(plan, inferred=tuple(notes))
    if plan.settings.infer == "advise":
        advice = {each: tuple(case for _, case in cases[each]) for each in (None, *plan.dialects)}
        others = {dialect: advice[dialect] for dialect in plan.dialects}
        return replace(plan, advice=advice[None], dialect_advice=others)
    return _with_titles(_with_cases(plan, cases), subjects)


def _scenarios(
    subject: Subject, sieve: Sieve, wanted: int, seed: int
) -> tuple[tuple[Scenario, ...], Reason | None]:
    """Smallest first. Or else why there are none."""
    if objection := sieve.objection():
        return (), objection
    if sieve.budget == BUDGETS[-1]:
        wanted = min(wanted, _HEAVY_SCENARIOS)
    known = {_input_of(example.scenario) for example in subject.examples}
    kept: dict[object, Scenario] = {}
    if sieve.budget == BUDGETS[0]:  # else following its lines takes too long
        found = drafts_at_branches(subject, sieve.paths, f"{seed}:{subject.name}")
        drafts = [draft for draft in found if _input_of(draft) not in known][: wanted // 2]
        kept |= {_input_of(scenario): scenario for scenario in sieve.sifted(drafts)}
    for turn in range(2):  # a second turn makes up for what the sieve left out
        drafts = drafts_of(subject, f"{seed}:{subject.name}:{turn}", wanted, known)
        known.update(map(_input_of, drafts))
        kept |= {_input_of(scenario): scenario for scenario in sieve.sifted(drafts)}
        if len(drafts) < wanted or not 0 < len(kept) < 0.7 * wanted:
            break
    if kept:
        return tuple(sorted([*kept.values()][:wanted], key=lambda each: each.size)), None
    if sieve.left_out:
        return (), sieve.left_out.most_common(1)[0][0]
    return (), Reason("not_inferred.no_other_input")


def drafts_of(subject: Subject, seed: str, wanted: int, known: set[object]) -> list[Scenario]:
    """Different ones, none of which has an input in `known`."""
    found: dict[object, Scenario] = {}
    misses = 0

    def collect(draw: Callable[..., Any], choices: Callable[[], bytes]) -> bool:
        nonlocal misses
        misses += 1
        draft = draft_of(subject, Chooser(draw))
        if draft and (key := _input_of(draft)) not in known and key not in found:
            found[key] = replace(draft, choices=choices())
            misses = 0
        if len(found) == wanted or misses == _MAX_MISSES:
            raise engine.Enough
        return False

    engine.generate(collect, seed, attempts=3 * wanted)
    return list(found.values())


def draft_of(subject: Subject, chooser: Chooser) -> Scenario | None:
    try:
        draft = subject.draft(chooser)
    except NoFitError:
        return None
    return draft if any(step.ask_reference for step in draft.steps) else None


def _input_of(scenario: Scenario) -> object:
    return tuple((step.code, step.stdin, step.arguments, step.files) for step in scenario.steps)


def _group_of(subject: Subject) -> int:
    """The one with most of its examples, or the last of those."""
    counts = Counter(example.group for example in subject.examples)
    return max(counts, key=lambda group: (counts[group], group))


def _title(subject: Subject, language: str) -> str:
    if subject.examples[0].scenario.loads_first:
        return say("inference.case", language, name=subject.name)
    return say("inference.case_program", language)


def _with_titles(plan: Plan, subjects: list[Subject]) -> Plan:
    settings = plan.settings
    translations = dict(settings.translations)
    for language in languages():
        titles = {_title(each, settings.language): _title(each, language) for each in subjects}
        if language != settings.language:
            translations[language] = titles | translations.get(language, {})
    return plan.with_settings(translations=translations)


def _with_cases(plan: Plan, cases: _Cases) -> Plan:
    def extended(groups: tuple[Group, ...], added: list[tuple[int, Case]]) -> tuple[Group, ...]:
        return tuple(
            replace(group, cases=(*group.cases, *(case for at, case in added if at == index)))
            for index, group in enumerate(groups)
        )

    dialects = {each: extended(groups, cases[each]) for each, groups in plan.dialects.items()}
    return replace(plan, groups=extended(plan.groups, cases[None]), dialects=dialects)
