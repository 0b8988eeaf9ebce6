import os
from contextlib import closing
from textwrap import dedent

from judge.execution.jobs import compiled
from judge.execution.session import Session
from judge.model.plan import Limits, Plan, Settings
from judge.model.program import Program
from judge.model.scenarios import Scenario, Step


def session(sandbox, source="", *, packages=None, **limits):
    plan = Plan(Settings("test", "test", limits=Limits(**limits)), (), package_paths=packages or {})
    return Session(sandbox, plan, Program.of(dedent(source)))


def scenario(*codes):
    return compiled(Scenario(tuple(Step(dedent(code).strip()) for code in codes)))


def observe(sandbox, code, **options):
    """What one piece of code does in a guest."""
    with closing(session(sandbox, **options)) as opened:
        return opened.run_one(scenario(code)).steps[0]


def observe_pictures(sandbox, codes, source, **options):
    """What each piece of code does and draws, as a scenario of its own in one guest."""
    scenarios = [compiled(Scenario((Step(code, ask_reference=True),))) for code in codes]
    with closing(session(sandbox, source, **options)) as opened:
        return [run.steps[0] for run in opened.run(scenarios)]


def is_cleared_away(folder, sandbox):
    """A closed guest's. The warden answers in order, so by then it has reaped that guest."""
    sandbox.can_confine()
    return not os.path.exists(folder)
