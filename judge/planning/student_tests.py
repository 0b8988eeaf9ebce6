"""Holding the versions that a student's tests must tell apart to the author's own tests."""

from msgspec.structs import replace

from judge.errors import ExerciseError, Fault
from judge.execution.jobs import compiled
from judge.execution.trial import Trial
from judge.formats.files import read_python
from judge.formats.location import Location
from judge.messages import languages, phrase, say
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.scenarios import Case, Group
from judge.planning.suites import with_pytest
from judge.sandbox.protocol import Sandbox

MAX_MUTANTS = 12
_MUTANTS_TRIED = 40


def with_versions_settled(location: Location, sandbox: Sandbox, plan: Plan) -> Plan:
    """Only a fault that those tests catch can be asked for: a mutant may be no fault at all."""
    correct, *faulty = map(_compiled, plan.groups)
    written = [group for group in faulty if group.cases[0].file]
    mutants = _evenly([group for group in faulty if not group.cases[0].file], _MUTANTS_TRIED)
    need = Fault(location.definition, 0, phrase("suite_file.students_use_pytest"))
    plan = with_pytest(plan, len(correct.cases) + len(written) + MAX_MUTANTS, need)
    with Trial(sandbox, plan, Program.of(read_python(location.model_tests))) as trial:
        for case in correct.cases:
            if not _passes(trial, case):
                raise ExerciseError.at(case.file, 0, phrase("suite_file.model_tests_fail"))
        for group in written:
            if not _passes(trial, group.cases[0]):
                message = phrase("suite_file.model_tests_miss")
                raise ExerciseError.at(group.cases[0].file, 0, message)
        caught = [group for group in mutants if _passes(trial, group.cases[0])]
    if not written and not caught:
        message = phrase("suite_file.no_faulty_version")
        raise ExerciseError.at(location.definition, 0, message)
    return _numbered(plan, correct, written + _evenly(caught, MAX_MUTANTS))


def _compiled(group: Group) -> Group:
    cases = [replace(case, scenarios=(compiled(case.scenarios[0]),)) for case in group.cases]
    return replace(group, cases=tuple(cases))


def _passes(trial: Trial, case: Case) -> bool:
    return trial.run_one(case.scenarios[0]).mismatch is None


def _evenly(groups: list[Group], most: int) -> list[Group]:
    if len(groups) <= most:
        return groups
    return [groups[index * len(groups) // most] for index in range(most)]


def _numbered(plan: Plan, correct: Group, faulty: list[Group]) -> Plan:
    translations = {each: dict(plan.settings.translations.get(each, {})) for each in languages()}
    groups = [correct]
    for number, group in enumerate(faulty, 1):
        name = say("suite.faulty_version", plan.settings.language, number=number)
        for language, table in translations.items():
            table[name] = say("suite.faulty_version", language, number=number)
        groups.append(replace(group, name=name))
    return replace(plan.with_settings(translations=translations), groups=tuple(groups))
