"""Compiling a plan's jobs once for a sandbox with another Python, instead of in each grading."""

from msgspec.structs import replace

from judge.errors import SandboxError
from judge.execution.jobs import compiled, portable_job
from judge.execution.session import Session
from judge.messages import phrase
from judge.model.plan import MB, Limits, Plan, Settings
from judge.model.program import Program
from judge.model.scenarios import Scenario, Step
from judge.sandbox.protocol import Sandbox

_LIMITS = Limits(time=120, memory=1024 * MB, output=256 * MB)
_COMPILER = """
import marshal, sys
from guest.wire import open_job

for line in sys.stdin:
    try:
        print(marshal.dumps(open_job(bytes.fromhex(line))).hex())
    except Exception:  # such as syntax that only the host's Python knows
        print(line, end="")
"""


def with_guest_jobs(plan: Plan, sandbox: Sandbox) -> Plan:
    """No student's code is near this guest, and the host never opens what it gives."""
    cases = [case for group in plan.groups_in_all_dialects for case in group.cases]
    cases += [case for advice in plan.dialect_advice.values() for case in advice]
    scenarios = {each.job: each for case in (*cases, *plan.advice) for each in case.scenarios}
    sources = "".join(portable_job(scenario).hex() + "\n" for scenario in scenarios.values())
    compiling = compiled(Scenario((Step("", mode="program", stdin=sources),)))
    own_plan = Plan(Settings("compiler", "", limits=_LIMITS), ())
    with Session(sandbox, own_plan, Program.of(_COMPILER)) as session:
        run = session.run_one(compiling)
    if not run.steps or run.stopped or run.steps[0].raised:
        raise SandboxError(
            phrase("sandbox.cannot_compile", stopped=run.stopped or phrase("sandbox.an_error"))
        )
    jobs = map(bytes.fromhex, run.steps[0].stdout.split())
    return replace(plan, guest_jobs=dict(zip(scenarios, jobs, strict=True)))
